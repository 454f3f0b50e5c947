//! The Battles page: each that has been fought, the chronicle, and who plays.

use bevy_egui::egui::Ui;

use super::road::report_ui;
use super::screen::card_ui;
use super::{Bidding, Campaigning};
use crate::ui::printing::Printout;
use crate::ui::screens::section_ui;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, seats, theme};

pub(super) fn battles_ui(ui: &mut Ui, campaign: &Campaigning, intents: &mut Intents) {
    let war = &campaign.war;
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button("Print the chronicle").width(half).pressed(ui) {
            intents.push(Intent::Print(Printout::Chronicle(war.clone().into())));
        }
        if button("Save as a file").width(half).pressed(ui) {
            intents.push(Intent::Print(Printout::Record(war.roll().title.clone(), war.write())));
        }
    });
    if war.battles().is_empty() {
        ui.label("No battle has been fought yet. Each will be here, to be replayed.");
    }
    for (number, battle) in war.battles().iter().enumerate() {
        card_ui(ui, |ui| {
            ui.label(theme::muted(format!("Battle {}, at {}", number + 1, war.place_of(battle))));
            report_ui(ui, war, battle);
            if !battle.has_a_record() {
                ui.label(theme::muted("It was fought on a real table."));
            } else if button("Replay").named(&format!("Replay battle {}", number + 1)).width(110.0).pressed(ui) {
                intents.push(Bidding::Replay(number).into());
            }
        });
    }
    if !campaign.is_online() && war.winner().is_none() {
        section_ui(ui, "Who plays the battles to come");
        let mut players = war.players();
        seats::seats_ui(ui, war.roll(), &mut players, true);
        if players != war.players() {
            intents.push(Bidding::Seat(players).into());
        }
    }
}
