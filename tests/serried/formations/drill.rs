//! Taking up a formation, losing it, and asking for one that cannot be had.

use super::*;
use serried::books::formations::orders::FightOrder;
use serried::books::pike_and_shot::orders::ShotOrder;

fn rank(ranks: u16) -> Order {
    FightOrder::Form { unit: "r".into(), formation: None, ranks: Some(ranks) }.into()
}

#[test]
fn a_level_says_which_need_of_a_formation_is_unmet() {
    for (keys, says, rule) in [
        ("formation='phalanx'; figures=20", "needs shields", "phalanx.arms"),
        (
            "formation='phalanx'; figures=20; shield='medium'; weapon='battle-axe'",
            "spears or short swords",
            "phalanx.arms",
        ),
        (
            "formation='phalanx'; figures=9; shield='medium'",
            "needs 10 men to lock its shields, and has 9",
            "phalanx.ten",
        ),
        ("formation='skirmish'; figures=9; proficient=false", "Formation Fighting proficiency", "drill.proficiency"),
        ("formation='tortoise'; figures=20; shield='medium'", "needs body shields", "tortoise.shields"),
        ("formation='tortoise'; figures=9; shield='body'", "needs 10 men", "phalanx.ten"),
        ("formation='pike-wall'; figures=20", "needs pikes", "pike-wall.arms"),
        ("formation='pike-wall'; figures=20; weapon='pike'; shield='medium'", "with shields", "pike-wall.arms"),
        ("formation='skirmish'; figures=5; type='horse'", "always ride loose", "fight.horse"),
        ("ranks=2", "needs the key \"figures\"", "fight.wounds"),
        ("figures=2; spells=['fireball']", "not a wizard", "fight.fireball"),
    ] {
        let cause = complaint(keys, "");
        assert!(cause.contains(says) && cause.contains(rule), "{keys}: {cause}");
    }
    assert!(complaint("type='wizard'; spells=['firebal']", "").contains("did you mean \"fireball\"?"));
    assert!(complaint("figures=20000; ranks=200", "").contains("limit is 20,000 figures"));
}

#[test]
fn an_order_is_refused_for_the_same_needs() {
    assert_eq!(
        alone("figures=20; proficient=false; shield='medium'", "").refusal(form("r", Formation::Phalanx)),
        "drill.proficiency"
    );
    assert_eq!(alone("figures=9; shield='medium'", "").refusal(form("r", Formation::Phalanx)), "phalanx.ten");
}

#[test]
fn closing_up_spends_the_move_and_keeps_the_middle_of_the_front() {
    let mut t = alone("figures=20; ranks=2; shield='medium'", "");
    assert_eq!(cited(&t.give(form("r", Formation::Phalanx))), ["drill.change"]);
    assert_eq!((t.size("r"), t.place("r")), ((30.0, 6.0), (200.0, 203.0, 0)));
    assert_eq!(t.refusal(march("r", 200.0, 210.0)), "table.turn");
}

#[test]
fn opening_out_is_free_but_comes_once_and_before_the_move() {
    let mut t = alone(&format!("{PHALANX}; figures=20; ranks=2"), "");
    t.give(form("r", Formation::Loose));
    assert_eq!(t.refusal(form("r", Formation::Skirmish)), "drill.change");
    t.give(march("r", 200.0, 250.0));
    t.round(&[]);
    t.give(march("r", 200.0, 260.0));
    assert_eq!(t.refusal(form("r", Formation::Skirmish)), "drill.change");
}

#[test]
fn a_change_needs_room_and_no_melee() {
    let mut t = field(&[
        &format!("r 200 200 0 {PHALANX}; figures=20; ranks=2"),
        "r2 232 200 0 figures=1",
        "b 200 240 180 figures=5",
    ]);
    assert_eq!(t.refusal(form("r", Formation::Loose)), "table.base");
    t.give(charge("r", "b"));
    t.round(&[]);
    assert_eq!(t.refusal(rank(4)), "drill.change");
}

#[test]
fn it_may_not_take_more_ranks_than_files_though_it_may_start_so() {
    let mut t = alone("figures=16; ranks=8", "");
    assert_eq!((t.refusal(rank(5)), t.refusal(rank(0))), ("drill.change", "drill.change"));
    t.give(rank(4));
    assert_eq!((t.size("r"), t.unit("r").acted.moved), ((24.0, 24.0), true));
}

#[test]
fn a_formation_that_comes_apart_spreads_out_and_forms_again_on_its_weeks() {
    for (face, cohesion) in [(8, "formed"), (9, "apart")] {
        let mut t =
            alone(&format!("{PHALANX}; figures=20; ranks=2; weeks=8"), &area("rough", [150.0, 204.0, 250.0, 250.0]));
        t.dice(&[20]).give(march("r", 200.0, 205.0));
        assert_eq!((t.key("r", "formation"), t.size("r")), (&"loose".into(), (30.0, 6.0)));
        t.round(&[]);
        assert_eq!(t.size("r"), (60.0, 12.0));
        assert_eq!(rolls(&t.dice(&[face]).give(form("r", Formation::Phalanx)))[0].rule.text(), "drill.apart");
        assert_eq!(t.key("r", "cohesion"), cohesion);
    }
}

#[test]
fn in_deployment_any_formation_is_taken_with_no_roll() {
    let mut t = alone(
        "figures=20; ranks=4; shield='body'; weeks=0",
        "deploy = [[150, 150], [250, 150], [250, 250], [150, 250]]",
    );
    assert_eq!(rolls(&t.give(form("r", Formation::Tortoise))).len(), 0);
    t.give(rank(2));
    assert_eq!(t.refusal(form("r", Formation::Skirmish)), "table.deploy");
    t.give(march("r", 200.0, 180.0));
}

#[test]
fn each_book_refuses_the_others_orders() {
    assert_eq!(alone("figures=1", "").refusal(ShotOrder::Reload { unit: "r".into() }.into()), "table.turn");
    assert_eq!(
        crate::harness::table(&["r infantry 5 5 0", "b infantry 5 30 0"]).refusal(form("r", Formation::Phalanx)),
        "table.turn"
    );
}
