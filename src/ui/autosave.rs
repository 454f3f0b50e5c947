//! Keeping the battle on the table where Continue will find it.

use bevy::prelude::*;

use super::campaign::{Campaigning, Episode};
use super::dialogs::Notice;
use super::host::Host;
use super::notes::Notes;
use super::storage::{self, Folder, Slot, Store};
use super::{Intent, Library, Play, UiSystems};
use crate::files::Shelf;

/// Finished battles would soon fill a browser's storage. Unfinished ones are never thrown away.
pub const FINISHED_KEPT: usize = 5;
const FINISHED: &str = "Finished, ";

#[derive(Resource)]
pub struct Autosave {
    slot: Slot,
    /// The revision, the turn and the notes that were last written, or tried.
    tried: Option<(u64, u16, Notes)>,
    /// The battle as it stands is nowhere but in this window.
    pub has_failed: bool,
}

pub(super) fn plugin(app: &mut App) {
    let slot = Slot::new(storage::AUTOSAVE, Folder::ASIDE);
    app.insert_resource(Autosave { slot, tried: None, has_failed: false })
        .add_systems(Update, keep.run_if(resource_exists::<Play>).in_set(UiSystems::Keep));
}

impl Autosave {
    /// Starts on another battle, which is new or else was `stored` as the autosave or aside.
    pub fn take_up(&mut self, stored: Option<&str>) {
        self.slot.take_up(stored);
        self.tried = None;
        self.has_failed = false;
    }

    /// Returns any news.
    fn write(&mut self, store: &Store, shelf: Shelf, play: &Play) -> Result<Option<String>, String> {
        let mut put_aside = self.slot.write(store, &play.record(), |text| name_for(shelf, text))?;
        if put_aside.take_if(|name| name.starts_with(FINISHED)).is_some() {
            forget_old_results(store);
        }
        Ok(put_aside.map(|name| format!("“{name}” is kept under Saved battles.")))
    }

    /// Returns the name that it is kept under.
    pub fn put_damaged_aside(&self, store: &Store) -> Result<String, String> {
        self.slot.put_aside(store, "Damaged autosave")
    }
}

fn name_for(shelf: Shelf, text: &str) -> Option<String> {
    let Ok(record) = shelf.record(storage::AUTOSAVE, text) else { return Some("Damaged autosave".to_owned()) };
    let title = &record.game.level().title;
    let turn = record.game.level().book.rulebook().turn();
    let state = record.game.state();
    match state.winner {
        _ if Notes::read(&record.notes).is_spare => None,
        Some(_) => Some(format!("{FINISHED}{title}")),
        // The title comes last, since a second of the same name is given a number.
        None => Some(format!("Unfinished in {turn} {}, {title}", state.clock.turn)),
    }
}

/// A large record is slow to write, and what the computer has done in a turn it would do again.
fn is_mid_thought(play: &Play, turn_saved: u16) -> bool {
    let battle = play.game().battle();
    let clock = battle.clock();
    let is_watched = [clock.side, play.game().decider()].into_iter().all(|side| !play.referee.is_human(side));
    is_watched && clock.turn == turn_saved && battle.winner().is_none() && battle.pending().is_none()
}

fn keep(
    play: Res<Play>,
    mut autosave: ResMut<Autosave>,
    (store, library, host): (Res<Store>, Res<Library>, Host),
    mut intents: MessageReader<Intent>,
    mut notice: ResMut<Notice>,
    campaign: Option<ResMut<Campaigning>>,
) {
    let has_made_room = intents.read().filter(|intent| matches!(intent, Intent::Delete(_))).count() > 0;
    let is_due = match &autosave.tried {
        _ if play.online.is_some() || play.episode == Some(Episode::Past) => false,
        None => true,
        Some(_) if autosave.has_failed && has_made_room => true,
        Some((revision, turn, notes)) => {
            *notes != play.notes
                || *revision < play.commanded_at
                || *revision != play.revision && !is_mid_thought(&play, *turn)
        }
    };
    if !is_due {
        return;
    }
    autosave.tried = Some((play.revision, play.field().clock().turn, play.notes.clone()));
    let outcome = match campaign.filter(|_| play.episode.is_some()) {
        Some(mut campaign) => campaign.war.keep(&play.record()).and_then(|()| campaign.keep(&store)),
        None => autosave.write(&store, library.0, &play),
    };
    let is_at_risk = !play.notes.is_spare || play.episode.is_some();
    autosave.has_failed = outcome.is_err() && is_at_risk;
    if is_at_risk {
        host.platform.guard_work(autosave.has_failed);
    }
    if let Some(news) = outcome.unwrap_or_else(Some) {
        notice.add(&news);
    }
}

fn forget_old_results(store: &Store) {
    let finished = store.list(Folder::ASIDE).into_iter().filter(|entry| entry.name.starts_with(FINISHED));
    for entry in finished.skip(FINISHED_KEPT) {
        // One that will not go does no harm.
        _ = store.delete(&entry.key);
    }
}
