//! What happened, as data. Rules append these; the view, the log and the record read them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Clock, Factor, Feat, Formation, Habit, Order, Reaction, Roll, RuleId, SideId, Spell, Stand, UnitId, Winner,
};
use crate::table::{Bearing, Face, Length, Point};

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
    Form {
        rule: RuleId,
        unit: UnitId,
        formation: Formation,
        ranks: u16,
    },
    ComeApart {
        rule: RuleId,
        unit: UnitId,
    },
    /// `squad` is made out of `unit`.
    Split {
        rule: RuleId,
        unit: UnitId,
        squad: UnitId,
    },
    /// `squad` becomes part of `unit`.
    Join {
        rule: RuleId,
        unit: UnitId,
        squad: UnitId,
    },
    Cover {
        rule: RuleId,
        unit: UnitId,
    },
    /// A line curls round both ends of its enemy.
    Wrap {
        rule: RuleId,
        unit: UnitId,
        target: UnitId,
    },
    Cast {
        rule: RuleId,
        unit: UnitId,
        spell: Spell,
        at: Point,
    },
    /// A cloud that `unit` made moves on.
    Drift {
        rule: RuleId,
        unit: UnitId,
        from: Point,
        to: Point,
    },
    Space {
        rule: RuleId,
        unit: UnitId,
        spacing: Length,
        ranks: u16,
    },
    /// One line becomes several, of which the first keeps its id.
    Scatter {
        rule: RuleId,
        unit: UnitId,
        lines: Vec<Detachment>,
    },
    /// How a unit's stands now stand.
    Arrange {
        rule: RuleId,
        unit: UnitId,
        front: Vec<Stand>,
        rear: Vec<Stand>,
    },
    /// A move that nobody ordered.
    Retire {
        rule: RuleId,
        unit: UnitId,
        to: Point,
        facing: Bearing,
        distance: Length,
    },
    /// A unit that would have fled stays.
    Rally {
        rule: RuleId,
        unit: UnitId,
    },
    /// How one bout of a melee came out. `hits` are those that `unit` dealt, and then those that it took.
    Decide {
        rule: RuleId,
        unit: UnitId,
        target: UnitId,
        hits: [u16; 2],
        winner: Option<UnitId>,
    },
    Feat {
        rule: RuleId,
        unit: UnitId,
        feat: Feat,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<UnitId>,
    },
    /// Hit points lost or gained, and what there are afterwards.
    #[serde(rename_all = "kebab-case")]
    Health {
        rule: RuleId,
        unit: UnitId,
        change: i32,
        hit_points: u16,
        temporary: u16,
    },
    /// Who is now in a side's formation.
    Chain {
        rule: RuleId,
        side: SideId,
        units: Vec<UnitId>,
    },
    Habit {
        rule: RuleId,
        side: SideId,
        reaction: Reaction,
        when: Habit,
    },
    Roll(Roll),
    /// What befalls some of a unit's men, by their numbers.
    Men {
        rule: RuleId,
        unit: UnitId,
        deed: Deed,
        men: Vec<u16>,
    },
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
    Ruling {
        rule: RuleId,
        ruling: Order,
    },
    End {
        rule: RuleId,
        winner: Winner,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Fall,
    StepUp,
    /// They get past something that held them off.
    Pass,
    LoseWeapon,
}

/// One of the lines that a unit has become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detachment {
    pub unit: UnitId,
    /// The middle of its front.
    pub front: Point,
    pub figures: u16,
    pub files: u16,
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
            | Self::Form { rule, .. }
            | Self::ComeApart { rule, .. }
            | Self::Split { rule, .. }
            | Self::Join { rule, .. }
            | Self::Cover { rule, .. }
            | Self::Wrap { rule, .. }
            | Self::Cast { rule, .. }
            | Self::Drift { rule, .. }
            | Self::Space { rule, .. }
            | Self::Scatter { rule, .. }
            | Self::Arrange { rule, .. }
            | Self::Retire { rule, .. }
            | Self::Rally { rule, .. }
            | Self::Decide { rule, .. }
            | Self::Feat { rule, .. }
            | Self::Health { rule, .. }
            | Self::Chain { rule, .. }
            | Self::Habit { rule, .. }
            | Self::Men { rule, .. }
            | Self::Eliminate { rule, .. }
            | Self::Release { rule, .. }
            | Self::Arrive { rule, .. }
            | Self::Wait { rule, .. }
            | Self::Exit { rule, .. }
            | Self::Capture { rule, .. }
            | Self::Ruling { rule, .. }
            | Self::End { rule, .. } => (Some(*rule), &[]),
        };
        rule.into_iter().chain(factors.iter().map(|factor| factor.rule))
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
