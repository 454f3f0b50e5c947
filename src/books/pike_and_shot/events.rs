//! The events that only this book has, and what an event changes.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::troops::Hits;
use crate::battle::{BookEvent, Event, News, Roll, RuleId, UnitId, UnitWorld};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum ShotEvent {
    Reload { rule: RuleId, unit: UnitId },
}

impl BookEvent for ShotEvent {
    fn rule(&self) -> RuleId {
        let Self::Reload { rule, .. } = *self;
        rule
    }

    fn news(&self) -> News {
        News::Routine
    }
}

pub(super) fn enact(world: &mut World, event: &Event) -> Option<UnitId> {
    let Event::Roll(Roll { target: Some(target), hits: Some(hits), .. }) = *event else { return None };
    world.unit_mut::<Hits>(target)?.take(hits);
    Some(target)
}
