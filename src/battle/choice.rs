//! What a player may be asked in the middle of an order, and what they may answer.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reaction {
    Opportunity,
    Riposte,
    Protection,
    Interception,
}

/// When a side takes one kind of reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Habit {
    #[default]
    Always,
    Ask,
    Never,
}

/// The last two also settle every later question of the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Choice {
    Yes,
    No,
    Always,
    Never,
}

impl Choice {
    /// An answer is kept among an order's dice, as a face of [`Die::Choice`](super::Die::Choice).
    pub fn face(self) -> u8 {
        self as u8 + 1
    }

    pub fn of(face: u8) -> Self {
        Self::iter().find(|choice| choice.face() == face).unwrap_or(Self::Yes)
    }
}
