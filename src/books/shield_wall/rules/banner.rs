//! `wall.hoist` and `hero.concentration`: the banner, and the Heroism that it gives.

use bevy_ecs::prelude::*;

use super::d20::Save;
use super::{chain, round};
use crate::battle::{Field, Refusal, RuleId, SideId, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Health, Hoist, Turn, creature};
use crate::books::shield_wall::events::{WallEvent, befall, happen};
use crate::books::shield_wall::feat::Feat;

pub const HOIST: RuleId = RuleId::new("wall.hoist");
pub const CONCENTRATION: RuleId = RuleId::new("hero.concentration");

const LEAST_CONCENTRATION_SAVE: u16 = 10;

/// The member whose banner gives a side's chain Heroism.
pub fn bearer(field: Field<'_>, side: SideId) -> Option<Creature<'_>> {
    let is_aloft = |unit: &&UnitId| field.get::<Health>(**unit).is_some_and(|health| health.hoist == Hoist::Aloft);
    chain::enrolled(field, side).iter().filter(is_aloft).find_map(|&unit| creature(field, unit).ok())
}

pub fn has_heroism(field: Field, it: &Creature) -> bool {
    it.turn.is_member && bearer(field, it.side).is_some()
}

pub fn check_raise(it: &Creature) -> Result<(), Refusal> {
    it.refuse(chain::BANNER, "carries no banner").when(!it.profile.banner)?;
    it.refuse(HOIST, "must be in a formation to hoist the banner").when(!it.turn.is_member)?;
    match it.health.hoist {
        Hoist::Aloft => Err(it.refuse(HOIST, "already has the banner aloft")),
        Hoist::Dipping if it.turn.bonus_action => Ok(()),
        _ => round::check_action(it),
    }
}

/// With an action, or with a bonus action if it has not yet come down.
pub(super) fn raise(world: &mut World, unit: UnitId) {
    let field = Field::new(world);
    let Ok(it) = creature(field, unit) else { return };
    let is_kept_up = it.health.hoist == Hoist::Dipping && it.turn.bonus_action;
    let members: Vec<_> = chain::members(field, it.side).iter().map(|member| member.id).collect();
    if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
        if is_kept_up { turn.bonus_action = false } else { turn.spend_action() }
    }

    for member in members {
        if let Some(mut health) = world.unit_mut::<Health>(member) {
            (health.fears, health.fear_turns) = (None, 0);
        }
    }
    befall(world, HOIST, unit, if is_kept_up { Feat::KEEP_UP } else { Feat::RAISE });
    if is_kept_up {
        hearten(world);
    }
}

/// It lasts until its bearer's turn starts.
pub(super) fn dip(world: &mut World) {
    if let Some(bearer) = round::actor(Field::new(world)).filter(|it| it.health.hoist == Hoist::Aloft).map(|it| it.id)
        && let Some(mut health) = world.unit_mut::<Health>(bearer)
    {
        health.hoist = Hoist::Dipping;
    }
}

/// Heroism's temporary hit points, for the member whose turn it is. They never add up.
pub(super) fn hearten(world: &mut World) {
    let field = Field::new(world);
    let Some(it) = round::actor(field).filter(|it| it.turn.is_member) else { return };
    let Some(gift) = bearer(field, it.side).map(|bearer| u16::from(bearer.profile.casting.max(1))) else { return };
    let unit = it.id;
    let hit_points = it.health.hit_points;
    let gained = gift.saturating_sub(it.health.temporary_hit_points);
    if gained > 0 {
        happen(world, WallEvent::Health { rule: HOIST, unit, change: gained.into(), hit_points, temporary: gift });
    }
}

/// A bonus action that is still unspent as his turn ends goes on the banner.
pub(super) fn keep_up_or_lower(world: &mut World) {
    let Some(it) = round::actor(Field::new(world)).filter(|it| it.health.hoist == Hoist::Dipping) else { return };
    let unit = it.id;
    if it.turn.is_member && it.turn.bonus_action { raise(world, unit) } else { lower(world, HOIST, unit) }
}

fn lower(world: &mut World, rule: RuleId, unit: UnitId) {
    befall(world, rule, unit, Feat::LOWER);
    end_heroism(world);
}

/// Whether anyone has temporary hit points to lose.
pub(super) fn has_heartened(creatures: Query<&Health>) -> bool {
    creatures.iter().any(|health| health.temporary_hit_points > 0)
}

/// Temporary hit points go with the Heroism that gave them.
pub(super) fn end_heroism(world: &mut World) {
    let field = Field::new(world);
    let is_inspired = |it: Creature| {
        it.turn.is_member && chain::members(field, it.side).iter().any(|member| member.health.hoist != Hoist::Lowered)
    };
    let has_some = |unit: &UnitId| field.get::<Health>(*unit).is_some_and(|health| health.temporary_hit_points > 0);
    let pieces = field.pieces.iter().map(|piece| piece.id).filter(has_some);
    let lapsed: Vec<_> = pieces
        .filter(|&unit| field.clock().phase != round::DECLARE && !creature(field, unit).is_ok_and(is_inspired))
        .collect();
    for unit in lapsed {
        if let Some(mut health) = world.unit_mut::<Health>(unit) {
            health.temporary_hit_points = 0;
        }
    }
}

/// `hero.concentration`
pub(super) fn shake(world: &mut World, unit: UnitId, damage: u16) {
    let Some(it) = creature(Field::new(world), unit).ok().filter(|it| it.health.hoist != Hoist::Lowered) else {
        return;
    };
    let difficulty = LEAST_CONCENTRATION_SAVE.max(damage / 2);
    let save = Save { rule: CONCENTRATION, unit, bonus: it.profile.constitution, difficulty, advantage: None };
    if !it.is_conscious() || !save.is_made(world) {
        lower(world, CONCENTRATION, unit);
    }
}
