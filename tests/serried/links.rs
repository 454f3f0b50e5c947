//! A battle in a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use serried::battle::{Game, Order, Progress};
use serried::books::SHELF;
use serried::files::{link, orders};
use serried::players::Computer;

use crate::cli::Folder;
use crate::harness::*;
use crate::levels::damaged;

const PEOPLE: [&str; 2] = ["human"; 2];

/// A bundled level after each side's first `turns` turns.
fn opening(level: &std::sync::Arc<serried::battle::Level>, turns: u16) -> Game {
    let mut game = Game::new(level.clone(), 987_654).unwrap();
    let mut computer = Computer::new("rush,rush".parse().unwrap(), 0);
    while (game.state().clock.turn <= turns || game.battle().pending().is_some())
        && let Some(order) = computer.order(game.battle_mut())
    {
        game.apply(&order).unwrap();
    }
    game
}

fn packed(json: &[u8]) -> String {
    format!("battle={}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, 6)))
}

fn unpacked(fragment: &str) -> String {
    let bytes = URL_SAFE_NO_PAD.decode(fragment.trim_start_matches("battle=")).unwrap();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap()).unwrap()
}

fn complaint(fragment: &str) -> String {
    SHELF.link(fragment, 0).err().unwrap()
}

#[test]
fn every_bundled_levels_first_two_turns_fit_in_2000_characters_and_come_back_the_same() {
    for level in every_level() {
        let game = opening(&level, 2);
        let fragment = link::write(&game, PEOPLE, None);
        assert!(fragment.len() < 1950, "{}: {}", level.title, fragment.len());
        let link::Posted { game: opened, players, .. } = SHELF.link(&fragment, 1).unwrap();
        assert_eq!((opened.steps(), players), (game.steps(), PEOPLE.map(String::from)), "{}", level.title);
    }
}

#[test]
fn a_link_holds_orders_and_dice_but_no_position_and_no_seed() {
    let fragment = link::write(&opening(&bundled("first-battle"), 3), PEOPLE, None);
    let contents: Value = serde_json::from_str(&unpacked(&fragment)).unwrap();
    assert!(contents.as_object().unwrap().keys().eq(["format", "level", "players", "steps", "hash", "editions"]));
    assert!(!contents.to_string().contains("987654"));
    assert_eq!(SHELF.link(&fragment, 5).unwrap().game.seed(), 5);
}

#[test]
fn a_level_of_ones_own_travels_whole_with_its_comments() {
    let text = format!("# Żółć, 戦い\n{}", level_text("", &["r cavalry 18 10 0", "b infantry 18 18 180"], ""));
    let game = Game::new(SHELF.level("test", &text).unwrap().into(), 0).unwrap();
    assert_eq!(SHELF.link(&link::write(&game, PEOPLE, None), 0).unwrap().game.level().source, text);
}

#[test]
fn a_question_for_the_other_player_and_an_umpires_ruling_travel_too() {
    let mut t = table(&["r cavalry 18 10 0", "b infantry 18 18 180"]);
    t.give(Order::Set { unit: "b".into(), key: "hits".into(), value: json!(3) });
    t.give(charge("r", "b"));
    t.give(Order::EndPhase);
    t.0.battle_mut().set_by_hand(vec!["red".into()]);
    assert!(matches!(t.0.apply(&Order::EndPhase), Ok(Progress::Waiting(_))));
    let opened = SHELF.link(&link::write(&t.0, PEOPLE, None), 0).unwrap().game;
    assert_eq!((opened.state(), opened.battle().pending()), (t.0.state(), t.0.battle().pending()));
}

#[test]
fn the_last_turn_is_the_other_sides_whole_turn() {
    let mut t = table(&["r cavalry 18 5 0", "b cavalry 18 30 180"]);
    t.give(march("r", 18.0, 8.0));
    t.end_turn();
    assert_eq!(t.0.steps_before_last_turn(), 0);
    let before = t.0.steps().len();
    t.give(march("b", 18.0, 27.0));
    t.end_turn();
    assert_eq!(t.0.steps_before_last_turn(), before);
}

#[test]
fn a_link_cut_off_anywhere_says_so_and_one_folded_by_mail_opens() {
    let fragment = link::write(&opening(&bundled("first-battle"), 1), PEOPLE, None);
    for length in "battle=".len()..fragment.len() {
        assert!(complaint(&fragment[..length]).contains("cut off"), "{length}");
    }
    assert!(SHELF.link(&format!("{}\r\n {}.", &fragment[..70], &fragment[70..]), 0).is_ok());
}

#[test]
fn a_link_past_a_limit_or_from_another_version_is_refused_by_name() {
    assert!(complaint(&packed(&vec![b' '; 8 << 20])).contains("limit of 2 MiB"));
    let good: Value =
        serde_json::from_str(&unpacked(&link::write(&opening(&bundled("first-battle"), 1), PEOPLE, None))).unwrap();
    for (key, value, cause) in [
        ("format", json!(2), "reads link format 1, not 2"),
        ("level", json!({"bundled": "frist-battle"}), "did you mean \"first-battle\""),
        ("level", json!({"bundled": "pitched-battle"}), "another version"),
        ("steps", json!(vec![json!([{"order": "end-phase"}, []]); 5001]), "limit of 5000 orders"),
    ] {
        let mut bad = good.clone();
        bad[key] = value;
        let complaint = complaint(&packed(bad.to_string().as_bytes()));
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn damaged_links_and_orders_are_refused_or_played_and_nothing_panics() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let mut refused = 0;
    for name in ["first-battle", "by-squads", "raw-levy", "massed-divisions", "bridge-of-shields"] {
        let game = opening(&bundled(name), 3);
        let contents = unpacked(&link::write(&game, PEOPLE, None));
        let list: String = game.steps().iter().map(|step| format!("{}\n", json!(step.order))).collect();
        for _ in 0..40 {
            refused += usize::from(SHELF.link(&packed(damaged(&contents, &mut rng).as_bytes()), 0).is_err());
            let mut fresh = game.fork(0).unwrap();
            let orders = orders::read(SHELF, SHELF.0[0], "orders", &damaged(&list, &mut rng)).unwrap_or_default();
            refused += orders.iter().filter(|(_, order)| fresh.apply(order).is_err()).count().min(1);
        }
    }
    assert!(refused > 100);
}

#[test]
fn the_command_line_plays_on_from_a_link() {
    let game = opening(&bundled("first-battle"), 2);
    let report = Folder::with("")
        .run(&format!("run https://example.org/#{} --json", link::write(&game, PEOPLE, None)), "")
        .json();
    assert_eq!(report["hash"], game.state().hash());
}

#[test]
fn a_link_of_format_1_opens_whole() {
    let fragment = link::fragment(include_str!("../samples/format-1/link.txt")).unwrap();
    assert_eq!(SHELF.link(fragment, 0).unwrap().game.state().hash(), "7ae7a57df25e1138");
}

#[test]
fn links_from_before_the_rules_were_corrected_replay_as_they_were_played() {
    let links = include_str!("../samples/format-1/links-before-corrections.txt").lines();
    for (address, hash) in links.zip(["10d8537e74161184", "48936dabbe133128", "28463ce8f63e85df"]) {
        let game = SHELF.link(link::fragment(address).unwrap(), 0).unwrap().game;
        assert_eq!(game.state().hash(), hash);
        let record = serried::files::Record::write(&game, PEOPLE);
        assert_eq!(SHELF.record("test", &record).unwrap().verify("test", &record), Ok(()));
    }
}

#[test]
fn a_link_says_whom_it_is_for_and_who_throws_real_dice() {
    let mut t = table(&["r cavalry 18 10 0", "b infantry 18 18 180"]);
    t.0.battle_mut().set_by_hand(vec!["blue".into()]);
    t.0.battle_mut().throw_every_die(true);
    let link::Posted { game, to, .. } = SHELF.link(&link::write(&t.0, PEOPLE, Some("blue".into())), 0).unwrap();
    assert_eq!((to, game.battle().by_hand()), (Some("blue".into()), &["blue".into()][..]));
    assert!(game.battle().throws_every_die());
}
