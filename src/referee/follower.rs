//! Keeping another copy of a battle in step, by the log of the referee who has the real one.

use super::{Entry, Referee};
use crate::battle::{Edition, Game, Order, Progress};
use crate::players::Players;

/// Why an entry was not followed. The copy is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lost {
    #[error("entry {0} has been missed")]
    Missed(usize),
    #[error("entry {0} does not play here as it did for the referee")]
    Differs(usize),
}

impl Referee {
    /// For a game that is as another referee had it after so many entries. Its seed does not matter.
    pub fn after_entries(self, entries_before: usize) -> Self {
        Self { entries_before, ..self }
    }

    /// Plays another referee's entry through the rules. One that it has already had changes nothing.
    pub fn follow(&mut self, entry: &Entry) -> Result<(), Lost> {
        if entry.number < self.entries() {
            return Ok(());
        }
        if entry.number > self.entries() {
            return Err(Lost::Missed(self.entries()));
        }
        let differs = Lost::Differs(entry.number);
        let kept = self.game.steps().len().checked_sub(entry.undone).ok_or(differs)?;
        self.game.battle_mut().set_edition(entry.edition);
        let played = self.game.rewrite(kept, |game| {
            if entry.steps.iter().all(|(order, dice)| plays_alike(game, order, dice)) { Ok(()) } else { Err(differs) }
        });
        self.game.battle_mut().set_edition(Edition::default());
        played?;
        if let Some(pending) = &entry.pending {
            self.game.battle_mut().await_answer(pending.clone());
        }
        self.players = Players::recorded(&entry.players);
        self.entries_before += 1;
        Ok(())
    }
}

fn plays_alike(game: &mut Game, order: &Order, dice: &[u8]) -> bool {
    game.repeat(order.clone(), dice.to_vec()) == Ok(Progress::Done)
        && game.steps().last().is_some_and(|step| step.dice == dice)
}
