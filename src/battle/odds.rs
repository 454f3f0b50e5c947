//! What a preview says about an order.

use serde::Serialize;

use super::{Die, Factor, RuleId, UnitId};
use crate::table::Face;

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// False where the figures are sampled.
    pub exact: bool,
    /// For a charge: the face struck, and how the melee ends with nobody else joining in.
    pub melee: Option<(Face, Outcomes)>,
    /// The ordered unit's blow first, then any that follow from it.
    pub strikes: Vec<Strike>,
    pub risk: Option<Risk>,
}

impl Odds {
    /// Each rule that bears on the order, once. What is added to a unit's own die is part of its [`Strike`].
    pub fn factors(&self) -> Vec<Factor> {
        let mut factors = Vec::new();
        for strike in &self.strikes {
            for factor in strike.factors.iter().filter(|factor| factor.rule != strike.rule) {
                if !factors.contains(factor) {
                    factors.push(*factor);
                }
            }
        }
        factors
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Outcomes {
    pub win: f64,
    pub tie: f64,
    pub lose: f64,
}

/// What one unit's blow does to another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Strike {
    pub rule: RuleId,
    pub unit: UnitId,
    pub target: UnitId,
    pub die: Die,
    pub factors: Vec<Factor>,
    /// Each possible number of hits with its chance, fewest first.
    pub hits: Vec<(u16, f64)>,
    pub mean_hits: f64,
    /// The chance that this one blow finishes the target.
    pub eliminates: f64,
    /// How many such blows finish the target, if any number does.
    pub blows: Option<BlowsNeeded>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BlowsNeeded {
    pub fewest: u32,
    pub mean: f64,
}

/// Something that may befall the ordered unit each time it obeys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Risk {
    pub rule: RuleId,
    /// Completes "1 in 3 to…".
    pub to: &'static str,
    pub chance: f64,
    /// How many times it obeys before that, on average, the last included.
    pub mean_tries: f64,
}
