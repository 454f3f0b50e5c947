//! Who can play a side, and choosing among them.

use bevy_egui::egui::Ui;

use super::{theme, widgets};
use crate::battle::Level;
use crate::players::{Player, Players};

const PLAYERS: [(&str, Player, &str); 7] = [
    ("Easy", Player::Easy, "The computer knows what it wants, but overlooks your threats."),
    ("Normal", Player::Normal, "The computer weighs the odds and plays for the objective."),
    ("Hard", Player::Hard, "The computer tries whole turns out before it picks one."),
    ("A person", Player::Human, "Two people take turns at this screen."),
    ("Rush", Player::Rush, "The computer goes straight at the nearest enemy."),
    ("Random", Player::Random, "The computer gives any legal order."),
    ("Idle", Player::Idle, "The computer gives no orders: good for practice."),
];

/// A button for each player, and a line about the one that is lit.
pub fn opponent_ui(ui: &mut Ui, opponent: &mut Player) {
    ui.spacing_mut().item_spacing = [5.0; 2].into();
    for row in PLAYERS.map(|(label, player, _)| (label, player)).chunks(4) {
        widgets::choice(ui, opponent, row);
    }
    ui.label(theme::muted(PLAYERS.iter().find(|(_, player, _)| player == opponent).map_or("", |(.., about)| about)));
}

/// A list for each side, side by side.
pub fn seats_ui(ui: &mut Ui, level: &Level, players: &mut Players, allows_people: bool) {
    let options: Vec<_> = PLAYERS.iter().filter(|(_, player, _)| allows_people || *player != Player::Human).collect();
    ui.columns(2, |columns| {
        for (seat, ui) in columns.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                widgets::side_mark(ui, level, seat);
                ui.add(bevy_egui::egui::Label::new(theme::bold(&level.sides[seat].name)).truncate());
            });
            let labels = options.iter().map(|option| option.0);
            let player = &mut players.0[seat];
            let current = options.iter().position(|option| option.1 == *player).unwrap_or(0);
            let chosen = widgets::dropdown(ui, ["First player", "Second player"][seat], labels, current);
            *player = chosen.map_or(*player, |index| options[index].1);
        }
    });
}
