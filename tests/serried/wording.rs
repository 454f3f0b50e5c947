//! Sentences and pages that must read rightly.

use serried::battle::{Game, narrate};
use serried::books::SHELF;
use serried::print;

use crate::formations::duel;
use crate::harness::*;

#[test]
fn one_wizard_strikes_and_ten_men_strike() {
    let mut t = duel("figures=10; ranks=1", "type='wizard'; level=9");
    t.give(charge("r", "b"));
    let events = t.round(&[]);
    let lines: Vec<_> =
        events.iter().filter_map(|event| narrate::event(t.0.level(), event)).map(|line| line.headline).collect();
    for start in ["R strike B", "B strikes R"] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "{lines:?}");
    }
    assert_eq!(narrate::says(t.0.level(), "b".into(), "keep their nerve"), "B keeps its nerve");
}

#[test]
fn the_card_of_battle_lines_shows_the_armour_class_behind_what_is_needed() {
    let odds = crate::battle_lines::facing("human figures=10; armour-class=7", "orc figures=10; armour-class=3")
        .odds(charge("r", "b"));
    let row = |name: &str| {
        odds.comparison.iter().find(|row| row.0 == name).unwrap().1.clone().map(|it| it.parse::<u8>().unwrap())
    };
    assert_eq!(row("Against armour"), [3, 7]);
    assert_eq!(row("Needs on a d20")[0], 24 - row("Row")[0] - 3);
}

#[test]
fn a_handout_prints_no_raw_keys() {
    let rules = "[house-rules]\nhits-to-eliminate = 12\ntypes.light-horse.move = 9";
    let t = table_with(&["r light-horse 18 10 0", "b infantry 18 18 180"], rules);
    let page = print::handout(t.0.battle().field());
    assert!(page.contains("Hits to eliminate: 12") && page.contains("Light horse move: 9"));
    assert!(!page.contains("light-horse") && !page.contains("types."));
}

#[test]
fn a_map_is_well_formed_whatever_is_in_its_title() {
    let game = Game::new(SHELF.level("test", include_str!("../inputs/control.toml")).unwrap().into(), 0).unwrap();
    let map = print::map::svg(game.battle().field(), &[]);
    let map = roxmltree::Document::parse(&map).unwrap();
    assert_eq!(map.descendants().find(|node| node.has_tag_name("title")).unwrap().text(), Some("a b"));
}
