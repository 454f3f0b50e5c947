//! Where dice come from: a script, a person, a portable generator, or a server's own randomness.

use std::collections::VecDeque;
use std::fmt;
use std::hash::Hasher;

use bevy_ecs::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Roll, RuleId, SideId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Die {
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
    Average,
    /// Not a die at all, but a player's [`Choice`](super::Choice), which waits and is recorded just as one does.
    Choice,
}

const NUMBERS: [u8; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];

/// A person is not asked to throw more dice than this at once, unless they want to.
const HANDFUL: usize = 12;

impl Die {
    pub fn faces(self) -> &'static [u8] {
        match self {
            Self::D4 | Self::Choice => &NUMBERS[..4],
            Self::D12 => &NUMBERS[..12],
            Self::D6 => &NUMBERS[..6],
            Self::D8 => &NUMBERS[..8],
            Self::D10 => &NUMBERS[..10],
            Self::D20 => &NUMBERS,
            Self::Average => &[2, 3, 3, 4, 4, 5],
        }
    }

    pub fn highest(self) -> u8 {
        self.faces().last().copied().unwrap_or(1)
    }

    pub fn mean(self) -> f64 {
        self.expectation(|face| face)
    }

    pub fn variance(self) -> f64 {
        self.expectation(|face| (face - self.mean()) * (face - self.mean()))
    }

    fn expectation(self, of: impl Fn(f64) -> f64) -> f64 {
        self.faces().iter().map(|&face| of(face.into())).sum::<f64>() / self.faces().len() as f64
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Average => f.write_str("average die"),
            Self::Choice => f.write_str("choice"),
            _ => write!(f, "d{}", self.faces().len()),
        }
    }
}

/// A rule's call for a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub rule: RuleId,
    pub side: SideId,
    pub unit: UnitId,
    pub target: Option<UnitId>,
    pub die: Die,
}

/// Why an order could not be played to its end.
#[derive(Clone, Copy, Debug)]
pub(super) enum Interruption {
    Asked(Question),
    NoSuchFace(Die, u8),
}

/// What a player needs to know to make a choice.
#[derive(Clone, Copy, Default)]
pub(super) struct Occasion {
    pub events_so_far: usize,
    pub ward: Option<UnitId>,
}

/// A run of dice for each unit under each rule, so that a change to one unit's day leaves the others' luck as it was.
#[derive(Clone)]
struct Fortunes {
    seed: u64,
    runs: Vec<((UnitId, RuleId), Xoshiro256PlusPlus)>,
}

impl Fortunes {
    fn draw(&mut self, Question { unit, rule, .. }: Question) -> u64 {
        let index = self.runs.iter().position(|(key, _)| *key == (unit, rule)).unwrap_or_else(|| {
            let mut hasher = fnv::FnvHasher::default();
            for part in [&self.seed.to_le_bytes(), unit.0.spelt().as_bytes(), rule.as_str().as_bytes()] {
                hasher.write(part);
            }
            self.runs.push(((unit, rule), Xoshiro256PlusPlus::seed_from_u64(hasher.finish())));
            self.runs.len() - 1
        });
        self.runs[index].1.next_u64()
    }
}

/// Randomness that follows from no seed.
pub type Chance = fn() -> Option<u64>;

#[derive(Resource, Clone)]
pub struct Dice {
    generator: Xoshiro256PlusPlus,
    /// In place of the generator, on a scratch battle that compares plans.
    fortunes: Option<Fortunes>,
    /// In place of the generator, on a server.
    pub(super) chance: Option<Chance>,
    /// Faces to use before asking a person or the generator.
    pub(super) script: VecDeque<u8>,
    /// The sides whose dice a person throws.
    pub(super) by_hand: Vec<SideId>,
    /// They throw even a handful of more than a dozen.
    pub(super) every_die: bool,
    /// What the order being carried out threw before it last had to ask, and the answer.
    pub(super) tape: VecDeque<u8>,
    /// Every face thrown for the order being carried out.
    pub(super) thrown: Vec<u8>,
    pub(super) interruption: Option<Interruption>,
    /// Of the interruption, if it is a choice.
    pub(super) occasion: Occasion,
}

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            fortunes: None,
            chance: None,
            script: VecDeque::new(),
            by_hand: Vec::new(),
            every_die: false,
            tape: VecDeque::new(),
            thrown: Vec::new(),
            interruption: None,
            occasion: Occasion::default(),
        }
    }

    pub(super) fn for_each_unit(seed: u64) -> Self {
        Self { fortunes: Some(Fortunes { seed, runs: Vec::new() }), ..Self::new(seed) }
    }

    /// Puts the generator where it is after `thrown` dice.
    pub(super) fn reseed(&mut self, seed: u64, thrown: usize) {
        self.generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..thrown {
            self.generator.next_u64();
        }
    }

    pub(super) fn may_interrupt(&self) -> bool {
        !(self.script.is_empty() && self.by_hand.is_empty())
    }

    pub fn roll(&mut self, question: Question) -> Roll {
        self.roll_together(question, 1)
    }

    /// Several dice, to be added up.
    pub fn roll_together(&mut self, question: Question, count: usize) -> Roll {
        Roll { dice: (0..count).map(|_| self.face(question, count)).collect(), ..Roll::of(question) }
    }

    /// One die out of a handful.
    ///
    /// Systems cannot wait, so a die that a person has yet to throw is noted and stood in for. The engine then
    /// takes the whole order back and asks.
    pub fn face(&mut self, question: Question, handful: usize) -> u8 {
        // Every die takes one draw, whoever throws it, so a seed and a count of dice fix the generator.
        let faces = question.die.faces();
        let draw = match &mut self.fortunes {
            Some(fortunes) => fortunes.draw(question),
            None => self.chance.and_then(|chance| chance()).unwrap_or_else(|| self.generator.next_u64()),
        };
        let drawn = faces[((u128::from(draw) * faces.len() as u128) >> 64) as usize];
        let given = match self.tape.pop_front().or_else(|| self.script.pop_front()) {
            None if question.die == Die::Choice => Err(Interruption::Asked(question)),
            None if (self.every_die || handful <= HANDFUL) && self.by_hand.contains(&question.side) => {
                Err(Interruption::Asked(question))
            }
            fixed => Ok(fixed.unwrap_or(drawn)),
        };
        let valid =
            |face| if faces.contains(&face) { Ok(face) } else { Err(Interruption::NoSuchFace(question.die, face)) };
        let face = given.and_then(valid).unwrap_or_else(|interruption| {
            self.interruption.get_or_insert(interruption);
            drawn
        });
        if self.interruption.is_none() {
            self.thrown.push(face);
        }
        face
    }

    /// A roll that passes on `needs` or more.
    pub fn test(&mut self, question: Question, needs: u8) -> Roll {
        Roll { needs: Some(needs), ..self.roll(question) }
    }
}
