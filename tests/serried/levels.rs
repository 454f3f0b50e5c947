//! Reading levels: clean ones, ones as people save them, and bad ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serried::battle::Game;
use serried::books::SHELF;
use serried::files::bundle::LEVELS;

use crate::harness::*;

const SAMPLE: &str = include_str!("../samples/format-1/level.toml");

fn start_hash(text: &str) -> String {
    Game::new(SHELF.level("test", text).unwrap().into(), 0).unwrap().state().hash()
}

#[test]
fn a_level_of_format_1_opens_whole() {
    let level = SHELF.level("sample", SAMPLE).unwrap();
    assert_eq!(
        (level.title.as_str(), level.turns, level.units.len(), level.table.features.len()),
        ("Öland Ford", 9, 3, 4)
    );
    assert_eq!((level.hints.len(), level.variants.len(), level.sides[1].deploy.is_some()), (1, 1, true));
    assert_eq!((&level.rules["reload"], &level.rules["types.reiters.move"]), (&true.into(), &8.5.into()));
    assert_eq!(level.places().map(|(name, _)| name).collect::<Vec<_>>(), ["Windmill Rise"]);
}

#[test]
fn a_level_as_people_save_and_type_it_is_the_same_level() {
    for variant in [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE
            .replace("\"cavalry\"", "\"Cavalry\"")
            .replace("\"hill\"", "\"HILL\"")
            .replace("\"pike-and-shot\"", "\"Pike-and-Shot\""),
        SAMPLE
            .replace("turns = 9", "turns = 9.0")
            .replace("facing = 180", "facing = -180.0")
            .replace("hits = 2", "hits = 2.0"),
        SAMPLE.replace(" = ", "\t=\t").replace('"', "'"),
    ] {
        assert_eq!(start_hash(&variant), start_hash(SAMPLE));
    }
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_what_would_be_right() {
    for (from, to, says) in [
        ("\"cavalry\"", "\"cavalary\"", "unknown type \"cavalary\"; did you mean \"cavalry\"?"),
        ("hits = 2", "hist = 2", "unknown key \"hist\""),
        ("hits = 2", "hits = 2.5", "hits must be a whole number from 0 to 199, not 2.5"),
        ("reload = true", "relaod = true", "did you mean \"reload\"?"),
        ("move = 8.5", "move = \"far\"", "must be a length"),
        ("turns = 9", "turns = 501", "limit of 500"),
        ("width = 40", "width = 10001", "limit of 10000"),
        ("width = 40", "width = nan", "must be a length"),
        ("format = 1", "format = 2", "reads level format 1, not 2"),
        ("id = \"danes\"", "id = \"Draw\"", "any id but \"draw\""),
        ("id = \"horse\"", "id = \"foot\"", "already a unit"),
        ("at = [20, 26]", "at = [11, 4]", "would overlap"),
        ("at = [20, 26]", "at = [20, 15]", "only by a ford or bridge"),
        ("at = [20, 26]", "at = [39, 26]", "hang off the table"),
        ("at = [20, 26]", "at = [20]", "must be [x, y]"),
        ("[[10, 14], [10, 16]]", "[[100, 14], [100, 16]]", "wholly off the 40 by 30 table"),
        ("facing = 180", "facing = 22.5", "whole degrees"),
        ("[\"Windmill Rise\"]", "[\"Windmil Rise\"]", "did you mean \"Windmill Rise\"?"),
        ("edge = \"east\"", "edge = \"up\"", "the choices are north, east, south, west"),
        ("\"foot.type\"", "\"fot.type\"", "did you mean \"foot\"?"),
        ("title = \"Öland Ford\"", "title = \"Öland Ford", "string"),
    ] {
        let line = SAMPLE[..SAMPLE.find(from).unwrap()].matches('\n').count() + 1;
        let error = SHELF
            .level("ford.toml", &SAMPLE.replacen(from, to, 1))
            .err()
            .unwrap_or_else(|| panic!("{to} was accepted"))
            .to_string();
        assert!(error.starts_with(&format!("ford.toml:{line}:")) && error.contains(says), "{to}: {error}");
    }
}

#[test]
fn keys_that_contradict_the_book_are_refused_by_its_rule() {
    for (keys, rule) in [("ammo = true", "shot.volley"), ("hits = 15", "shot.eliminate")] {
        let text = level_text("", &[&format!("r cavalry 5 5 0 {keys}"), "b cavalry 5 30 0"], "");
        assert!(SHELF.level("test", &text).err().unwrap().cause.contains(rule));
    }
}

#[test]
fn limits_are_refused_by_name() {
    let cause = |text: String| SHELF.level("test", &text).err().unwrap().to_string();
    assert!(cause(format!("{SAMPLE}#{}", "x".repeat(1 << 20))).contains("1 MiB"));
    assert!(cause(level_text("", &["r cavalry 5 5 0"; 401], "")).contains("limit is 400"));
    assert!(cause(level_text("", &[], &area("hill", [1.0, 1.0, 2.0, 2.0]).repeat(501))).contains("limit is 500"));
    assert!(
        cause(level_text("", &[], &format!("[[terrain]]\nkind = \"hill\"\npoints = [{}]", "[1, 2],".repeat(501))))
            .contains("500 points")
    );
}

/// `text` with one number made extreme, one line dropped, or its end cut off.
pub fn damaged(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    const EXTREMES: [&str; 8] = ["0", "-1", "0.001", "255", "9999", "99999", "1e300", "18446744073709551615"];
    let at = text.floor_char_boundary(rng.random_range(0..text.len()));
    let (head, tail) = text.split_at(at);
    match (rng.random_range(0..8), tail.find(|letter: char| letter.is_ascii_digit())) {
        (0, _) | (_, None) => head.to_owned(),
        (1, _) => {
            format!("{}\n{}", head.rsplit_once('\n').unwrap_or_default().0, tail.split_once('\n').unwrap_or_default().1)
        }
        (_, Some(digit)) => {
            let after = tail[digit..].trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
            format!("{head}{}{}{after}", &tail[..digit], EXTREMES[rng.random_range(0..EXTREMES.len())])
        }
    }
}

#[test]
fn a_damaged_level_is_refused_with_a_place_or_plays_to_an_end() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for seed in 0..400 {
        let text = damaged(if seed % 2 == 0 { SAMPLE } else { LEVELS[seed as usize / 2 % LEVELS.len()].1 }, &mut rng);
        match SHELF.level("test", &text) {
            Err(error) => assert!(error.place.is_some()),
            Ok(mut level) => {
                level.turns = level.turns.min(3);
                let players = if seed % 8 == 0 { "normal,random" } else { "rush,random" };
                assert!(play_out(&level.into(), players, seed, |_| {}).state().winner.is_some());
            }
        }
    }
}
