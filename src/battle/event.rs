//! What happened, as data. Rules append these; the view, the log and the record read them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Clock, Die, Factor, Question, RuleId, SideId, UnitId, Winner};
use crate::table::{Bearing, Face, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    Phase(Clock),
    Move {
        rule: RuleId,
        unit: UnitId,
        to: Point,
        facing: Bearing,
    },
    /// The charger runs to `to`. If it is then set square, a `dress` follows.
    Charge {
        rule: RuleId,
        unit: UnitId,
        target: UnitId,
        face: Face,
        to: Point,
        facing: Bearing,
    },
    Dress {
        rule: RuleId,
        unit: UnitId,
        to: Point,
        facing: Bearing,
    },
    Engage {
        rule: RuleId,
        unit: UnitId,
        target: UnitId,
    },
    TurnToFace {
        rule: RuleId,
        unit: UnitId,
        target: UnitId,
        to: Point,
        facing: Bearing,
    },
    Reload {
        rule: RuleId,
        unit: UnitId,
    },
    Roll(Roll),
    Eliminate {
        rule: RuleId,
        unit: UnitId,
    },
    /// A unit's last melee is over.
    Release {
        rule: RuleId,
        unit: UnitId,
    },
    Arrive {
        rule: RuleId,
        unit: UnitId,
        to: Point,
        facing: Bearing,
    },
    /// A reserve is due but has no room.
    Wait {
        rule: RuleId,
        unit: UnitId,
    },
    Exit {
        rule: RuleId,
        unit: UnitId,
    },
    Capture {
        rule: RuleId,
        place: String,
        side: SideId,
    },
    End {
        rule: RuleId,
        winner: Winner,
    },
}

impl Event {
    /// Every rule that the event cites.
    pub fn rules(&self) -> impl Iterator<Item = RuleId> {
        let (rule, factors): (_, &[Factor]) = match self {
            Self::Phase(_) => (None, &[]),
            Self::Roll(roll) => (Some(roll.rule), &roll.factors),
            Self::Move { rule, .. }
            | Self::Charge { rule, .. }
            | Self::Dress { rule, .. }
            | Self::Engage { rule, .. }
            | Self::TurnToFace { rule, .. }
            | Self::Reload { rule, .. }
            | Self::Eliminate { rule, .. }
            | Self::Release { rule, .. }
            | Self::Arrive { rule, .. }
            | Self::Wait { rule, .. }
            | Self::Exit { rule, .. }
            | Self::Capture { rule, .. }
            | Self::End { rule, .. } => (Some(*rule), &[]),
        };
        rule.into_iter().chain(factors.iter().map(|factor| factor.rule))
    }
}

/// Dice thrown for a blow, which has `hits`, or for a test, which has `needs`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub rule: RuleId,
    pub unit: UnitId,
    pub dice: SmallVec<[u8; 4]>,
    pub die: Die,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<UnitId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub factors: Vec<Factor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<u16>,
    /// The least total that passes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<u8>,
}

impl Roll {
    pub fn new(question: Question, face: u8) -> Self {
        let Question { rule, unit, target, die, .. } = question;
        Self { rule, unit, dice: [face].into_iter().collect(), die, target, factors: vec![], hits: None, needs: None }
    }

    pub fn total(&self) -> u32 {
        self.dice.iter().map(|&face| u32::from(face)).sum()
    }

    pub fn passed(&self) -> bool {
        self.needs.is_none_or(|needs| self.total() >= needs.into())
    }
}

/// The events of the order being carried out.
#[derive(Resource, Default)]
pub struct Events(pub(super) Vec<Event>);

impl Events {
    pub fn push(&mut self, event: Event) {
        self.0.push(event);
    }
}
