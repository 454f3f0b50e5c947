//! A double click is one click, and a key that is held is one press.

use bevy_egui::egui::{Key, Modifiers};
use serried::battle::{Order, Phase};
use serried::ui::Screen;

use super::rig::*;
use crate::harness::*;
use crate::shield_wall;

fn is_at_the_first_move(rig: &Rig) -> bool {
    !rig.orders().contains(&Order::EndPhase) && rig.screen() == Screen::Battle
}

#[test]
fn a_double_click_on_a_button_does_not_go_on_to_end_the_phase() {
    let mut rig = Rig::title();
    rig.press(&["First battle"]);
    let under_the_next = rig.find("Begin the battle") + bevy_egui::egui::vec2(120.0, 0.0);
    rig.tap(under_the_next);
    rig.frame(Vec::new());
    rig.frame(Vec::new());
    rig.click(under_the_next);
    assert!(is_at_the_first_move(&rig));

    rig.press(&["Menu", "Replay it all"]);
    rig.double_click("Back to the battle");
    assert!(is_at_the_first_move(&rig));

    let mut rig = Rig::at(table(&["r cavalry 18 10 0", "b infantry 18 18 180"]));
    rig.press(&["r", "Charge"]);
    rig.double_click("Confirm");
    assert_eq!(rig.orders(), [Order::Begin, charge("r", "b")]);
}

#[test]
fn a_press_meant_for_skip_ahead_does_not_end_the_phase_that_follows() {
    let memory = std::sync::Arc::<Memory>::default();
    let mut rig = Rig::open(launch_level("first-battle", "human,rush", 1), DESKTOP, memory, 1);
    let at = rig.find("End moves");
    rig.tap(at);
    while rig.mark("Skip ahead").is_none() {
        rig.frame(Vec::new());
    }
    while rig.mark("Skip ahead").is_some() {
        rig.frame(Vec::new());
    }
    let clock = rig.game().state().clock;
    rig.click(at);
    assert_eq!((rig.game().state().clock, clock.turn, clock.phase), (clock, 2, Phase::MOVE));
    rig.click(at);
    assert_ne!(rig.game().state().clock, clock);
}

#[test]
fn a_double_click_on_a_target_fires_one_unit() {
    let mut rig = Rig::at(table(&["r infantry 15 10 0", "r2 infantry 21 10 0", "b infantry 18 18 180"]).shooting());
    rig.double_click("b");
    assert_eq!(rig.orders()[2..], [shoot("r", "b")]);
}

#[test]
fn a_double_click_on_end_turn_skips_no_hero() {
    let mut rig = Rig::at(shield_wall::loose(&shield_wall::with_line(&["b orc 20 14"])));
    let before = rig.orders().len();
    rig.double_click("End turn");
    assert_eq!(rig.orders().len(), before + 1);
}

#[test]
fn enter_held_on_the_briefing_only_begins_the_battle() {
    let mut rig = Rig::title();
    rig.press(&["First battle"]);
    for _ in 0..40 {
        rig.key_event(Key::Enter, true, Modifiers::NONE);
    }
    rig.key_event(Key::Enter, false, Modifiers::NONE);
    assert!(is_at_the_first_move(&rig));
    rig.key(Key::Enter);
    assert!(!is_at_the_first_move(&rig));
}

#[test]
fn what_is_meant_to_be_pressed_quickly_still_can_be() {
    let mut rig = Rig::at(table(&["r cavalry 10 5 0", "r2 cavalry 20 5 0", "b infantry 18 30 180"]));
    let from = rig.find("r");
    let to = rig.spot(10.0, 12.0);
    rig.tap(from);
    rig.drag("r", to);
    rig.advance("r2", 5.0);
    assert_eq!(rig.orders().len(), 3, "a click, and at once a drag");
    rig.double_click("Undo");
    assert_eq!(rig.orders().len(), 1);
}

#[test]
fn a_double_tap_on_an_enemy_only_shows_the_odds() {
    let mut rig = Rig::at(table(&["r cavalry 18 10 0", "b infantry 18 18 180"])).by_touch();
    rig.press(&["r"]);
    rig.double_click("b");
    assert!(rig.orders().len() == 1 && rig.hand().plan.is_some());
    rig.press(&["b"]);
    assert_eq!(rig.orders()[1..], [charge("r", "b")]);
}
