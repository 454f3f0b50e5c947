//! A bout that waits for a person, in far less memory.

use super::turns::phase_beginning;
use super::{Bout, Standing};
use crate::battle::{Chance, PackedGame};
use crate::online::{Fault, FaultKind};

pub struct Parked {
    game: PackedGame,
    standing: Standing,
    step: usize,
    forgotten: usize,
}

impl Bout {
    /// It keeps the steps of every phase that an undo can reach, with the step that opened the first of them.
    pub fn park(self) -> Parked {
        let steps = self.game().steps();
        let settled = steps.len() - self.game().undoable();
        let forgotten = phase_beginning(&steps[..settled]).saturating_sub(1);
        Parked {
            step: self.step(),
            forgotten: self.forgotten + forgotten,
            game: self.referee.into_game().pack(forgotten),
            standing: self.standing,
        }
    }

    /// Whether it has its game from the start, as a record, a report and a ruling need.
    pub fn is_whole(&self) -> bool {
        self.forgotten == 0
    }
}

impl Parked {
    pub fn wake(self, chance: Chance) -> Result<Bout, Fault> {
        let game = self.game.unpack().map_err(|error| FaultKind::Broken.because(error))?;
        let bout = Bout::new(game, self.standing);
        Ok(Bout { referee: bout.referee.after_entries(self.step), forgotten: self.forgotten, ..bout }.taken_up(chance))
    }
}
