//! Storing the campaign in hand, without ever writing over another window's.

use super::{Campaigning, Home};
use crate::campaign::War;
use crate::files::Shelf;
use crate::files::backup::fingerprint;
use crate::ui::storage::{Folder, Store};

impl Campaigning {
    pub(super) fn stored(shelf: Shelf, store: &Store, key: &str) -> Result<Self, String> {
        let text = store.read(key)?.ok_or("That campaign is no longer stored.")?;
        let name = Folder::CAMPAIGNS.name(key).unwrap_or(key);
        let war = War::read(shelf, name, &text).map_err(|error| format!("That campaign cannot be opened. {error}"))?;
        Ok(Self::new(war, Home::Stored { key: key.to_owned(), own: Some(fingerprint(&text)), has_failed: false }))
    }

    /// Under a name of its own, unless the very same is stored already.
    pub(super) fn adopted(store: &Store, war: War) -> Self {
        let text = war.write();
        let same = store.search(Folder::CAMPAIGNS, |other| other == text);
        let own = same.is_some().then(|| fingerprint(&text));
        let key = same.map_or_else(|| free_key(store, &war), |entry| entry.key);
        Self::new(war, Home::Stored { key, own, has_failed: false })
    }

    /// Returns any news. If another window has changed the stored one, this goes on beside it.
    pub(in crate::ui) fn keep(&mut self, store: &Store) -> Result<Option<String>, String> {
        let Home::Stored { key, own, has_failed } = &mut self.home else { return Ok(None) };
        let text = self.war.write();
        let is_anothers = match store.read(key) {
            Ok(None) => false,
            Ok(Some(found)) => Some(fingerprint(&found)) != *own && found != text,
            Err(_) => true,
        };
        if is_anothers {
            *key = free_key(store, &self.war);
        }
        let saved = store.save(key, &text);
        *has_failed = saved.is_err();
        saved?;
        *own = Some(fingerprint(&text));
        let name = Folder::CAMPAIGNS.name(key).unwrap_or(key);
        Ok(is_anothers.then(|| {
            format!("Another window has changed this campaign, so this one goes on as “{name}”. Both are kept.")
        }))
    }

    pub fn is_unsaved(&self) -> bool {
        matches!(self.home, Home::Stored { has_failed: true, .. })
    }
}

fn free_key(store: &Store, war: &War) -> String {
    Folder::CAMPAIGNS.key(&store.free_name(Folder::CAMPAIGNS, &war.roll().title))
}
