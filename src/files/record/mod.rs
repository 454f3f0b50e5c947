//! The record: a save and a replay in one file, which opens without running a rule.

mod patch;
mod scribe;
mod verify;

use std::sync::Arc;

pub use scribe::Scribe;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Mistake, Shelf, variant};
use crate::battle::{Battle, Edition, Game, Keys, Level, SideId, State, Step};

pub const FORMAT: u64 = 1;
pub const MAX_BYTES: usize = 64 << 20;
pub const TOO_BIG: &str = "a record has a limit of 64 MiB";

pub struct Record {
    pub game: Game,
    /// Who was playing each side, as on the command line.
    pub players: [String; 2],
    /// What the window remembers beside the battle, such as the hints that have been read.
    pub notes: Keys,
    /// Where each step starts in the text that was read.
    offsets: Vec<usize>,
}

/// The parts that can be wrong in ways that JSON cannot see are read later, so that their place is known.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Stored<'a> {
    format: u64,
    seed: u64,
    #[serde(serialize_with = "on_one_line")]
    players: [String; 2],
    #[serde(serialize_with = "on_one_line")]
    by_hand: Vec<SideId>,
    #[serde(borrow)]
    level: &'a RawValue,
    rules: &'a RawValue,
    start: &'a RawValue,
    steps: Vec<&'a RawValue>,
    pending: Option<&'a RawValue>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    every_die: bool,
    /// The step at which each later edition of the rules took over.
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "on_one_line")]
    editions: Vec<usize>,
    #[serde(default, skip_serializing_if = "Keys::is_empty", serialize_with = "on_one_line")]
    notes: Keys,
}

fn on_one_line<S: serde::Serializer>(part: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    scribe::line(part).serialize(serializer)
}

/// It is read with its order and events still as text, since only a book can read those.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStep<O, E> {
    order: O,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dice: Vec<u8>,
    events: Vec<E>,
    changes: Value,
}

impl Record {
    /// Of a game that has not been written down.
    pub fn of(game: Game, players: [&str; 2]) -> Self {
        Self { game, players: players.map(str::to_owned), notes: Keys::new(), offsets: Vec::new() }
    }

    /// The text of a record, with a line to each step.
    pub fn write(game: &Game, players: [&str; 2]) -> String {
        Self::write_noted(game, players, &Keys::new())
    }

    pub fn write_noted(game: &Game, players: [&str; 2], notes: &Keys) -> String {
        let mut scribe = Scribe::new(game, players, usize::MAX);
        scribe.add(game.steps());
        scribe.finish(game.battle(), notes)
    }
}

/// A stretch of the record's text.
#[derive(Clone, Copy)]
struct Part<'a> {
    offset: usize,
    json: &'a str,
}

impl<'a> Part<'a> {
    fn of(whole: &str, raw: &'a RawValue) -> Self {
        Self { offset: raw.get().as_ptr().addr() - whole.as_ptr().addr(), json: raw.get() }
    }

    fn read<T: Deserialize<'a>>(self) -> Result<T, Mistake> {
        serde_json::from_str(self.json).map_err(|error| Mistake::in_json(self.offset, self.json, &error))
    }

    fn read_by<T>(self, read: impl FnOnce(&str) -> Result<T, Mistake>) -> Result<T, Mistake> {
        read(self.json).map_err(|mistake| Mistake::at(self.offset + mistake.offset, mistake.cause))
    }

    fn mistake(self, cause: impl ToString) -> Mistake {
        Mistake::at(self.offset, cause)
    }
}

pub fn read(shelf: Shelf, text: &str) -> Result<Record, Mistake> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    let whole = Part { offset: 0, json: text };
    if text.len() > MAX_BYTES {
        return Err(whole.mistake(TOO_BIG));
    }
    let Versioned { format } = whole.read()?;
    if format != FORMAT {
        return Err(whole.mistake(format!("this version of Serried reads record format {FORMAT}, not {format}")));
    }
    let stored: Stored = whole.read()?;
    let part = |raw| Part::of(text, raw);

    let level = read_level(shelf, part(stored.level), part(stored.rules))?;
    let book = level.book;
    let mut battle = Battle::new(Arc::new(level), stored.seed).map_err(|error| part(stored.rules).mistake(error))?;
    battle.load(&part(stored.start).read::<State>()?).map_err(|error| part(stored.start).mistake(error))?;
    // Read back, so that the hash does not depend on the order that a JSON tool left the keys in.
    let start = battle.state();

    let mut state = start.clone();
    let mut steps = Vec::new();
    let mut offsets = Vec::new();
    for step in stored.steps.into_iter().map(part) {
        let StoredStep { order, dice, events, changes } = step.read()?;
        let order = part(order).read_by(|json| shelf.order(book, json))?;
        let events = events.into_iter().map(|event| part(event).read_by(|json| shelf.event(book, json)));
        let events = events.collect::<Result<_, _>>()?;
        let changes = patch::apply(&state, changes).map_err(|error| step.mistake(error))?;
        state.update(&changes);
        battle.load_changes(&state, &changes).map_err(|error| step.mistake(error))?;
        steps.push(Step { order, dice, events, changes, edition: Edition::of_step(steps.len(), &stored.editions) });
        offsets.push(step.offset);
    }

    battle.set_by_hand(stored.by_hand);
    battle.throw_every_die(stored.every_die);
    let mut game = Game::resume(battle, stored.seed, start, steps).map_err(|error| whole.mistake(error))?;
    if let Some(pending) = stored.pending.map(part) {
        let pending = shelf.pending(book, pending.read()?).map_err(|mistake| pending.mistake(mistake.cause))?;
        game.battle_mut().await_answer(pending);
    }
    Ok(Record { game, players: stored.players, notes: stored.notes, offsets })
}

/// The level with the rule values that were in force, which today's book may have changed since.
fn read_level(shelf: Shelf, level: Part, rules: Part) -> Result<Level, Mistake> {
    let source: String = level.read()?;
    let mut level = shelf.unchecked_level("its level", &source).map_err(|error| level.mistake(error))?;
    for (name, value) in rules.read::<Keys>()? {
        let value = variant::house_rule(&level, &name).and_then(|key| key.accept(&value));
        level.rules.insert(name, value.map_err(|cause| rules.mistake(cause))?);
    }
    Ok(level)
}
