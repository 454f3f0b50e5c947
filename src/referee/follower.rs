//! Another copy of a battle, kept in step by a referee's log.

use super::Entry;
use crate::battle::{Game, Order, Progress};

pub struct Follower {
    game: Game,
    /// The number of the entry that it needs next.
    next: usize,
}

/// Why an entry was not followed. The copy is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lost {
    #[error("entry {0} has been missed")]
    Missed(usize),
    #[error("entry {0} does not play here as it did for the referee")]
    Differs(usize),
}

impl Follower {
    /// `game` is as the referee had it after `entries` entries. Its seed does not matter.
    pub fn new(game: Game, entries: usize) -> Self {
        Self { game, next: entries }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn next(&self) -> usize {
        self.next
    }

    /// Plays an entry through the rules. One that it has already had changes nothing.
    pub fn follow(&mut self, entry: &Entry) -> Result<(), Lost> {
        if entry.number < self.next {
            return Ok(());
        }
        if entry.number > self.next {
            return Err(Lost::Missed(self.next));
        }
        let differs = Lost::Differs(entry.number);
        let kept = self.game.steps().len().checked_sub(entry.undone).ok_or(differs)?;
        self.game.rewrite(kept, |game| {
            if entry.steps.iter().all(|(order, dice)| plays_alike(game, order, dice)) { Ok(()) } else { Err(differs) }
        })?;
        if let Some(pending) = &entry.pending {
            self.game.battle_mut().await_answer(pending.clone());
        }
        self.next += 1;
        Ok(())
    }
}

fn plays_alike(game: &mut Game, order: &Order, dice: &[u8]) -> bool {
    game.repeat(order.clone(), dice.to_vec()) == Ok(Progress::Done)
        && game.steps().last().is_some_and(|step| step.dice == dice)
}
