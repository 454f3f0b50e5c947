//! `fight.morale`: when a unit has had enough.

use crate::battle::{Cohesion, Die, Effect, Event, Factor, Question, RuleId, Status, Strength, Tray};
use crate::books::formations::troop::{TroopMut, TroopsMut};

pub const MORALE: RuleId = RuleId::new("fight.morale");

const STEADINESS: i8 = -2;

/// 2d10 and the `strain` that `rule` puts on it. Over its morale, the unit routs.
pub(super) fn test(rule: RuleId, strain: i8, troop: &mut TroopMut, tray: &mut Tray) {
    let unit = *troop.id;
    let steadiness = if troop.formation.is_close() { STEADINESS } else { 0 };
    let factors = [(rule, strain), (MORALE, steadiness)].into_iter().filter(|&(_, added)| added != 0);
    let factors = factors.map(|(rule, added)| Factor { rule, unit, effect: Effect::Add(added) }).collect();
    let question = Question { rule, side: *troop.side, unit, target: None, die: Die::D10 };
    if *troop.status == Status::Active && !tray.test(question, 2, troop.kit.morale.into(), factors) {
        *troop.status = Status::Eliminated;
        *troop.cohesion = Cohesion::Routed;
        tray.events.push(Event::Eliminate { rule: MORALE, unit });
    }
}

/// On first losing a quarter, a half and three quarters of its men.
pub(super) fn test_losses(mut troops: TroopsMut, mut tray: Tray) {
    troops.for_each(|_, mut troop| {
        let quarters =
            Strength { started: troop.men.mustered().into(), left: troop.men.standing().into() }.quarters_lost();
        while troop.nerve.morale_rolls < quarters && *troop.status == Status::Active {
            test(MORALE, 2 * troop.nerve.morale_rolls as i8, &mut troop, &mut tray);
            troop.nerve.morale_rolls += 1;
        }
    });
}
