//! A battle on all the new terms is saved, printed and edited whole.

use std::sync::Arc;

use serried::battle::{Arrival, Game, Level, Victory, brief};
use serried::books::SHELF;
use serried::files::Record;
use serried::print;
use serried::workshop::{Blueprint, Edit, Part};

use super::*;

const SAMPLE: &str = include_str!("../../samples/format-1/real-battle.toml");

fn sample() -> Arc<Level> {
    SHELF.level("sample", SAMPLE).unwrap().into()
}

#[test]
fn the_briefing_gives_every_term() {
    let lists: Vec<_> = brief::lists(&sample()).into_iter().flat_map(|(_, lines)| lines).collect();
    for line in [
        "The King: Hold Mill Hill (3 points, required)",
        "Either side: Destroy enemy units (1 point each)",
        "Rupert's Wing (The King): its general is with Rupert's Horse; it quits at 60% lost",
        "The King: may move only 3 units a turn",
        "Balfour's Horse (Parliament): may not move until turn 4, an enemy within 12″ or an attack",
        "Militia (Parliament): must stay within 6″ of Mill Hill",
        "Clubmen (Parliament): from the north or east on turn 2, and again whenever destroyed",
        "Sakers: like artillery, but range 48″",
    ] {
        assert!(lists.iter().any(|listed| listed == line), "{line}: {lists:#?}");
    }
}

#[test]
fn a_reserves_note_names_its_turn_only_until_that_comes() {
    let level = sample();
    let clubmen = level.units.iter().find_map(|unit| unit.arrives.clone()).unwrap();
    let note = |roll, now| brief::arrival_in_brief(&level, &Arrival { roll, ..clubmen.clone() }, now);
    assert_eq!([note(None, 1), note(None, 2)], ["due on turn 2", "due to arrive"]);
    assert_eq!([note(Some(5), 1), note(Some(5), 3)], ["on a 5+ from turn 2", "due on a 5+"]);
}

#[test]
fn so_does_the_handout_with_each_sides_orders_apart_and_all_text_as_text() {
    let page = print::handout(Game::new(sample(), 0).unwrap().battle().field());
    for words in ["Hold Mill Hill", "quits at 60%", "may move only 3 units", "Sakers: like artillery", "50%"] {
        assert!(page.contains(words), "{words}");
    }
    let (public, private) = page.split_once("<section class=\"private\">").unwrap();
    assert!(!public.contains("before dusk") && private.contains("&lt;before dusk&gt;"));
}

#[test]
fn it_can_be_saved_and_taken_up_at_any_step_and_goes_on_the_same() {
    for seed in 0..4 {
        let whole = play_out(&sample(), "rush,random", seed, |_| {});
        let text = Record::write(&whole, ["rush", "random"]);
        assert_eq!(SHELF.record("test", &text).unwrap().game.state().hash(), whole.state().hash());
        for steps in (1..whole.steps().len()).step_by(7) {
            let mut game = whole.fork(steps).unwrap();
            for step in &whole.steps()[steps..] {
                game.battle_mut().script_dice(&step.dice);
                game.apply(&step.order).unwrap();
            }
            assert_eq!(game.state().hash(), whole.state().hash(), "seed {seed}, from step {steps}");
        }
    }
}

#[test]
fn whatever_is_removed_in_the_editor_takes_with_it_the_terms_that_named_it() {
    let level = sample();
    let units = (0..level.units.len()).map(Part::Unit);
    let terrain = (0..level.table.features.len()).map(Part::Terrain);
    let objectives = (0..level.objectives.len()).map(Part::Objective);
    for part in units.chain(terrain).chain(objectives).chain([Part::Wing(0), Part::History]) {
        let mut blueprint = Blueprint::new(SHELF, level.clone(), None);
        blueprint.edit(&[Edit::Remove(part)]).unwrap_or_else(|cause| panic!("{part:?}: {cause}"));
        blueprint.finished().unwrap_or_else(|error| panic!("{part:?}: {error}"));
    }
}

#[test]
fn a_renamed_place_keeps_its_terms_and_with_no_objective_left_the_most_kills_win() {
    let mut blueprint = Blueprint::new(SHELF, sample(), None);
    blueprint.edit(&[Part::Terrain(0).set("name", "Windmill")]).unwrap();
    assert!(blueprint.level().relies_on("Windmill") && !blueprint.level().relies_on("Mill Hill"));
    while !blueprint.level().objectives.is_empty() {
        blueprint.edit(&[Edit::Remove(Part::Objective(0))]).unwrap();
    }
    assert_eq!(blueprint.finished().unwrap().victory, Victory::MostKills);
}

#[test]
fn the_lab_varies_each_term_and_writes_out_a_level_that_says_so() {
    use serried::files::variant;
    for key in serried::lab::Subject::Terms.keys(&sample()) {
        for value in serried::lab::suggestions(&key, &Default::default()) {
            let mut level = Level::clone(&sample());
            variant::set(&mut level, &key.name, &value).unwrap();
            let source = variant::written_out(level.clone()).unwrap().source;
            let read = SHELF.unchecked_level("varied", &source).unwrap_or_else(|error| panic!("{}: {error}", key.name));
            assert_eq!(brief::lists(&read), brief::lists(&level), "{} = {value}", key.name);
        }
    }
}
