//! Every rule of Pike and Shot.

use serried::battle::{Die, Event, Rejection, Status};

use crate::harness::*;
use serried::books::pike_and_shot::orders::ShotOrder;

const FAR_ENEMY: &str = "b infantry 30 33 180";
const UNDER_THE_TARGET: [f64; 4] = [12.0, 17.5, 24.0, 24.0];

fn duel(striker: &str, target: &str, rest: &str) -> Table {
    table_with(&[&format!("r {striker} 18 10 0 ammo = false"), &format!("b {target} 18 18 180")], rest)
}

/// `shot.sequence`
#[test]
fn a_side_moves_shoots_fights_and_eliminates_and_then_the_other_does() {
    let mut t = table(&["r infantry 5 5 0", FAR_ENEMY]);
    let events = [t.end_turn(), t.end_turn()].concat();
    let phases = events.iter().map(|event| {
        if let Event::Phase(at) = event { format!("{} {} {}", at.turn, at.side, at.phase) } else { panic!() }
    });
    assert_eq!(
        phases.collect::<Vec<_>>().join(", "),
        "1 red shoot, 1 red melee, 1 red eliminate, 1 blue move, 1 blue shoot, 1 blue melee, 1 blue eliminate, 2 red move"
    );
    assert_eq!(t.0.steps().len(), 5, "only moving and shooting wait for an order");
}

#[test]
fn each_type_moves_and_charges_its_allowance_and_no_more() {
    for (kind, pace) in [
        ("infantry", 6.0),
        ("swordsmen", 8.0),
        ("reiters", 10.0),
        ("cavalry", 12.0),
        ("dragoons", 8.0),
        ("light-horse", 12.0),
    ] {
        let unit = format!("r {kind} 10 5 0 ammo = false");
        let mut t = table(&[&unit, FAR_ENEMY]);
        assert_eq!(t.refusal(march("r", 10.0, 5.001 + pace)), "shot.allowance");
        t.give(march("r", 10.0, 5.0 + pace));
        table(&[&unit, &format!("b infantry 10 {} 180", 7.0 + pace)]).give(charge("r", "b"));
        assert_eq!(
            table(&[&unit, &format!("b infantry 10 {} 180", 7.5 + pace)]).refusal(charge("r", "b")),
            "shot.allowance"
        );
    }
}

#[test]
fn a_road_adds_three_to_a_move_that_stays_on_it() {
    let road = path("road", [10.0, 0.0, 10.0, 36.0], 2.0);
    let mut t = table_with(&["r infantry 10 5 0 ammo = false", "b infantry 10 20 180"], &road);
    assert_eq!(t.refusal(march("r", 10.0, 14.01)), "shot.road");
    assert_eq!(t.refusal(march("r", 11.1, 13.0)), "shot.allowance");
    assert_eq!(cited(&t.give(march("r", 10.0, 14.0))), ["shot.road"]);
    let mut t = table_with(&["r infantry 10 5 0 ammo = false", "b infantry 10 15 180"], &road);
    assert_eq!(t.refusal(charge("r", "b")), "shot.allowance");
}

#[test]
fn only_swordsmen_and_dragoons_enter_woods() {
    for woods in ["woods", "light-woods"] {
        let start =
            |kind: &str| table_with(&[&format!("r {kind} 10 5 0"), FAR_ENEMY], &area(woods, [5.0, 10.0, 15.0, 20.0]));
        for kind in ["infantry", "reiters", "cavalry", "light-horse"] {
            assert_eq!(start(kind).refusal(march("r", 10.0, 9.01)), "shot.woods");
            start(kind).give(march("r", 10.0, 9.0));
        }
        for kind in ["swordsmen", "dragoons"] {
            start(kind).give(march("r", 10.0, 13.0));
        }
    }
}

#[test]
fn horse_ride_through_a_town_but_neither_stop_nor_charge_in_it() {
    let town = area("town", [5.0, 8.0, 15.0, 12.0]);
    let mut t = table_with(&["r cavalry 10 5 0", FAR_ENEMY], &town);
    assert_eq!(t.refusal(march("r", 10.0, 11.9)), "shot.town");
    t.give(march("r", 10.0, 12.1));
    table_with(&["r infantry 10 5 0", FAR_ENEMY], &town).give(march("r", 10.0, 10.0));
    assert_eq!(duel("cavalry", "infantry", &area("town", UNDER_THE_TARGET)).refusal(charge("r", "b")), "shot.town");
}

#[test]
fn infantry_and_reiters_charge_only_when_empty() {
    for kind in ["infantry", "reiters"] {
        assert_eq!(
            table(&[&format!("r {kind} 18 10 0"), "b infantry 18 18 180"]).refusal(charge("r", "b")),
            "shot.loaded"
        );
        duel(kind, "infantry", "").give(charge("r", "b"));
    }
}

#[test]
fn a_volley_scores_a_die_at_up_to_twelve_even_after_moving() {
    let after_moving_to = |y: f64| {
        let mut t = table(&["r reiters 18 2 0", "r2 cavalry 26 10 0", "b infantry 18 20 180"]);
        t.give(march("r", 18.0, y));
        t.shooting()
    };
    assert_eq!(after_moving_to(5.999).refusal(shoot("r", "b")), "shot.volley");
    let mut t = after_moving_to(6.0);
    assert_eq!([t.refusal(shoot("r2", "b")), t.refusal(shoot("r", "r2"))], ["shot.volley"; 2]);
    assert_eq!(cited(&t.dice(&[5, 6]).give(shoot("r", "b"))), ["shot.volley", "shot.ammo"]);
    assert_eq!(t.key("b", "hits"), 5);
}

#[test]
fn woods_and_towns_halve_a_volley_but_a_hill_does_not() {
    for (kind, hits) in [("woods", 3), ("town", 3), ("hill", 5)] {
        let mut t =
            table_with(&["r infantry 18 10 0", "b swordsmen 18 18 180"], &area(kind, UNDER_THE_TARGET)).shooting();
        let events = t.dice(&[5, 6]).give(shoot("r", "b"));
        assert_eq!((t.key("b", "hits"), cited(&events).contains(&"shot.cover")), (&hits.into(), hits == 3));
    }
}

#[test]
fn a_one_or_two_after_the_volley_empties_a_unit_for_good() {
    for (face, keeps) in [(2, false), (3, true)] {
        let mut t = table(&["r infantry 18 10 0", "b infantry 18 18 180"]).shooting();
        t.dice(&[1, face]).give(shoot("r", "b"));
        assert_eq!(t.key("r", "ammo"), keeps);
    }
    assert_eq!(duel("infantry", "infantry", "").shooting().refusal(shoot("r", "b")), "shot.ammo");
}

#[test]
fn only_the_side_whose_turn_it_is_strikes_in_level_order() {
    let mut t = table(&["r1 swordsmen 8 10 0", "r2 dragoons 18 10 0", "b1 infantry 8 16 180", "b2 infantry 18 16 180"]);
    t.give(charge("r2", "b2"));
    t.give(charge("r1", "b1"));
    let events = t.dice(&[1, 5]).end_turn();
    let blows: Vec<_> =
        rolls(&events).iter().map(|roll| (roll.rule.text(), roll.unit.text(), roll.hits.unwrap())).collect();
    assert_eq!(blows, [("shot.melee", "r1", 3), ("shot.melee", "r2", 5)]);
    assert_eq!(t.key("r1", "hits"), 0);
}

#[test]
fn pikes_halve_horse_on_any_face() {
    assert_eq!(duel("cavalry", "infantry", "").blow("r", "b", 4), (3, vec!["shot.melee", "shot.pikes"]));
    assert_eq!(duel("reiters", "infantry", "").blow("r", "b", 4), (2, vec!["shot.pikes"]));
    assert_eq!(duel("swordsmen", "infantry", "").blow("r", "b", 4).0, 6);
    assert_eq!(duel("cavalry", "dragoons", "").blow("r", "b", 4).0, 6);
    assert_eq!(
        table(&["r reiters 18 10 0 ammo = false", "b infantry 18 18 0"]).blow("r", "b", 5),
        (5, vec!["shot.pikes", "shot.flank"])
    );
}

#[test]
fn horse_take_half_from_swordsmen() {
    assert_eq!(duel("swordsmen", "reiters", "").blow("r", "b", 4), (3, vec!["shot.melee", "shot.horse"]));
    assert_eq!(duel("infantry", "reiters", "").blow("r", "b", 4), (4, vec![]));
}

#[test]
fn defenders_of_woods_towns_and_hills_take_half() {
    for kind in ["woods", "town", "hill", "steep-hill"] {
        assert_eq!(
            duel("dragoons", "swordsmen", &area(kind, UNDER_THE_TARGET)).blow("r", "b", 6),
            (3, vec!["shot.defended"])
        );
    }
    assert_eq!(
        duel("dragoons", "swordsmen", &area("hill", [12.0, 15.5, 24.0, 24.0])).blow("r", "b", 6).0,
        6,
        "both are on it"
    );
}

#[test]
fn a_riverbank_is_defended_against_an_attacker_on_the_crossing() {
    let ford_to = |y: f64| path("river", [0.0, 15.0, 36.0, 15.0], 2.0) + &path("ford", [18.0, 14.0, 18.0, y], 2.0);
    assert_eq!(duel("dragoons", "swordsmen", &ford_to(16.0)).blow("r", "b", 6), (3, vec!["shot.defended"]));
    assert_eq!(duel("dragoons", "swordsmen", &ford_to(18.0)).blow("r", "b", 6).0, 6);
}

#[test]
fn flank_and_rear_blows_are_doubled() {
    for (facing, hits) in [(180, 4), (90, 8), (270, 8), (0, 8)] {
        let (dealt, rules) = table(&["r light-horse 18 10 0", &format!("b cavalry 18 18 {facing}")]).blow("r", "b", 4);
        assert_eq!((dealt, rules.contains(&"shot.flank")), (hits, hits == 8));
    }
}

/// `shot.rounding`
#[test]
fn halvings_and_doublings_multiply_and_round_up_once() {
    let hill = area("hill", UNDER_THE_TARGET);
    assert_eq!(duel("cavalry", "infantry", &hill).blow("r", "b", 3).0, 2, "5 / 4");
    assert_eq!(
        table_with(&["r cavalry 18 10 0", "b infantry 18 18 0"], &hill).blow("r", "b", 3).0,
        3,
        "5 / 4 × 2, not 4"
    );
}

#[test]
fn a_melee_lasts_until_a_unit_with_fifteen_hits_is_eliminated() {
    let mut t = table(&["r cavalry 18 10 0", "b cavalry 18 18 180 hits = 6", "b2 cavalry 5 33 180"]);
    t.blow("r", "b", 6);
    assert_eq!((t.key("b", "hits"), t.unit("b").status), (&14.into(), Status::Active));
    t.dice(&[1]).end_turn();
    assert_eq!(t.refusal(march("r", 18.0, 10.0)), "table.engaged");
    assert_eq!(cited(&t.end_turn())[2..], ["shot.eliminate", "shot.locked"]);
    t.end_turn();
    t.give(march("r", 18.0, 20.0));
}

#[test]
fn a_unit_shot_to_fifteen_stays_until_the_eliminate_phase() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 18 180 hits = 14"]).shooting();
    t.dice(&[1, 6]).give(shoot("r", "b"));
    assert_eq!(t.unit("b").status, Status::Active);
    t.end_turn();
    assert_eq!(t.unit("b").status, Status::Eliminated);
}

/// `shot.dragoons`
#[test]
fn dragoons_shoot_and_charge_loaded_and_neither_they_nor_light_horse_have_a_bonus() {
    let loaded = || table(&["r dragoons 18 10 0", "b cavalry 18 18 180"]);
    loaded().shooting().give(shoot("r", "b"));
    assert_eq!(loaded().blow("r", "b", 5), (5, vec![]));
    assert_eq!(duel("light-horse", "infantry", "").blow("r", "b", 4), (2, vec!["shot.pikes"]));
}

#[test]
fn reloading_is_a_house_rule_and_takes_the_whole_turn() {
    let reload = |unit: &str| ShotOrder::Reload { unit: unit.into() }.into();
    assert_eq!(duel("infantry", "infantry", "").refusal(reload("r")), "shot.reload");
    let mut t = table_with(
        &["r infantry 18 10 0 ammo = false", "r2 infantry 5 5 0", "r3 cavalry 30 5 0", "b infantry 18 18 180"],
        "[house-rules]\nreload = true",
    );
    assert_eq!([t.refusal(reload("r2")), t.refusal(reload("r3"))], ["shot.reload"; 2]);
    assert_eq!(cited(&t.give(reload("r"))), ["shot.reload"]);
    assert_eq!(t.key("r", "ammo"), true);
    assert_eq!(t.refusal(march("r", 18.0, 11.0)), "table.turn");
    assert_eq!(t.shooting().refusal(shoot("r", "b")), "table.turn");
}

#[test]
fn a_units_bonus_is_added_to_its_hit_dice_and_never_heals() {
    let mut t = table(&["r infantry 18 10 0 bonus = 2", "b infantry 18 18 180"]).shooting();
    t.dice(&[3, 2]).give(shoot("r", "b"));
    assert_eq!((t.key("b", "hits"), t.key("r", "ammo")), (&5.into(), &false.into()));
    assert_eq!(table(&["r light-horse 18 10 0 bonus = -3", "b cavalry 18 18 180"]).blow("r", "b", 1).0, 0);
}

#[test]
fn house_rules_change_the_numbers() {
    let house = |rules: &str| format!("{}[house-rules]\n{rules}", area("hill", UNDER_THE_TARGET));
    assert_eq!(duel("cavalry", "infantry", &house("halvings-stack = false")).blow("r", "b", 6).0, 4);
    assert_eq!(
        table_with(&["r cavalry 18 10 0", "b cavalry 18 18 0"], "[house-rules]\nflank-doubles = false")
            .blow("r", "b", 1)
            .0,
        3
    );
    assert_eq!(
        duel("reiters", "infantry", "[house-rules.types.reiters]\nmove = 5").refusal(charge("r", "b")),
        "shot.allowance"
    );
    assert_eq!(duel("reiters", "cavalry", "[house-rules.types.reiters]\nmelee = 1").blow("r", "b", 1).0, 2);

    let mut t = duel("cavalry", "cavalry", "[house-rules]\nhits-to-eliminate = 3");
    t.blow("r", "b", 1);
    assert_eq!(t.winner(), Some("red"));
}

#[test]
fn average_dice_are_for_hits_only() {
    let mut t =
        table_with(&["r infantry 18 10 0", "b infantry 18 18 180"], "[house-rules]\naverage-dice = true").shooting();
    assert_eq!(t.dice(&[6]).0.apply(&shoot("r", "b")), Err(Rejection::NoSuchFace(Die::Average, 6)));
    t.dice(&[5, 6]).give(shoot("r", "b"));
    assert_eq!(t.key("b", "hits"), 5);
}

#[test]
fn nobody_reloads_in_a_melee() {
    let mut t = table_with(&["r infantry 18 10 0 ammo = false", "b cavalry 18 18 180"], "[house-rules]\nreload = true");
    t.end_turn();
    t.give(charge("b", "r"));
    t.dice(&[1]).end_turn();
    assert_eq!(t.refusal(ShotOrder::Reload { unit: "r".into() }.into()), "shot.reload");
}
