//! `wall.intimidate`: the fear that a chain puts into its foes.

use bevy_ecs::prelude::*;

use super::d20::Save;
use super::{banner, chain, round};
use crate::battle::{Field, RuleId, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Health, Means, creature};
use crate::books::shield_wall::events::{WallEvent, happen};
use crate::books::shield_wall::feat::Feat;

pub const INTIMIDATE: RuleId = RuleId::new("wall.intimidate");
pub const FRIGHTENED: RuleId = RuleId::new("hero.frightened");

/// `wall.intimidate`: what a foe's Wisdom save must come to.
pub fn fear_save(members: usize) -> u16 {
    2 + members as u16
}

/// The save that a hit by `striker` would call for, if any.
pub fn fright(field: Field, striker: &Creature, target: &Creature, means: Means) -> Option<Save> {
    (striker.turn.is_member && means == Means::Melee && !banner::has_heroism(field, target)).then(|| Save {
        rule: INTIMIDATE,
        unit: target.id,
        bonus: target.profile.wisdom,
        difficulty: fear_save(chain::strength(field, striker.side)),
        advantage: None,
    })
}

pub(super) fn intimidate(world: &mut World, cause: UnitId, unit: UnitId, means: Means) {
    let field = Field::new(world);
    let (Ok(striker), Ok(target)) = (creature(field, cause), creature(field, unit)) else { return };
    // Fear that strikes in a creature's own turn outlasts that turn.
    let turns = if round::actor(field).is_some_and(|actor| actor.id == unit) { 2 } else { 1 };
    if !target.is_conscious() || target.health.fear_turns >= turns {
        return;
    }
    let Some(save) = fright(field, &striker, &target, means) else { return };
    if !save.is_made(world) {
        if let Some(mut health) = world.unit_mut::<Health>(unit) {
            health.fear_turns = turns;
        }
        happen(world, WallEvent::Feat { rule: FRIGHTENED, unit, feat: Feat::FEAR, target: Some(cause) });
    }
}
