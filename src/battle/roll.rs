//! Dice that have been thrown, with all that is needed to explain them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Die, Factor, Question, RuleId, UnitId};

/// Dice thrown for a blow, which has `hits`, or for a test, which has `needs` or `at_most`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Roll {
    pub rule: RuleId,
    pub unit: UnitId,
    pub dice: SmallVec<[u8; 16]>,
    pub die: Die,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<UnitId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub factors: Vec<Factor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<u16>,
    /// The least total that passes. Where each man throws, what he needs before any factor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<u8>,
    /// The greatest total that passes, factors included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<i16>,
    /// Where each man throws his own die, what came of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub men: Vec<Throw>,
}

impl Roll {
    /// With no dice yet.
    pub fn of(Question { rule, unit, target, die, .. }: Question) -> Self {
        Self {
            rule,
            unit,
            dice: SmallVec::new(),
            die,
            target,
            factors: vec![],
            hits: None,
            needs: None,
            at_most: None,
            men: vec![],
        }
    }

    pub fn add(&mut self, face: u8, throw: Throw) {
        self.dice.push(face);
        self.men.push(throw);
    }

    pub fn total(&self) -> u32 {
        self.dice.iter().map(|&face| u32::from(face)).sum()
    }

    pub fn passed(&self) -> bool {
        self.needs.is_none_or(|needs| self.total() >= needs.into())
            && self.at_most.is_none_or(|most| i64::from(self.total()) <= most.into())
    }

    /// Whether no face of the die could have been enough for anyone.
    pub fn is_hopeless(&self) -> bool {
        self.men.iter().all(|throw| throw.needs > self.die.highest())
    }

    /// How many of the men's throws ended a certain way.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.men.iter().filter(|throw| throw.outcome == outcome).count()
    }
}

/// One man's die. A battle has thousands, so a file holds each as a list rather than by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Listed", into = "Listed")]
pub struct Throw {
    /// Men are numbered from 1 within their unit.
    pub man: u16,
    /// The target's man, or 0.
    pub foe: u16,
    pub needs: u8,
    pub outcome: Outcome,
    pub damage: u16,
    /// The further dice that it called for.
    pub then: SmallVec<[u8; 16]>,
}

impl Throw {
    pub fn new(man: u16, foe: u16, needs: u8, outcome: Outcome) -> Self {
        Self { man, foe, needs, outcome, damage: 0, then: SmallVec::new() }
    }
}

type Listed = (u16, u16, u8, Outcome, u16, SmallVec<[u8; 16]>);

impl From<Listed> for Throw {
    fn from((man, foe, needs, outcome, damage, then): Listed) -> Self {
        Self { man, foe, needs, outcome, damage, then }
    }
}

impl From<Throw> for Listed {
    fn from(Throw { man, foe, needs, outcome, damage, then }: Throw) -> Self {
        (man, foe, needs, outcome, damage, then)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Miss,
    Hit,
    /// A hit that brings a man down.
    Kill,
    /// A hit that a further die turns aside.
    Turned,
    /// The weapon hurts its owner.
    Backfire,
    Pass,
    Fail,
}

impl Outcome {
    /// Whether it is what the thrower hoped for.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Hit | Self::Kill | Self::Pass)
    }
}
