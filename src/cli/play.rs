//! `serried play`, and the opening of a window.

use std::path::PathBuf;

use clap::Args;

use super::Outcome;
use crate::players::Players;

#[derive(Args)]
pub struct Play {
    #[arg(value_name = "LEVEL|RECORD|LINK|CAMPAIGN|SAVE")]
    file: PathBuf,
    /// Seeds the dice [default: a fresh one, or a record's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Two of human, idle, random, rush, swarm, easy, normal and hard; the last two may end in -bold, -cautious or -wily [default: human,normal, or a record's own]
    #[arg(long, value_name = "A,B")]
    players: Option<Players>,
}

#[cfg(feature = "gui")]
mod window {
    use super::{Outcome, Play, Players};
    use crate::battle::Level;
    use crate::books::SHELF;
    use crate::cli::Failure;
    use crate::cli::campaign::open_war;
    use crate::cli::run::{Opened, open_game};
    use crate::files::{campaign, disk};
    use crate::lesson::Rehearsal;
    use crate::online::Invitation;
    use crate::ui::campaign::Bidding;
    use crate::ui::club::Show;
    use crate::ui::{self, Launch, Notes};

    pub fn club_night(lesson: Option<Rehearsal>) -> Outcome {
        open(lesson.map_or(Launch::Club, |lesson| Launch::Show(Show::of(SHELF, lesson).into())))
    }

    /// On a level, with the file that it came from.
    pub fn editor(level: Option<(Level, Option<String>)>) -> Outcome {
        open(Launch::Editor(level.map(|(level, file)| (level.into(), file))))
    }

    pub fn title() -> Outcome {
        open(Launch::Title)
    }

    impl Play {
        pub fn execute(self) -> Outcome {
            if let Some(invitation) = self.file.to_str().and_then(Invitation::read) {
                return open(Launch::Online(invitation));
            }
            let seed = self.seed.unwrap_or_else(ui::fresh_seed);
            if let Some(war) = open_war(&self.file, self.players.unwrap_or(Players::SOLO), seed)? {
                let is_a_save = campaign::is_a_save(&disk::read_or_bundled(&self.file)?);
                return open(Launch::Campaign(Bidding::of_file(war, is_a_save, self.players)));
            }
            let Opened { mut game, players, notes, link } = open_game(&self.file, self.seed)?;
            let players = self.players.or(players).unwrap_or(Players::SOLO);
            let notes = Notes::read(&notes);
            let is_posted = link.is_some() || notes.is_posted;
            // The sender of a battle must not know its dice to come.
            if self.seed.is_none() && (is_posted || game.steps().is_empty()) {
                game.reseed(ui::fresh_seed());
            }
            open(if is_posted {
                Launch::Post(game.into(), players, link.flatten().or(notes.side))
            } else {
                Launch::Battle(game.into(), players, Notes { is_spare: true, ..notes })
            })
        }
    }

    fn open(launch: Launch) -> Outcome {
        if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
            return Err(Failure::Usage(
                "there is no display to open a window on (DISPLAY is not set); `serried run` needs none".into(),
            ));
        }
        ui::open(SHELF, launch);
        Ok(())
    }
}

#[cfg(not(feature = "gui"))]
mod window {
    use super::{Outcome, Play};
    use crate::cli::Failure;
    use crate::lesson::Rehearsal;

    pub fn club_night(_: Option<Rehearsal>) -> Outcome {
        title()
    }

    pub fn editor(_: Option<(crate::battle::Level, Option<String>)>) -> Outcome {
        title()
    }

    pub fn title() -> Outcome {
        Err(Failure::Usage(
            "this build has no window, as it was made without the gui feature; see `serried --help`".into(),
        ))
    }

    impl Play {
        pub fn execute(self) -> Outcome {
            title()
        }
    }
}

pub use window::{club_night, editor, title};
