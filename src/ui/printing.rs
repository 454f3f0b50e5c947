//! The buttons that hand a page, a file or a link to the desktop or the browser.

use std::sync::Arc;

use bevy::prelude::*;

use super::dialogs::Notice;
use super::host::Host;
use super::storage::file_name;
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
    /// With the path that it was opened from.
    Level(Arc<Level>, Option<String>),
    /// A title, and the record's text.
    Record(String, String),
    Link(String),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, print_pages.in_set(UiSystems::Obey));
}

impl Printout {
    /// Returns what to tell the player.
    fn send(&self, play: Option<&Play>, host: &mut Host) -> Result<Option<String>, Box<dyn std::error::Error>> {
        let save = |host: &Host, name: &str, extension, path, text| {
            host.save_file(&file_name(name, extension), path, text);
            None
        };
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
                save(host, &level.title, ".csv", None, String::from_utf8(lab::csv(level, cases)?)?)
            }
            (Self::Level(level, path), _) => save(host, &level.title, ".toml", path.as_deref(), level.source.clone()),
            (Self::Record(title, text), _) => save(host, title, ".json", None, text.clone()),
            (Self::Link(link), _) => {
                host.copy(link).map(|()| Some("The link is copied. Paste it into a message.".into()))?
            }
        })
    }
}

fn print_pages(
    mut intents: MessageReader<Intent>,
    play: Option<Res<Play>>,
    mut host: Host,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        match intent {
            Intent::Print(printout) => {
                let news = printout.send(play.as_deref(), &mut host).unwrap_or_else(|error| Some(error.to_string()));
                news.into_iter().for_each(|news| notice.say(news));
            }
            Intent::PickFile => host.pick_file(),
            #[cfg(not(target_arch = "wasm32"))]
            Intent::Paste => host.paste(),
            _ => {}
        }
    }
}
