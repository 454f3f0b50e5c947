//! At a real table: the umpire's rulings, and the printed pages.

use std::sync::Arc;

use serde_json::{Value, json};
use serried::battle::{Game, Order, Progress, narrate};
use serried::books::SHELF;
use serried::files::Record;
use serried::print;

use crate::cli::Folder;
use crate::harness::level_text;

fn duel() -> String {
    level_text("", &["r cavalry 18 10 0 name = \"<b>\"", "b infantry 18 18 180"], "")
}

fn begun(text: &str) -> Game {
    let mut game = Game::new(Arc::new(SHELF.level("level.toml", text).unwrap()), 1).unwrap();
    game.apply(&Order::Begin).unwrap();
    game
}

fn give(game: &mut Game, order: Value) -> Result<Progress, String> {
    game.apply(&SHELF.order(game.level().book, &order.to_string()).unwrap())
        .map_err(|rejection| rejection.explain(game.level()))
}

fn charge_to_the_first_die(game: &mut Game) {
    give(game, json!({"order": "charge", "unit": "r", "target": "b"})).unwrap();
    while game.steps().iter().all(|step| step.dice.is_empty()) {
        game.apply(&Order::EndPhase).unwrap();
    }
}

/// table.umpire
#[test]
fn rulings_change_the_position_and_are_kept_in_the_log_and_the_record() {
    let mut game = begun(&duel());
    give(&mut game, json!({"order": "place", "unit": "b", "to": [20, 20], "facing": 190})).unwrap();
    give(&mut game, json!({"order": "set", "unit": "b", "key": "hits", "value": 4})).unwrap();
    let ruled = json!(game.state())["units"]["b"].clone();
    assert_eq!([ruled["at"][0].as_f64(), ruled["facing"].as_f64(), ruled["hits"].as_f64()], [20., 190., 4.].map(Some));

    charge_to_the_first_die(&mut game);
    let before_the_roll = game.state_after(game.steps().len() - 1);
    let steps = game.steps_past_roll().unwrap();
    game.apply(&Order::TakeBack { steps }).unwrap();
    assert_eq!(*game.state(), before_the_roll);

    let lines = game.events().filter_map(|event| narrate::event(game.level(), event));
    assert_eq!(lines.filter(|line| line.headline.to_lowercase().contains("umpire")).count(), 3);
    let stored = Record::write(&game, ["human"; 2]);
    assert_eq!(SHELF.record("record.json", &stored).unwrap().game.steps(), game.steps());
    assert_eq!(Folder::with(&stored).run("check level.toml", "").status, 0);
}

#[test]
fn a_ruling_that_cannot_stand_changes_nothing() {
    let mut game = begun(&duel());
    let before = game.state().clone();
    for ruling in [
        json!({"order": "place", "unit": "b", "to": [18, 10]}),
        json!({"order": "place", "unit": "b", "to": [-5, 10]}),
        json!({"order": "set", "unit": "b", "key": "hitz", "value": 4}),
        json!({"order": "set", "unit": "b", "key": "hits", "value": "many"}),
        json!({"order": "take-back", "steps": 99}),
    ] {
        assert!(give(&mut game, ruling.clone()).is_err(), "{ruling}");
        assert_eq!((game.state(), &game.battle().state(), game.steps().len()), (&before, &before, 1));
    }
}

#[test]
fn a_big_handful_is_thrown_by_hand_only_when_asked_for() {
    let questions = |every_die| {
        let mut game = begun(include_str!("../samples/format-1/lesson.toml"));
        game.battle_mut().set_by_hand(vec!["pikes".into()]);
        game.battle_mut().throw_every_die(every_die);
        give(&mut game, json!({"order": "charge", "unit": "swords", "target": "pikes"})).unwrap();
        let mut asked = 0;
        while game.state().clock.turn == 1 {
            if game.battle().pending().is_some() {
                asked += game.answer(1).map(|_| 1).unwrap();
            } else {
                game.apply(&Order::EndPhase).unwrap();
            }
        }
        asked
    };
    assert!(questions(false) <= 12 && questions(true) >= 30);
}

#[test]
fn a_name_that_looks_like_markup_is_printed_as_text() {
    let mut game = begun(&duel());
    let handout = print::handout(game.battle().field());
    let map = print::map::svg(game.battle().field(), &[]);
    charge_to_the_first_die(&mut game);
    let report = print::report(&game).unwrap();
    assert!(handout.contains("&lt;b&gt;") && report.contains("&lt;b&gt; charge"));
    let plain = print::handout(begun(&duel().replace("<b>", "Horse")).battle().field());
    assert_eq!(handout.matches("<b>").count(), plain.matches("<b>").count());
    assert!(!map.contains("<b>") && !report.contains("<b> charge"));
}

#[test]
fn a_reference_sheet_names_every_rule_of_its_book() {
    for &book in SHELF.0 {
        let sheet = print::sheet(book);
        for rule in &book.rulebook().rules {
            assert!(sheet.contains(&*html_escape::encode_quoted_attribute(&rule.title)), "{}", rule.id);
        }
    }
}
