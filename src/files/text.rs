//! Bytes to text.

use std::io::Read;

use super::record::{MAX_BYTES, TOO_BIG};
use super::{FileError, Mistake};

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
