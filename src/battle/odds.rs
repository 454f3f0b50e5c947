//! What a preview says about an order.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Die, Factor, RuleId, UnitId};
use crate::table::{Face, Point};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    /// False where the figures are sampled.
    pub exact: bool,
    /// For a charge: the face struck, and how the melee ends with nobody else joining in.
    pub melee: Option<(Face, Outcomes)>,
    /// The ordered unit's blow first, then any that follow from it.
    pub strikes: Vec<Strike>,
    /// The rules that bear on the order apart from any blow.
    pub notes: Vec<Factor>,
    /// What will befall a unit, whatever the dice.
    pub warnings: Vec<Factor>,
    /// The arithmetic, where it reads best with the two units side by side.
    pub comparison: Vec<Compared>,
    /// The whole of it in the book's own words, where no others would do. The first line is the gist.
    pub summary: Vec<String>,
    pub risk: Option<Risk>,
    pub blast: Option<Blast>,
    pub sample: Sample,
}

impl Odds {
    /// How many trials make a full sample, in which a chance is within about three points of the truth.
    pub const TRIALS: u32 = 1000;

    /// Each rule that bears on the order, once. What is added to a unit's one die is part of its [`Strike`].
    pub fn factors(&self) -> Vec<Factor> {
        let of_strikes = self.strikes.iter().flat_map(|strike| {
            strike.factors.iter().filter(|factor| strike.handful.is_some() || factor.rule != strike.rule)
        });
        let mut factors = Vec::new();
        for factor in of_strikes.chain(&self.notes).chain(&self.warnings) {
            if !factors.contains(factor) {
                factors.push(*factor);
            }
        }
        factors
    }

    pub fn is_settled(&self) -> bool {
        self.exact || self.sample.trials >= Self::TRIALS
    }

    pub(super) fn count(&mut self, trial: Trial) {
        let sample = &mut self.sample;
        sample.trials += 1;
        sample.wins += u32::from(trial.is_won);
        sample.defeats += u32::from(trial.is_lost);
        sample.turns += trial.turns;
        sample.own_losses += trial.own_losses;
        *sample.tolls.entry(trial.enemy_losses).or_default() += 1;
        if let Some((_, outcomes)) = &mut self.melee {
            let ties = sample.trials - sample.wins - sample.defeats;
            *outcomes =
                Outcomes { win: sample.mean(sample.wins), tie: sample.mean(ties), lose: sample.mean(sample.defeats) };
        }
    }
}

/// A name, and its figure for the ordered unit and then for the target.
pub type Compared = (&'static str, [String; 2]);

/// How one playing-out of an attack ended. Losses are figures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial {
    pub is_won: bool,
    pub is_lost: bool,
    pub turns: u32,
    pub own_losses: u32,
    pub enemy_losses: u32,
}

/// The totals of some [`Trial`]s.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub trials: u32,
    pub wins: u32,
    pub defeats: u32,
    pub turns: u32,
    pub own_losses: u32,
    /// How often the enemy lost each number of figures.
    pub tolls: BTreeMap<u32, u32>,
}

impl Sample {
    pub fn mean(&self, total: u32) -> f64 {
        f64::from(total) / f64::from(self.trials.max(1))
    }

    pub fn enemy_losses(&self) -> u32 {
        self.tolls.iter().map(|(toll, trials)| toll * trials).sum()
    }
}

/// The ground that a spell covers, and where the men inside it stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Blast {
    pub outline: Vec<Point>,
    pub men: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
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
    /// Where every man throws his own die.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handful: Option<Handful>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Handful {
    pub dice: u16,
    /// What a die needs before any factor.
    pub base: u8,
    /// What the best-placed man needs, and the worst.
    pub needs: [u8; 2],
    /// The mean damage of one hit.
    pub damage: f64,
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

/// The chance of each number of successes, from the fewest to the most that are at all likely.
pub fn successes(chances: impl Iterator<Item = f64>) -> Vec<(u16, f64)> {
    const NEGLIGIBLE: f64 = 1e-9;
    let mut fewest = 0;
    let mut shares = vec![1.0];
    for chance in chances {
        shares.push(0.0);
        for count in (0..shares.len()).rev() {
            shares[count] =
                shares[count] * (1.0 - chance) + count.checked_sub(1).map_or(0.0, |fewer| shares[fewer] * chance);
        }
        shares.pop_if(|share| *share < NEGLIGIBLE);
        if shares[0] < NEGLIGIBLE {
            shares.remove(0);
            fewest += 1;
        }
    }
    (fewest..).zip(shares).collect()
}
