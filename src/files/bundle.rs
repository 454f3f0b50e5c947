//! The levels that travel inside the binary.

use serde_json::Value;

use super::{FileError, Shelf};
use crate::battle::{Level, choose};

/// Every file of `levels/` by name: the first battles, then the rest alphabetically.
pub const LEVELS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// Every file of `levels/lessons/`, in the order of the numbers that their names start with, and named without them.
pub const LESSONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// Every file of `levels/campaigns/`, ordered and named as the lessons are.
pub const CAMPAIGNS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/campaigns.rs"));

/// The text of a level, a lesson or a campaign.
pub fn text(name: &str) -> Result<&'static str, FileError> {
    choose("level", name, LEVELS.iter().chain(LESSONS).chain(CAMPAIGNS).copied())
        .map_err(|cause| FileError::whole(name, cause))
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

/// The bundled level that this one is but for its looks and hints, as one from an earlier release may be.
pub fn played_as(level: &Level) -> Option<&'static str> {
    let play = play_of(&level.source)?;
    LEVELS.iter().find(|(_, text)| play_of(text).as_ref() == Some(&play)).map(|&(name, _)| name)
}

fn play_of(text: &str) -> Option<Value> {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(table) => {
                table.retain(|key, _| !["cloth", "colour", "flag", "command", "hint"].contains(&key.as_str()));
                for inner in table.values_mut() {
                    strip(inner);
                }
            }
            Value::Array(items) => {
                for item in items {
                    strip(item);
                }
            }
            _ => {}
        }
    }
    let mut file = toml::from_str(text).ok()?;
    strip(&mut file);
    Some(file)
}
