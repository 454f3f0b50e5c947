//! Skirmishers and their squads.

use super::*;
use crate::records::reloaded;
use serried::books::formations::orders::FightOrder;

fn split(unit: &str) -> Order {
    FightOrder::Split { unit: unit.into() }.into()
}

fn join(unit: &str, squad: &str) -> Order {
    FightOrder::Join { unit: unit.into(), squad: squad.into() }.into()
}

fn cover(unit: &str) -> Order {
    FightOrder::Cover { unit: unit.into() }.into()
}

#[test]
fn spreading_out_costs_no_movement() {
    let mut t = alone("figures=10", "");
    assert_eq!(cited(&t.give(form("r", Formation::Skirmish))), ["skirmish.spread"]);
    assert_eq!(t.size("r"), (200.0, 20.0));
    t.give(march("r", 200.0, 253.0));
}

#[test]
fn closing_up_takes_a_roll_under_the_weeks_and_equal_fails() {
    for (face, formation) in [(11, "loose"), (12, "skirmish")] {
        let mut t = alone("figures=10; formation='skirmish'", "");
        assert_eq!(rolls(&t.dice(&[face]).give(form("r", Formation::Loose)))[0].rule.text(), "skirmish.reform");
        assert_eq!((t.key("r", "formation"), t.unit("r").acted.moved), (&formation.into(), true));
    }
}

#[test]
fn friends_move_and_shoot_through_skirmishers_but_nobody_stops_on_them() {
    let screened = |screen: &str| {
        field(&[
            "r 200 100 0 figures=4; missile='long-bow'",
            &format!("{screen} 200 125 0 {SQUAD}; figures=5"),
            "b 200 220 180 figures=4",
        ])
    };
    assert_eq!(screened("r2").refusal(march("r", 200.0, 125.0)), "table.blocked");
    screened("r2").give(march("r", 200.0, 150.0));
    screened("r2").give(march("r2", 200.0, 70.0));
    screened("r2").shooting().give(shoot("r", "b"));
    assert_eq!(screened("b2").refusal(march("r", 200.0, 150.0)), "table.blocked");
    assert_eq!(screened("b2").shooting().refusal(shoot("r", "b")), "table.sight");
}

#[test]
fn woods_and_rough_do_not_slow_them_but_a_town_does() {
    for (kind, is_slow) in [("woods", false), ("rough", false), ("town", true)] {
        let mut t = alone(&format!("{SQUAD}; figures=5"), &area(kind, [150.0, 220.0, 250.0, 225.0]));
        assert_eq!(t.0.apply(&march("r", 200.0, 260.0)).is_err(), is_slow);
    }
}

#[test]
fn in_melee_they_draw_in_where_they_are_struck_and_afterwards_spread_again() {
    let mut t =
        field(&["r 260 200 0 figures=1", &format!("b 200 240 180 {SQUAD}; figures=10"), "r2 10 10 0 figures=1"]);
    assert!(cited(&t.give(charge("r", "b"))).contains(&"skirmish.pass"));
    assert_eq!((t.size("b"), t.place("b"), t.place("r")), ((60.0, 6.0), (260.0, 233.0, 180), (260.0, 227.0, 0)));
    t.round(&[9, 1, 20, 6]);
    assert_eq!(t.size("b"), (200.0, 20.0));
}

#[test]
fn ten_split_where_they_stand_and_join_again_when_they_touch() {
    assert_eq!(alone(&format!("{SQUAD}; figures=9"), "").refusal(split("r")), "skirmish.squads");
    assert_eq!(alone("figures=10", "").refusal(split("r")), "skirmish.squads");
    let mut t = alone(&format!("{SQUAD}; figures=10"), "");
    assert_eq!(cited(&t.give(split("r"))), ["skirmish.squads"]);
    assert_eq!(
        (t.place("r"), t.place("r-2"), t.key("r-2", "figures")),
        ((150.0, 200.0, 0), (250.0, 200.0, 0), &5.into())
    );
    t.give(march("r-2", 250.0, 230.0));
    assert_eq!(t.refusal(join("r", "r-2")), "skirmish.squads");
    t.give(march("r", 150.0, 230.0));
    t.give(join("r", "r-2"));
    assert_eq!(
        (t.place("r"), t.key("r", "figures"), t.key("r-2", "figures")),
        ((200.0, 230.0, 0), &10.into(), &0.into())
    );
}

#[test]
fn a_split_is_saved_undone_and_redone() {
    let mut t = alone(&format!("{SQUAD}; figures=10"), "");
    let whole = t.0.state().hash();
    t.give(split("r"));
    let parted = t.0.state().hash();
    assert_eq!(
        (reloaded(&t.0).battle().state().hash(), t.0.level().name_of("r-2".into())),
        (parted.clone(), "R 2".into())
    );
    assert!(t.0.undo() && t.0.battle().state().hash() == whole);
    assert!(t.0.redo() && t.0.battle().state().hash() == parted);
}

/// Blue stands ten feet inside a wood, and a red squad covers it.
fn covered(keys: &str, blue: &str) -> Table {
    let units = [
        format!("r 200 100 0 {SQUAD}; figures=5; {keys}"),
        format!("r2 60 100 0 {SQUAD}; figures=5"),
        format!("b 200 210 180 {blue}"),
    ];
    let mut t = field_with(&units.each_ref().map(String::as_str), &area("woods", [150.0, 200.0, 250.0, 260.0]));
    assert_eq!(cited(&t.give(cover("r"))), ["skirmish.covering"]);
    t.end_turn();
    t
}

#[test]
fn covering_takes_loaded_crossbows_a_fellow_squad_and_the_whole_turn() {
    assert_eq!(alone(&format!("{SQUAD}; figures=5"), "").refusal(cover("r")), "skirmish.covering");
    for (keys, is_allowed) in
        [("missile='long-bow'", false), ("missile='arquebus'; shots=0", false), ("missile='arquebus'", true)]
    {
        let mut t = alone(&format!("formation='skirmish'; figures=10; {keys}"), "");
        t.give(split("r"));
        assert_eq!(t.0.apply(&cover("r")).is_ok(), is_allowed);
        assert_eq!(t.unit("r").acted.moved && t.unit("r").acted.shot, is_allowed);
    }
}

#[test]
fn a_ready_shot_lands_at_the_first_point_in_the_open_and_the_target_goes_on() {
    let mut t = covered("", "figures=4");
    let events = t.ones_after(&[6, 1]).give(march("b", 200.0, 180.0));
    assert!(rolled(&events, "r", "skirmish.ready")[0].passed() && cited(&events).contains(&"skirmish.covering"));
    let stops: Vec<_> = events
        .iter()
        .filter_map(|event| if let Event::Move { to, .. } = event { Some(to.y / 1000) } else { None })
        .collect();
    assert!(matches!(stops[..], [198..200, 180]), "{stops:?}");
    assert_eq!(rolled(&t.round(&[]), "r", "fight.missiles").len(), 0, "it shoots once");
}

#[test]
fn a_slow_shot_lands_after_the_target_has_moved_and_shot() {
    let mut t = covered("", "figures=4");
    assert_eq!(rolled(&t.ones_after(&[7, 1]).give(march("b", 200.0, 180.0)), "r", "fight.missiles").len(), 0);
    assert_eq!([(); 2].map(|()| rolled(&t.give(Order::EndPhase), "r", "fight.missiles").len()), [0, 1]);
}

#[test]
fn a_move_that_stays_in_cover_draws_no_shot() {
    assert_eq!(rolls(&covered("", "figures=4").give(march("b", 200.0, 202.0))).len(), 0);
}

#[test]
fn specialists_need_no_roll_and_a_unit_shot_down_goes_no_further() {
    let mut t = covered("specialist=true", "figures=1; level=0");
    let events = t.ones_after(&[20, 4]).give(march("b", 200.0, 180.0));
    assert!(cited(&events).contains(&"skirmish.specialist") && rolled(&events, "r", "skirmish.ready").is_empty());
    assert!(t.winner() == Some("red") && t.place("b").1 > 197.0);
}

#[test]
fn joined_squads_are_as_short_of_shot_and_as_slow_to_load_as_the_worse() {
    for (shooter, other) in [("r", "r2"), ("r2", "r")] {
        let squad = "formation='skirmish'; missile='heavy-crossbow'; figures=5; shots=8";
        let mut t =
            field(&[&format!("r 150 200 0 {squad}"), &format!("r2 250 200 0 {squad}"), "b 200 330 180 figures=10"])
                .shooting();
        t.ones_after(&[]).give(shoot(shooter, "b"));
        t.round(&[]);
        let supply = |t: &Table, unit| [t.key(unit, "shots").clone(), t.key(unit, "reloading").clone()];
        assert_eq!([supply(&t, shooter), supply(&t, other)], [[7, 1], [8, 0]]);
        t.give(join("r", "r2"));
        assert_eq!(supply(&t, "r"), [7, 1]);
    }
}
