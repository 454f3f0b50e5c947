//! From a die to hits, and from hits to elimination.

use bevy_ecs::prelude::*;

use super::ELIMINATE;
use crate::battle::{
    Blow, Dice, Effect, Event, Events, Factor, Field, PendingBlows, Question, Refusal, Roll, Status, UnitId, Units,
};
use crate::books::pike_and_shot::troops::{Bonus, Hits, Numbers, hits_left};

/// The die with its factors, as the fraction that it comes to before rounding.
pub fn unrounded(face: u32, factors: &[Factor]) -> (u32, u32) {
    let mut bonus = 0_i32;
    let mut times = 1_u32;
    let mut parts = 1_u32;
    for factor in factors {
        match factor.effect {
            Effect::Add(add) => bonus = bonus.saturating_add(add.into()),
            Effect::Multiply(by) => times = times.saturating_mul(by.into()),
            Effect::Divide(by) => parts = parts.saturating_mul(by.into()),
            _ => {}
        }
    }
    (face.saturating_add_signed(bonus).saturating_mul(times), parts.max(1))
}

/// `shot.rounding`: everything multiplies, and is rounded up once.
pub fn hits_from(face: u8, factors: &[Factor]) -> u16 {
    let (whole, parts) = unrounded(face.into(), factors);
    whole.div_ceil(parts).try_into().unwrap_or(u16::MAX)
}

pub fn check_muster(field: Field, unit: UnitId) -> Result<(), Refusal> {
    Refusal::new(ELIMINATE, unit, "starts with enough hits to be eliminated").when(hits_left(field, unit) == 0)
}

pub(super) fn add_unit_bonus(mut blows: ResMut<PendingBlows>, units: Units<&Bonus>) {
    for blow in &mut blows.0 {
        if let Some(&Bonus(bonus)) = units.get(blow.striker).filter(|bonus| bonus.0 != 0) {
            blow.favour_striker(blow.rule, Effect::Add(bonus));
        }
    }
}

pub(super) fn roll_for_hits(
    mut blows: ResMut<PendingBlows>,
    mut dice: ResMut<Dice>,
    mut units: Units<&mut Hits>,
    mut events: ResMut<Events>,
) {
    for blow in blows.0.drain(..) {
        let Blow { rule, side, striker: unit, target, die, factors, .. } = blow;
        let roll = dice.roll(Question { rule, side, unit, target: Some(target), die });
        let hits = roll.dice.iter().map(|&face| hits_from(face, &factors)).sum();
        if let Some(mut taken) = units.get_mut(target) {
            taken.take(hits);
        }
        events.push(Event::Roll(Roll { factors, hits: Some(hits), ..roll }));
    }
}

/// `shot.eliminate`
pub(super) fn remove_the_broken(
    numbers: Res<Numbers>,
    mut units: Units<(&Hits, &mut Status)>,
    mut events: ResMut<Events>,
) {
    units.for_each(|unit, (hits, mut status)| {
        if *status == Status::Active && hits.0 >= numbers.hits_to_eliminate {
            *status = Status::Eliminated;
            events.push(Event::Eliminate { rule: ELIMINATE, unit });
        }
    });
}
