//! The events that only this book has, and what an event changes.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::stands::{Rank, Stands};
use crate::battle::{BookEvent, Decision, Event, Field, Movement, RuleId, UnitId, UnitWorld};
use crate::table::{Bearing, Length, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum DivisionEvent {
    /// How a unit's stands now stand.
    Arrange { rule: RuleId, unit: UnitId, front: Rank, rear: Rank },
    /// A move that nobody ordered.
    Retire { rule: RuleId, unit: UnitId, to: Point, facing: Bearing, distance: Length },
    /// How one bout of a melee came out. `hits` are those that `unit` dealt, and then those that it took.
    Decide { rule: RuleId, unit: UnitId, target: UnitId, hits: [u16; 2], winner: Option<UnitId> },
}

impl BookEvent for DivisionEvent {
    fn rule(&self) -> RuleId {
        let (Self::Arrange { rule, .. } | Self::Retire { rule, .. } | Self::Decide { rule, .. }) = *self;
        rule
    }

    fn movement(&self) -> Option<Movement> {
        let Self::Retire { unit, to, facing, .. } = *self else { return None };
        Some(Movement { unit, to, facing })
    }

    fn decision(&self) -> Option<Decision> {
        let Self::Decide { unit, target, winner, .. } = *self else { return None };
        Some(Decision { fighters: [unit, target], winner })
    }
}

pub(super) fn enact(world: &mut World, event: &Event) -> Option<UnitId> {
    if let Event::Men { unit, ref men, .. } = *event {
        let mut stands = world.unit_mut::<Stands>(unit)?;
        stands.hits = 0;
        for &place in men {
            stands.remove(place);
        }
        return Some(unit);
    }
    let DivisionEvent::Arrange { unit, ref front, ref rear, .. } = *event.own()? else { return None };
    let mut stands = world.unit_mut::<Stands>(unit)?;
    stands.front.clone_from(front);
    stands.rear.clone_from(rear);
    let size = stands.footprint();
    let base = Field::new(world).base(unit).resized(size.width, size.depth);
    world.stand(unit, base);
    Some(unit)
}
