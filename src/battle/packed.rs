//! A game put away between orders. Its world and its history are nearly all of its size.

use std::sync::Arc;

use super::{Battle, Game, Level, Pending, State, Step};

pub struct PackedGame {
    level: Arc<Level>,
    seed: u64,
    start: State,
    steps: Vec<Step>,
    undone: Vec<Step>,
    pending: Option<Pending>,
}

impl Game {
    /// It forgets so many of its first steps, as if the battle had started after them.
    pub fn pack(mut self, forgotten: usize) -> PackedGame {
        PackedGame {
            level: self.level().clone(),
            seed: self.seed(),
            start: self.state_after(forgotten),
            pending: self.battle().pending().cloned(),
            steps: self.steps.split_off(forgotten),
            undone: self.undone,
        }
    }
}

impl PackedGame {
    pub fn unpack(self) -> serde_json::Result<Game> {
        let mut game = Game::resume(Battle::new(self.level, self.seed)?, self.seed, self.start, self.steps)?;
        game.undone = self.undone;
        if let Some(pending) = self.pending {
            game.battle_mut().await_answer(pending);
        }
        Ok(game)
    }
}
