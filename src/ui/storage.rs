//! Where settings, saved battles and lessons are kept: a folder on a desktop, and local storage in a browser.

pub const AUTOSAVE: &str = "autosave.json";
/// The level in the editor.
pub const BLUEPRINT: &str = "editor.toml";
pub const SETTINGS: &str = "settings.json";
#[cfg(not(target_arch = "wasm32"))]
pub use platform::path;
pub use platform::{delete, read, write};

/// A name without the letters that a file's cannot have.
pub fn file_name(name: &str, extension: &str) -> String {
    let safe = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '-' } else { letter };
    name.trim().chars().take(60).map(safe).chain(extension.chars()).collect()
}

/// Things of one kind, each under a name of the player's.
#[derive(Clone, Copy)]
pub struct Folder {
    prefix: &'static str,
    extension: &'static str,
}

impl Folder {
    pub const SAVES: Self = Self { prefix: "saves/", extension: ".json" };
    /// Those that the editor has put aside for another.
    pub const LEVELS: Self = Self { prefix: "levels/", extension: ".toml" };
    pub const LESSONS: Self = Self { prefix: "lessons/", extension: ".toml" };
    #[cfg(not(target_arch = "wasm32"))]
    pub const PRINTS: Self = Self { prefix: "print/", extension: ".html" };

    pub fn key(self, name: &str) -> String {
        format!("{}{}", self.prefix, file_name(name, self.extension))
    }

    /// The name and key of each thing in it.
    pub fn list(self) -> Vec<(String, String)> {
        let named = |key: String| Some((key.strip_prefix(self.prefix)?.strip_suffix(self.extension)?.to_owned(), key));
        let mut things: Vec<_> = platform::keys(self.prefix).into_iter().filter_map(named).collect();
        things.sort();
        things
    }

    pub fn keys(self) -> Vec<String> {
        self.list().into_iter().map(|(_, key)| key).collect()
    }

    pub fn whereabouts(self) -> String {
        platform::whereabouts(self.prefix)
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::fs;
    use std::path::PathBuf;

    use crate::files::disk;

    fn home() -> Result<PathBuf, String> {
        let usual = || Some(directories::ProjectDirs::from("", "", "Serried")?.data_dir().to_owned());
        std::env::var_os("SERRIED_HOME")
            .map(PathBuf::from)
            .or_else(usual)
            .ok_or("There is no home folder; set SERRIED_HOME.".into())
    }

    pub fn path(key: &str) -> Result<PathBuf, String> {
        Ok(home()?.join(key))
    }

    pub fn whereabouts(folder: &str) -> String {
        path(folder).map_or_else(|complaint| complaint, |path| format!("Kept in {}", path.display()))
    }

    pub fn read(key: &str) -> Result<Option<String>, String> {
        let path = home()?.join(key);
        path.exists().then(|| disk::read(&path)).transpose().map_err(|error| error.to_string())
    }

    pub fn write(key: &str, text: &str) -> Result<(), String> {
        let path = home()?.join(key);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .map_err(|error| format!("{}: could not be saved: {error}", path.display()))?;
        disk::write(&path, text).map_err(|error| error.to_string())
    }

    pub fn delete(key: &str) -> Result<(), String> {
        fs::remove_file(home()?.join(key)).map_err(|error| format!("{key} could not be deleted: {error}"))
    }

    pub fn keys(folder: &str) -> Vec<String> {
        let entries = home().ok().and_then(|home| fs::read_dir(home.join(folder)).ok());
        entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| format!("{folder}{}", entry.file_name().to_string_lossy()))
            .collect()
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    /// Other pages of the same site share its storage.
    const PREFIX: &str = "serried/";
    const UNAVAILABLE: &str = "This browser does not let the page store anything, so battles cannot be saved.";

    fn store() -> Result<web_sys::Storage, String> {
        web_sys::window().and_then(|window| window.local_storage().ok().flatten()).ok_or(UNAVAILABLE.into())
    }

    pub fn whereabouts(_folder: &str) -> String {
        "Kept in this browser, on this device.".to_owned()
    }

    pub fn read(key: &str) -> Result<Option<String>, String> {
        store()?.get_item(&format!("{PREFIX}{key}")).map_err(|_| UNAVAILABLE.into())
    }

    pub fn write(key: &str, text: &str) -> Result<(), String> {
        let full = |_| "Not saved: the browser's storage is full. Delete a saved battle to make room.".into();
        store()?.set_item(&format!("{PREFIX}{key}"), text).map_err(full)
    }

    pub fn delete(key: &str) -> Result<(), String> {
        store()?.remove_item(&format!("{PREFIX}{key}")).map_err(|_| UNAVAILABLE.into())
    }

    pub fn keys(_folder: &str) -> Vec<String> {
        let Ok(store) = store() else { return Vec::new() };
        let key = |index| Some(store.key(index).ok()??.strip_prefix(PREFIX)?.to_owned());
        (0..store.length().unwrap_or(0)).filter_map(key).collect()
    }
}
