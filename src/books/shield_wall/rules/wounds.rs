//! Hit points lost and regained, and `hero.down`.

use bevy_ecs::prelude::*;

use super::banner;
use crate::battle::rules::Survey;
use crate::battle::{Event, Field, RuleId, RunRules, Status, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{DOWN, Health, Profile};
use crate::books::shield_wall::events::{WallEvent, befall, happen};
use crate::books::shield_wall::feat::Feat;

/// Temporary hit points go first.
pub(super) fn hurt(world: &mut World, rule: RuleId, unit: UnitId, damage: u16) {
    let is_hero = Field::new(world).read::<Profile>(unit).kind.is_hero();
    let Some(mut health) = world.unit_mut::<Health>(unit) else { return };
    let hit_points = health.hit_points.saturating_sub(damage.saturating_sub(health.temporary_hit_points));
    let temporary = health.temporary_hit_points.saturating_sub(damage);
    if hit_points == 0 {
        *health = Health { prone: true, hoist: health.hoist, ..Health::default() };
    }
    happen(world, WallEvent::Health { rule, unit, change: -i32::from(damage), hit_points, temporary });
    if damage > 0 {
        banner::shake(world, unit, damage);
    }
    if hit_points == 0 && is_hero {
        befall(world, DOWN, unit, Feat::COLLAPSE);
    } else if hit_points == 0 {
        remove(world, unit);
    }
}

fn remove(world: &mut World, unit: UnitId) {
    world.enlist(unit).insert(Status::Eliminated);
    world.run_rules(Survey);
    world.tell(Event::Eliminate { rule: DOWN, unit });
}

pub(super) fn heal(world: &mut World, rule: RuleId, unit: UnitId, healing: u16) {
    let most = Field::new(world).read::<Profile>(unit).most_hit_points;
    let health: Health = Field::new(world).read(unit);
    let gained = healing.min(most.saturating_sub(health.hit_points));
    let hit_points = health.hit_points + gained;
    happen(
        world,
        WallEvent::Health { rule, unit, change: gained.into(), hit_points, temporary: health.temporary_hit_points },
    );
}

/// `hero.down`: a side with nobody standing, and nobody still to come, has no units left.
pub(super) fn give_up(world: &mut World) {
    let field = Field::new(world);
    let is_down = |unit| field.get::<Health>(unit).is_some_and(|health| health.hit_points == 0);
    let is_beaten = |side| {
        field.army(side).all(|piece| is_down(piece.id))
            && !field.ids().any(|unit| field.get(unit) == Some(&side) && field.read::<Status>(unit) == Status::Reserve)
    };
    let beaten = field.level.sides.iter().filter(|side| is_beaten(side.id));
    for unit in beaten.flat_map(|side| field.army(side.id)).map(|piece| piece.id).collect::<Vec<_>>() {
        remove(world, unit);
    }
}
