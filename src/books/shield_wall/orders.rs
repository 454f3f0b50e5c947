//! The orders that only this book has.

use serde::{Deserialize, Serialize};

use super::feat::Feat;
use super::situation::{Habit, Reaction};
use crate::battle::{BookOrder, March, Needs, OrderKind, OwnKind, Parties, Purpose, UnitId};

pub const DECLARE: OrderKind = OrderKind::Own(&kind("declare", Purpose::Other));
pub const ATTACK: OrderKind = OrderKind::Own(&kind("attack", Purpose::Attack));
pub const ACT: OrderKind = OrderKind::Own(&kind("act", Purpose::Other));
pub const DASH: OrderKind = OrderKind::Own(&kind("dash", Purpose::Other));
pub const REGROUP: OrderKind = OrderKind::Own(&kind("regroup", Purpose::Other));
pub const BREAK_RANKS: OrderKind = OrderKind::Own(&kind("break-ranks", Purpose::Other));
pub const REACT: OrderKind = OrderKind::Own(&kind("react", Purpose::Other));

const fn kind(name: &'static str, purpose: Purpose) -> OwnKind {
    OwnKind { name, purpose, needs: Needs::ItsMove, deploys: false }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
pub enum WallOrder {
    Declare {
        units: Vec<UnitId>,
    },
    Attack {
        unit: UnitId,
        target: UnitId,
    },
    Act {
        unit: UnitId,
        action: Feat,
    },
    /// `unit` leads its formation.
    Dash {
        unit: UnitId,
        moves: Vec<March>,
    },
    Regroup {
        moves: Vec<March>,
    },
    BreakRanks,
    React {
        reaction: Reaction,
        when: Habit,
    },
}

impl BookOrder for WallOrder {
    fn kind(&self) -> OrderKind {
        match self {
            Self::Declare { .. } => DECLARE,
            Self::Attack { .. } => ATTACK,
            Self::Act { .. } => ACT,
            Self::Dash { .. } => DASH,
            Self::Regroup { .. } => REGROUP,
            Self::BreakRanks => BREAK_RANKS,
            Self::React { .. } => REACT,
        }
    }

    fn parties(&self) -> Parties<'_> {
        match self {
            Self::Declare { units } => Parties { units, ..Parties::NOBODY },
            Self::Attack { unit, target } => Parties::pair(unit, *target),
            Self::Act { unit, .. } => Parties::one(unit),
            Self::Dash { unit, moves } => Parties { marches: moves, ..Parties::one(unit) },
            Self::Regroup { moves } => Parties::marching(moves),
            Self::BreakRanks | Self::React { .. } => Parties::NOBODY,
        }
    }
}
