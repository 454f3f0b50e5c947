//! Playing a record again, each step under its own edition of the rules, to see whether they agree with it.

use super::{Record, patch};
use crate::battle::{Game, Phase, Step};
use crate::files::{FileError, Mistake, plain};

impl Record {
    /// Names the first step that the rules would play differently. `text` is what the record was read from.
    pub fn verify(&self, file: &str, text: &str) -> Result<(), FileError> {
        let level = self.game.level();
        let unsound = |error| FileError::whole(file, error);
        let mut stored_state = self.game.state_after(0);
        // A battle from the lab may start at any moment of another. One that starts at the start is its level's.
        let mustered = Game::new(level.clone(), self.game.seed()).map_err(unsound)?;
        if stored_state.clock.phase == Phase::MUSTER && *mustered.state() != stored_state {
            return Err(FileError::whole(file, "its start is not the position that its level sets up"));
        }
        let mut replay = self.game.fork(0).map_err(unsound)?;
        for ((stored, &offset), number) in self.game.steps().iter().zip(&self.offsets).zip(1..) {
            let differs =
                |how: String| Mistake::at(offset, format!("step {number} differs: {how}")).in_file(file, &plain(text));
            replay.battle_mut().set_edition(stored.edition);
            replay.battle_mut().script_dice(&stored.dice);
            replay
                .apply(&stored.order)
                .map_err(|rejection| differs(format!("it is refused. {}", rejection.explain(level))))?;
            stored_state.update(&stored.changes);
            let Some(Step { dice, events, .. }) = replay.steps().last() else { continue };
            if *dice != stored.dice {
                return Err(differs(format!("the rules throw {} dice, and it has {}", dice.len(), stored.dice.len())));
            }
            if *replay.state() != stored_state {
                let [ours, theirs] = [(&stored_state, replay.state()), (replay.state(), &stored_state)]
                    .map(|(from, to)| patch::between(from, &to.since(from)));
                return Err(differs(format!("the rules give {ours}, and it has {theirs}")));
            }
            if *events != stored.events {
                return Err(differs("the rules reach the same position by other events".to_owned()));
            }
        }
        Ok(())
    }
}
