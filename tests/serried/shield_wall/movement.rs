//! Moving alone and as a wall.

use super::*;
use serried::books::shield_wall::orders::WallOrder;

fn together(moves: &[(&str, i32, i32)]) -> Order {
    order(json!({"order": "move-group", "moves": super::moves(moves)}))
}

/// The whole of [`LINE`], to row `y`.
fn rank(y: i32) -> [(&'static str, i32, i32); 3] {
    [("r1", 9, y), ("r2", 10, y), ("r3", 11, y)]
}

fn dash(unit: &str, moves: &[(&str, i32, i32)]) -> Order {
    order(json!({"order": "dash", "unit": unit, "moves": super::moves(moves)}))
}

fn regroup(moves: &[(&str, i32, i32)]) -> Order {
    order(json!({"order": "regroup", "moves": super::moves(moves)}))
}

#[test]
fn diagonals_are_five_feet_and_a_dash_doubles_a_move() {
    let mut t = loose(&["r guard 1 1", "b orc 22 1"]);
    assert_eq!(t.refusal(walk("r", 8, 8)), "hero.move");
    for order in [walk("r", 4, 4), walk("r", 7, 7), act("r", "dash"), walk("r", 13, 13)] {
        t.give(order);
    }
    assert_eq!(t.refusal(walk("r", 14, 13)), "hero.move");
}

#[test]
fn bad_ground_and_friends_cost_double_and_enemies_are_closed() {
    let corridor = area("cliff", [0.0, 5.0, 120.0, 80.0]);
    for (other, ground, furthest) in
        [("r2 guard 2 0", "hill", 5), ("r2 guard 20 0", "rough", 4), ("r2 guard 20 0", "woods", 4)]
    {
        let mut t = skirmish_with(
            &["r guard 0 0", other, "b orc 23 0"],
            &(corridor.clone() + &area(ground, [5.0, 0.0, 15.0, 5.0])),
        );
        t.turn_of("r");
        assert_eq!(t.refusal(walk("r", furthest + 1, 0)), "hero.move");
        t.give(walk("r", furthest, 0));
    }
    let mut t = skirmish_with(&["r guard 0 0", "r2 guard 1 0", "b orc 3 0"], &corridor);
    t.turn_of("r");
    assert_eq!([t.refusal(walk("r", 1, 0)), t.refusal(walk("r", 3, 0)), t.refusal(walk("r", 4, 0))], ["hero.move"; 3]);
}

#[test]
fn an_orc_has_a_bonus_move_but_only_toward_a_foe() {
    let mut t = loose(&["b orc 10 5", "r guard 23 5"]);
    assert_eq!(t.refusal(walk("b", 3, 5)), "hero.turn");
    t.dice(&[1]).give(charge("b", "r"));
    assert_eq!((t.square("b").0, t.key("b", "bonus-action")), (22, &json!(false)));
}

#[test]
fn a_creature_leaves_by_the_edge_that_wins() {
    let mut t = skirmish_with(&["r guard 4 5", "b orc 20 5"], "[victory]\nkind = 'exit'\nside = 'red'\nedge = 'west'");
    t.turn_of("r");
    t.give(walk("r", -1, 5));
    assert_eq!(t.winner(), Some("red"));
}

#[test]
fn the_formation_moves_each_member_fifteen_feet_a_round_however_it_is_shared() {
    let mut t = formed(&with_line(&["b orc 1 1"]));
    assert!(cited(&t.give(together(&rank(10)))).contains(&"wall.march"));
    t.turn_of("r2");
    assert_eq!(t.refusal(together(&[("r1", 9, 11), ("r2", 10, 11), ("r3", 11, 12)])), "wall.march");
    t.give(together(&rank(11)));
    assert_eq!(t.refusal(together(&[("r1", 9, 12)])), "wall.march");
    t.until("declare");
    t.declare_all();
    t.turn_of("r1");
    t.give(together(&rank(14)));
}

#[test]
fn only_a_member_moves_the_formation() {
    let mut t = skirmish(&[&["r4 guard 1 8"], &with_line(&["b orc 1 1"])[..]].concat());
    t.give(declare(&["r1", "r2", "r3"]));
    t.turn_of("r4");
    assert_eq!(t.refusal(together(&rank(9))), "wall.march");
    t.turn_of("r1");
    assert_eq!(t.refusal(together(&[("r4", 1, 9)])), "wall.march");
}

#[test]
fn a_member_steps_five_feet_more_and_leaves_by_going_further() {
    let mut t = formed(&with_line(&["r4 guard 12 8", "b orc 1 1"]));
    t.give(together(&[&rank(11)[..], &[("r4", 12, 11)]].concat()));
    assert_eq!(cited(&t.give(walk("r1", 9, 12))), ["wall.step"]);
    assert_eq!(t.key("r1", "chain"), 4);
    assert_eq!(t.refusal(walk("r1", 9, 15)), "hero.move");
    t.give(walk("r1", 10, 12));
    assert_eq!([t.key("r1", "chain"), t.key("r2", "chain")], [0, 3]);
}

#[test]
fn a_dash_moves_the_wall_fifteen_more_once_a_round_and_costs_each_his_action() {
    let mut t = formed(&with_line(&["b orc 10 15"]));
    t.give(together(&rank(11)));
    assert_eq!(t.refusal(dash("r1", &rank(7))), "wall.dash");
    assert!(cited(&t.give(dash("r1", &rank(14)))).contains(&"wall.dash"));
    t.turn_of("r2");
    assert_eq!(t.refusal(attack("r2", "b")), "hero.turn");
    t.give(act("r2", "second-action"));
    assert_eq!(t.refusal(dash("r2", &rank(13))), "wall.dash");
    t.dice(&[1]).give(attack("r2", "b"));
}

#[test]
fn a_member_who_has_acted_is_left_behind_and_the_dash_must_leave_one_chain() {
    let mut t = formed(&with_line(&["b orc 1 1"]));
    t.give(act("r1", "dodge"));
    t.turn_of("r2");
    assert_eq!([t.refusal(dash("r2", &rank(9))), t.refusal(dash("r2", &rank(10)[1..]))], ["wall.left-behind"; 2]);
    t.give(dash("r2", &[("r2", 10, 9), ("r3", 11, 10)]));
    assert_eq!(t.key("r1", "chain"), 3);
}

#[test]
fn a_regroup_is_ten_feet_into_a_shape_once_and_provokes() {
    let mut t = formed(&with_line(&["b orc 8 9"]));
    assert_eq!(t.refusal(regroup(&[])), "table.turn");
    t.until("regroup");
    assert_eq!([t.refusal(regroup(&rank(5))), t.refusal(regroup(&[("r3", 11, 7)]))], ["wall.regroup"; 2]);
    let events = t.dice(&[1, 1]).give(regroup(&rank(6)));
    assert!(cited(&events).contains(&"hero.opportunity") && cited(&events).contains(&"wall.regroup"));
    assert_eq!((t.square("r1"), t.refusal(regroup(&rank(7)))), ((9, 6), "wall.regroup"));

    let mut t = loose(&with_line(&["b orc 8 9"]));
    t.until("regroup");
    assert_eq!(t.refusal(regroup(&rank(7))), "wall.regroup");
}

#[test]
fn a_member_who_is_pulled_down_on_the_march_keeps_his_square() {
    let mut t = formed(&with_line(&["b wolf 12 9"]));
    t.dice(&[19, 1, 1, 1]).give(together(&[("r3", 10, 7), ("r2", 11, 8)]));
    assert!(t.is("r3", "prone"));
    assert_eq!([t.square("r3"), t.square("r2")], [(11, 8), (10, 8)]);
}

#[test]
fn breaking_ranks_gives_five_initiative_for_one_round_without_the_formation() {
    let mut t = skirmish(&[&["b orc 1 1"], &LINE[..]].concat());
    t.declare_all();
    t.until("regroup");
    assert!(cited(&t.give(WallOrder::BreakRanks.into())).contains(&"wall.charge"));
    assert_eq!(t.key("r1", "chain"), 0);
    for (first, may_declare) in [("r1", false), ("b", true)] {
        t.until("declare");
        let refusal = t.0.battle().field().check(&declare(&["r1", "r2", "r3"])).err();
        assert_eq!(refusal.map(|refusal| refusal.rule.text()), (!may_declare).then_some("wall.charge"));
        t.give(Order::EndPhase);
        t.give(Order::EndPhase);
        assert_eq!(t.acting(), Some(first));
    }
}

/// table.victory
#[test]
fn a_creature_that_is_pulled_down_on_its_way_out_does_not_leave() {
    for (save, winner) in [(1, None), (20, Some("red"))] {
        let mut t =
            skirmish_with(&["r guard 4 5", "b wolf 5 5"], "[victory]\nkind = 'exit'\nside = 'red'\nedge = 'west'");
        t.turn_of("r");
        t.dice(&[19, 1, 1, save]).give(walk("r", -1, 5));
        assert_eq!(t.winner(), winner);
    }
}
