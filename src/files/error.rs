use std::fmt;

const MOST_LISTED: usize = 200;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
    /// Whatever else is wrong with it, further on.
    pub others: Vec<FileError>,
}

impl FileError {
    pub fn whole(file: &str, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), place: None, cause: cause.to_string(), others: Vec::new() }
    }

    /// Every one of `mistakes`, in the order of the text.
    pub fn of(file: &str, text: &str, mut mistakes: Vec<Mistake>) -> Option<Self> {
        mistakes.sort_by_key(|mistake| mistake.offset);
        mistakes.dedup();
        let unlisted = mistakes.len().saturating_sub(MOST_LISTED);
        let mut errors = mistakes.into_iter().take(MOST_LISTED).map(|mistake| mistake.in_file(file, text));
        let first = errors.next()?;
        let rest = (unlisted > 0).then(|| Self::whole(file, format!("and {unlisted} more")));
        Some(Self { others: errors.chain(rest).collect(), ..first })
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }?;
        self.others.iter().try_for_each(|other| write!(f, "\n{other}"))
    }
}

/// A fault at a byte offset of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        let mistake = Self::in_syntax(json, line_start + error.column().saturating_sub(1), cause);
        Self::at(offset + mistake.offset, if error.is_syntax() { &mistake.cause } else { cause })
    }

    /// What a parser could not read. If that line has one of the usual slips, that is why.
    pub fn in_syntax(text: &str, offset: usize, cause: &str) -> Self {
        let offset = text.floor_char_boundary(offset);
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        match usual_slip(line, cause) {
            Some((at, cause)) => Self::at(start + at, cause),
            None => Self::at(offset, cause),
        }
    }

    pub fn in_file(self, file: &str, text: &str) -> FileError {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        FileError { place: Some((before.matches('\n').count() + 1, column)), ..FileError::whole(file, self.cause) }
    }
}

/// The place in the line, and what to say of it.
fn usual_slip(line: &str, cause: &str) -> Option<(usize, String)> {
    if cause == "duplicate key" && line.starts_with('[') && !line.starts_with("[[") {
        return Some((
            0,
            format!("there is already such a table; each of several needs double brackets, [{}]", line.trim()),
        ));
    }
    if let Some(number) = line.trim_end().strip_suffix(['"', '\'', '″'])
        && let Some((_, value)) = number.split_once('=')
        && value.trim().parse::<f64>().is_ok()
    {
        return Some((number.len(), "a length is a bare number, with no mark for inches or feet".to_owned()));
    }
    if line.trim_start().starts_with("```") {
        return Some((0, "``` only marks off code in a message; delete this line".to_owned()));
    }
    let is_outside_text = |&(at, _): &(usize, &str)| line[..at].matches('"').count().is_multiple_of(2);
    let quotes = || line.match_indices(['“', '”', '„', '‘', '’']);
    let is_unclosed = line.matches('"').count() % 2 == 1;
    if let Some((at, quote)) = quotes().find(is_outside_text).or(quotes().next_back().filter(|_| is_unclosed)) {
        return Some((at, format!("{quote} is a curly quote; type a straight one, \"")));
    }
    let (at, _) = line.match_indices('\u{a0}').find(is_outside_text)?;
    Some((at, "this is a no-break space; type an ordinary one".to_owned()))
}
