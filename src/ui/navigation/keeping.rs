//! Saving, loading, deleting and restoring what the player keeps.

use super::Navigator;
use crate::battle::narrate::sentence;
use crate::files::Record;
use crate::files::backup::Backup;
use crate::lesson::{Draft, Rehearsal};
use crate::players::Players;
use crate::ui::storage::{AUTOSAVE, Folder};
use crate::ui::{Command, Intent, Notes, Play};

impl Navigator<'_, '_> {
    pub(super) fn load(&mut self, key: &str, replay: bool) -> Result<(), String> {
        let read = self.store.read(key).transpose().ok_or("That battle is no longer stored.")?;
        let read =
            read.and_then(|text| Ok((self.library.record(key, &text).map_err(|error| error.to_string())?, text)));
        let (Record { game, players, notes, .. }, text) = read.map_err(|cause| self.explain_damage(key, &cause))?;
        let is_named = Folder::SAVES.name(key).is_some();
        let mut notes = Notes::read(&notes);
        notes.is_spare |= is_named;
        self.play(game, Players::recorded(&players), notes)?;
        // A named save stays as it is. Any other goes on as the autosave.
        self.autosave.take_up(Some(text.as_str()).filter(|_| !is_named));
        if replay {
            self.commands.write_message(Intent::Play(Command::Review(0)));
        }
        Ok(())
    }

    fn explain_damage(&self, key: &str, cause: &str) -> String {
        match (key == AUTOSAVE).then(|| self.autosave.put_damaged_aside(&self.store)) {
            Some(Ok(name)) => {
                format!("The last battle's autosave is damaged ({cause}). It is kept as “{name}” under Saved battles.")
            }
            _ => format!("That saved battle is damaged ({cause})."),
        }
    }

    fn save_as(&mut self, folder: Folder, name: &str, text: &str, replace: bool) -> Result<String, String> {
        let saved = self.store.save_as(folder, name, text, replace)?;
        self.take_stock();
        saved.ok_or_else(|| "Not saved: another window has just used that name.".to_owned())
    }

    pub(super) fn save(&mut self, play: &mut Play, name: &str, replace: bool) -> Result<(), String> {
        let name = self.save_as(Folder::SAVES, name, &play.record(), replace)?;
        play.notes.is_spare = true;
        self.notice.say(format!("Saved as “{name}”."));
        self.dialog.0 = None;
        Ok(())
    }

    pub(super) fn save_lesson(&mut self, play: &Play, draft: &Draft, replace: bool) -> Result<(), String> {
        let text = draft.write(play.game()).map_err(|cause| format!("Not saved: {}", sentence(cause)))?;
        let rehearsal = self.library.lesson(&draft.title, &text).and_then(Rehearsal::of);
        rehearsal.map_err(|error| format!("Not saved: {}", error.cause))?;
        self.save_as(Folder::LESSONS, &draft.title, &text, replace)?;
        self.notice.say(format!(
            "“{}” is now under Club night. {}",
            draft.title.trim(),
            self.store.where_is(Folder::LESSONS)
        ));
        self.dialog.0 = None;
        Ok(())
    }

    pub(super) fn delete(&mut self, key: &str) -> Result<(), String> {
        let outcome = self.store.delete(key);
        self.notice.clear();
        self.take_stock();
        outcome
    }

    pub(super) fn restore(&mut self, name: &str, text: &str) -> Result<(), String> {
        let backup = Backup::read(name, text).map_err(|error| format!("That backup cannot be restored: {error}"))?;
        self.notice.say(self.store.restore(&backup));
        // Changing nothing takes up what is now stored.
        self.commands.write_message(Intent::Settle(self.settings.clone()));
        self.take_stock();
        Ok(())
    }

    fn take_stock(&mut self) {
        if let Some(dialog) = &mut self.dialog.0 {
            dialog.take_stock(&self.store);
        }
    }
}
