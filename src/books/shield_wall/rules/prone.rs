//! `hero.prone`: being pulled down, and getting up.

use bevy_ecs::prelude::*;

use super::d20::Save;
use crate::battle::{Field, RuleId, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Kind, Turn, creature};
use crate::books::shield_wall::events::befall;
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::numbers::Numbers;

pub const PRONE: RuleId = RuleId::new("hero.prone");

/// The save that a wolf's hit calls for.
pub fn trip(field: Field, striker: &Creature, target: &Creature) -> Option<Save> {
    let difficulty = field.resource::<Numbers>().wolf_save.into();
    let save = Save { rule: PRONE, unit: target.id, bonus: target.profile.strength, difficulty, advantage: None };
    (striker.profile.kind == Kind::Wolf && !target.health.prone).then_some(save)
}

pub(super) fn pull_down(world: &mut World, striker: UnitId, target: UnitId) {
    let field = Field::new(world);
    let (Ok(striker), Ok(target)) = (creature(field, striker), creature(field, target)) else { return };
    if let Some(save) = trip(field, &striker, &target)
        && !save.is_made(world)
    {
        befall(world, PRONE, save.unit, Feat::FALL);
    }
}

pub fn cost_to_stand(it: &Creature) -> u16 {
    it.profile.speed / 2
}

pub(super) fn stand(world: &mut World, unit: UnitId) {
    let cost = creature(Field::new(world), unit).map_or(0, |it| cost_to_stand(&it));
    if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
        turn.walked = turn.walked.saturating_add(cost);
    }
    befall(world, PRONE, unit, Feat::STAND);
}
