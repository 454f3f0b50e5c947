//! The events that only this book has, and what an event changes.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::line::{Line, Toll};
use crate::battle::{BookEvent, Event, RuleId, UnitId, UnitWorld};
use crate::table::{Length, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum LineEvent {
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
    /// A unit that would have fled stays.
    Rally {
        rule: RuleId,
        unit: UnitId,
    },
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

impl BookEvent for LineEvent {
    fn rule(&self) -> RuleId {
        let (Self::Space { rule, .. } | Self::Scatter { rule, .. } | Self::Rally { rule, .. }) = *self;
        rule
    }
}

pub(super) fn enact(world: &mut World, event: &Event) -> Option<UnitId> {
    if let Some(&LineEvent::Scatter { unit, .. }) = event.own() {
        return Some(unit);
    }
    let Event::Men { unit, ref men, .. } = *event else { return None };
    let mut toll = *world.unit_mut::<Toll>(unit)?;
    world.unit_mut::<Line>(unit)?.lose(men.len() as u16, &mut toll);
    world.enlist(unit).insert(toll);
    Some(unit)
}
