//! The table's rules of charging, melee and shooting.

use serried::battle::{Event, Order};
use serried::table::Face;

use crate::harness::*;

fn face_struck(units: &[&str]) -> Face {
    table(units).odds(charge("r", "b")).melee.unwrap().0
}

#[test]
fn a_charge_pivots_at_most_45_degrees() {
    // Its nearest corner is due east, so only the edge of the charger's lane can reach it.
    let facing = |degrees: i32| table(&[&format!("r cavalry 10 10 {degrees}"), "b infantry 20 9 0"]);
    assert_eq!(facing(30).refusal(charge("r", "b")), "table.charge");
    assert_eq!(cited(&facing(31).give(charge("r", "b")))[0], "table.charge");
}

#[test]
fn a_charge_finds_a_heading_past_an_obstacle() {
    let with_friend_at =
        |x: f64| table(&["r cavalry 18 5 0", &format!("r2 infantry {x} 10 0"), "b infantry 18 16 180"]);
    let events = with_friend_at(21.0).give(charge("r", "b"));
    assert!(matches!(events[0], Event::Charge { facing, .. } if facing.degrees() > 315));
    assert_eq!(with_friend_at(18.0).refusal(charge("r", "b")), "table.blocked");
    assert_eq!(with_friend_at(21.0).refusal(charge("r", "r2")), "table.charge");
}

/// `table.faces`
#[test]
fn the_face_struck_is_the_zone_that_the_charger_starts_in() {
    let target = "b infantry 18 18 0";
    assert_eq!(face_struck(&["r cavalry 25 24 225", target]), Face::Front, "on the line");
    assert_eq!(face_struck(&["r cavalry 25.01 24 225", target]), Face::Right);
    assert_eq!(face_struck(&["r cavalry 11 12 45", target]), Face::Left, "on the line");
    assert_eq!(face_struck(&["r cavalry 11.01 12 45", target]), Face::Rear);
}

#[test]
fn each_face_takes_one_attacker() {
    let mut t = table(&["r1 cavalry 16 10 0", "r2 cavalry 22 10 0", "r3 cavalry 28 18 270", "b infantry 18 18 180"]);
    t.give(charge("r1", "b"));
    assert_eq!(t.refusal(charge("r2", "b")), "table.one-per-face");
    t.give(charge("r3", "b"));
}

#[test]
fn a_charger_is_set_square_as_near_the_middle_as_there_is_room() {
    let mut t = table(&["r cavalry 15 10 10", "b infantry 18 18 180"]);
    assert_eq!(cited(&t.give(charge("r", "b"))), ["table.charge", "table.dress", "table.melee"]);
    assert_eq!(t.place("r"), (18.0, 16.0, 0));

    let mut t = table(&["r cavalry 16 10 0", "r2 infantry 21.25 15.5 0", "b infantry 18 18 180"]);
    t.give(charge("r", "b"));
    assert_eq!(t.place("r"), (17.25, 16.0, 0));
}

#[test]
fn a_charger_with_no_room_to_square_up_fights_as_it_touched() {
    // A ditch along the whole face, but for its corner.
    let ground = area("marsh", [16.05, 16.96, 24.0, 16.99]);
    let mut t = table_with(&["r cavalry 10.5 10.5 45", "b infantry 18 18 180"], &ground);
    assert_eq!(cited(&t.give(charge("r", "b"))), ["table.charge", "table.melee"]);
    assert_eq!(t.place("r").2, 45);
    assert_eq!(t.unit("b").contacts.face_of("r".into()), Some(Face::Front));
    assert_eq!(rolls(&t.end_turn()).len(), 1);
}

#[test]
fn bases_that_merely_touch_do_not_fight() {
    let mut t = table(&["r cavalry 18 16 0", "b cavalry 18 18 180"]);
    assert!(rolls(&t.end_turn()).is_empty());
    assert_eq!(cited(&t.give(charge("b", "r"))), ["table.charge", "table.melee"]);
}

#[test]
fn an_engaged_unit_neither_moves_nor_shoots_nor_is_shot_at() {
    let mut t = table(&["r cavalry 18 10 0", "r2 infantry 26 12 315", "b infantry 18 18 180"]);
    t.give(charge("r", "b"));
    t.give(Order::EndPhase);
    assert_eq!(t.refusal(shoot("r2", "b")), "table.engaged");
    t.dice(&[1]).end_turn();
    assert_eq!(t.refusal(march("b", 18.0, 22.0)), "table.engaged");
    t.give(Order::EndPhase);
    assert_eq!(t.refusal(shoot("b", "r2")), "table.engaged");
}

#[test]
fn a_flanked_unit_strikes_back_only_once_it_has_turned() {
    let flanked = || {
        let mut t = table(&["r light-horse 8 18 90", "b infantry 18 18 180"]);
        t.blow("r", "b", 1);
        t
    };
    assert!(rolls(&flanked().end_turn()).is_empty());

    let mut t = flanked();
    assert_eq!(cited(&t.give(turn_to_face("b"))), ["table.turn-to-face"]);
    assert_eq!([t.place("r"), t.place("b")], [(15.0, 18.0, 90), (17.0, 18.0, 270)]);
    assert_eq!(rolls(&t.end_turn()).len(), 1);
    assert!(!cited(&t.end_turn()).contains(&"shot.flank"));
}

#[test]
fn a_unit_attacked_on_two_faces_or_in_front_cannot_turn() {
    let mut t = table(&[
        "r1 light-horse 8 18 90",
        "r2 light-horse 28 18 270",
        "r3 light-horse 5 5 90",
        "b1 infantry 18 18 180",
        "b2 infantry 12 5 270",
    ]);
    assert_eq!(t.refusal(turn_to_face("r1")), "table.turn-to-face");
    for order in [charge("r1", "b1"), charge("r2", "b1"), charge("r3", "b2")] {
        t.give(order);
    }
    t.dice(&[1, 1, 1]).end_turn();
    assert_eq!([t.refusal(turn_to_face("b1")), t.refusal(turn_to_face("b2"))], ["table.turn-to-face"; 2]);
}

#[test]
fn without_room_to_turn_the_flank_counts_as_the_front() {
    let mut t =
        table(&["r light-horse 8 18 90", "b infantry 18 18 180", "b2 infantry 18 20 180", "b3 infantry 18 16 180"]);
    t.blow("r", "b", 1);
    t.give(turn_to_face("b"));
    assert_eq!(t.place("b"), (18.0, 18.0, 180));
    assert_eq!(rolls(&t.end_turn()).len(), 1);
    assert!(!cited(&t.end_turn()).contains(&"shot.flank"));
}

#[test]
fn some_part_of_the_target_must_be_in_the_arc() {
    // The shooter's front is at [10, 11], so its arc runs through the corner at [16, 17].
    let target_at = |x: f64| table(&["r infantry 10 10 0", &format!("b infantry {x} 16 0")]).shooting();
    target_at(18.0).give(shoot("r", "b"));
    assert_eq!(target_at(18.01).refusal(shoot("r", "b")), "table.arc");
}

#[test]
fn the_part_in_the_arc_must_be_the_part_in_range() {
    let mut t = table(&["r infantry 10 10 0", "b infantry 20.2 19 90"]).shooting();
    assert_eq!(t.refusal(shoot("r", "b")), "table.arc");
}

#[test]
fn units_woods_towns_and_hills_block_sight() {
    let shooter = "r infantry 18 5 0";
    let target = "b infantry 18 17 180";
    for kind in ["woods", "light-woods", "town", "hill", "steep-hill"] {
        let mut t = table_with(&[shooter, target], &area(kind, [10.0, 10.0, 26.0, 12.0])).shooting();
        assert_eq!(t.refusal(shoot("r", "b")), "table.sight");
    }
    table_with(&[shooter, target], &area("marsh", [10.0, 10.0, 26.0, 12.0])).shooting().give(shoot("r", "b"));
    assert_eq!(table(&[shooter, target, "r2 cavalry 18 10 0"]).shooting().refusal(shoot("r", "b")), "table.sight");
    table(&[shooter, target, "r2 cavalry 19.5 10 0"]).shooting().give(shoot("r", "b"));
}

#[test]
fn a_unit_sees_into_and_out_of_a_feature() {
    for ground in [[10.0, 2.0, 26.0, 12.0], [10.0, 10.0, 26.0, 20.0]] {
        let mut t = table_with(&["r infantry 18 5 0", "b infantry 18 17 180"], &area("town", ground)).shooting();
        assert_eq!(cited(&t.give(shoot("r", "b")))[0], "shot.volley");
    }
}
