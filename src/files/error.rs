use std::fmt;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl FileError {
    pub fn whole(file: &str, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), place: None, cause: cause.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// A fault at a byte offset of some text.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub fn at(offset: usize, cause: impl ToString) -> Self {
        Self { offset, cause: cause.to_string() }
    }

    /// A fault in `json`, which starts `offset` bytes into the file.
    pub fn in_json(offset: usize, json: &str, error: &serde_json::Error) -> Self {
        let line_start: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause = if error.is_eof() { "the text is cut off before its end" } else { cause };
        Self::at(offset + line_start + error.column().saturating_sub(1), cause)
    }

    pub fn in_file(self, file: &str, text: &str) -> FileError {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        FileError { file: file.to_owned(), place: Some((before.matches('\n').count() + 1, column)), cause: self.cause }
    }
}
