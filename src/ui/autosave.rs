//! Keeping the battle on the table where Continue will find it.

use bevy::prelude::*;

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
) {
    let has_made_room = intents.read().filter(|intent| matches!(intent, Intent::Delete(_))).count() > 0;
    let is_due = match &autosave.tried {
        _ if play.online.is_some() => false,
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
    let outcome = autosave.slot.write(&store, &play.record(), |text| name_for(library.0, text));
    autosave.has_failed = outcome.is_err() && !play.notes.is_spare;
    if !play.notes.is_spare {
        host.platform.guard_work(autosave.has_failed);
    }
    match outcome {
        Ok(Some(name)) if name.starts_with(FINISHED) => forget_old_results(&store),
        Ok(Some(name)) => notice.add(&format!("“{name}” is kept under Saved battles.")),
        Ok(None) => {}
        Err(complaint) => notice.add(&complaint),
    }
}

fn forget_old_results(store: &Store) {
    let finished = store.list(Folder::ASIDE).into_iter().filter(|entry| entry.name.starts_with(FINISHED));
    for entry in finished.skip(FINISHED_KEPT) {
        // One that will not go does no harm.
        _ = store.delete(&entry.key);
    }
}
