//! Fight on with the survivors.

use std::sync::Arc;

use rayon::prelude::*;
use serried::battle::{Battle, Level, Order, story};
use serried::campaign::fight_on;
use serried::files::bundle::LEVELS;
use serried::workshop::{Wish, generate};

use super::*;
use crate::harness::{Table, bundled, level_text, play_out};

fn vigour(level: &Arc<Level>) -> u32 {
    let battle = Battle::new(level.clone(), 0).unwrap();
    level.sides.iter().map(|side| story::vigour(battle.field(), side.id)).sum()
}

#[test]
fn every_bundled_battle_leads_to_a_sound_one_with_the_same_sides() {
    LEVELS.par_iter().for_each(|&(name, _)| {
        let last = bundled(name);
        let next = fight_on(SHELF, &play_out(&last, "rush,rush", 1, |_| {}), 7)
            .unwrap_or_else(|cause| panic!("{name}: {cause}"));
        SHELF.flawless_level(name, &next.source).unwrap();
        let dress = |level: &Level| level.sides.clone().map(|side| (side.id, side.name, side.colour, side.flag));
        assert_eq!((dress(&next), &next.rules), (dress(&last), &last.rules), "{name}");
        assert!(next.units.iter().any(|unit| last.unit(unit.id).is_some_and(|old| old.name == unit.name)), "{name}");
    });
}

#[test]
fn in_every_book_the_armies_wear_down_over_one_battle_after_another() {
    SHELF.0.par_iter().for_each(|&book| {
        let first = Arc::new(generate(SHELF, book, &Wish::of(3)).unwrap().0);
        let mut level = first.clone();
        for seed in 0..6 {
            level = fight_on(SHELF, &play_out(&level, "rush,rush", seed, |_| {}), seed).unwrap();
        }
        assert!(vigour(&level) < vigour(&first), "{}", book.rulebook().title);
    });
}

#[test]
fn losses_are_kept_and_a_side_that_is_wiped_out_is_sent_fresh_units() {
    let mut t = Table::of(&level_text(
        "",
        &["r cavalry 18 10 0 name = \"Lancers\"", "b infantry 18 18 180 name = \"Levy\""],
        "",
    ));
    t.give(Order::Set { unit: "r".into(), key: "hits".to_owned(), value: 6.into() });
    t.give(Order::Set { unit: "b".into(), key: "hits".to_owned(), value: 14.into() });
    t.give(crate::harness::charge("r", "b"));
    t.end_turn();
    let next = fight_on(SHELF, &t.0, 1).unwrap();
    let units: Vec<_> =
        next.units.iter().map(|unit| (unit.name.as_str(), &unit.keys["hits"], &unit.keys["bonus"])).collect();
    assert_eq!(serde_json::json!(units), serde_json::json!([["Lancers", 3, 1], ["Levy 2", 0, 0]]));
    assert!(next.briefing.contains("Levy will not come back; 1 fresh unit came up"), "{}", next.briefing);
}

#[test]
fn a_battle_that_is_not_over_has_no_survivors_yet() {
    let t = crate::harness::table(&["r cavalry 18 10 0", "b infantry 18 18 180"]);
    assert_eq!(fight_on(SHELF, &t.0, 1).err().unwrap(), "That battle is not over.");
}
