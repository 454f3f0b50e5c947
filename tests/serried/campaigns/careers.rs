//! What each book makes of losses and ranks.

use serde_json::{Value, json};
use serried::battle::{Battle, Order, Seasoning};
use serried::books::formations::orders::FightOrder;

use super::*;
use crate::harness::{Table, book_text};

fn seasoned(book: &str, unit: &str, ranks: u8, losses: u32) -> Value {
    let enemy = unit.replacen("r ", "b ", 1).replace(" 52.5 52.5", " 152.5 152.5");
    let level = SHELF.level("test", &book_text(book, [200, 200], "", &[unit, &enemy], "")).unwrap();
    let battle = Battle::new(level.into(), 0).unwrap();
    battle.field().book().career().seasoned(battle.field(), "r".into(), Seasoning { ranks, losses }).into()
}

#[test]
fn pike_and_shot_keeps_hits_and_earns_a_bonus_of_two_at_most() {
    let unit = "r infantry 52.5 52.5 0 hits = 2; bonus = 1";
    assert_eq!(seasoned("pike-and-shot", unit, 2, 5), json!({"bonus": 2, "hits": 7}));
    assert_eq!(seasoned("pike-and-shot", "r infantry 52.5 52.5 0 bonus = 4", 1, 0)["bonus"], 4);
}

#[test]
fn formations_keeps_its_front_earns_drill_and_morale_and_goes_loose_when_too_few() {
    let unit = "r troops 52.5 52.5 0 figures = 30; ranks = 3; formation = \"phalanx\"; shield = \"medium\"; weeks = 8";
    assert_eq!(seasoned("formations", unit, 2, 11), json!({"figures": 19, "ranks": 2, "weeks": 12, "morale": 16}));
    assert_eq!(seasoned("formations", unit, 0, 21)["formation"], "loose");
}

#[test]
fn battle_lines_keeps_its_soldiers_and_earns_training() {
    let unit = "r human 52.5 52.5 0 figures = 12; ranks = 2; training = \"untrained\"";
    assert_eq!(seasoned("battle-lines", unit, 1, 7), json!({"figures": 5, "ranks": 1, "training": "trained"}));
    assert_eq!(seasoned("battle-lines", unit, 2, 0)["training"], "professional");
}

#[test]
fn divisions_keeps_its_stands_and_earns_heavy_ones() {
    let keys = seasoned("divisions", "r foot 52.5 52.5 0", 1, 3);
    assert_eq!(keys, json!({"front": ["heavy", "medium", "heavy"], "rear": ["heavy", "heavy"], "hits": 1}));
    assert_eq!(seasoned("divisions", "r archers 52.5 52.5 0", 1, 1), json!({"hits": 1}));
}

#[test]
fn a_hero_gains_levels_and_keeps_wounds_that_can_be_healed() {
    assert_eq!(
        seasoned("shield-wall", "r fighter 52.5 52.5 0 wounds = 3", 2, 4),
        json!({"hit-points": 38, "attack": 7, "wounds": 7})
    );
    let text = |wounds| {
        book_text(
            "shield-wall",
            [100, 100],
            "",
            &[&format!("r fighter 2.5 2.5 0 wounds = {wounds}"), "b orc 52.5 52.5 0"],
            "",
        )
    };
    let t = Table::of(&text(10));
    assert_eq!([t.key("r", "hit-points"), t.key("r", "most-hit-points")], [18, 28]);
    assert!(SHELF.level("test", &text(28)).err().unwrap().cause.contains("as many wounds as it has hit points"));
}

#[test]
fn squads_rejoin_their_parent() {
    let skirmishers = "r troops 100 40 0 figures = 12; ranks = 2; formation = \"skirmish\"";
    let mut t =
        Table::of(&book_text("formations", [400, 400], "", &[skirmishers, "b troops 100 350 180 figures = 10"], ""));
    t.give(FightOrder::Split { unit: "r".into() }.into());
    t.give(Order::Set { unit: "r-2".into(), key: "figures".to_owned(), value: 3.into() });
    let left = ["r", "r-2"].map(|unit| t.key(unit, "figures").as_u64().unwrap() as u32);
    t.give(Order::Retreat);
    let dispatch = Dispatch::of(&t.0, |_| true).unwrap();
    assert_eq!(dispatch.units.len(), 2);
    assert_eq!((dispatch.units[0].losses, dispatch.units[0].broken_on), (3, None));
    assert_eq!(left, [6, 3]);
}
