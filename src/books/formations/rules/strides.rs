//! The record of who has gone where, for the rules that a move sets off.

use bevy_ecs::prelude::*;

use crate::battle::{Clock, Ordered, SideId, UnitId, Units};
use crate::books::formations::troop::{Activity, Troops};
use crate::table::Base;

/// The moves that the order being carried out makes.
#[derive(Resource, Default)]
pub struct Strides(pub Vec<Stride>);

#[derive(Clone, Copy)]
pub struct Stride {
    pub unit: UnitId,
    pub from: Base,
    pub to: Base,
}

pub(super) fn start_afresh(clock: Res<Clock>, mut units: Units<(&SideId, &mut Activity)>) {
    units.for_each(|_, (&side, mut activity)| {
        if side == clock.side {
            *activity = Activity::default();
        }
    });
}

pub(super) fn set_out(ordered: Res<Ordered>, troops: Troops, mut strides: ResMut<Strides>) {
    let stride = |(unit, to)| Some(Stride { unit, from: troops.get(unit)?.base(), to });
    strides.0 = ordered.0.strides().into_iter().filter_map(stride).collect();
}

pub(super) fn arrive(strides: Res<Strides>, mut units: Units<&mut Activity>) {
    for stride in strides.0.iter().filter(|stride| stride.from != stride.to) {
        if let Some(mut activity) = units.get_mut(stride.unit) {
            activity.marched = true;
        }
    }
}
