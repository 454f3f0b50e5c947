//! Who comes off better in a slide, for a room that has called it.

use super::{Rehearsal, Slide};
use crate::battle::story::vigour;
use crate::battle::{Battle, Winner};

/// Losses that differ by a smaller share of each side's strength are even.
const MARGIN: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upshot {
    /// The side, by its place in the level, that won the battle or else lost less of itself.
    Better(usize),
    Even,
}

impl Rehearsal {
    /// None if the slide throws no die. What an umpire sets up is no part of the fight.
    pub fn upshot(&self, slide: &Slide) -> Option<Upshot> {
        let game = &self.games[slide.game];
        let level = game.level();
        let steps = &game.steps()[slide.plays.clone()];
        let first = steps.iter().position(|step| !step.dice.is_empty())?;
        let after = game.state_after(slide.plays.end);
        if let Some(Winner::Side(side)) = after.winner {
            return Some(Upshot::Better(level.seat(side)));
        }
        let mut scratch = Battle::new(level.clone(), 0).ok()?;
        let mut measure = |state| {
            scratch.load(&state).ok()?;
            Some(level.sides.each_ref().map(|side| f64::from(vigour(scratch.field(), side.id))))
        };
        let before = measure(game.state_after(slide.plays.start + first))?;
        let after = measure(after)?;
        let lead = after[0] / before[0].max(1.0) - after[1] / before[1].max(1.0);
        Some(if lead.abs() < MARGIN { Upshot::Even } else { Upshot::Better(usize::from(lead < 0.0)) })
    }
}
