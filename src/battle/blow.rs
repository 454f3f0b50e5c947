//! Blows on their way through gather, modify, roll and apply.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Die, RuleId, SideId, UnitId};
use crate::table::Face;

/// One rule's bearing on a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factor {
    pub rule: RuleId,
    /// The unit whose advantage or quality it is.
    pub unit: UnitId,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Add(i8),
    Multiply(u8),
    Divide(u8),
    /// A multiplier that need not be whole: the first figure over the second.
    Ratio([u16; 2]),
    /// A change in armour class, where lower is better.
    Armour(i8),
    /// A figure that stands in for the usual one.
    Replace(i8),
    /// So many men, ranks or weapons.
    Count(u16),
    /// The better of two dice counts, or the worse.
    Advantage,
    Disadvantage,
    /// It takes away what other rules would give.
    Cancel,
    /// It bears on the blow without changing a number.
    Apply,
}

impl Effect {
    pub const HALVE: Self = Self::Divide(2);
    pub const DOUBLE: Self = Self::Multiply(2);

    /// The bonus, multiplier or count.
    pub fn value(self) -> f64 {
        match self {
            Self::Add(figure) | Self::Armour(figure) | Self::Replace(figure) => figure.into(),
            Self::Count(count) => count.into(),
            Self::Ratio([over, under]) => f64::from(over) / f64::from(under.max(1)),
            Self::Cancel => 0.0,
            Self::Apply | Self::Advantage => 1.0,
            Self::Disadvantage => -1.0,
            Self::Multiply(times) => times.into(),
            Self::Divide(parts) => 1.0 / f64::from(parts),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Blow {
    pub rule: RuleId,
    pub side: SideId,
    pub striker: UnitId,
    pub target: UnitId,
    /// The face of the target that it falls on, in melee.
    pub face: Option<Face>,
    pub die: Die,
    pub factors: Vec<Factor>,
}

impl Blow {
    pub fn favour_striker(&mut self, rule: RuleId, effect: Effect) {
        self.factors.push(Factor { rule, unit: self.striker, effect });
    }

    pub fn favour_target(&mut self, rule: RuleId, effect: Effect) {
        self.factors.push(Factor { rule, unit: self.target, effect });
    }
}

/// The blows that are about to be rolled together.
#[derive(Resource, Default)]
pub struct PendingBlows(pub Vec<Blow>);
