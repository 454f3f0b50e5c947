//! `hero.turn`: what a creature can do with an `act` order.

use bevy_ecs::prelude::*;

use super::attack::PRONE;
use super::orders::check_action;
use super::round::TURN;
use super::{banner, d20, movement, wounds};
use crate::battle::{Action, Die, Feat, Field, Order, Ordered, Pool, Reason, Refusal, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Health, Kind, Turn, creature};

pub const DASH: Feat = Feat("dash");
pub const DISENGAGE: Feat = Feat("disengage");
pub const DODGE: Feat = Feat("dodge");
pub const STAND: Feat = Feat("stand");
pub const SECOND_WIND: Feat = Feat("second-wind");
pub const SECOND_ACTION: Feat = Feat("second-action");

pub const ALL: [Feat; 7] = [STAND, banner::RAISE, SECOND_ACTION, SECOND_WIND, DODGE, DISENGAGE, DASH];
const NAMES: [&str; 7] = [ALL[0].0, ALL[1].0, ALL[2].0, ALL[3].0, ALL[4].0, ALL[5].0, ALL[6].0];

pub const WIND: Pool = Pool::new(1, Die::D10, 3);

/// `hero.prone`
pub fn cost_to_stand(it: &Creature) -> u16 {
    it.profile.speed / 2
}

fn slips_away(it: &Creature) -> bool {
    it.profile.kind == Kind::Goblin && it.turn.bonus_action
}

pub fn check(_: Field, it: &Creature, feat: Feat) -> Result<(), Refusal> {
    match feat {
        DASH | DODGE => check_action(it),
        DISENGAGE if it.turn.disengaged => Err(it.refuse(TURN, "has already disengaged")),
        DISENGAGE if slips_away(it) => Ok(()),
        DISENGAGE => check_action(it),
        STAND => {
            it.refuse(PRONE, "is not prone").when(!it.health.prone)?;
            it.refuse(PRONE, "needs half its speed to stand").when(movement::feet_left(it) < cost_to_stand(it))
        }
        SECOND_WIND => {
            it.refuse(TURN, "has no second wind").when(it.powers.second_winds == 0)?;
            it.refuse(TURN, "is unhurt").when(it.health.hit_points >= it.profile.most_hit_points)?;
            it.refuse(TURN, "has no bonus action left").when(!it.turn.bonus_action)
        }
        SECOND_ACTION => {
            it.refuse(TURN, "has no second action").when(it.powers.second_actions == 0)?;
            it.refuse(TURN, "has yet to use the first action").when(it.turn.actions > 0)
        }
        banner::RAISE => banner::check_raise(it),
        Feat(word) => Err(Refusal { rule: TURN, reason: Reason::Unknown { what: "action", word, choices: &NAMES } }),
    }
}

pub(super) fn stand(world: &mut World, unit: UnitId) {
    let cost = creature(Field::new(world), unit).map_or(0, |it| cost_to_stand(&it));
    world.unit_mut::<Turn>(unit).into_iter().for_each(|mut turn| turn.walked = turn.walked.saturating_add(cost));
    world.unit_mut::<Health>(unit).into_iter().for_each(|mut health| health.prone = false);
    d20::note(world, PRONE, unit, STAND);
}

pub(super) fn perform(world: &mut World) {
    let Action::Own(Order::Act { unit, action }) = world.resource::<Ordered>().0 else { return };
    let Ok(it) = creature(Field::new(world), unit) else { return };
    let (mut turn, mut health, mut powers) = (*it.turn, *it.health, *it.powers);
    match action {
        STAND => return stand(world, unit),
        banner::RAISE => return banner::raise(world, unit),
        DISENGAGE if slips_away(&it) => turn.bonus_action = false,
        SECOND_WIND => (turn.bonus_action, powers.second_winds) = (false, powers.second_winds - 1),
        SECOND_ACTION => (turn.actions, powers.second_actions) = (1, powers.second_actions - 1),
        _ => turn.spend_action(),
    }
    turn.dashed = turn.dashed.saturating_add(if action == DASH { it.profile.speed } else { 0 });
    turn.disengaged |= action == DISENGAGE;
    health.dodging |= action == DODGE;
    world.enlist(unit).insert((turn, health, powers));
    d20::note(world, TURN, unit, action);
    if action == SECOND_WIND {
        let healing = d20::total(world, TURN, unit, Some(unit), WIND);
        wounds::heal(world, TURN, unit, healing);
    }
}
