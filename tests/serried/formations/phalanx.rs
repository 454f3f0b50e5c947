//! The phalanx and the tortoise.

use super::*;

const ARCHERS: &str = "figures=10; missile='light-crossbow'";

fn phalanx(figures: u16, ranks: u16, rest: &str) -> String {
    format!("{PHALANX}; figures={figures}; ranks={ranks}; {rest}")
}

#[test]
fn pace_grows_with_the_weeks() {
    for (weeks, feet) in [(0, 6), (8, 30), (18, 60), (30, 60)] {
        let mut t = alone(&phalanx(20, 2, &format!("weeks={weeks}")), "");
        assert_eq!(*t.key("r", "allowance"), feet);
        assert_eq!(t.refusal(march("r", 200.0, 200.01 + f64::from(feet))), "phalanx.pace");
        t.give(march("r", 200.0, 200.0 + f64::from(feet)));
    }
}

#[test]
fn each_man_behind_adds_one_to_a_charge_up_to_four() {
    let bonuses = [1, 3, 5, 8].map(|ranks| {
        duel(&phalanx(10 * ranks, ranks, ""), "figures=10").factor(charge("r", "b"), "phalanx.depth", "r")
    });
    assert_eq!(bonuses, [None, Some(2.0), Some(4.0), Some(4.0)]);
    let mut t = duel(&phalanx(50, 5, ""), "figures=10");
    t.give(charge("r", "b"));
    t.round(&[]);
    assert_eq!(rolled(&t.round(&[]), "r", "fight.melee")[1].men[0].needs, 6, "it lasts through the melee");
}

#[test]
fn a_standing_phalanx_counter_charges_and_one_that_has_moved_does_not() {
    let mut t = duel("figures=10", &phalanx(30, 3, ""));
    assert_eq!(t.factor(charge("r", "b"), "phalanx.counter-charge", "b"), Some(1.0));
    assert_eq!(t.factor(charge("r", "b"), "phalanx.depth", "b"), Some(2.0));
    t.end_turn();
    t.give(march("b", 200.0, 238.0));
    assert_eq!(t.factor(charge("r", "b"), "phalanx.depth", "b"), None);
}

#[test]
fn each_comrade_is_two_better_against_blows_and_missiles() {
    let mut t = duel(ARCHERS, &phalanx(10, 1, ""));
    for order in [shoot("r", "b"), charge("r", "b")] {
        assert_eq!(t.factor(order.clone(), "phalanx.overlap", "b"), Some(-4.0));
        assert_eq!(t.needs(order), [13, 15], "the end men have one comrade");
    }
}

#[test]
fn the_man_behind_steps_up_and_strikes_at_once() {
    let fell = |blue: &str| {
        let mut t = duel("figures=1; weapon='short-sword'", blue);
        t.give(charge("r", "b"));
        t.round(&[1, 1, 20, 6])
    };
    let events = fell(&phalanx(20, 2, ""));
    assert_eq!(deeds(&events, "b", Deed::StepUp), [("phalanx.step-up", 1)]);
    let order: Vec<_> = rolls(&events)
        .iter()
        .filter(|roll| roll.hits.is_some())
        .map(|roll| (roll.rule.text(), roll.men.len()))
        .collect();
    assert_eq!(order, [("fight.melee", 1), ("phalanx.step-up", 1), ("fight.melee", 4)]);
    assert_eq!(deeds(&fell("figures=20; ranks=2"), "b", Deed::StepUp), []);
}

#[test]
fn bad_ground_takes_a_roll_of_no_more_than_its_weeks() {
    for (kind, face, cohesion) in [("rough", 8, "formed"), ("rough", 9, "apart"), ("steep-hill", 9, "apart")] {
        let mut t = alone(&phalanx(20, 2, "weeks=8"), &area(kind, [150.0, 210.0, 250.0, 250.0]));
        assert_eq!(rolls(&t.dice(&[face]).give(march("r", 200.0, 212.0)))[0].rule.text(), "phalanx.rough");
        assert_eq!(t.key("r", "cohesion"), cohesion);
    }
    let mut t = alone(&phalanx(20, 2, "weeks=8"), &area("hill", [150.0, 210.0, 250.0, 250.0]));
    assert_eq!(rolls(&t.give(march("r", 200.0, 212.0))).len(), 0);
}

#[test]
fn it_never_moves_among_trees_but_may_stand_in_light_woods() {
    let mut t = alone(&phalanx(20, 2, ""), &area("light-woods", [150.0, 210.0, 250.0, 250.0]));
    assert_eq!(t.refusal(march("r", 200.0, 208.0)), "phalanx.forest");
    t.give(march("r", 200.0, 206.0));

    let mut t = alone(&phalanx(20, 2, ""), &area("light-woods", [150.0, 150.0, 250.0, 202.0]));
    assert_eq!(t.refusal(march("r", 200.0, 210.0)), "phalanx.forest");
    t.give(form("r", Formation::Loose));
    t.give(march("r", 200.0, 210.0));
    assert!(complaint(&phalanx(20, 2, ""), &area("woods", [150.0, 150.0, 250.0, 250.0])).contains("phalanx.forest"));
}

fn flanked(rest: &str) -> Table {
    let mut t =
        field(&["r 150 240 90 figures=1; weapon='short-sword'", &format!("b 200 240 180 {}", phalanx(20, 2, rest))]);
    t.give(charge("r", "b"));
    t
}

#[test]
fn a_flanked_phalanx_has_no_bonuses_and_cannot_turn() {
    let mut t = flanked("");
    let events = t.round(&[1, 1, 20, 6]);
    assert!(cited(&events).contains(&"phalanx.flanked"));
    assert!(!cited(&events).iter().any(|rule| ["phalanx.overlap", "phalanx.depth", "phalanx.step-up"].contains(rule)));
    t.end_turn();
    assert_eq!(t.refusal(turn_to_face("b")), "table.turn-to-face");
}

#[test]
fn a_flanked_phalanx_rolls_for_each_twentieth_lost_and_for_morale_if_it_fails() {
    let holds = flanked("").round(&[1, 1, 20, 6, 1, 12]);
    assert!(rolled(&holds, "b", "phalanx.unravel")[0].passed() && rolled(&holds, "b", "drill.apart").is_empty());

    let mut t = flanked("");
    let events = t.round(&[1, 1, 20, 6, 1, 13, 4, 4]);
    assert_eq!((rolled(&events, "b", "drill.apart")[0].at_most, t.key("b", "cohesion")), (Some(8), &"apart".into()));
    let mut t = flanked("");
    t.round(&[1, 1, 20, 6, 1, 13, 4, 5]);
    assert_eq!(t.key("b", "cohesion"), "routed");
}

#[test]
fn from_the_fifth_turn_three_files_at_each_end_curl_round() {
    for (files, wraps) in [(16, true), (15, false)] {
        let mut t = duel(&phalanx(files * 2, 2, ""), &phalanx(50, 5, ""));
        t.give(charge("r", "b"));
        let rounds = [(); 5].map(|()| t.round(&[]));
        assert!(!cited(&rounds[3]).contains(&"phalanx.wrap"));
        assert_eq!(["phalanx.wrap", "phalanx.flanked"].map(|rule| cited(&rounds[4]).contains(&rule)), [wraps; 2]);
        assert_eq!(blows(&rounds[4], "r"), blows(&rounds[0], "r"), "it gains no blows");
    }
}

#[test]
fn it_comes_apart_below_ten_men() {
    for (figures, cohesion) in [(11, "formed"), (10, "apart")] {
        let mut t = duel("figures=1; missile='heavy-crossbow'", &phalanx(figures, 1, "")).shooting();
        t.dice(&[20, 4]).give(shoot("r", "b"));
        assert_eq!(cited(&t.round(&[])).contains(&"phalanx.ten"), figures == 10);
        assert_eq!(t.key("b", "cohesion"), cohesion);
    }
}

#[test]
fn an_engine_attacks_three_men_of_a_file() {
    for (blue, dice) in [(phalanx(30, 3, ""), 3), (TORTOISE.to_owned(), 3), (PIKES.to_owned(), 1)] {
        let events = duel("type='ballista'", &blue).shooting().give(shoot("r", "b"));
        assert_eq!((rolls(&events)[0].men.len(), cited(&events).contains(&"phalanx.artillery")), (dice, dice == 3));
    }
    let events = duel("type='ballista'", &phalanx(33, 3, "")).shooting().give(shoot("r", "b"));
    assert_eq!(rolls(&events)[0].men.iter().map(|throw| throw.foe).collect::<Vec<_>>(), [6, 17, 28]);
}

#[test]
fn a_tortoise_forms_on_no_more_than_its_weeks_and_spends_the_move_either_way() {
    for (face, formation) in [(12, "tortoise"), (13, "phalanx")] {
        let mut t = alone("formation='phalanx'; shield='body'; figures=20; ranks=4", "");
        assert_eq!(rolls(&t.dice(&[face]).give(form("r", Formation::Tortoise)))[0].rule.text(), "tortoise.form");
        assert_eq!((t.key("r", "formation"), t.unit("r").acted.moved), (&formation.into(), true));
    }
}

#[test]
fn a_tortoise_is_ten_better_against_missiles_and_its_roof_turns_nine_hits_in_ten() {
    let mut t = duel("figures=1; level=20; missile='light-crossbow'", TORTOISE);
    assert_eq!(
        ["tortoise.cover", "phalanx.overlap"].map(|rule| t.factor(shoot("r", "b"), rule, "b")),
        [Some(-10.0), None]
    );
    assert_eq!(t.needs(shoot("r", "b")), [3, 3]);
    for (roof, hits) in [(9, 0), (10, 1)] {
        let events = duel(ARCHERS, TORTOISE).shooting().ones_after(&[20, roof]).give(shoot("r", "b"));
        assert_eq!((rolls(&events)[0].hits, cited(&events).contains(&"tortoise.roof")), (Some(hits), true));
    }
}

#[test]
fn a_tortoise_saves_against_fire_at_four_better_for_nothing_or_half() {
    let mut t = duel("type='wizard'; spells=['fireball']", TORTOISE).shooting();
    let events = t.ones_after(&[6, 13, 12]).give(cast("r", "fireball", 200.0, 240.0));
    let saves = rolled(&events, "b", "fight.fireball")[0];
    assert_eq!((saves.factors[0].rule.text(), saves.men[0].damage, saves.men[1].damage), ("tortoise.blast", 0, 3));
}

#[test]
fn engines_and_poison_ignore_the_roof() {
    let mut t = duel("type='ballista'", TORTOISE);
    assert_eq!((t.factor(shoot("r", "b"), "tortoise.pierced", "b"), t.needs(shoot("r", "b"))), (Some(0.0), [4, 4]));
    let mut t = duel("type='wizard'; spells=['cloudkill']", TORTOISE).shooting();
    assert_eq!(deeds(&t.give(cast("r", "cloudkill", 200.0, 230.0)), "b", Deed::Fall), [("fight.cloudkill", 18)]);
}

#[test]
fn a_tortoise_crawls_and_a_raw_one_more_so() {
    assert_eq!(*alone(&format!("{TORTOISE}; weeks=2"), "").key("r", "allowance"), 12);
    let mut t = alone(TORTOISE, &area("rough", [150.0, 150.0, 250.0, 190.0]));
    assert_eq!(t.refusal(march("r", 200.0, 220.01)), "tortoise.pace");
    t.give(march("r", 200.0, 220.0));
}

#[test]
fn a_tortoise_must_revert_to_charge_may_do_so_after_moving_and_does_when_charged() {
    let mut t = duel(TORTOISE, "figures=10");
    assert_eq!(t.refusal(charge("r", "b")), "tortoise.revert");
    assert_eq!(cited(&t.give(form("r", Formation::Phalanx))), ["tortoise.revert"]);
    t.give(charge("r", "b"));

    let mut t = duel(TORTOISE, TORTOISE);
    t.give(march("r", 200.0, 205.0));
    t.give(form("r", Formation::Phalanx));
    t.round(&[]);
    assert!(cited(&t.give(charge("r", "b"))).contains(&"tortoise.revert"));
    assert_eq!(t.key("b", "formation"), "phalanx");
}

/// phalanx.step-up
#[test]
fn a_man_who_steps_up_strikes_though_the_rest_of_his_rank_already_has() {
    let mut t = duel("figures=1; weapon='short-sword'", &phalanx(20, 2, ""));
    t.give(charge("r", "b"));
    let events = t.round(&[10, 1, 1, 1, 1, 1, 20, 6]);
    let blows = rolls(&events).into_iter().filter(|roll| roll.hits.is_some());
    let order: Vec<_> = blows.map(|roll| (roll.rule.text(), roll.men.len())).collect();
    assert_eq!(order, [("fight.melee", 4), ("fight.melee", 1), ("phalanx.step-up", 1)]);
}
