//! Who can play a side, and what each is called.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::battle::choose;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Player {
    Human,
    Idle,
    Random,
    Rush,
    /// The tactics of `normal`, with no plan: the yardstick for what a plan is worth.
    Swarm,
    Easy,
    Normal(Temperament),
    Hard(Temperament),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Temperament {
    #[default]
    Steady,
    Bold,
    Cautious,
    Wily,
}

impl Player {
    pub const NORMAL: Self = Self::Normal(Temperament::Steady);
    pub const HARD: Self = Self::Hard(Temperament::Steady);

    fn all() -> impl Iterator<Item = Self> {
        let plain = [Self::Human, Self::Idle, Self::Random, Self::Rush, Self::Swarm, Self::Easy];
        plain.into_iter().chain(Temperament::iter().flat_map(|it| [Self::Normal(it), Self::Hard(it)]))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Idle => "idle",
            Self::Random => "random",
            Self::Rush => "rush",
            Self::Swarm => "swarm",
            Self::Easy => "easy",
            Self::Normal(Temperament::Steady) => "normal",
            Self::Normal(Temperament::Bold) => "normal-bold",
            Self::Normal(Temperament::Cautious) => "normal-cautious",
            Self::Normal(Temperament::Wily) => "normal-wily",
            Self::Hard(Temperament::Steady) => "hard",
            Self::Hard(Temperament::Bold) => "hard-bold",
            Self::Hard(Temperament::Cautious) => "hard-cautious",
            Self::Hard(Temperament::Wily) => "hard-wily",
        }
    }

    /// Only those who make plans have one.
    pub fn temperament(self) -> Option<Temperament> {
        if let Self::Normal(temperament) | Self::Hard(temperament) = self { Some(temperament) } else { None }
    }

    /// The same player in another mood, if it has moods.
    pub fn tempered(self, temperament: Temperament) -> Self {
        match self {
            Self::Normal(_) => Self::Normal(temperament),
            Self::Hard(_) => Self::Hard(temperament),
            other => other,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Player {
    type Err = String;
    fn from_str(word: &str) -> Result<Self, String> {
        choose("player", word, Self::all().map(|player| (player, player)))
    }
}

impl From<Player> for &'static str {
    fn from(player: Player) -> Self {
        player.name()
    }
}

impl TryFrom<String> for Player {
    type Error = String;
    fn try_from(word: String) -> Result<Self, String> {
        word.parse()
    }
}

/// Who plays each side, in the level's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Players(pub [Player; 2]);

impl Players {
    pub const SOLO: Self = Self([Player::Human, Player::NORMAL]);

    /// Those that a record or a link names, or the usual two if it names others.
    pub fn recorded(names: &[String; 2]) -> Self {
        names.join(",").parse().unwrap_or(Self::SOLO)
    }

    pub fn names(self) -> [&'static str; 2] {
        self.0.map(Player::name)
    }
}

impl FromStr for Players {
    type Err = String;
    fn from_str(pair: &str) -> Result<Self, String> {
        match pair.split(',').collect::<Vec<_>>()[..] {
            [first, second] => Ok(Self([first.parse()?, second.parse()?])),
            _ => Err(format!("{pair:?} should be two players, such as rush,normal")),
        }
    }
}
