//! `fight.morale` and `fight.press`: when a unit has had enough.

use bevy_ecs::prelude::*;

use super::phalanx;
use crate::battle::{
    Cohesion, Die, Effect, Event, Factor, Formation, Question, RuleId, Status, Strength, Tray, UnitId,
};
use crate::books::formations::numbers::Numbers;
use crate::books::formations::troop::{Troop, TroopMut, TroopsMut};

pub const MORALE: RuleId = RuleId::new("fight.morale");
pub const PRESS: RuleId = RuleId::new("fight.press");

const STEADINESS: i8 = -2;
const MOST_RANKS_TO_PUSH: i32 = 5;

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

/// A unit's losses in its melee with `enemy`, less the ranks that push behind them.
fn count(troop: &Troop, enemy: UnitId) -> Option<i32> {
    let full_ranks = i32::from(troop.men.standing()) / troop.men.files.len().max(1) as i32;
    let push = if phalanx::has_bonuses(troop) { full_ranks.min(MOST_RANKS_TO_PUSH) } else { 0 };
    Some(i32::from(troop.bout(enemy)?.lost) - push)
}

/// The unit that is getting the worse of a long melee must roll, once however many enemies it has.
pub(super) fn press(numbers: Res<Numbers>, mut troops: TroopsMut, mut tray: Tray) {
    let fights_a_wall = |troop: &Troop| {
        let mut enemies = troop.bouts.melees.iter().filter_map(|bout| troops.get(bout.enemy));
        enemies.any(|enemy| *enemy.formation == Formation::PikeWall)
    };
    let strain = |troop: &Troop| {
        let strains = troop.bouts.melees.iter().filter_map(|bout| {
            let enemy = troops
                .get(bout.enemy)
                .filter(|enemy| enemy.is_active() && !fights_a_wall(enemy) && !fights_a_wall(troop))?;
            bout.turns
                .checked_sub(numbers.press_from_turn)
                .filter(|_| count(troop, bout.enemy) > count(&enemy, *troop.id))
        });
        strains.max()
    };
    let pressed: Vec<_> = troops.iter().filter_map(|(unit, troop)| Some((unit, strain(&troop)?))).collect();
    for (unit, strain) in pressed {
        if let Some(mut troop) = troops.get_mut(unit) {
            test(PRESS, strain.min(99) as i8, &mut troop, &mut tray);
        }
    }
}
