//! The referee's log. An undo is an entry like any other, so the log only grows.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Author, Referee};
use crate::battle::{Book, Edition, Event, Order, Pending, Step};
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
    pub edition: Edition,
}

impl Referee {
    /// How many there have been, which is the number of the next.
    pub fn entries(&self) -> usize {
        self.entries_before + self.log.len()
    }

    /// Hands over the whole log as one entry, which then counts as one.
    pub fn fold_log(&mut self) -> Entry {
        let log = std::mem::take(&mut self.log);
        let mut folded = Entry::of(self, log.first().and_then(|first| first.author), 0, &[]);
        for entry in log {
            let cancelled = entry.undone.min(folded.steps.len());
            folded.steps.truncate(folded.steps.len() - cancelled);
            folded.undone += entry.undone - cancelled;
            folded.steps.extend(entry.steps);
        }
        self.entries_before += 1;
        folded
    }
}

impl Entry {
    pub(super) fn of(referee: &Referee, author: Option<Author>, undone: usize, added: &[Step]) -> Self {
        Self {
            number: referee.entries(),
            author,
            undone,
            steps: added.iter().map(|step| (step.order.clone(), step.dice.clone())).collect(),
            pending: referee.game.battle().pending().cloned(),
            players: referee.players.names().map(str::to_owned),
            edition: referee.game.battle().field().edition(),
        }
    }

    /// Whether there is now something else to decide, so that an order which was meant for before it is out of date.
    pub fn changes_the_question(&self) -> bool {
        self.pending.is_some() || self.steps.iter().any(|(order, _)| *order == Order::EndPhase || order.is_ruling())
    }

    /// Reads one that was written as JSON.
    pub fn read(shelf: Shelf, book: &'static dyn Book, json: &str) -> Result<Self, Mistake> {
        let stored = serde_json::from_str(json).map_err(|error| Mistake::in_json(0, json, &error))?;
        let Entry::<Box<RawValue>, Box<RawValue>> { number, author, undone, steps, pending, players, edition } = stored;
        let mut read = Vec::new();
        for (order, dice) in steps {
            read.push((shelf.order(book, order.get())?, dice));
        }
        let pending = pending.map(|pending| shelf.pending(book, pending)).transpose()?;
        Ok(Self { number, author, undone, steps: read, pending, players, edition })
    }
}
