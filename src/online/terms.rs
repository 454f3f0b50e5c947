//! What a host asks for: the level, and how it is to be played.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind};
use crate::battle::{Game, Level};
use crate::files::{Shelf, bundle};
use crate::players::Player;

const MOST_BYTES: usize = 256 << 10;
const MOST_UNITS: usize = 120;
const MOST_FIGURES: u32 = 5000;
const MOST_FEATURES: usize = 100;
const MOST_TURNS: u16 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub level: Source,
    #[serde(default = "two_people")]
    pub players: [Player; 2],
    /// Each command is a seat, rather than each side.
    #[serde(default)]
    pub commands: bool,
    /// Any that are not played as their side is, by their ids.
    #[serde(default)]
    pub seats: IndexMap<String, Player>,
    /// A phase is ended for a seat that has nothing to decide in it.
    #[serde(default)]
    pub passing: bool,
    /// Seconds for a turn.
    #[serde(default)]
    pub clock: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a level is the name of a bundled one, or {\"text\": TOML}")]
pub enum Source {
    Bundled(String),
    Text { text: String },
}

fn two_people() -> [Player; 2] {
    [Player::Human; 2]
}

impl Terms {
    /// As the game itself asks for them, with a person in every seat.
    pub fn usual(level: &Level, commands: bool) -> Self {
        let level = Source::Text { text: level.source.clone() };
        Self { level, players: two_people(), commands, seats: IndexMap::new(), passing: true, clock: None }
    }
}

impl Source {
    /// Its battle, if that is not too dear for a server that has others to see to.
    pub fn game(&self, shelf: Shelf, seed: u64) -> Result<Game, Fault> {
        let unsound = |error| FaultKind::Malformed.because(error);
        let text = match self {
            Self::Bundled(name) => bundle::text(name).map_err(unsound)?,
            Self::Text { text } => text,
        };
        at_most(MOST_BYTES, text.len(), "bytes")?;
        // Counted before the rules look at it, which is the slow part.
        let outline = shelf.unchecked_level("level", text).map_err(unsound)?;
        at_most(MOST_UNITS, outline.units.len(), "units")?;
        at_most(MOST_FEATURES, outline.table.features.len(), "pieces of terrain")?;
        at_most(MOST_TURNS.into(), outline.turns.into(), "turns")?;
        let game = Game::new(outline.into(), seed).map_err(|error| FaultKind::Malformed.because(error))?;
        let field = game.battle().field();
        if field.book().rulebook().counts_figures() {
            let figures: u32 = field.ids().map(|unit| field.book().strength(field, unit).started).sum();
            at_most(MOST_FIGURES as usize, figures as usize, "figures")?;
        }
        shelf.level("level", text).map_err(unsound)?;
        Ok(game)
    }
}

fn at_most(most: usize, found: usize, what: &str) -> Result<(), Fault> {
    if found <= most {
        return Ok(());
    }
    Err(FaultKind::TooMuch.because(format!("A level played online may have {most} {what}, and this has {found}.")))
}
