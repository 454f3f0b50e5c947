//! The one way that work in hand is kept: the battle being played, and the level being edited.

use super::{Folder, Store};
use crate::files::backup::fingerprint;

/// A key that is written again after every change, by this window and perhaps by others.
///
/// A window writes over nothing but the last version of the work that it has in hand. Whatever else it finds there,
/// be it earlier work of its own or another window's, is first moved aside under a name that replaces nothing.
pub struct Slot {
    key: &'static str,
    aside: Folder,
    /// Of the last stored version of the work in hand.
    own: Option<u64>,
}

impl Slot {
    pub fn new(key: &'static str, aside: Folder) -> Self {
        Self { key, aside, own: None }
    }

    /// Takes up other work: new, or else stored as `text`, in the slot or aside.
    pub fn take_up(&mut self, text: Option<&str>) {
        self.own = text.map(fingerprint);
    }

    /// `name_for` gives a name to a text that is worth keeping. Returns the name of whatever was put aside.
    pub fn write(
        &mut self,
        store: &Store,
        text: &str,
        name_for: impl FnOnce(&str) -> Option<String>,
    ) -> Result<Option<String>, String> {
        let found = store.read(self.key);
        let is_own = |found: &str| self.own == Some(fingerprint(found));
        let was_in_place = matches!(&found, Ok(Some(found)) if is_own(found));
        let name = match found {
            Ok(None) => None,
            Ok(Some(found)) if was_in_place || found == text => None,
            Ok(Some(found)) if store.search(self.aside, |other| other == found).is_some() => None,
            Ok(Some(found)) => name_for(&found),
            Err(_) => Some("Unreadable".to_owned()),
        };
        let put_aside = name.map(|name| self.put_aside(store, &name)).transpose()?;
        let outdated = self.own.filter(|_| !was_in_place).and_then(|_| store.search(self.aside, is_own));
        // Moved back rather than copied, so that a full store has room to go on.
        if let Some(outdated) = outdated {
            store.rename(&outdated.key, self.key)?;
        }
        store.save(self.key, text)?;
        self.own = Some(fingerprint(text));
        Ok(put_aside)
    }

    /// Empties the slot, and returns the name that its text now has.
    pub fn put_aside(&self, store: &Store, name: &str) -> Result<String, String> {
        let key = self.aside.key(&store.free_name(self.aside, name));
        store.rename(self.key, &key)?;
        Ok(self.aside.name(&key).unwrap_or(name).to_owned())
    }
}
