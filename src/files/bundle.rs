//! The levels that travel inside the binary.

use super::{FileError, Shelf};
use crate::battle::{Level, choose};

/// Every file of `levels/` by name: the first battles, then the rest alphabetically.
pub const LEVELS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

impl Shelf {
    pub fn bundled(self, name: &str) -> Result<Level, FileError> {
        let text = choose("level", name, LEVELS.iter().copied()).map_err(|cause| FileError::whole(name, cause))?;
        self.level(name, text)
    }
}

/// The name under which a level is bundled, if it is.
pub fn name_of(level: &Level) -> Option<&'static str> {
    LEVELS.iter().find(|(_, text)| super::plain(text) == level.source).map(|&(name, _)| name)
}
