//! Where settings, battles, levels, lessons and campaigns are kept: a folder on a desktop, and local storage in a browser.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod medium;
mod restore;
mod slot;

use std::sync::Arc;

use bevy::prelude::*;
use chrono::{DateTime, Local, Utc};
pub use slot::Slot;

use crate::files::MAX_BYTES;

/// The battle that Continue brings back.
pub const AUTOSAVE: &str = "autosave.json";
/// The level in the editor.
pub const BLUEPRINT: &str = "editor.toml";
pub const SETTINGS: &str = "settings.json";

const LONGEST_NAME: usize = 60;

/// Texts by key. Times are in seconds since 1970.
pub trait Medium: Send + Sync {
    fn read(&self, key: &str) -> Result<Option<String>, String>;
    /// A failure leaves what was there.
    fn write(&self, key: &str, text: &str, modified: i64) -> Result<(), String>;
    /// Needs no room for a second copy.
    fn rename(&self, from: &str, to: &str) -> Result<(), String>;
    fn delete(&self, key: &str) -> Result<(), String>;
    fn keys(&self, folder: &str) -> Vec<String>;
    fn modified(&self, key: &str) -> Option<i64>;
    /// Where a folder is, and how safe, in a sentence or two.
    fn whereabouts(&self, folder: &str) -> String;
}

#[derive(Resource, Clone, Deref)]
pub struct Store(pub Arc<dyn Medium>);

/// Things of one kind, each under a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Folder {
    prefix: &'static str,
    extension: &'static str,
}

/// One thing in a [`Folder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub key: String,
    pub modified: Option<i64>,
}

/// A name that any system will take for a file's.
pub fn file_name(name: &str, extension: &str) -> String {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let safe = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '-' } else { letter };
    let name: String = name.trim().chars().take(LONGEST_NAME).map(safe).collect();
    let is_device = DEVICES.contains(&name.to_lowercase().trim_end_matches(|letter: char| letter.is_ascii_digit()));
    format!("{}{}{extension}", name.trim_end(), if is_device { "_" } else { "" })
}

impl Folder {
    pub const SAVES: Self = Self { prefix: "saves/", extension: ".json" };
    /// Battles that the autosave has put aside for another.
    pub const ASIDE: Self = Self { prefix: "aside/", extension: ".json" };
    /// Levels that the editor has put aside for another.
    pub const LEVELS: Self = Self { prefix: "levels/", extension: ".toml" };
    pub const LESSONS: Self = Self { prefix: "lessons/", extension: ".toml" };
    /// A ticket for each battle on a server.
    pub const ONLINE: Self = Self { prefix: "online/", extension: ".json" };
    pub const CAMPAIGNS: Self = Self { prefix: "campaigns/", extension: ".json" };
    const ALL: [Self; 6] = [Self::SAVES, Self::ASIDE, Self::LEVELS, Self::LESSONS, Self::ONLINE, Self::CAMPAIGNS];

    pub fn key(self, name: &str) -> String {
        format!("{}{}", self.prefix, file_name(name, self.extension))
    }

    /// The name in a key, if the key is this folder's.
    pub fn name(self, key: &str) -> Option<&str> {
        key.strip_prefix(self.prefix)?.strip_suffix(self.extension)
    }

    /// What saving under a name would replace. Windows and macOS do not tell "Ford" from "ford", so nothing does.
    pub fn find<'a>(self, entries: &'a [Entry], name: &str) -> Option<&'a Entry> {
        let key = self.key(name);
        let exact = entries.iter().find(|entry| entry.key == key);
        exact.or_else(|| entries.iter().find(|entry| entry.key.to_lowercase() == key.to_lowercase()))
    }
}

impl Entry {
    /// "29 Dec 2026, 16:04", by the player's own clock.
    pub fn date(&self) -> Option<String> {
        Some(DateTime::from_timestamp(self.modified?, 0)?.with_timezone(&Local).format("%-d %b %Y, %H:%M").to_string())
    }
}

impl Store {
    /// This desktop's, or this browser's.
    pub fn usual() -> Self {
        Self(Arc::new(medium::usual()))
    }

    /// A folder of the caller's choosing.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn at(home: std::path::PathBuf) -> Self {
        Self(Arc::new(medium::Home(Some(home))))
    }

    pub fn save(&self, key: &str, text: &str) -> Result<(), String> {
        if text.len() > MAX_BYTES {
            return Err("Not saved: it is over the limit of 64 MiB, and could not be opened again.".to_owned());
        }
        self.write(key, text, Utc::now().timestamp())
    }

    /// Saves under a name of the player's, and returns that as it is listed.
    ///
    /// It does nothing if it is taken and it may not `replace`.
    pub fn save_as(&self, folder: Folder, name: &str, text: &str, replace: bool) -> Result<Option<String>, String> {
        let key = match folder.find(&self.list(folder), name) {
            Some(_) if !replace => return Ok(None),
            Some(taken) => taken.key.clone(),
            None => folder.key(name),
        };
        self.save(&key, text)?;
        Ok(Some(folder.name(&key).unwrap_or(name).to_owned()))
    }

    /// Newest first.
    pub fn list(&self, folder: Folder) -> Vec<Entry> {
        let entry =
            |key: String| Some(Entry { name: folder.name(&key)?.to_owned(), modified: self.modified(&key), key });
        let mut entries: Vec<_> = self.keys(folder.prefix).into_iter().filter_map(entry).collect();
        entries.sort_by(|a, b| b.modified.cmp(&a.modified).then(b.name.cmp(&a.name)));
        entries
    }

    pub fn where_is(&self, folder: Folder) -> String {
        self.whereabouts(folder.prefix)
    }

    /// `name`, or the same with a number, so that it replaces nothing.
    pub(super) fn free_name(&self, folder: Folder, name: &str) -> String {
        let taken = self.list(folder);
        let stem: String = name.chars().take(LONGEST_NAME - 6).collect();
        let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| folder.find(&taken, name).is_none()).unwrap_or_default()
    }

    /// The first thing in a folder whose text is as wanted.
    pub(super) fn search(&self, folder: Folder, is_wanted: impl Fn(&str) -> bool) -> Option<Entry> {
        self.list(folder)
            .into_iter()
            .find(|entry| self.read(&entry.key).ok().flatten().is_some_and(|text| is_wanted(&text)))
    }
}
