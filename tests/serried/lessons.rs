//! Lessons: the bundled ones, faulty ones, and those saved from a battle.

use std::sync::Arc;

use serried::battle::{Game, Order};
use serried::books::SHELF;
use serried::files::bundle::LESSONS;
use serried::lesson::{Draft, Poll, Rehearsal, SlideKind};
use serried::players::Computer;

use crate::cli::Folder;
use crate::harness::level_text;

const SAMPLE: &str = include_str!("../samples/format-1/lesson.toml");
const CHARGE: &str = r#"orders = [{ order = "charge", unit = "r", target = "b" }]"#;

fn rehearse(text: &str) -> Result<Rehearsal, String> {
    SHELF.lesson("lesson.toml", text).and_then(Rehearsal::of).map_err(|error| error.to_string())
}

/// Horse within a charge of foot, a first step that only talks, and then `step`.
fn with_second_step(step: &str) -> String {
    let level = level_text("", &["r cavalry 18 10 0", "b infantry 18 18 180"], "");
    format!("{level}\n[[step]]\ncaption = \"One\"\n[[step]]\ncaption = \"Two\"\n{step}\n")
}

#[test]
fn every_bundled_lesson_passes_check() {
    let folder = Folder::with("");
    assert!(LESSONS.len() >= 10);
    for (name, _) in LESSONS {
        let ran = folder.run(&format!("check {name}"), "");
        assert_eq!(ran.status, 0, "{name}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn the_sample_lesson_opens_whole_however_it_was_saved() {
    let resaved = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let [clean, resaved] = [SAMPLE, &resaved].map(|text| rehearse(text).unwrap());
    let captions = |lesson: &Rehearsal| lesson.slides.iter().map(|slide| lesson.caption(slide)).collect::<Vec<_>>();
    assert_eq!((clean.lesson.steps.len(), clean.slides.len()), (10, 14));
    assert_eq!(captions(&clean), captions(&resaved));
    assert_eq!(clean.games[0].state(), resaved.games[0].state());
}

#[test]
fn a_faulty_step_is_named_with_its_cause_before_the_show_starts() {
    for (step, cause) in [
        (r#"orders = [{ order = "move", unit = "r", to = [2, 30] }]"#, "(shot.allowance)"),
        (&format!("{CHARGE}\nturns = 1\ndice = [7]"), "its dice do not fit"),
        ("dice = [3]", "it lists 1 dice, and the rules throw only 0"),
        (r#"expect = { "b.hits" = { at-least = 1 } }"#, "it expects b.hits to be at least 1, and it is 0"),
        (r#"expect = { rules = ["table.charge"] }"#, "to come into play"),
        (r#"point = ["x"]"#, "unknown unit"),
    ] {
        let ran = Folder::with(&with_second_step(step)).run("show level.toml", "");
        assert!(ran.status != 0 && ran.err.contains("step 2: ") && ran.err.contains(cause), "{step}: {}", ran.err);
    }
}

#[test]
fn a_steps_dice_are_the_ones_thrown() {
    let lesson = rehearse(&with_second_step(&format!("{CHARGE}\nturns = 1\ndice = [5]"))).unwrap();
    assert_eq!(lesson.games[0].steps().iter().flat_map(|step| &step.dice).next(), Some(&5));
}

#[test]
fn the_odds_of_the_rooms_choices_come_from_battles() {
    let lesson = rehearse(SAMPLE).unwrap();
    let odds = lesson.slides.iter().find(|slide| slide.kind == SlideKind::Odds).unwrap();
    let mut poll = Poll::of(&lesson, odds.step).unwrap();
    for _ in 0..40 {
        poll.count_one();
    }
    let [more_men, _, bows] = [0, 1, 2].map(|choice| poll.tallies[choice].wins[0]);
    assert!(more_men < 20 && bows > 35, "{more_men} and {bows} of 40");
}

#[test]
fn taking_over_gives_the_battle_as_the_slide_leaves_it() {
    let lesson = rehearse(&with_second_step(CHARGE)).unwrap();
    let [mut before, after] = [0, 1].map(|slide| lesson.take_over(slide).unwrap());
    before.apply(&Order::Charge { unit: "r".into(), target: "b".into() }).unwrap();
    assert_eq!(before.state(), after.state());
}

#[test]
fn a_battle_saved_as_a_lesson_plays_out_the_same_with_its_captions() {
    for name in ["first-battle", "by-squads"] {
        let mut game = Game::new(Arc::new(SHELF.bundled(name).unwrap()), 3).unwrap();
        let mut computer = Computer::new("rush,rush".parse().unwrap(), 3);
        while let Some(order) = computer.order(game.battle_mut()) {
            game.apply(&order).unwrap();
        }
        let mut draft = Draft::of(&game);
        let caption = "He said \"charge\" \\ <b>é</b>";
        draft.moments[2].caption = caption.to_owned();
        let lesson = rehearse(&draft.write(&game).unwrap()).unwrap();
        assert_eq!(lesson.games[0].state(), game.state());
        assert_eq!(lesson.lesson.steps.iter().skip(1).map(|step| &step.caption).collect::<Vec<_>>(), [caption]);
    }
}

#[cfg(feature = "gui")]
#[test]
fn stepping_back_and_forward_shows_the_same_table() {
    use serried::ui::club::{Prompt, Show};

    for (_, text) in LESSONS {
        let mut show = Show::of(SHELF, rehearse(text).unwrap());
        let mut scene = show.scene().unwrap();
        let slides = show.rehearsal.slides.len();
        let mut walk = |direction| {
            let mut seen = vec![(show.place, scene.state.hash(), scene.remains.len())];
            for _ in 1..slides {
                show.obey(direction, &mut scene).unwrap();
                scene.skip();
                seen.push((show.place, scene.state.hash(), scene.remains.len()));
            }
            seen
        };
        let forward = walk(Prompt::Forward);
        let mut back = walk(Prompt::Back);
        let again = walk(Prompt::Forward);
        back.reverse();
        assert_eq!(forward.last().map(|seen| seen.0), Some(slides - 1));
        assert_eq!((&back, &again), (&forward, &forward));
    }
}

#[test]
fn a_battle_that_opens_with_dice_is_saved_as_a_lesson() {
    for name in ["bridge-of-shields", "heavies-in-front", "first-stand"] {
        let game = crate::harness::play_out(&crate::harness::bundled(name), "rush,rush", 3, |_| {});
        let text = serried::lesson::Draft::of(&game).write(&game).unwrap();
        let rehearsal = Rehearsal::of(SHELF.lesson(name, &text).unwrap()).unwrap();
        assert_eq!(rehearsal.games[0].state().hash(), game.state().hash(), "{name}");
    }
}

#[test]
fn every_slide_can_be_taken_over_and_then_shared_saved_and_made_a_lesson() {
    use serried::files::{Record, link};
    for &(name, text) in serried::files::bundle::LESSONS {
        let rehearsal = Rehearsal::of(SHELF.lesson(name, text).unwrap()).unwrap();
        for game in (0..rehearsal.slides.len()).filter_map(|slide| rehearsal.take_over(slide)) {
            let hash = game.state().hash();
            assert_eq!(SHELF.link(&link::write(&game, ["human"; 2], None), 0).unwrap().game.state().hash(), hash);
            let record = Record::write(&game, ["human"; 2]);
            assert_eq!(SHELF.record(name, &record).unwrap().verify(name, &record), Ok(()));
            let lesson = SHELF.lesson(name, &serried::lesson::Draft::of(&game).write(&game).unwrap()).unwrap();
            assert_eq!(Rehearsal::of(lesson).unwrap().games[0].state().hash(), hash, "{name}");
        }
    }
}
