//! The referee's log. An undo is an entry like any other, so the log only grows.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Author, Referee};
use crate::battle::{Book, Event, Order, Pending, Step};
use crate::files::{Mistake, Shelf};

/// One change to the game. It holds the dice that were thrown, and nothing of those to come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<O = Order, E = Event> {
    pub number: usize,
    /// None for what the referee does by itself.
    pub author: Option<Author>,
    /// How many steps it first takes off the end of the game.
    pub undone: usize,
    /// The steps that it then adds, each an order with its dice.
    pub steps: Vec<(O, Vec<u8>)>,
    /// The question that is left waiting.
    pub pending: Option<Pending<O, E>>,
    /// Who then plays each side.
    pub players: [String; 2],
}

impl Entry {
    pub(super) fn of(referee: &Referee, author: Option<Author>, undone: usize, added: &[Step]) -> Self {
        Self {
            number: referee.log.len(),
            author,
            undone,
            steps: added.iter().map(|step| (step.order.clone(), step.dice.clone())).collect(),
            pending: referee.game.battle().pending().cloned(),
            players: referee.players.names().map(str::to_owned),
        }
    }

    /// Reads one that was written as JSON.
    pub fn read(shelf: Shelf, book: &'static dyn Book, json: &str) -> Result<Self, Mistake> {
        let stored = serde_json::from_str(json).map_err(|error| Mistake::in_json(0, json, &error))?;
        let Entry::<Box<RawValue>, Box<RawValue>> { number, author, undone, steps, pending, players } = stored;
        let mut read = Vec::new();
        for (order, dice) in steps {
            read.push((shelf.order(book, order.get())?, dice));
        }
        let pending = pending.map(|pending| shelf.pending(book, pending)).transpose()?;
        Ok(Self { number, author, undone, steps: read, pending, players })
    }
}
