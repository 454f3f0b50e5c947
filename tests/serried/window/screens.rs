//! What the screens say, and that none of them is a dead end.

use bevy_egui::egui::{self, Key, TouchPhase};
use serried::battle::Order;
use serried::books::SHELF;
use serried::files::Record;
use serried::ui::{Intent, Launch, Screen};

use super::rig::*;
use crate::harness::*;
use crate::{formations, shield_wall};

fn greeting_for_a_link_from(rig: &mut Rig) -> String {
    rig.press(&["Menu", "Share", "Copy link"]);
    let mut other = Rig::title();
    other.post(Intent::Follow(rig.handed_out()));
    other.notice().to_owned()
}

#[test]
fn a_link_tells_its_receiver_their_own_side_whenever_it_is_sent() {
    let mut rig = Rig::at(table(&["r cavalry 18 5 0", "b cavalry 18 30 180"]));
    rig.advance("r", 4.0);
    assert!(
        greeting_for_a_link_from(&mut rig).starts_with("You play Blue. This was sent before the turn of Red was over")
    );
    rig.press(&["End moves"]);
    assert!(greeting_for_a_link_from(&mut rig).starts_with("You play Blue. When your turn is over"));

    let mut t = shield_wall::skirmish(&["b orc 5 6", "r guard 5 5"]);
    t.give(shield_wall::order(serde_json::json!({"order": "react", "reaction": "opportunity", "when": "ask"})));
    t.turn_of("b");
    t.0.apply(&shield_wall::walk("b", 5, 9)).unwrap();
    assert!(greeting_for_a_link_from(&mut Rig::at(t)).starts_with("You play Red. Answer"));
}

#[test]
fn a_battle_that_arrives_as_a_file_has_dice_that_its_sender_cannot_know() {
    let mut rig = Rig::at(table(&["r cavalry 18 5 0", "b cavalry 18 30 180"]));
    rig.press(&["Menu", "Share", "Save the file"]);
    let file = rig.handed_out();
    let mut other = Rig::title();
    other.receive(&file);
    let seeds = [rig.game().seed(), SHELF.record("file", &file).unwrap().game.seed(), other.game().seed()];
    assert!(seeds[0] != seeds[1] && seeds[1] != seeds[2]);
    assert!((0..8).any(|_| serried::ui::fresh_seed() > 1 << 40) && serried::ui::fresh_seed() < 1 << 53);
}

#[test]
fn a_hint_is_for_its_own_side_and_stays_read() {
    let baron = Rig::level("first-stand", "idle,human");
    assert!(!baron.writing().contains("pikes are right") && !baron.writing().contains("Select the pikes"));
    let mut town = Rig::level("first-stand", "human,idle");
    assert!(town.writing().contains("Select the pikes"));
    town.press(&["Got it"]);
    let mut town = town.another(Launch::Title);
    town.press(&["Continue"]);
    assert!(!town.writing().contains("Select the pikes") && town.writing().contains("pikes are right"));
}

#[test]
fn the_result_counts_no_roll_that_was_taken_back_and_offers_a_lesson_once() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 18 180 hits=14"]).shooting();
    t.dice(&[6, 6]).give(shoot("r", "b"));
    t.give(Order::TakeBack { steps: 1 });
    let writing = Rig::at(Table(t.0.fork(99).unwrap())).writing();
    assert!(writing.contains("Taken back: R"), "{writing}");
    t.dice(&[2, 4]).give(shoot("r", "b"));
    t.end_turn();
    let mut rig = Rig::title();
    rig.receive(&Record::write(&t.0, ["human"; 2]));
    rig.key(Key::PageDown);
    assert!(rig.writing().contains("Dice thrown\n2 d6\nTheir average\n3.00"), "{}", rig.writing());
    assert_eq!(rig.marks().iter().filter(|(name, _)| name == "Save as a lesson").count(), 1);
}

fn flick(rig: &mut Rig, by: f32) {
    let middle = egui::pos2(200.0, rig.find("End moves").y - 150.0);
    rig.carry(middle - egui::vec2(0.0, by), middle + egui::vec2(0.0, by));
    rig.pointer(TouchPhase::End, middle + egui::vec2(0.0, by));
    rig.settle();
}

#[test]
fn a_phones_panel_scrolls_down_to_the_dice_and_back_to_the_orders() {
    let mut t = table(&["r infantry 18 10 0", "r2 cavalry 30 5 0", "b infantry 18 20 180"]);
    for unit in ["r", "b", "r", "b"] {
        t = t.shooting();
        t.dice(&[1, 6]).give(shoot(unit, if unit == "r" { "b" } else { "r" }));
        t.end_turn();
    }
    let mut rig = Rig::open(launch(t, "human,human"), PHONE, fresh_memory(), 1);
    assert!(rig.mark("Next unit").is_some());
    for _ in 0..4 {
        flick(&mut rig, -90.0);
    }
    assert_eq!(rig.mark("Next unit"), None);
    assert!(rig.writing().contains("Turn 1 "), "{}", rig.writing());
    for _ in 0..5 {
        flick(&mut rig, 90.0);
    }
    assert!(rig.mark("Next unit").is_some());
}

#[test]
fn a_long_card_leaves_room_for_the_dice_in_a_short_window() {
    let t = formations::duel(&format!("{}; figures=30; ranks=3", formations::SQUAD), "figures=3");
    let mut rig = Rig::open(launch(t, "human,human"), [1280.0, 600.0], fresh_memory(), 1);
    rig.press(&["r"]);
    assert!(rig.writing().contains("Every roll will be shown here"));
}

#[test]
fn a_phone_is_told_to_tap_and_is_shown_no_keys() {
    let mut rig = Rig::open(
        launch(shield_wall::loose(&["r fighter 10 3", "b orc 20 14"]), "human,human"),
        PHONE,
        fresh_memory(),
        1,
    );
    rig.press(&["Menu", "Controls"]);
    let writing = rig.writing();
    assert!(
        writing.contains("Tap a") && !["Click", "click", "Ctrl", "Enter"].iter().any(|word| writing.contains(word))
    );
    let mut rig = Rig::open(launch_level("first-battle", "human,idle", 1), PHONE, fresh_memory(), 1);
    rig.press(&["Next unit"]);
    assert!(rig.writing().lines().any(|line| line == "Move"), "{}", rig.writing());
}

#[test]
fn the_way_back_to_a_lesson_covers_nothing_and_is_not_left_up_in_the_editor() {
    let mut rig = Rig::open(Launch::Club, PHONE, fresh_memory(), 1);
    rig.key(Key::PageDown);
    rig.key(Key::T);
    assert!(rig.find("Back to the lesson").y + 40.0 < rig.find("Menu").y);
    rig.press(&["End moves"]);
    assert!(rig.screen() == Screen::Battle && rig.orders().contains(&Order::EndPhase));
    rig.press(&["Menu", "Edit this level"]);
    assert_eq!((rig.screen(), rig.mark("Back to the lesson")), (Screen::Editor, None));
}

#[test]
fn the_references_charts_are_in_words() {
    let mut rig = Rig::title();
    rig.press(&["Rules", "Battle Lines"]);
    assert!(rig.writing().contains("Armour class") && rig.writing().contains("Hill giant"));
}
