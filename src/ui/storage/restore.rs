//! Everything in a store as one file, and back again with nothing written over.

use chrono::Utc;

use super::{AUTOSAVE, BLUEPRINT, Folder, SETTINGS, Store};
use crate::battle::narrate::counted;
use crate::files::backup::{Backup, Kept};
use crate::ui::settings;

impl Store {
    /// With the key of anything that could not be read.
    pub fn back_up(&self) -> (Backup, Vec<String>) {
        let listed = Folder::ALL.into_iter().flat_map(|folder| self.list(folder)).map(|entry| entry.key);
        let mut files = Vec::new();
        let mut unreadable = Vec::new();
        for key in [SETTINGS, AUTOSAVE, BLUEPRINT].map(String::from).into_iter().chain(listed) {
            match self.read(&key) {
                Ok(Some(text)) => files.push(Kept { modified: self.modified(&key), key, text }),
                Ok(None) => {}
                Err(_) => unreadable.push(key),
            }
        }
        (Backup::of(files), unreadable)
    }

    /// Returns what to tell the player.
    pub fn restore(&self, backup: &Backup) -> String {
        let outcomes: Vec<_> = backup.files.iter().map(|file| self.restore_one(file)).collect();
        let count = |wanted| outcomes.iter().filter(|outcome| outcome.as_ref() == Ok(&wanted)).count();
        let renamed = count(Restored::Beside);
        let known = count(Restored::Already);
        let mut news = format!("Restored {}.", counted(count(Restored::InPlace) + renamed, "file"));
        if renamed > 0 {
            news += &format!(" For {renamed}, different work had the name here, so both are kept.");
        }
        if known > 0 {
            news += &format!(" Here already: {known}.");
        }
        let failures: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
        if let Some(first) = failures.first() {
            news += &format!(" Not restored: {}. {first}", failures.len());
        }
        news
    }

    fn restore_one(&self, Kept { key, modified, text }: &Kept) -> Result<Restored, String> {
        let modified = modified.unwrap_or_else(|| Utc::now().timestamp());
        let (folder, name) = match key.as_str() {
            SETTINGS => return self.restore_settings(text, modified),
            AUTOSAVE => (Folder::ASIDE, "Battle from a backup"),
            BLUEPRINT => (Folder::LEVELS, "Level from a backup"),
            _ => {
                let named = Folder::ALL.into_iter().find_map(|folder| Some((folder, folder.name(key)?)));
                named.ok_or_else(|| format!("{key:?} is nothing that Serried keeps."))?
            }
        };
        let slot = [(Folder::ASIDE, AUTOSAVE), (Folder::LEVELS, BLUEPRINT)].into_iter().find(|slot| slot.0 == folder);
        let in_hand = slot.map(|(_, slot)| self.read(slot)).transpose()?.flatten();
        if in_hand.as_ref() == Some(text) || self.search(folder, |other| other == text).is_some() {
            return Ok(Restored::Already);
        }
        let is_a_slot = slot.is_some_and(|(_, slot)| slot == key);
        if is_a_slot && in_hand.is_none() {
            return self.write(key, text, modified).map(|()| Restored::InPlace);
        }
        let free = self.free_name(folder, name);
        self.write(&folder.key(&free), text, modified)?;
        Ok(if free == name && !is_a_slot { Restored::InPlace } else { Restored::Beside })
    }

    fn restore_settings(&self, text: &str, modified: i64) -> Result<Restored, String> {
        let own = self.read(SETTINGS)?;
        let own_date = self.modified(SETTINGS).unwrap_or(0);
        let merged = match own.as_deref() {
            Some(own) if own_date >= modified => settings::with_stars_of(own, text)?,
            own => settings::with_stars_of(text, own.unwrap_or("{}"))?,
        };
        if own.is_some_and(|own| settings::with_stars_of(&own, "{}").as_ref() == Ok(&merged)) {
            return Ok(Restored::Already);
        }
        self.write(SETTINGS, &merged, modified.max(own_date)).map(|()| Restored::InPlace)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Restored {
    InPlace,
    /// Under another name, since different work had its own.
    Beside,
    Already,
}
