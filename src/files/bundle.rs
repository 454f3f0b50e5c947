//! The levels that travel inside the binary.

use super::{FileError, Shelf};
use crate::battle::{Level, choose};

/// Every file of `levels/` by name: the first battles, then the rest alphabetically.
pub const LEVELS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// Every file of `levels/lessons/`, in the order of the numbers that their names start with, and named without them.
pub const LESSONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// The text of a level or a lesson.
pub fn text(name: &str) -> Result<&'static str, FileError> {
    choose("level", name, LEVELS.iter().chain(LESSONS).copied()).map_err(|cause| FileError::whole(name, cause))
}

impl Shelf {
    pub fn bundled(self, name: &str) -> Result<Level, FileError> {
        self.level(name, text(name)?)
    }
}

/// The name under which a level is bundled, if it is.
pub fn name_of(level: &Level) -> Option<&'static str> {
    LEVELS.iter().find(|(_, text)| super::plain(text) == level.source).map(|&(name, _)| name)
}
