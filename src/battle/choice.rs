//! What a player may be asked in the middle of an order, and what they may answer.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::dice::Occasion;
use super::{Dice, Events, Question, UnitId};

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

    /// Puts a question to a player, who may be deciding on behalf of a `ward`.
    pub fn ask(world: &mut World, question: Question, ward: Option<UnitId>) -> Self {
        let events_so_far = world.resource::<Events>().0.len();
        let mut dice = world.resource_mut::<Dice>();
        let was_interrupted = dice.interruption.is_some();
        let face = dice.face(question, 1);
        if !was_interrupted && dice.interruption.is_some() {
            dice.occasion = Occasion { events_so_far, ward };
        }
        Self::of(face)
    }

    pub fn of(face: u8) -> Self {
        Self::iter().find(|choice| choice.face() == face).unwrap_or(Self::Yes)
    }
}
