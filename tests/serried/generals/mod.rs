//! The computer as a general: its plans, its routes, its memory, and the commands that a person hands it.

#[path = "../../../benches/country/mod.rs"]
mod country;
mod deploying;
mod deputy;
mod keeping;
mod plans;
mod routes;

use std::sync::Arc;

use serried::battle::{Game, Level};
use serried::books::SHELF;
use serried::referee::{Passing, Referee, Work};

fn referee(level: &Arc<Level>, players: &str, seed: u64) -> Referee {
    Referee::new(Game::new(level.clone(), seed).unwrap(), players.parse().unwrap(), Passing::Always)
}

fn read(text: &str) -> Arc<Level> {
    SHELF.level("test", text).unwrap().into()
}

/// Until it waits for a person, or that turn has ended.
fn work_through(referee: &mut Referee, turn: u16) {
    while referee.game().state().clock.turn <= turn && referee.work().unwrap() != Work::Waiting {}
}
