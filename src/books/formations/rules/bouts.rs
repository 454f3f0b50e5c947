//! The bookkeeping of melees: who is in each, how it began and how long it has lasted.

use bevy_ecs::prelude::*;

use super::ROUND;
use super::attack::Attacks;
use crate::battle::rules::melee::fray_of;
use crate::battle::{Action, Contacts, Field, Layout, Ordered, RunRules, UnitId, Units};
use crate::books::formations::men::Men;
use crate::books::formations::troop::{Activity, Bout, Bouts};

/// The units of the melee being fought, in level order.
#[derive(Resource, Default)]
pub struct Fray(pub Vec<UnitId>);

/// Whether a unit had moved is settled on contact. Asked in the melee phase, the answer would depend on which
/// side moves first.
pub(super) fn begin(ordered: Res<Ordered>, mut units: Units<(&Activity, &mut Bouts)>) {
    let Action::Charge(charge) = ordered.0 else { return };
    for (unit, enemy, charged) in [(charge.unit, charge.target, true), (charge.target, charge.unit, false)] {
        if let Some((activity, mut bouts)) = units.get_mut(unit) {
            let advancing = charged || activity.marched;
            bouts.melees.push(Bout { enemy, turns: 0, lost: 0, charged, advancing, wrapped: false });
        }
    }
}

/// Melees do not bear on each other, so each is fought to the end of its turn before the next.
pub(super) fn fight_each(world: &mut World) {
    let mut waiting: Vec<_> =
        Field::new(world).pieces.iter().filter(|piece| piece.engaged).map(|piece| piece.id).collect();
    while let Some(&first) = waiting.first() {
        let fray = fray_of(Field::new(world), first);
        waiting.retain(|unit| !fray.contains(unit));
        world.resource_mut::<Fray>().0 = fray;
        world.run_rules(ROUND);
    }
}

pub(super) fn count_the_turn(fray: Res<Fray>, mut attacks: ResMut<Attacks>, mut units: Units<&mut Bouts>) {
    for &unit in &fray.0 {
        let lost: u16 = attacks.0.iter().filter(|attack| attack.blow.target == unit).map(|attack| attack.kills).sum();
        for bout in units.get_mut(unit).iter_mut().flat_map(|bouts| &mut bouts.melees) {
            bout.turns = bout.turns.saturating_add(1);
            bout.lost = bout.lost.saturating_add(lost);
        }
    }
    attacks.0.clear();
}

pub(super) fn end(units: Query<(&Contacts, &mut Bouts, &mut Men), Changed<Contacts>>) {
    for (contacts, mut bouts, mut men) in units {
        if bouts.melees.len() > contacts.engaged.len() {
            bouts.melees.retain(|bout| contacts.face_of(bout.enemy).is_some());
            if bouts.melees.is_empty() {
                for file in men.files.iter_mut() {
                    file.hedges = 0;
                }
            }
        }
    }
}

pub(super) fn watch_every_melee(layout: Res<Layout>, mut fray: ResMut<Fray>) {
    fray.0 = layout.pieces().iter().filter(|piece| piece.engaged).map(|piece| piece.id).collect();
}
