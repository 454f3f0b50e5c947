//! Writing a record a few steps at a time, so that a long battle need not be kept whole.

use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::value::{RawValue, to_raw_value};

use super::{FORMAT, Stored, StoredStep, patch};
use crate::battle::{Battle, Edition, Game, Keys, State, Step};

/// Room for what follows the steps.
const TAIL_BYTES: usize = 1 << 20;

pub struct Scribe {
    seed: u64,
    players: [String; 2],
    level: Box<RawValue>,
    rules: Box<RawValue>,
    start: Box<RawValue>,
    steps: Vec<Box<RawValue>>,
    /// The position after the steps that have been written, and their editions.
    state: State,
    editions: Vec<Edition>,
    bytes_left: usize,
    is_full: bool,
}

/// A part of the record that is written on one line.
pub(super) fn line(part: &impl Serialize) -> Box<RawValue> {
    to_raw_value(part).unwrap_or_default()
}

impl Scribe {
    /// Opens the record of a game, which is to be no longer than `most_bytes`.
    pub fn new(game: &Game, players: [&str; 2], most_bytes: usize) -> Self {
        let state = game.state_after(0);
        let level = line(&game.level().source);
        let rules = line(&game.level().rules);
        let start = line(&state);
        let head_bytes = level.get().len() + rules.get().len() + start.get().len();
        Self {
            seed: game.seed(),
            players: players.map(str::to_owned),
            level,
            rules,
            start,
            steps: Vec::new(),
            state,
            editions: Vec::new(),
            bytes_left: most_bytes.saturating_sub(head_bytes + TAIL_BYTES),
            is_full: false,
        }
    }

    /// Writes as many of the next steps as there is room for.
    pub fn add(&mut self, steps: &[Step]) {
        for step in steps {
            if self.is_full {
                return;
            }
            let changes = patch::between(&self.state, &step.changes);
            let stored = line(&StoredStep {
                order: &step.order,
                dice: step.dice.clone(),
                events: step.events.iter().collect(),
                changes,
            });
            let Some(bytes_left) = self.bytes_left.checked_sub(stored.get().len() + ",\n".len()) else {
                self.is_full = true;
                return;
            };
            self.bytes_left = bytes_left;
            self.steps.push(stored);
            self.state.update(&step.changes);
            self.editions.push(step.edition);
        }
    }

    /// The turn in which the record stops, if it had no room for the rest.
    pub fn cut_short_in(&self) -> Option<u16> {
        self.is_full.then_some(self.state.clock.turn)
    }

    pub fn finish(self, battle: &Battle, notes: &Keys) -> String {
        let pending = battle.pending().filter(|_| !self.is_full).map(line);
        let stored = Stored {
            format: FORMAT,
            seed: self.seed,
            players: self.players,
            by_hand: battle.by_hand().to_vec(),
            level: &self.level,
            rules: &self.rules,
            start: &self.start,
            steps: self.steps.iter().map(Box::as_ref).collect(),
            pending: pending.as_deref(),
            every_die: battle.throws_every_die(),
            editions: Edition::takeovers(self.editions.into_iter()),
            notes: notes.clone(),
        };
        let mut text = Vec::new();
        let written =
            stored.serialize(&mut serde_json::Serializer::with_formatter(&mut text, PrettyFormatter::with_indent(b"")));
        debug_assert!(written.is_ok(), "every part is JSON already: {written:?}");
        String::from_utf8_lossy(&text).into_owned() + "\n"
    }
}
