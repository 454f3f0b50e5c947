//! Who sits at the table, who throws real dice, and what can be printed.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use crate::battle::Level;
use crate::ui::printing::Printout;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, seats, theme};

pub fn players_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let mut players = play.players();
    seats::seats_ui(ui, play.game().level(), &mut players, true);
    ui.label(theme::muted("A side can change hands at any moment. The battle goes on when you close this."));
    if players != play.players() {
        intents.push(Command::Seat(players).into());
    }
}

pub fn dice_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let battle = play.game().battle();
    let sides = &play.game().level().sides;
    let before = (sides.each_ref().map(|side| battle.by_hand().contains(&side.id)), battle.throws_every_die());
    let (mut seats, mut every_die) = before;
    ui.label("Who throws real dice, and tells the game what they show?");
    for (side, throws) in sides.iter().zip(&mut seats) {
        *throws ^= button(&side.name).width(ui.available_width()).primary(*throws).pressed(ui);
    }
    ui.label(theme::muted("A handful of more than twelve:"));
    widgets::choice(ui, &mut every_die, &[("The game rolls it", false), ("Ask for every die", true)]);
    if (seats, every_die) != before {
        intents.push(Command::ThrowByHand { seats, every_die }.into());
    }
}

pub fn print_ui(ui: &mut Ui, level: &Arc<Level>, has_battle: bool, intents: &mut Intents) {
    let pages = [
        ("Reference sheet", "The book's rules on one page.", Printout::Sheet(level.clone())),
        ("Handout", "A measured map, and a card for each unit.", Printout::Handout(level.clone())),
        ("Battle report", "A map and the dice of each turn so far.", Printout::Report),
    ];
    for (label, about, printout) in pages.into_iter().take(if has_battle { 3 } else { 2 }) {
        ui.horizontal(|ui| {
            if button(label).width(160.0).pressed(ui) {
                intents.extend([Intent::CloseDialog, Intent::Print(printout)]);
            }
            ui.label(theme::muted(about));
        });
    }
}
