//! Which version of the rules a step is played by.
//!
//! A link holds only orders and dice, so it comes to the same position only under the rules that it was played by.
//! A correction that changes play therefore asks for the edition, and what was released goes on replaying.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(
    Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
pub enum Edition {
    First,
    /// Melees never gape, a shrunken base keeps its footing, sight is mutual, every man killed unravels a phalanx,
    /// and odds count the friends in a melee.
    #[default]
    Second,
}

impl Edition {
    /// The edition of a step, given the step at which each edition after the first took over.
    pub fn of_step(step: usize, takeovers: &[usize]) -> Self {
        if takeovers.first().is_some_and(|&first| step >= first) { Self::Second } else { Self::First }
    }

    /// The inverse of [`Edition::of_step`].
    pub fn takeovers(mut steps: impl Iterator<Item = Self>) -> Vec<usize> {
        steps.position(|edition| edition == Self::Second).into_iter().collect()
    }
}

/// A run condition.
pub fn since_second_edition(edition: Res<Edition>) -> bool {
    *edition >= Edition::Second
}
