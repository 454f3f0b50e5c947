//! `army.retreat`: giving up the day to save the army.

use bevy_ecs::prelude::*;

use super::{Survey, morale, victory};
use crate::battle::{Aftermath, Field, RuleId, RunRules, UnitId, Winner};

pub const RETREAT: RuleId = RuleId::new("army.retreat");

/// The units that would not get away, if the side whose turn it is retreated now.
pub fn cut_off(field: Field<'_>) -> impl Iterator<Item = UnitId> {
    field.army(field.clock().side).filter(|piece| piece.engaged).map(|piece| piece.id)
}

pub fn sound(world: &mut World) {
    let field = Field::new(world);
    let enemy = field.level.enemy_of(field.clock().side).id;
    for unit in cut_off(field).collect::<Vec<_>>() {
        morale::take_off(world, RETREAT, unit);
    }
    world.run_rules(Survey);
    world.run_rules(Aftermath);
    victory::declare(world, RETREAT, Winner::Side(enemy));
}
