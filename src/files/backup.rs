//! Everything that a browser or a desktop has stored, as one file.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use super::FileError;

const FORMAT: u64 = 1;
const MARK: &str = "serried-backup";

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    #[serde(rename = "serried-backup")]
    format: u64,
    pub files: Vec<Kept>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    /// Such as `saves/Ford.json`.
    pub key: String,
    /// In seconds since 1970, where it is known.
    pub modified: Option<i64>,
    pub text: String,
}

impl Backup {
    pub fn of(files: Vec<Kept>) -> Self {
        Self { format: FORMAT, files }
    }

    pub fn write(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub fn read(file: &str, text: &str) -> Result<Self, FileError> {
        super::read_marked(file, text, "backup", (MARK, FORMAT))
    }
}

pub fn is_one(text: &str) -> bool {
    super::is_marked(text, MARK)
}

/// Tells two texts apart without keeping either.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}
