//! Real dice, and putting them right.

use bevy_egui::egui::Key;
use serried::battle::{Choice, Pending};
use serried::ui::Screen;

use super::rig::*;
use crate::harness::*;
use crate::shield_wall::{attack, loose};

#[test]
fn every_face_of_a_d20_has_its_key_and_backspace_takes_one_back() {
    let mut t = loose(&["r fighter 10 3", "b ogre 10 4"]);
    t.0.battle_mut().set_by_hand(vec!["red".into()]);
    t.0.apply(&attack("r", "b")).unwrap();
    let mut rig = Rig::at(t);
    rig.key(Key::I);
    assert_eq!(rig.game().battle().pending().unwrap().tape, [18]);
    rig.key(Key::Backspace);
    assert_eq!(rig.game().battle().pending().unwrap().tape, [0; 0]);

    rig.key(Key::O);
    let steps = rig.orders().len();
    rig.press(&["Menu", "Umpire"]);
    assert!(rig.mark("Take back the last roll").is_none());
    rig.press(&["Take back the die"]);
    assert_eq!((rig.orders().len(), rig.game().battle().pending().unwrap().tape.len()), (steps, 0));
}

/// Red has clicked its target, and throws its own dice against the computer.
fn shooting_at(target: &str) -> Rig {
    let mut t = table(&["r infantry 18 10 0", target]).shooting();
    t.0.battle_mut().set_by_hand(vec!["red".into()]);
    let mut rig = Rig::open(launch(t, "human,rush"), DESKTOP, fresh_memory(), 1);
    rig.press(&["b"]);
    rig
}

fn tape(rig: &Rig) -> Option<&[u8]> {
    rig.game().battle().pending().map(|pending| &pending.tape[..])
}

#[test]
fn undo_withdraws_an_order_until_its_first_die_is_given() {
    let mut rig = shooting_at("b infantry 18 20 180");
    assert_eq!(tape(&rig), Some(&[][..]));
    rig.press(&["Undo"]);
    assert_eq!((tape(&rig), rig.key_of("r", "shot")), (None, false.into()));
    rig.press(&["b", "4"]);
    assert_eq!((rig.mark("Undo"), tape(&rig)), (None, Some(&[4][..])));
}

#[test]
fn two_equal_dice_in_quick_succession_are_two_dice() {
    let mut rig = shooting_at("b infantry 18 20 180");
    rig.double_click("6");
    assert_eq!((rig.key_of("b", "hits"), tape(&rig)), (6.into(), None));
}

#[test]
fn the_last_die_can_be_taken_back_after_the_computer_has_played_on() {
    let mut rig = shooting_at("b infantry 18 20 180");
    rig.press(&["6", "1"]);
    assert_eq!((rig.game().state().clock.turn, rig.key_of("r", "ammo")), (2, false.into()));
    rig.key(Key::Backspace);
    assert_eq!((rig.game().state().clock.turn, tape(&rig)), (1, Some(&[6][..])));
    rig.press(&["5"]);
    assert_eq!((rig.key_of("b", "hits"), rig.key_of("r", "ammo")), (6.into(), true.into()));

    rig.advance("r", 1.0);
    assert_eq!(rig.mark("Take back the die"), None, "a person has played on");
}

#[test]
fn a_die_that_ended_the_battle_can_be_taken_back_from_the_result() {
    let mut rig = shooting_at("b infantry 18 20 180 hits=14");
    rig.press(&["6", "1"]);
    assert_eq!(rig.screen(), Screen::Result);
    rig.press(&["Take back the die"]);
    assert_eq!((rig.screen(), tape(&rig)), (Screen::Battle, Some(&[6][..])));
}

#[test]
fn the_umpire_is_told_of_every_roll_that_a_take_back_removes() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 20 180"]).shooting();
    t.dice(&[4, 1]).give(shoot("r", "b"));
    let mut rig = Rig::at(t);
    rig.press(&["Menu", "Umpire"]);
    let writing = rig.writing();
    assert!(writing.contains("and 1 later roll go"), "{writing}");
}

#[test]
fn a_yes_or_no_is_not_listed_among_the_latest_dice() {
    let mut t = loose(&["r fighter 10 3", "b ogre 10 4"]);
    t.0.battle_mut().set_by_hand(vec!["red".into()]);
    t.0.apply(&attack("r", "b")).unwrap();
    let asked = t.0.battle().pending().unwrap().clone();
    t.0.battle_mut().await_answer(Pending { tape: vec![12, Choice::No.face(), 7], given: vec![0, 2], ..asked });
    let writing = Rig::at(t).writing();
    assert!(writing.lines().any(|line| line == "Latest dice: 12 7"), "{writing}");
}
