//! What a host asks for: the level, and how it is to be played.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind};
use crate::battle::{Game, Level};
use crate::campaign::War;
use crate::files::{Shelf, bundle, campaign};
use crate::players::{Player, Players};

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
#[serde(
    untagged,
    expecting = "a level is the name of a bundled one, {\"text\": TOML}, or {\"campaign\": NAME or TOML}"
)]
pub enum Source {
    Bundled(String),
    Text {
        text: String,
    },
    /// A bundled campaign's name, or any campaign's text. It stands for the first battle.
    Campaign {
        campaign: String,
    },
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

fn unsound(cause: impl ToString) -> Fault {
    FaultKind::Malformed.because(cause)
}

impl Source {
    /// Its battle, if that is not too dear for a server that has others to see to.
    pub fn game(&self, shelf: Shelf, seed: u64) -> Result<Game, Fault> {
        self.opening(shelf, seed).map(|(game, _)| game)
    }

    /// The same, with the campaign that it begins, if it is one.
    pub fn opening(&self, shelf: Shelf, seed: u64) -> Result<(Game, Option<War>), Fault> {
        match self {
            Self::Bundled(name) => Ok((game_of(shelf, bundle::text(name).map_err(unsound)?, seed)?, None)),
            Self::Text { text } => Ok((game_of(shelf, text, seed)?, None)),
            Self::Campaign { campaign } => {
                let text = if campaign.contains('\n') { campaign } else { bundle::text(campaign).map_err(unsound)? };
                let mut war = war_of(shelf, text)?;
                let game = game_of(shelf, &war.level().map_err(unsound)?.source, seed)?;
                war.march().map_err(unsound)?;
                Ok((game, Some(war)))
            }
        }
    }
}

fn game_of(shelf: Shelf, text: &str, seed: u64) -> Result<Game, Fault> {
    at_most(MOST_BYTES, text.len(), "bytes")?;
    if campaign::is_one(text) {
        return Err(unsound("That is a campaign, which is asked for as {\"campaign\": NAME or TOML}."));
    }
    // Counted before the rules look at it, which is the slow part.
    let game = small_enough(shelf.unchecked_level("level", text).map_err(unsound)?.into(), seed)?;
    shelf.level("level", text).map_err(unsound)?;
    Ok(game)
}

/// Its seed is in a save that anyone may read, so it has nothing to do with the dice.
fn war_of(shelf: Shelf, text: &str) -> Result<War, Fault> {
    at_most(MOST_BYTES, text.len(), "bytes")?;
    let campaign = shelf.campaign("campaign", text).map_err(unsound)?;
    campaign.battles.iter().try_for_each(|battle| small_enough(battle.level.clone(), 0).map(drop))?;
    War::begin(shelf, campaign.into(), Players(two_people()), 0).map_err(unsound)
}

fn small_enough(outline: Arc<Level>, seed: u64) -> Result<Game, Fault> {
    at_most(MOST_UNITS, outline.units.len(), "units")?;
    at_most(MOST_FEATURES, outline.table.features.len(), "pieces of terrain")?;
    at_most(MOST_TURNS.into(), outline.turns.into(), "turns")?;
    let game = Game::new(outline, seed).map_err(unsound)?;
    let field = game.battle().field();
    if field.book().rulebook().counts_figures() {
        let figures: u32 = field.ids().map(|unit| field.book().strength(field, unit).started).sum();
        at_most(MOST_FIGURES as usize, figures as usize, "figures")?;
    }
    Ok(game)
}

fn at_most(most: usize, found: usize, what: &str) -> Result<(), Fault> {
    if found <= most {
        return Ok(());
    }
    Err(FaultKind::TooMuch.because(format!("A level played online may have {most} {what}, and this has {found}.")))
}
