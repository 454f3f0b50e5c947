//! Writing a record a few steps at a time, so that a long battle need not be kept whole.

use serde_json::json;

use super::{FORMAT, StoredStep, patch};
use crate::battle::{Battle, Edition, Game, Keys, State, Step};

/// Room for what follows the steps.
const TAIL_BYTES: usize = 1 << 20;

pub struct Scribe {
    text: String,
    /// The position after the steps that have been written, and their editions.
    state: State,
    editions: Vec<Edition>,
    most_bytes: usize,
    is_full: bool,
}

impl Scribe {
    /// Opens the record of a game, which is to be no longer than `most_bytes`.
    pub fn new(game: &Game, players: [&str; 2], most_bytes: usize) -> Self {
        let state = game.state_after(0);
        let fields = [
            ("format", json!(FORMAT)),
            ("seed", json!(game.seed())),
            ("players", json!(players)),
            ("by-hand", json!(game.battle().by_hand())),
            ("level", json!(game.level().source)),
            ("rules", json!(game.level().rules)),
            ("start", json!(state)),
        ];
        let head = fields.map(|(name, value)| format!("\"{name}\": {value},\n")).concat();
        Self { text: format!("{{\n{head}\"steps\": [\n"), state, editions: Vec::new(), most_bytes, is_full: false }
    }

    /// Writes as many of the next steps as there is room for.
    pub fn add(&mut self, steps: &[Step]) {
        for step in steps {
            if self.is_full {
                return;
            }
            let changes = patch::between(&self.state, &step.changes);
            let stored =
                StoredStep { order: step.order.clone(), dice: step.dice.clone(), events: step.events.clone(), changes };
            let line = format!("{}{}", if self.editions.is_empty() { "" } else { ",\n" }, json!(stored));
            self.is_full = self.text.len() + line.len() + TAIL_BYTES > self.most_bytes;
            if !self.is_full {
                self.text += &line;
                self.state.update(&step.changes);
                self.editions.push(step.edition);
            }
        }
    }

    /// The turn in which the record stops, if it had no room for the rest.
    pub fn cut_short_in(&self) -> Option<u16> {
        self.is_full.then_some(self.state.clock.turn)
    }

    pub fn finish(self, battle: &Battle, notes: &Keys) -> String {
        let editions = Edition::takeovers(self.editions.into_iter());
        let fields = [
            Some(("pending", json!(battle.pending().filter(|_| !self.is_full)))),
            battle.throws_every_die().then(|| ("every-die", json!(true))),
            (!editions.is_empty()).then(|| ("editions", json!(editions))),
            (!notes.is_empty()).then(|| ("notes", json!(notes))),
        ];
        let tail: String =
            fields.into_iter().flatten().map(|(name, value)| format!(",\n\"{name}\": {value}")).collect();
        self.text + &format!("\n]{tail}\n}}\n")
    }
}
