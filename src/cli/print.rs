//! `serried print`.

use std::path::PathBuf;

use clap::Args;

use super::campaign::open_war;
use super::run::open_game;
use super::{Failure, Outcome};
use crate::books::SHELF;
use crate::files::{Document, FileError, disk};
use crate::lesson::Rehearsal;
use crate::players::Players;
use crate::print;

#[derive(Args)]
pub struct Print {
    /// A level for a handout, a lesson for its steps, a record for a battle report, a campaign's save for its chronicle, or a book for its reference sheet
    #[arg(value_name = "LEVEL|LESSON|RECORD|SAVE|BOOK")]
    subject: PathBuf,
    /// A page (.html), or the map alone (.svg)
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Print {
    pub fn execute(self) -> Outcome {
        let name = self.subject.display().to_string();
        let book = SHELF
            .0
            .iter()
            .find(|book| book.rulebook().id.eq_ignore_ascii_case(&name))
            .filter(|_| !self.subject.is_file());
        let page = match (self.out.extension().map(|kind| kind.to_string_lossy().to_lowercase()).as_deref(), book) {
            (Some("html" | "htm"), Some(&book)) => print::sheet(book),
            (Some("svg"), Some(_)) => {
                return Err(Failure::Usage("a book has no map; its reference sheet is an .html file".into()));
            }
            (Some("svg"), None) => print::map::svg(open_game(&self.subject, None)?.game.battle().field(), &[]),
            (Some("html" | "htm"), None) if let Some(war) = open_war(&self.subject, Players::SOLO, 0)? => {
                print::chronicle(&war)
            }
            (Some("html" | "htm"), None) if let Ok(Document::Lesson(lesson)) = SHELF.open(&self.subject) => {
                print::lesson(&Rehearsal::of(*lesson)?).map_err(|error| FileError::whole(&name, error))?
            }
            (Some("html" | "htm"), None) => match open_game(&self.subject, None)?.game {
                game if game.steps().is_empty() => print::handout(game.battle().field()),
                game => print::report(&game).map_err(|error| FileError::whole(&name, error))?,
            },
            _ => return Err(Failure::Usage("--out must end in .html for a page, or .svg for a map".into())),
        };
        Ok(disk::write(&self.out, &page)?)
    }
}
