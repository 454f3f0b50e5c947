//! The table's rules where long lines change them.

use super::*;

/// Its corners are 49.2 feet from its centre, so that 10° of wheel is 8.6 feet.
const LINE: &str = "figures=130; ranks=10";

#[test]
fn a_pivot_costs_what_a_corner_travels_after_the_first_fifteen_degrees() {
    alone(LINE, "").give(march_facing("r", 200.0, 260.0, 15));
    assert_eq!(alone(LINE, "").refusal(march_facing("r", 200.0, 260.0, 16)), "table.wheel");
    alone(LINE, "").give(march_facing("r", 200.0, 251.4, 25));
    assert_eq!(alone(LINE, "").refusal(march_facing("r", 200.0, 251.5, 25)), "table.wheel");
}

#[test]
fn an_about_turn_is_free_except_in_close_formation() {
    alone(LINE, "").give(march("r", 200.0, 140.0));
    assert_eq!(alone(PIKES, "").refusal(march("r", 200.0, 140.0)), "table.wheel");
}

#[test]
fn a_charge_pays_for_its_pivot_too() {
    let line = |movement| field(&[&format!("r 200 200 0 figures=16; movement={movement}"), "b 285 240 180 figures=1"]);
    assert_eq!(line(16).refusal(charge("r", "b")), "table.wheel");
    line(19).give(charge("r", "b"));
}

#[test]
fn a_charger_is_dressed_where_it_touched_and_a_face_takes_attackers_while_any_is_free() {
    let mut t = field(&[
        "r 185 200 0 figures=5",
        "r2 215 200 0 figures=5",
        "r3 200 190 0 figures=1",
        "b 200 240 180 figures=10",
    ]);
    t.give(charge("r", "b"));
    t.give(charge("r2", "b"));
    assert_eq!((t.place("r"), t.place("r2")), ((185.0, 234.0, 0), (215.0, 234.0, 0)));
    assert_eq!(t.refusal(charge("r3", "b")), "table.one-per-face");
    assert_eq!(blows(&t.round(&[]), "b"), 10, "nobody fights both");
}

#[test]
fn a_unit_fights_back_on_its_flank_and_may_turn_after_one_turn_of_it() {
    let mut t = field(&["r 150 240 90 figures=3", "b 200 240 180 figures=9; ranks=3"]);
    t.give(charge("r", "b"));
    t.end_turn();
    assert_eq!(t.refusal(turn_to_face("b")), "table.turn-to-face");
    assert_eq!(blows(&t.round(&[]), "b"), 3);
    t.end_turn();
    t.give(turn_to_face("b"));
    assert_eq!(t.place("b").2, 270);
}

#[test]
fn when_losses_shrink_a_base_its_attacker_follows_up() {
    let mut t = field(&["r 150 240 90 figures=1", "b 200 240 180 figures=6; morale=30"]);
    t.give(charge("r", "b"));
    assert_eq!(t.place("r").0, 179.0);
    let events = t.round(&[1, 9, 20, 6]);
    assert!(events.iter().any(|event| matches!(event, Event::Dress { rule, .. } if rule.text() == "table.melee")));
    assert_eq!((t.place("r").0, blows(&t.round(&[]), "r")), (182.0, 1));
}
