//! The buttons that hand a page, a file or a link to the desktop or the browser.

use std::sync::Arc;

use bevy::prelude::*;

use super::campaign::Campaigning;
use super::club::Listing;
use super::dialogs::Notice;
use super::host::Host;
use super::storage::{Folder, Store, file_name};
use super::{Intent, Library, Play, UiSystems};
use crate::battle::{Game, Level};
use crate::campaign::War;
use crate::files::backup::Kept;
use crate::files::{MAX_BYTES, Shelf};
use crate::lab::{self, Case};
use crate::players::Players;
use crate::print;

#[derive(Clone)]
pub enum Printout {
    Sheet(Arc<Level>),
    Handout(Arc<Level>),
    Lesson(Listing),
    /// Of the battle on the table.
    Report,
    Chronicle(Box<War>),
    /// The lab's, as CSV.
    Figures(Arc<Level>, Players, Vec<Case>),
    /// With the path that it was opened from.
    Level(Arc<Level>, Option<String>),
    /// A title, and the record's text.
    Record(String, String),
    /// Whatever has this key, as a file.
    Stored(String),
    Backup,
    Link(String),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, print_pages.in_set(UiSystems::Obey));
}

impl Printout {
    fn send(
        &self,
        shelf: Shelf,
        (play, campaign): (Option<&Play>, Option<&Campaigning>),
        store: &Store,
        host: &Host,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let print = |name: String, page: String| host.platform.print(&name, &page, &host.postbox);
        let save = |name: &str, extension, path, text| {
            host.platform.save_file(&file_name(name, extension), path, text, &host.postbox);
        };
        match (self, play) {
            (Self::Sheet(level), _) => {
                print(format!("{} rules", level.book.rulebook().title), print::sheet(level.book))
            }
            (Self::Handout(level), _) => {
                print(
                    format!("{} handout", level.title),
                    print::handout(Game::new(level.clone(), 0)?.battle().field()),
                );
            }
            (Self::Lesson(listing), _) => {
                let rehearsal = listing.rehearse(shelf)?;
                print(format!("{} lesson", rehearsal.lesson.level.title), print::lesson(&rehearsal)?)
            }
            (Self::Report, Some(play)) => {
                let game = play.game();
                print(format!("{} report", game.level().title), print::report(game)?)
            }
            (Self::Report, None) => {}
            (Self::Chronicle(war), _) => print(format!("{} chronicle", war.roll().title), print::chronicle(war)),
            (Self::Figures(level, players, cases), _) => {
                save(&level.title, ".csv", None, String::from_utf8(lab::csv(level, *players, cases)?)?);
            }
            (Self::Level(level, path), _) => save(&level.title, ".toml", path.as_deref(), level.source.clone()),
            (Self::Record(title, text), _) => save(title, ".json", None, text.clone()),
            (Self::Stored(key), _) => {
                let name = key.rsplit('/').next().unwrap_or(key);
                host.platform.save_file(
                    name,
                    None,
                    store.read(key)?.ok_or("That is no longer stored.")?,
                    &host.postbox,
                );
            }
            (Self::Backup, _) => {
                let name = format!("Serried backup {}", chrono::Local::now().format("%Y-%m-%d"));
                save(&name, ".json", None, backup(play, campaign, store, host)?);
            }
            (Self::Link(link), _) => host.platform.copy(link, &host.postbox),
        }
        Ok(())
    }
}

/// With the battle on the table and the campaign in hand, if there has been no room to store those.
fn backup(play: Option<&Play>, campaign: Option<&Campaigning>, store: &Store, host: &Host) -> Result<String, String> {
    let (mut backup, unreadable) = store.back_up();
    if let Some(Campaigning { war, .. }) = campaign.filter(|campaign| campaign.is_unsaved()) {
        backup.files.push(Kept { key: Folder::CAMPAIGNS.key(&war.roll().title), modified: None, text: war.write() });
    }
    if let Some(play) = play.filter(|play| !play.notes.is_spare && play.episode.is_none()) {
        let text = play.record();
        if backup.files.iter().all(|file| file.text != text) {
            backup.files.push(Kept { key: Folder::ASIDE.key(&play.game().level().title), modified: None, text });
        }
    }
    if !unreadable.is_empty() {
        host.postbox.post(Intent::Say(format!("The backup lacks what cannot be read: {}.", unreadable.join(", "))));
    }
    let too_big = "A backup has a limit of 64 MiB. Save the largest battles as files and delete them, then try again.";
    Some(backup.write()).filter(|text| text.len() <= MAX_BYTES).ok_or(too_big.to_owned())
}

fn print_pages(
    mut intents: MessageReader<Intent>,
    (play, campaign): (Option<Res<Play>>, Option<Res<Campaigning>>),
    (library, store): (Res<Library>, Res<Store>),
    host: Host,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        match intent {
            Intent::Print(printout) => {
                if let Err(error) = printout.send(library.0, (play.as_deref(), campaign.as_deref()), &store, &host) {
                    notice.say(error.to_string());
                }
            }
            Intent::PickFile => host.platform.pick_file(&host.postbox),
            Intent::Paste => host.platform.paste(&host.postbox),
            _ => {}
        }
    }
}
