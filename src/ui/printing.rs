//! The Print buttons.

use std::sync::Arc;

use bevy::prelude::*;

use super::dialogs::Notice;
use super::host::Host;
use super::{Intent, Play, UiSystems};
use crate::battle::{Game, Level};
use crate::print;

#[derive(Clone)]
pub enum Printout {
    Sheet(Arc<Level>),
    Handout(Arc<Level>),
    /// Of the battle on the table.
    Report,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, print_pages.in_set(UiSystems::Obey));
}

impl Printout {
    /// Its name and its page.
    fn write(&self, play: Option<&Play>) -> serde_json::Result<Option<(String, String)>> {
        Ok(match (self, play) {
            (Self::Sheet(level), _) => {
                Some((format!("{} rules", level.book.rulebook().title), print::sheet(level.book)))
            }
            (Self::Handout(level), _) => Some((
                format!("{} handout", level.title),
                print::handout(Game::new(level.clone(), 0)?.battle().field()),
            )),
            (Self::Report, Some(Play { game, .. })) => {
                Some((format!("{} report", game.level().title), print::report(game)?))
            }
            (Self::Report, None) => None,
        })
    }
}

fn print_pages(mut intents: MessageReader<Intent>, play: Option<Res<Play>>, host: Host, mut notice: ResMut<Notice>) {
    for intent in intents.read() {
        let Intent::Print(printout) = intent else { continue };
        let page = printout.write(play.as_deref()).map_err(|error| error.to_string());
        let sent = page.and_then(|page| page.map_or(Ok(None), |(name, page)| host.print(&name, &page)));
        sent.unwrap_or_else(Some).into_iter().for_each(|news| notice.say(news));
    }
}
