//! `fight.horse`: what the speed of a charge does to lances, and to pikes.

use bevy_ecs::prelude::*;

use super::attack::Attacks;
use crate::battle::{RuleId, UnitId};
use crate::books::formations::kit::{Kind, Weapon};
use crate::books::formations::troop::{Troop, Troops};
use crate::table::Face;

pub const HORSE: RuleId = RuleId::new("fight.horse");

fn is_charging_horse(troop: &Troop, enemy: UnitId) -> bool {
    troop.kit.kind == Kind::Horse && troop.bout(enemy).is_some_and(|bout| bout.charged && bout.turns == 0)
}

pub(super) fn lances_strike_home(troops: Troops, mut attacks: ResMut<Attacks>) {
    for attack in &mut attacks.0 {
        let Some(troop) = troops.get(attack.blow.striker) else { continue };
        if troop.kit.weapon == Weapon::Lance && is_charging_horse(&troop, attack.blow.target) {
            attack.double_damage(HORSE);
        }
    }
}

pub(super) fn pikes_receive_horse(troops: Troops, mut attacks: ResMut<Attacks>) {
    for attack in attacks.0.iter_mut().filter(|attack| attack.from == Some(Face::Front)) {
        let Some((troop, enemy)) = troops.get(attack.blow.striker).zip(troops.get(attack.blow.target)) else {
            continue;
        };
        let is_standing = troop.bout(*enemy.id).is_some_and(|bout| !bout.advancing);
        if troop.kit.weapon == Weapon::Pike && is_standing && is_charging_horse(&enemy, *troop.id) {
            attack.double_damage(HORSE);
        }
    }
}
