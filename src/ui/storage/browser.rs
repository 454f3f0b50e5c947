//! A browser's local storage.

use super::Medium;

/// Other pages of the same site share its storage.
const TEXT: &str = "serried/";
const DATE: &str = "serried-modified/";
const UNAVAILABLE: &str = "This browser does not let the page store anything, so battles cannot be saved.";
const FULL: &str = "Not saved: the browser's storage is full. Delete something under Saved battles to make room.";

pub struct LocalStorage;

pub fn usual() -> LocalStorage {
    LocalStorage
}

fn storage() -> Result<web_sys::Storage, String> {
    web_sys::window().and_then(|window| window.local_storage().ok().flatten()).ok_or(UNAVAILABLE.into())
}

impl Medium for LocalStorage {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        storage()?.get_item(&format!("{TEXT}{key}")).map_err(|_| UNAVAILABLE.into())
    }

    fn write(&self, key: &str, text: &str, modified: i64) -> Result<(), String> {
        storage()?.set_item(&format!("{TEXT}{key}"), text).map_err(|_| FULL)?;
        // With no room for its date it is saved all the same.
        _ = storage()?.set_item(&format!("{DATE}{key}"), &modified.to_string());
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), String> {
        let text = self.read(from)?.ok_or_else(|| format!("{from} is no longer stored."))?;
        let modified = self.modified(from).unwrap_or_else(|| chrono::Utc::now().timestamp());
        self.delete(from)?;
        // It goes back where there was room for it, if its new name is the few letters too many.
        self.write(to, &text, modified).or_else(|complaint| self.write(from, &text, modified).and(Err(complaint)))
    }

    fn delete(&self, key: &str) -> Result<(), String> {
        for prefix in [TEXT, DATE] {
            storage()?.remove_item(&format!("{prefix}{key}")).map_err(|_| UNAVAILABLE)?;
        }
        Ok(())
    }

    fn keys(&self, _folder: &str) -> Vec<String> {
        let Ok(storage) = storage() else { return Vec::new() };
        let key = |index| Some(storage.key(index).ok()??.strip_prefix(TEXT)?.to_owned());
        (0..storage.length().unwrap_or(0)).filter_map(key).collect()
    }

    fn modified(&self, key: &str) -> Option<i64> {
        storage().ok()?.get_item(&format!("{DATE}{key}")).ok()??.parse().ok()
    }

    fn whereabouts(&self, _folder: &str) -> String {
        "Kept in this browser, which may clear it: Safari does after seven days away. A backup is safe.".to_owned()
    }
}
