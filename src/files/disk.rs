//! Reading and writing files on a desktop.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{Document, FileError, Shelf, bundle, read_text};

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
        if let Ok(earlier) = fs::metadata(&path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    attempt()
        .map_err(|error| FileError::whole(&path.display().to_string(), format_args!("could not be saved: {error}")))
}

/// The file at a path, or else the bundled level of that name.
pub fn read_or_bundled(path: &Path) -> Result<String, FileError> {
    if path.is_file() || path.extension().is_some() || path.components().count() > 1 {
        read(path)
    } else {
        bundle::text(&path.display().to_string()).map(str::to_owned)
    }
}

impl Shelf {
    pub fn open(self, path: &Path) -> Result<Document, FileError> {
        self.document(&path.display().to_string(), &read_or_bundled(path)?)
    }
}

/// Where saves, settings and a server's battles are kept.
#[cfg(any(feature = "gui", feature = "server"))]
pub fn home() -> Option<std::path::PathBuf> {
    let standard = || Some(directories::ProjectDirs::from("", "", "Serried")?.data_dir().to_owned());
    std::env::var_os("SERRIED_HOME").map(Into::into).or_else(standard)
}
