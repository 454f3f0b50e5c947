//! The battle that Continue brings back. Two windows share it, so neither writes over the other's.

use std::hash::Hasher;

use bevy::prelude::*;

use super::storage::{self, Folder};
use crate::files::Shelf;

/// The hash of the text that this window last wrote or took up.
#[derive(Resource, Default)]
pub struct Autosave(Option<u64>);

fn hash(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

impl Autosave {
    pub fn adopt(&mut self, text: &str) {
        self.0 = Some(hash(text));
    }

    /// Another window's unfinished battle is first put among the saved ones.
    pub fn write(&mut self, shelf: Shelf, record: &str) -> Result<(), String> {
        let foreign = storage::read(storage::AUTOSAVE).ok().flatten().filter(|text| self.0 != Some(hash(text)));
        if let Some(text) = foreign
            && let Ok(theirs) = shelf.record(storage::AUTOSAVE, &text)
            && theirs.game.state().winner.is_none()
        {
            storage::write(&Folder::SAVES.key(&format!("Unfinished, {}", theirs.game.level().title)), &text)?;
        }
        storage::write(storage::AUTOSAVE, record).map(|()| self.adopt(record))
    }
}
