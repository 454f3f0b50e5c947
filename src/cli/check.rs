//! `serried check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::campaign::open_war;
use super::{Failure, Outcome};
use crate::battle::narrate::counted;
use crate::books::SHELF;
use crate::files::backup::{self, Backup};
use crate::files::{Document, FileError, disk};
use crate::lesson::Rehearsal;
use crate::players::Players;

#[derive(Args)]
pub struct Check {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let mut unsound = 0;
        for path in &self.files {
            match check(path) {
                Ok(summary) => writeln!(out, "{}: sound; {summary}", path.display())?,
                Err(error) => {
                    unsound += 1;
                    writeln!(io::stderr(), "{error}")?;
                }
            }
        }
        if unsound == 0 { Ok(()) } else { Err(Failure::Unsound(counted(unsound, "file"))) }
    }
}

fn check(path: &Path) -> Result<String, FileError> {
    let name = path.display().to_string();
    let text = disk::read_or_bundled(path)?;
    if backup::is_one(&text) {
        return Ok(format!("a backup of {}", counted(Backup::read(&name, &text)?.files.len(), "file")));
    }
    if let Some(war) = open_war(path, Players::SOLO, 0)? {
        war.check_records().map_err(|cause| FileError::whole(&name, cause))?;
        return Ok(format!("{}, a campaign of {}. {}", war.roll().title, war.length(), war.standing()));
    }
    Ok(match SHELF.flawless_document(&name, &text)? {
        Document::Level(level) => format!("{}, {}", level.title, counted(level.units.len(), "unit")),
        Document::Lesson(lesson) => {
            let lesson = Rehearsal::of(*lesson)?.lesson;
            format!("{}, a lesson of {}", lesson.level.title, counted(lesson.steps.len(), "step"))
        }
        Document::Record(record) => {
            record.verify(&name, &text)?;
            let game = &record.game;
            format!("{}, {}, hash {}", game.level().title, counted(game.steps().len(), "step"), game.state().hash())
        }
    })
}
