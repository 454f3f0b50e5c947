//! Playing together: what a server and those who call it both know. Nothing here touches a socket, a disk or a clock.

mod bout;
mod fault;
mod guest;
mod invitation;
mod lineup;
pub mod protocol;
pub mod room;
mod terms;

pub use bout::{Asker, Bout, Parked, Standing};
pub use fault::{Fault, FaultKind};
pub use guest::{Guest, Heard, Receipt};
pub use invitation::{Invitation, Site};
pub use lineup::{CampaignNews, Lineup, Seat};
pub use terms::{Source, Terms};

/// Since 1970.
pub type Seconds = i64;

pub const LONGEST_NAME: usize = 24;
pub const LONGEST_REMARK: usize = 300;

/// What someone typed, on one line, and without the marks that would turn its neighbours' writing round.
pub fn one_line(what: &str, typed: &str, most_letters: usize) -> Result<String, Fault> {
    let is_a_turning_mark = |letter: char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_a_gap = |letter: char| letter.is_whitespace() || letter.is_control() || is_a_turning_mark(letter);
    let words: Vec<_> = typed.split(is_a_gap).filter(|word| !word.is_empty()).collect();
    let line = words.join(" ");
    match line.chars().count() {
        0 => Err(FaultKind::Malformed.because(format!("{what} cannot be empty."))),
        letters if letters <= most_letters => Ok(line),
        _ => Err(FaultKind::TooMuch.because(format!("{what} may have at most {most_letters} letters."))),
    }
}
