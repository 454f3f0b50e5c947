//! What the book remembers of the battle as a whole.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::UnitId;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Round {
    /// The creature whose turn it is, or last was.
    pub acting: Option<UnitId>,
    /// For each side, in the level's order.
    pub has_dashed: [bool; 2],
    pub has_regrouped: [bool; 2],
}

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

/// `hero.reactions`: when each side, in the level's order, takes each kind.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    opportunity: [Habit; 2],
    riposte: [Habit; 2],
    protection: [Habit; 2],
    interception: [Habit; 2],
}

impl Habits {
    pub fn of(&self, seat: usize, reaction: Reaction) -> Habit {
        match reaction {
            Reaction::Opportunity => self.opportunity[seat],
            Reaction::Riposte => self.riposte[seat],
            Reaction::Protection => self.protection[seat],
            Reaction::Interception => self.interception[seat],
        }
    }

    pub fn set(&mut self, seat: usize, reaction: Reaction, habit: Habit) {
        match reaction {
            Reaction::Opportunity => self.opportunity[seat] = habit,
            Reaction::Riposte => self.riposte[seat] = habit,
            Reaction::Protection => self.protection[seat] = habit,
            Reaction::Interception => self.interception[seat] = habit,
        }
    }

    pub fn asks(&self) -> bool {
        [self.opportunity, self.riposte, self.protection, self.interception].as_flattened().contains(&Habit::Ask)
    }
}
