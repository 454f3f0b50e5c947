//! Who can play a side, and choosing among them.

use bevy_egui::egui::{Label, Ui};

use super::{theme, widgets};
use crate::battle::Level;
use crate::players::{Player, Players, Temperament};

const PLAYERS: [(&str, Player, &str); 8] = [
    ("Easy", Player::Easy, "The computer knows what it wants, but overlooks your threats."),
    ("Normal", Player::NORMAL, "The computer makes a plan, and keeps its line."),
    ("Hard", Player::HARD, "The computer tries plans and whole turns out first."),
    ("A person", Player::Human, "Two people take turns at this screen."),
    ("Swarm", Player::Swarm, "The computer weighs the odds, but each unit is for itself."),
    ("Rush", Player::Rush, "The computer goes straight at the nearest enemy."),
    ("Random", Player::Random, "The computer gives any legal order."),
    ("Idle", Player::Idle, "The computer gives no orders: good for practice."),
];

const TEMPERAMENTS: [(&str, Temperament, &str); 4] = [
    ("Steady", Temperament::Steady, ""),
    ("Bold", Temperament::Bold, "It attacks with everything, and keeps no reserve."),
    ("Cautious", Temperament::Cautious, "It lets the enemy come, or else holds its wings back."),
    ("Wily", Temperament::Wily, "It looks for a flank, and refuses its weaker wing."),
];

/// What a temperament means for one side of a level. Nothing for the usual one.
fn mood(player: Player, level: &Level, seat: usize) -> Option<String> {
    let (.., mood) = TEMPERAMENTS.iter().find(|it| Some(it.1) == player.temperament() && !it.2.is_empty())?;
    let is_bound = level.wings.iter().any(|wing| wing.side == level.sides[seat].id && wing.plan.is_some());
    Some(format!("{mood}{}", if is_bound { " This battle fixes the tasks of some of its commands." } else { "" }))
}

/// A button for each player, one for each temperament if it has any, and a line about what is lit.
pub fn opponent_ui(ui: &mut Ui, level: &Level, seat: usize, opponent: &mut Player) {
    ui.spacing_mut().item_spacing = [5.0; 2].into();
    let mut temperament = opponent.temperament().unwrap_or_default();
    let mut player = opponent.tempered(Temperament::Steady);
    for row in PLAYERS.map(|(label, player, _)| (label, player)).chunks(4) {
        widgets::choice(ui, &mut player, row);
    }
    let about = PLAYERS.iter().find(|it| it.1 == player).map_or("", |it| it.2);
    // The row keeps its place, so that the buttons above do not move under the pointer.
    ui.add_enabled_ui(player.temperament().is_some(), |ui| {
        ui.horizontal(|ui| {
            ui.add_sized([104.0, theme::TOUCH], Label::new(theme::bold("Temperament").color(theme::GOLD)));
            let current = TEMPERAMENTS.iter().position(|it| it.1 == temperament).unwrap_or(0);
            let chosen = widgets::dropdown(ui, "Temperament", TEMPERAMENTS.iter().map(|it| it.0), current);
            temperament = chosen.map_or(temperament, |index| TEMPERAMENTS[index].1);
        });
    });
    *opponent = player.tempered(temperament);
    ui.label(theme::muted(mood(*opponent, level, seat).unwrap_or_else(|| about.to_owned())));
}

/// A list for each side, side by side.
pub fn seats_ui(ui: &mut Ui, level: &Level, players: &mut Players, allows_people: bool) {
    let options: Vec<_> = PLAYERS.iter().filter(|(_, player, _)| allows_people || *player != Player::Human).collect();
    ui.columns(2, |columns| {
        for (seat, ui) in columns.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                widgets::side_mark(ui, level, seat);
                ui.add(Label::new(theme::bold(&level.sides[seat].name)).truncate());
            });
            let labels = options.iter().map(|option| option.0);
            let player = &mut players.0[seat];
            let current =
                options.iter().position(|option| option.1 == player.tempered(Temperament::Steady)).unwrap_or(0);
            let chosen = widgets::dropdown(ui, ["First player", "Second player"][seat], labels, current);
            *player =
                chosen.map_or(*player, |index| options[index].1.tempered(player.temperament().unwrap_or_default()));
            if let Some(current) = TEMPERAMENTS.iter().position(|it| Some(it.1) == player.temperament()) {
                let name = ["First temperament", "Second temperament"][seat];
                let chosen = widgets::dropdown(ui, name, TEMPERAMENTS.iter().map(|it| it.0), current);
                *player = chosen.map_or(*player, |index| player.tempered(TEMPERAMENTS[index].1));
            }
            if let Some(mood) = mood(*player, level, seat) {
                ui.label(theme::muted(mood).size(13.0));
            }
        }
    });
}
