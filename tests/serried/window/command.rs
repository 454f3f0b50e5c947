//! Command by wings, standing marches, and watching an army move.

use bevy_egui::egui::{Key, vec2};
use serried::battle::{Event, Order, Phase};
use serried::books::SHELF;
use serried::ui::storage::AUTOSAVE;
use serried::ui::{Launch, Play};
use serried::view::{Lens, Scene};

use super::rig::*;
use crate::harness::*;

fn against_idle(t: Table) -> Rig {
    Rig::open(launch(t, "human,idle"), DESKTOP, fresh_memory(), 1)
}

fn place(rig: &Rig, unit: &str) -> (f64, f64) {
    let at = rig.key_of(unit, "at");
    (at[0].as_f64().unwrap().round(), at[1].as_f64().unwrap().round())
}

#[test]
fn an_unopposed_turn_of_edgehill_takes_under_ten_gestures_by_mouse_or_by_finger() {
    let gestures = ["Wilmot's Wing", "Advance", "Astley's Foot", "Line", "Rupert's Wing", "Wheel left", "End moves"];
    for size in [DESKTOP, PHONE] {
        let mut rig = Rig::open(launch(Table::of(EDGEHILL), "human,idle"), size, fresh_memory(), 1);
        rig.press(&gestures);
        // The guns cannot move, but can shoot.
        if rig.game().state().clock.phase == Phase::SHOOT {
            rig.press(&["End shooting", "Hold fire"]);
        }
        assert_eq!(rig.game().state().clock.turn, 2);
        assert_eq!(rig.orders().iter().map(|order| order.marches().len()).sum::<usize>(), 14);
    }
}

#[test]
fn a_commands_order_is_one_step_to_undo() {
    let mut rig = against_idle(Table::of(EDGEHILL));
    let start = rig.hash();
    rig.key(Key::Num0);
    rig.key(Key::A);
    assert_eq!(rig.orders()[1].marches().len(), 14);
    rig.press(&["Undo"]);
    assert_eq!(rig.hash(), start);
}

#[test]
fn the_round_handle_wheels_a_command_by_as_much_as_it_is_dragged() {
    let mut rig = against_idle(Table::of(EDGEHILL));
    rig.press(&["Astley's Foot"]);
    let handle = rig.find("facing handle");
    rig.drag("facing handle", handle + vec2(12.0, 0.0));
    let facings = ["gerard", "nbyron"].map(|unit| rig.key_of(unit, "facing").as_i64().unwrap());
    assert!(facings[0] == facings[1] && (5..15).contains(&facings[0]), "{facings:?}");
}

#[test]
fn the_order_of_battle_gives_each_units_state_and_picks_it() {
    let mut rig = against_idle(Table::of(EDGEHILL));
    assert!(rig.writing().contains("4 of 4 left\nWilmot's Wing\nReady\nWilmot's Horse"), "{}", rig.writing());
    rig.press(&["listed Wilmot's Wing"]);
    assert_eq!(rig.hand().selected.len(), 4);
    rig.press(&["Advance"]);
    assert!(rig.writing().contains("Moved\nWilmot's Horse"));
    rig.press(&["listed Wilmot's Horse"]);
    assert_eq!(rig.hand().selected, ["wilmot".into()]);
}

fn marching(enemy: &str) -> Rig {
    let mut rig = against_idle(table(&["r swordsmen 4 3 0", "r2 swordsmen 30 3 0", enemy]));
    rig.press(&["r", "March to"]);
    rig.click(rig.spot(4.0, 25.0));
    assert_eq!(place(&rig, "r"), (4.0, 11.0));
    rig
}

#[test]
fn a_march_goes_on_by_itself_through_a_reload_until_it_arrives() {
    let mut rig = marching("b swordsmen 33 33 180");
    rig.press(&["End moves"]);
    assert_eq!(place(&rig, "r"), (4.0, 19.0));
    let mut rig = rig.another(Launch::Title);
    rig.press(&["Continue"]);
    assert_eq!(place(&rig, "r"), (4.0, 19.0));
    rig.press(&["End moves"]);
    assert_eq!(place(&rig, "r"), (4.0, 25.0));
    assert_eq!(rig.get::<Play>().notes.marches.iter().count(), 0);
}

#[test]
fn a_march_halts_to_ask_when_an_enemy_is_near() {
    for (answer, end) in [("March on", 25.0), ("Stop here", 11.0)] {
        let mut rig = marching("b swordsmen 13 24 180");
        rig.press(&["End moves"]);
        assert_eq!(place(&rig, "r"), (4.0, 11.0));
        assert!(rig.writing().contains("R: halted, for the next move is within"), "{}", rig.writing());
        rig.press(&[answer, "End moves"]);
        assert_eq!((place(&rig, "r").1, rig.mark("March on")), (end, None), "{answer}");
    }
}

#[test]
fn a_halt_that_has_had_no_answer_is_asked_about_before_the_moves_end() {
    let mut rig = marching("b swordsmen 13 24 180");
    rig.press(&["End moves", "End moves"]);
    assert_eq!((rig.dialog(), rig.game().state().clock.turn), (Some("halted"), 2));
    rig.press(&["Stay halted"]);
    assert_eq!((place(&rig, "r"), rig.game().state().clock.turn), ((4.0, 11.0), 3));
    assert!(rig.mark("March on").is_some());
}

#[test]
fn a_commands_button_stays_where_it_was_when_another_has_moved() {
    let mut rig = against_idle(Table::of(EDGEHILL));
    let before = rig.find("Rupert's Wing");
    rig.press(&["Wilmot's Wing", "Advance"]);
    assert_eq!((rig.find("Rupert's Wing"), rig.mark("Wilmot's Wing")), (before, None));
}

#[test]
fn undo_or_another_order_ends_a_march() {
    for ending in [&["Undo"][..], &["r", "End march"]] {
        let mut rig = marching("b swordsmen 33 33 180");
        rig.press(ending);
        let before = place(&rig, "r");
        rig.press(&["End moves"]);
        assert_eq!(place(&rig, "r"), before, "{ending:?}");
    }
}

/// The most units that are seen moving at once in the computer's turn.
fn watch(rig: &mut Rig) -> usize {
    rig.press(&["End moves", "End shooting"]);
    rig.change_settings(|settings| settings.showing.speed = 1.0);
    let end = rig.find("Hold fire");
    rig.tap(end);
    let mut most = 0;
    while rig.frame(Vec::new()) {
        let moves = rig.get::<Scene>().events_in_view().iter().filter(|event| matches!(event, Event::Move { .. }));
        most = most.max(moves.count());
    }
    most
}

#[test]
fn the_computers_commands_are_each_seen_to_move_together() {
    let mut rig = Rig::open(launch_level("grand-battle", "human,rush", 1), DESKTOP, fresh_memory(), 1);
    rig.change_settings(|settings| settings.showing.close_ups = false);
    let most = watch(&mut rig);
    let marches = rig.orders().iter().filter(|order| matches!(order, Order::Move(_))).count();
    assert!(marches >= 8 && (3..=4).contains(&most), "{most} of {marches}");
    assert_eq!(rig.get::<Scene>().state, *rig.game().state());
}

#[test]
fn the_camera_goes_to_what_happens_out_of_view_and_comes_back() {
    let mut rig = Rig::open(
        launch(table(&["r swordsmen 4 3 0", "b swordsmen 32 33 180"]), "human,rush"),
        DESKTOP,
        fresh_memory(),
        1,
    );
    rig.app.world_mut().resource_mut::<Lens>().look_at(bevy::math::Vec2::new(4.0, 3.0), 70.0);
    rig.change_settings(|settings| settings.showing.speed = 1.0);
    let is_in_view =
        |rig: &mut Rig, unit| serried::ui::Projector::window_on_table(rig.get::<Lens>()).contains(rig.find(unit));
    assert!(!is_in_view(&mut rig, "b"));
    let end = rig.find("End moves");
    rig.tap(end);
    let mut was_seen = false;
    while rig.frame(Vec::new()) {
        was_seen |= is_in_view(&mut rig, "b");
    }
    assert!(was_seen && is_in_view(&mut rig, "r"));
}

#[test]
fn the_computers_turn_is_saved_when_it_is_over_and_not_as_it_goes() {
    let mut rig = Rig::open(launch(Table::of(EDGEHILL), "human,rush"), DESKTOP, fresh_memory(), 1);
    rig.press(&["End moves", "End shooting"]);
    rig.change_settings(|settings| settings.showing.speed = 1.0);
    let end = rig.find("Hold fire");
    rig.tap(end);
    let mut saves = Vec::new();
    while rig.frame(Vec::new()) {
        saves.push(rig.store().read(AUTOSAVE).unwrap().unwrap());
    }
    saves.dedup();
    let states: Vec<_> = saves.iter().map(|text| SHELF.record("saved", text).unwrap().game.state().clone()).collect();
    let theirs = rig.game().level().sides[1].id;
    assert_eq!(states.iter().filter(|state| state.clock.side == theirs).count(), 1);
    assert_eq!((states.last().unwrap().hash(), rig.game().state().clock.turn), (rig.hash(), 2));
}
