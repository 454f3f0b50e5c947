//! The events that only this book has, and what an event changes.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::creature::{Health, Hoist};
use super::feat::Feat;
use super::situation::{Habit, Reaction, Round};
use crate::battle::{BookEvent, Event, RuleId, SideId, UnitId, UnitWorld};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum WallEvent {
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
}

impl BookEvent for WallEvent {
    fn rule(&self) -> RuleId {
        match *self {
            Self::Feat { rule, .. }
            | Self::Health { rule, .. }
            | Self::Chain { rule, .. }
            | Self::Habit { rule, .. } => rule,
        }
    }
}

/// Makes an event's change, and logs it.
pub(super) fn happen(world: &mut World, event: WallEvent) {
    let event = Event::from(event);
    enact(world, &event);
    world.tell(event);
}

/// The same, for something that a creature does by itself or that befalls it.
pub(super) fn befall(world: &mut World, rule: RuleId, unit: UnitId, feat: Feat) {
    happen(world, WallEvent::Feat { rule, unit, feat, target: None });
}

pub(super) fn enact(world: &mut World, event: &Event) -> Option<UnitId> {
    match *event.own()? {
        WallEvent::Feat { unit, feat: Feat::BEGIN_TURN, .. } => {
            world.resource_mut::<Round>().acting = Some(unit);
            Some(unit)
        }
        WallEvent::Feat { unit, feat, target, .. } => {
            let mut health = world.unit_mut::<Health>(unit)?;
            match feat {
                Feat::FALL | Feat::COLLAPSE => health.prone = true,
                Feat::STAND => health.prone = false,
                Feat::FEAR => health.fears = target,
                Feat::RAISE | Feat::KEEP_UP => health.hoist = Hoist::Aloft,
                Feat::LOWER => health.hoist = Hoist::Lowered,
                _ => return None,
            }
            Some(unit)
        }
        WallEvent::Health { unit, hit_points, temporary, .. } => {
            let mut health = world.unit_mut::<Health>(unit)?;
            health.hit_points = hit_points;
            health.temporary_hit_points = temporary;
            Some(unit)
        }
        WallEvent::Chain { .. } | WallEvent::Habit { .. } => None,
    }
}
