//! `hero.turn`: what a creature can do with an `act` order.

use bevy_ecs::prelude::*;

use super::prone::{PRONE, cost_to_stand, stand};
use super::round::{TURN, check_action};
use super::{banner, d20, movement, wounds};
use crate::battle::{Die, Field, Ordered, Pool, Reason, Refusal, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Kind, creature};
use crate::books::shield_wall::events::befall;
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::WallOrder;

pub const WIND: Pool = Pool::new(1, Die::D10, 3);

fn slips_away(it: &Creature) -> bool {
    it.profile.kind == Kind::Goblin && it.turn.bonus_action
}

pub fn check(it: &Creature, feat: Feat) -> Result<(), Refusal> {
    match feat {
        Feat::DASH | Feat::DODGE => check_action(it),
        Feat::DISENGAGE if it.turn.disengaged => Err(it.refuse(TURN, "has already disengaged")),
        Feat::DISENGAGE if slips_away(it) => Ok(()),
        Feat::DISENGAGE => check_action(it),
        Feat::STAND => {
            it.refuse(PRONE, "is not prone").when(!it.health.prone)?;
            it.refuse(PRONE, "needs half its speed to stand").when(movement::feet_left(it) < cost_to_stand(it))
        }
        Feat::SECOND_WIND => {
            it.refuse(TURN, "has no second wind").when(it.powers.second_winds == 0)?;
            it.refuse(TURN, "is unhurt").when(it.health.hit_points >= it.profile.most_hit_points)?;
            it.refuse(TURN, "has no bonus action left").when(!it.turn.bonus_action)
        }
        Feat::SECOND_ACTION => {
            it.refuse(TURN, "has no second action").when(it.powers.second_actions == 0)?;
            it.refuse(TURN, "has yet to use the first action").when(it.turn.actions > 0)
        }
        Feat::RAISE => banner::check_raise(it),
        Feat(word) => {
            Err(Refusal { rule: TURN, reason: Reason::Unknown { what: "action", word, choices: &Feat::ACTIONS } })
        }
    }
}

pub(super) fn perform(world: &mut World) {
    let Some(&WallOrder::Act { unit, action }) = world.resource::<Ordered>().own() else { return };
    let Ok(it) = creature(Field::new(world), unit) else { return };
    let mut turn = *it.turn;
    let mut health = *it.health;
    let mut powers = *it.powers;
    match action {
        Feat::STAND => return stand(world, unit),
        Feat::RAISE => return banner::raise(world, unit),
        Feat::DISENGAGE if slips_away(&it) => turn.bonus_action = false,
        Feat::SECOND_WIND => {
            turn.bonus_action = false;
            powers.second_winds -= 1;
        }
        Feat::SECOND_ACTION => {
            turn.actions = 1;
            powers.second_actions -= 1;
        }
        _ => turn.spend_action(),
    }
    turn.dashed = turn.dashed.saturating_add(if action == Feat::DASH { it.profile.speed } else { 0 });
    turn.disengaged |= action == Feat::DISENGAGE;
    health.dodging |= action == Feat::DODGE;
    world.enlist(unit).insert((turn, health, powers));
    befall(world, TURN, unit, action);
    if action == Feat::SECOND_WIND {
        let healing = d20::total(world, TURN, unit, Some(unit), WIND);
        wounds::heal(world, TURN, unit, healing);
    }
}
