//! The buttons that hand a page or a spreadsheet to the desktop or the browser.

use std::sync::Arc;

use bevy::prelude::*;

use super::dialogs::Notice;
use super::host::Host;
use super::{Intent, Play, UiSystems};
use crate::battle::{Game, Level};
use crate::lab::{self, Case};
use crate::print;

#[derive(Clone)]
pub enum Printout {
    Sheet(Arc<Level>),
    Handout(Arc<Level>),
    /// Of the battle on the table.
    Report,
    /// The lab's, as CSV.
    Figures(Arc<Level>, Vec<Case>),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, print_pages.in_set(UiSystems::Obey));
}

impl Printout {
    /// Returns what to tell the player.
    fn send(&self, play: Option<&Play>, host: &Host) -> Result<Option<String>, Box<dyn std::error::Error>> {
        Ok(match (self, play) {
            (Self::Sheet(level), _) => {
                host.print(&format!("{} rules", level.book.rulebook().title), &print::sheet(level.book))?
            }
            (Self::Handout(level), _) => {
                let page = print::handout(Game::new(level.clone(), 0)?.battle().field());
                host.print(&format!("{} handout", level.title), &page)?
            }
            (Self::Report, Some(Play { game, .. })) => {
                host.print(&format!("{} report", game.level().title), &print::report(game)?)?
            }
            (Self::Report, None) => None,
            (Self::Figures(level, cases), _) => {
                host.export(&format!("{} figures", level.title), &String::from_utf8(lab::csv(level, cases)?)?)?
            }
        })
    }
}

fn print_pages(mut intents: MessageReader<Intent>, play: Option<Res<Play>>, host: Host, mut notice: ResMut<Notice>) {
    for intent in intents.read() {
        let Intent::Print(printout) = intent else { continue };
        printout
            .send(play.as_deref(), &host)
            .unwrap_or_else(|error| Some(error.to_string()))
            .into_iter()
            .for_each(|news| notice.say(news));
    }
}
