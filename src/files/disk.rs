//! Reading and writing files on a desktop.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::record::{MAX_BYTES, TOO_BIG};
use super::{Document, FileError, Mistake, Shelf, bundle};

/// Reads no more than the largest file that could be valid.
pub fn read_text(name: &str, source: impl Read) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| FileError::whole(name, error))?;
    if bytes.len() > MAX_BYTES {
        return Err(FileError::whole(name, format_args!("{TOO_BIG}, and a level of 1 MiB")));
    }
    String::from_utf8(bytes).map_err(|error| {
        let mistake = Mistake::at(error.utf8_error().valid_up_to(), "this is not UTF-8 text; save the file as UTF-8");
        mistake.in_file(name, &String::from_utf8_lossy(error.as_bytes()))
    })
}

pub fn read(path: &Path) -> Result<String, FileError> {
    let name = path.display().to_string();
    read_text(&name, File::open(path).map_err(|error| FileError::whole(&name, error))?)
}

/// Replaces a file in one step, so that a failure or a crash leaves the earlier one whole.
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    let attempt = || -> io::Result<()> {
        // Renaming onto a link would replace the link, not the file that it names.
        let path = fs::canonicalize(path).unwrap_or(path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    attempt()
        .map_err(|error| FileError::whole(&path.display().to_string(), format_args!("could not be saved: {error}")))
}

impl Shelf {
    /// The file at a path, or else the bundled level of that name.
    pub fn open(self, path: &Path) -> Result<Document, FileError> {
        let name = path.display().to_string();
        if path.is_file() || path.extension().is_some() || path.components().count() > 1 {
            self.document(&name, &read(path)?)
        } else {
            self.document(&name, bundle::text(&name)?)
        }
    }
}
