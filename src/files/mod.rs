//! Levels, lessons, records and order lists: text in, checked values out.

pub mod backup;
pub mod bundle;
pub mod campaign;
mod error;
mod lesson;
mod level;
pub mod link;
mod node;
pub mod orders;
pub mod packing;
mod record;
pub mod report;
mod text;
pub mod variant;

#[cfg(not(target_arch = "wasm32"))]
pub mod disk;

pub use error::{FileError, Mistake};
pub use lesson::{Arrow, Branch, Camera, Lesson, LessonStep, Mark, Script};
use level::Standard;
pub use level::{MAX_POINTS, check_row_name};
pub use record::{MAX_BYTES, Record, Scribe};
pub use text::read_text;

use std::collections::HashMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::battle::{Book, Level};

/// The books that a level may name.
#[derive(Clone, Copy)]
pub struct Shelf(pub &'static [&'static dyn Book]);

pub enum Document {
    Level(Box<Level>),
    Lesson(Box<Lesson>),
    Record(Box<Record>),
}

impl Shelf {
    /// A level that is well formed, and whose units may start where it puts them.
    pub fn level(self, file: &str, text: &str) -> Result<Level, FileError> {
        self.level_to(Standard::Playable, file, text)
    }

    /// A level that is well formed, whatever the rules would say of it.
    pub fn unchecked_level(self, file: &str, text: &str) -> Result<Level, FileError> {
        self.level_to(Standard::WellFormed, file, text)
    }

    /// A level with nothing at all wrong with it, not even what could be played past.
    pub fn flawless_level(self, file: &str, text: &str) -> Result<Level, FileError> {
        self.level_to(Standard::Flawless, file, text)
    }

    fn level_to(self, standard: Standard, file: &str, text: &str) -> Result<Level, FileError> {
        let text = plain(text);
        level::with_root(file, &text, |root| level::read(self, &text, root, standard))
    }

    /// A level with its steps, of which there may be none.
    pub fn lesson(self, file: &str, text: &str) -> Result<Lesson, FileError> {
        self.lesson_to(Standard::Playable, file, text)
    }

    fn lesson_to(self, standard: Standard, file: &str, text: &str) -> Result<Lesson, FileError> {
        let text = plain(text);
        level::with_root(file, &text, |root| {
            let level = level::read(self, &text, root, standard)?;
            Some(Lesson { file: file.to_owned(), steps: lesson::steps(self, root, &level), level: level.into() })
        })
    }

    pub fn record(self, file: &str, text: &str) -> Result<Record, FileError> {
        let text = plain(text);
        record::read(self, &text).map_err(|mistake| mistake.in_file(file, &text))
    }

    pub fn document(self, file: &str, text: &str) -> Result<Document, FileError> {
        self.document_to(Standard::Playable, file, text)
    }

    /// The same, but a level is held to be [flawless](Shelf::flawless_level).
    pub fn flawless_document(self, file: &str, text: &str) -> Result<Document, FileError> {
        self.document_to(Standard::Flawless, file, text)
    }

    /// A record is a JSON object, and no TOML file starts with a brace.
    fn document_to(self, standard: Standard, file: &str, text: &str) -> Result<Document, FileError> {
        if backup::is_one(text) {
            Err(FileError::whole(file, "this is a backup; restore it with Open a file"))
        } else if campaign::is_one(text) || campaign::is_a_save(text) {
            Err(FileError::whole(file, "this is a campaign; `serried play` and `serried campaign` take one"))
        } else if text.trim_start_matches(BYTE_ORDER_MARK).trim_start().starts_with('{') {
            self.record(file, text).map(|record| Document::Record(record.into()))
        } else {
            let lesson = self.lesson_to(standard, file, text)?;
            Ok(if lesson.steps.is_empty() {
                Document::Level(Arc::unwrap_or_clone(lesson.level).into())
            } else {
                Document::Lesson(lesson.into())
            })
        }
    }
}

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Whether a text is meant as a JSON object with a certain key, even one that is cut off. Inside a string the quotes
/// would be escaped.
fn is_marked(text: &str, mark: &str) -> bool {
    text.trim_start_matches(BYTE_ORDER_MARK).trim_start().starts_with('{') && text.contains(&format!("\"{mark}\":"))
}

/// A JSON file that gives its format's number under `mark`. `what` is its kind.
pub fn read_marked<T: DeserializeOwned>(
    file: &str,
    text: &str,
    what: &str,
    (mark, format): (&str, u64),
) -> Result<T, FileError> {
    let text = plain(text);
    let misread = |error| Mistake::in_json(0, &text, &error).in_file(file, &text);
    let keys: HashMap<String, &RawValue> = serde_json::from_str(&text).map_err(misread)?;
    if let Some(found) = keys.get(mark).filter(|found| found.get().parse().is_ok_and(|found: u64| found != format)) {
        return Err(FileError::whole(
            file,
            format!("this version of Serried reads {what} format {format}, not {found}"),
        ));
    }
    serde_json::from_str(&text).map_err(misread)
}

/// Text without what Notepad adds to it.
fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n")
}
