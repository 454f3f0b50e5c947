//! The table's rules of movement. Each has a case that passes and one that just fails.

use serried::battle::Order;

use crate::harness::*;

const FAR_ENEMY: &str = "b infantry 30 33 180";

fn group(orders: &[Order]) -> Order {
    Order::MoveGroup { moves: orders.iter().flat_map(Order::marches).copied().collect() }
}

#[test]
fn orders_come_from_the_right_side_in_the_right_phase_once() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 20 180"]);
    for early in [march("b", 18.0, 19.0), shoot("r", "b"), march("nobody", 1.0, 1.0), Order::Begin] {
        assert_eq!(t.refusal(early), "table.turn");
    }
    t.give(march("r", 18.0, 11.0));
    assert_eq!(t.refusal(march("r", 18.0, 12.0)), "table.turn");
    t.give(Order::EndPhase);
    t.dice(&[1, 6]).give(shoot("r", "b"));
    assert_eq!(t.refusal(shoot("r", "b")), "table.turn");
    t.end_turn();
    t.end_turn();
    t.give(march("r", 18.0, 12.0));
}

#[test]
fn a_refusal_cites_the_turn_then_the_book_then_geometry() {
    let mut t = table(&["r infantry 18 3 0", "b infantry 18 33 180"]);
    assert_eq!(t.refusal(march("b", 18.0, 50.0)), "table.turn");
    assert_eq!(t.refusal(march("r", 18.0, -5.0)), "shot.allowance");
    assert_eq!(t.refusal(march("r", 18.0, -1.0)), "table.base");
}

#[test]
fn a_base_may_reach_the_edge_but_not_hang_over_it() {
    let mut t = table(&["r infantry 5 5 0", FAR_ENEMY]);
    assert_eq!(t.refusal(march_facing("r", 1.99, 5.0, 0)), "table.base");
    t.give(march_facing("r", 2.0, 5.0, 0));
}

#[test]
fn pivots_are_free_and_a_move_ends_facing_the_way_it_went() {
    let mut t = table(&["r1 infantry 10 10 0", "r2 infantry 25 10 0", FAR_ENEMY]);
    assert_eq!(cited(&t.give(march_facing("r1", 10.0, 4.0, 77))), ["table.move"]);
    t.give(march("r2", 28.0, 13.0));
    assert_eq!([t.place("r1"), t.place("r2")], [(10.0, 4.0, 77), (28.0, 13.0, 45)]);
}

#[test]
fn the_strip_that_the_front_sweeps_must_be_clear() {
    let beside = |x: f64| table(&["r cavalry 10 5 0", &format!("r2 infantry {x} 10 0"), FAR_ENEMY]);
    assert_eq!(beside(13.99).refusal(march("r", 10.0, 16.0)), "table.blocked");
    beside(14.0).give(march("r", 10.0, 16.0));
}

#[test]
fn corners_swing_over_neighbours_but_may_not_rest_on_them() {
    let mut t = table(&["r infantry 10 5 0", "r2 infantry 14 5 0", FAR_ENEMY]);
    assert_eq!(t.refusal(march_facing("r", 10.0, 5.0, 20)), "table.blocked");
    t.give(march_facing("r", 10.0, 5.0, 180));
}

#[test]
fn only_a_charge_ends_touching_an_enemy() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 16 180"]);
    assert_eq!(t.refusal(march("r", 18.0, 13.99)), "table.keep-off");
    t.give(march("r", 18.0, 13.989));
}

#[test]
fn a_group_moves_in_whatever_order_works() {
    let column = ["r1 infantry 10 5 0", "r2 infantry 10 7 0", "r3 infantry 10 9 0", FAR_ENEMY];
    let mut t = table(&column);
    t.give(group(&[march("r1", 10.0, 10.0), march("r2", 10.0, 12.0), march("r3", 10.0, 14.0)]));
    assert_eq!(t.place("r1"), (10.0, 10.0, 0));

    let mut t = table(&column);
    assert_eq!(t.refusal(group(&[march("r2", 10.0, 9.0), march("r3", 10.0, 7.0)])), "table.group");
    assert_eq!(t.refusal(group(&[march("r3", 10.0, 14.0), march("r2", 10.0, 13.1)])), "shot.allowance");
    assert_eq!(t.refusal(group(&[march("r3", 10.0, 14.0), march("r3", 10.0, 13.0)])), "table.turn");
    assert_eq!(t.refusal(group(&[])), "table.group");
}

#[test]
fn a_group_waits_for_a_member_whose_path_its_own_move_would_block() {
    let mut t = table(&["r1 cavalry 4 10 90", "r2 cavalry 10 4 0", FAR_ENEMY]);
    t.give(group(&[march("r1", 10.0, 10.0), march("r2", 10.0, 15.0)]));
    assert_eq!([t.place("r1"), t.place("r2")], [(10.0, 10.0, 90), (10.0, 15.0, 0)]);
}

#[test]
fn marshes_lakes_and_cliffs_are_closed_and_rough_ground_is_open() {
    for kind in ["marsh", "lake", "cliff"] {
        let mut t = table_with(&["r swordsmen 10 5 0", FAR_ENEMY], &area(kind, [5.0, 10.0, 15.0, 10.5]));
        assert_eq!(t.refusal(march("r", 10.0, 13.0)), "table.terrain");
        assert_eq!(t.refusal(march("r", 10.0, 9.01)), "table.terrain");
        t.give(march("r", 10.0, 9.0));
    }
    table_with(&["r infantry 10 5 0", FAR_ENEMY], &area("rough", [5.0, 6.0, 15.0, 12.0])).give(march("r", 10.0, 11.0));
}

#[test]
fn a_river_is_crossed_only_with_the_centre_on_a_ford_or_bridge() {
    for crossing in ["ford", "bridge"] {
        let ground = path("river", [0.0, 10.0, 36.0, 10.0], 2.0) + &path(crossing, [10.0, 8.5, 10.0, 11.5], 2.0);
        let from = |x: f64| table_with(&[&format!("r cavalry {x} 5 0"), FAR_ENEMY], &ground);
        from(11.0).give(march("r", 11.0, 15.0));
        from(10.0).give(march("r", 10.0, 10.0));
        assert_eq!(from(11.1).refusal(march("r", 11.1, 15.0)), "table.terrain");
        assert_eq!(from(25.0).refusal(march("r", 25.0, 8.5)), "table.terrain");
    }
}
