//! A folder of files.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use super::Medium;
use crate::files::disk;

pub struct Home(pub Option<PathBuf>);

pub fn usual() -> Home {
    Home(disk::home())
}

impl Home {
    fn path(&self, key: &str) -> Result<PathBuf, String> {
        Ok(self.0.as_ref().ok_or("There is no home folder; set SERRIED_HOME.")?.join(key))
    }

    /// The same, with its folder made.
    fn place(&self, key: &str) -> Result<PathBuf, String> {
        let path = self.path(key)?;
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.map_err(|error| format!("{}: could not be saved: {error}", path.display()))?;
        Ok(path)
    }
}

impl Medium for Home {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        let path = self.path(key)?;
        path.exists().then(|| disk::read(&path)).transpose().map_err(|error| error.to_string())
    }

    fn write(&self, key: &str, text: &str, modified: i64) -> Result<(), String> {
        let path = self.place(key)?;
        disk::write(&path, text).map_err(|error| error.to_string())?;
        // A file that will not take its date is saved all the same.
        if let Some(time) = UNIX_EPOCH.checked_add(Duration::from_secs(modified.unsigned_abs())) {
            _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(time));
        }
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), String> {
        fs::rename(self.path(from)?, self.place(to)?).map_err(|error| format!("{from} could not be moved: {error}"))
    }

    fn delete(&self, key: &str) -> Result<(), String> {
        fs::remove_file(self.path(key)?).map_err(|error| format!("{key} could not be deleted: {error}"))
    }

    fn keys(&self, folder: &str) -> Vec<String> {
        let Some(files) = self.path(folder).ok().and_then(|path| fs::read_dir(path).ok()) else { return Vec::new() };
        files.flatten().map(|file| format!("{folder}{}", file.file_name().to_string_lossy())).collect()
    }

    fn modified(&self, key: &str) -> Option<i64> {
        let time = fs::metadata(self.path(key).ok()?).ok()?.modified().ok()?;
        time.duration_since(UNIX_EPOCH).ok()?.as_secs().try_into().ok()
    }

    fn whereabouts(&self, folder: &str) -> String {
        self.path(folder).map_or_else(|complaint| complaint, |path| format!("Kept in {}", path.display()))
    }
}
