//! The battle's menu, and the list of controls.

use bevy_egui::egui::{self, Ui};

use super::Dialog;
use crate::players::Player;
use crate::ui::widgets::button;
use crate::ui::{Command, Intent, Intents, Play, Screen, theme};

const CONTROLS: [(&str, &str); 11] = [
    ("Move", "Drag a unit. By touch, you can also tap it, tap the ground, and tap the ghost. Shift keeps its facing."),
    ("Turn", "Drag the round handle ahead of it, before or after it moves. Q and E turn it 15°."),
    ("Charge or shoot", "Select a unit, point at an enemy for the odds, and click. By touch, tap twice."),
    ("Move several", "Drag a box round them, Shift-click each, or press Whole line (L); then drag one."),
    ("Next unit", "N or Space."),
    ("End the phase", "Enter."),
    ("Undo and redo", "Ctrl+Z and Ctrl+Y, back to the last die."),
    ("Pan", "Drag with the right or middle button, or with a finger; or the arrow keys."),
    ("Zoom", "The wheel, a pinch, or + and −. F shows the whole table."),
    ("Skip an animation", "Click the table."),
    ("Look back", "Click a line under Dice. In a replay, the arrow keys step."),
];

pub fn menu_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let width = ui.available_width();
    let mut item = |label: &str, chosen: &dyn Fn() -> Vec<Intent>| {
        if button(label).width(width).pressed(ui) {
            intents.extend(chosen());
        }
    };
    item("Briefing", &|| vec![Intent::Open(Dialog::Briefing)]);
    item("Replay from the start", &|| vec![Intent::CloseDialog, Command::Review(0).into()]);
    item("Saved battles", &|| vec![Intent::Open(Dialog::load())]);
    if play.players.0.contains(&Player::Human) {
        let by_hand = !play.game.battle().by_hand().is_empty();
        item(if by_hand { "Let the game roll" } else { "Throw real dice" }, &|| {
            vec![Intent::CloseDialog, Command::ThrowByHand(!by_hand).into()]
        });
    }
    item("Controls", &|| vec![Intent::Open(Dialog::Controls)]);
    item("Settings", &|| vec![Intent::Open(Dialog::Settings)]);
    item("Title screen", &|| vec![Intent::Go(Screen::Title)]);
    ui.label(theme::muted("The battle is saved after every order; Continue brings it back."));
}

pub fn controls_ui(ui: &mut Ui) {
    for (action, how) in CONTROLS {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(140.0);
                ui.label(theme::bold(action).color(theme::GOLD));
            });
            ui.add(egui::Label::new(how).wrap());
        });
    }
}
