//! How blows, volleys, spells and losses are played out, man by man.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::parade::Parade;
use super::{INCH, figures};
use crate::battle::{Cohesion, Deed, Event, Formation, Outcome, Phase, Roll, State, UnitId, add_keys};
use crate::books::formations::keys::{self, Sheet};
use crate::books::formations::kit::{Kind, Missile};
use crate::books::formations::numbers::Numbers;
use crate::books::formations::rules::engines::ENGINES;
use crate::books::formations::rules::melee::MELEE;
use crate::books::formations::rules::missiles::MISSILES;
use crate::books::formations::rules::spells::{CLOUDKILL, FIRE, FIREBALL};
use crate::books::formations::rules::{morale, phalanx, pike_wall, wounds};
use crate::books::formations::troop::Cloud;
use crate::view::{Flourish, Pose, Remains, Scene, Sound, Staging, jitter, scatter, vec};

/// However many men shoot or flee, no more than this are drawn doing it.
const MOST_FLOURISHES: usize = 120;
/// The width in feet of the fire and scorch sprites.
const FLAME: f32 = 0.8 * INCH;

/// Where a unit meets the first of its enemies.
fn contact(scene: &Scene, unit: UnitId) -> Option<Vec2> {
    let enemy = scene.state.units.get(&unit)?.contacts.engaged.first()?.enemy;
    Some(scene.pose(unit)?.spot(0.0, 1.0).midpoint(scene.pose(enemy)?.spot(0.0, 1.0)))
}

pub fn staging(scene: &Scene, event: &Event) -> Option<Staging> {
    let over = |unit| scene.pose(unit).map(|pose| pose.at);
    let in_melee = |unit| contact(scene, unit).filter(|_| scene.state.clock.phase == Phase::MELEE);
    Some(match *event {
        Event::Roll(ref roll) if roll.at_most.is_some() => Staging::of(1.3, Sound::Dice),
        Event::Roll(ref roll) => match roll.rule {
            _ if roll.men.is_empty() => Staging::default(),
            FIREBALL | CLOUDKILL => Staging::of(1.5, Sound::Dice).close_to(over(roll.unit)),
            ENGINES => Staging::of(1.8, Sound::Volley).close_to(over(roll.target?).filter(|_| roll.men.len() > 1)),
            MISSILES => Staging::of(1.3, Sound::Volley),
            pike_wall::INITIATIVE if roll.is_hopeless() => Staging::default(),
            pike_wall::INITIATIVE => Staging::of(0.8, Sound::Dice).close_to(in_melee(roll.unit)),
            MELEE => Staging::of(1.4, Sound::Clash).close_to(in_melee(roll.unit)),
            _ => Staging::of(0.9, Sound::Clash).close_to(in_melee(roll.unit)),
        },
        Event::Men { rule: wounds::WOUNDS, deed: Deed::StepUp, .. } => Staging::default(),
        Event::Men { rule: FIREBALL | CLOUDKILL, unit, .. } => Staging::silent(0.8).close_to(over(unit)),
        Event::Men { unit, deed: Deed::Fall, .. } => Staging::silent(0.35).close_to(in_melee(unit)),
        Event::Men { unit, .. } | Event::Wrap { unit, .. } => Staging::silent(0.55).close_to(in_melee(unit)),
        Event::Cast { at, .. } => Staging::of(1.4, Sound::Volley).close_to(Some(vec(at))),
        Event::Eliminate { rule: morale::MORALE, .. } => Staging::of(1.0, Sound::March),
        Event::ComeApart { .. } | Event::Drift { .. } => Staging::silent(0.7),
        _ => return None,
    })
}

pub fn foresee(numbers: &Numbers, state: &mut State, event: &Event) -> Option<UnitId> {
    let (Event::Men { unit: id, .. }
    | Event::ComeApart { unit: id, .. }
    | Event::Wrap { target: id, .. }
    | Event::Cast { unit: id, .. }
    | Event::Drift { unit: id, .. }) = *event
    else {
        return None;
    };
    let unit = state.units.get_mut(&id)?;
    let mut sheet = Sheet::of(numbers, &unit.keys).ok()?;
    match *event {
        Event::Men { deed: Deed::Fall, ref men, .. } => men.iter().for_each(|&man| _ = sheet.men.wound(man, u16::MAX)),
        Event::Men { deed: Deed::LoseWeapon, ref men, .. } => men.iter().for_each(|&man| sheet.men.disarm(man)),
        Event::Men { deed: Deed::StepUp, .. } => (0..sheet.men.files.len()).for_each(|file| _ = sheet.men.fill(file)),
        Event::Men { deed: Deed::Pass, ref men, .. } => {
            let files = sheet.men.files.iter_mut().filter(|file| file.men.iter().any(|man| men.contains(man)));
            files.for_each(|file| file.hedges = file.hedges.saturating_add(1));
        }
        Event::ComeApart { .. } => (sheet.formation, sheet.cohesion) = (Formation::Loose, Cohesion::Apart),
        Event::Wrap { unit: enemy, .. } => {
            sheet.bouts.melees.iter_mut().for_each(|bout| bout.wrapped |= bout.enemy == enemy)
        }
        Event::Cast { spell, at, .. } if spell != FIRE => {
            sheet.magic.clouds.push(Cloud::new(unit.at, unit.facing, sheet.kit.level, at))
        }
        Event::Drift { from, to, .. } => sheet.magic.clouds.iter_mut().find(|cloud| cloud.at == from)?.at = to,
        _ => return None,
    }
    keys::add_ranks(&mut unit.keys, &sheet.men, sheet.formation, sheet.cohesion);
    add_keys(&mut unit.keys, &sheet.bouts);
    add_keys(&mut unit.keys, &sheet.magic);
    Some(id)
}

fn on_parade(numbers: &Numbers, scene: &Scene, unit: UnitId) -> Option<(Parade, Pose)> {
    Parade::of(numbers, &scene.state, unit).zip(scene.pose(unit))
}

pub fn remains(numbers: &Numbers, scene: &Scene, event: &Event) -> Option<Vec<Remains>> {
    if let Event::Cast { spell: FIRE, at, .. } = *event {
        let scale = 2.2 * numbers.fireball_radius.units() as f32 / FLAME;
        return Some(vec![Remains { sprite: "scorch", seat: 0, at: vec(at), angle: 0.0, scale, is_underfoot: true }]);
    }
    let Event::Men { unit, deed: deed @ (Deed::Fall | Deed::LoseWeapon), ref men, .. } = *event else { return None };
    let (parade, pose) = on_parade(numbers, scene, unit)?;
    let lay = |(&man, seed): (&u16, u32)| {
        let (sprite, ahead, scale) = match deed {
            Deed::LoseWeapon => ("pike-head", 9.0, 1.5),
            _ if parade.sheet.kit.kind == Kind::Horse => ("fallen-horse", 0.0, 0.85),
            _ => (["fallen-soldier-1", "fallen-soldier-2"][seed as usize % 2], 0.0, 0.8),
        };
        let at = parade.spot(pose, man)? + pose.ahead() * ahead + jitter(seed) * 0.7;
        Some(Remains { sprite, seat: scene.seat_of(unit), at, angle: scatter(seed) * TAU, scale, is_underfoot: true })
    };
    Some(men.iter().zip(scene.remains.len() as u32..).filter_map(lay).collect())
}

pub fn flourishes(numbers: &Numbers, scene: &Scene, event: &Event) -> Option<Vec<Flourish>> {
    match *event {
        Event::Roll(ref roll) if !roll.men.is_empty() => blows(numbers, scene, roll),
        Event::Cast { unit, spell: FIRE, at, .. } => {
            let (at, size) = (vec(at), 2.0 * numbers.fireball_radius.units() as f32 / FLAME);
            let burst = |delay, life| Flourish::puff("fire", at, life, (size * 0.6, size)).after(delay);
            Some(vec![Flourish::flight("fire", scene.pose(unit)?.at, at, 0.45, 0.7), burst(0.45, 0.9), burst(0.6, 1.3)])
        }
        Event::Eliminate { rule: morale::MORALE, unit } => {
            let (parade, pose) = on_parade(numbers, scene, unit)?;
            let (sprite, size) = (figures::body(&parade.sheet.kit), figures::stature(&parade.sheet));
            let flee = |(_, man): (_, u16)| {
                let (from, seed) = (parade.spot(pose, man)?, u32::from(man));
                let to = from - pose.ahead() * (25.0 + 30.0 * scatter(seed)) + jitter(seed) * 14.0;
                Some(Flourish {
                    seat: scene.seat_of(unit),
                    to,
                    angle: pose.angle + PI,
                    ..Flourish::puff(sprite, from, 1.8, (size, size))
                })
            };
            Some(parade.sheet.men.posted().take(MOST_FLOURISHES).filter_map(flee).collect())
        }
        _ => None,
    }
}

fn blows(numbers: &Numbers, scene: &Scene, roll: &Roll) -> Option<Vec<Flourish>> {
    let ((ours, pose), enemy) =
        (on_parade(numbers, scene, roll.unit)?, roll.target.and_then(|target| on_parade(numbers, scene, target)));
    let (missile, mut flourishes) =
        (ours.sheet.kit.shoots().filter(|_| matches!(roll.rule, MISSILES | ENGINES)), Vec::new());
    for (throw, index) in roll.men.iter().take(MOST_FLOURISHES).zip(0..) {
        let (from, seed) = (ours.spot(pose, throw.man)?, scene.events_seen as u32 * 128 + index);
        let delay = 0.2 * scatter(seed);
        let Some((foe, their_pose)) =
            enemy.as_ref().and_then(|(theirs, pose)| Some((theirs.spot(*pose, throw.foe)?, *pose)))
        else {
            flourishes.extend(
                (roll.rule == FIREBALL && throw.damage > 0)
                    .then(|| Flourish::puff("fire", from, 0.8, (0.5, 0.8)).after(delay)),
            );
            continue;
        };
        let to = if throw.outcome == Outcome::Miss { foe + jitter(seed) * 7.0 } else { foe };
        let (lands, at) = match missile {
            Some(Missile::Arquebus) => {
                let muzzle = from + pose.ahead() * 5.0;
                flourishes.push(Flourish {
                    angle: pose.angle,
                    ..Flourish::puff("flash", muzzle, 0.16, (1.6, 2.4)).after(delay)
                });
                flourishes.push(Flourish {
                    to: muzzle + pose.ahead() * 8.0,
                    ..Flourish::puff("smoke-1", muzzle, 1.5, (0.5, 1.8)).after(delay)
                });
                (delay + 0.1, foe)
            }
            // One shot, which goes on through every man that it attacks.
            Some(engine @ (Missile::Ballista | Missile::Catapult)) => {
                let (sprite, beyond) =
                    (if engine == Missile::Ballista { "bolt" } else { "boulder" }, (foe - from).normalize_or_zero());
                let (near, far) = (foe - beyond * 25.0, foe + beyond * 4.0 * roll.men.len() as f32);
                let flight = [
                    Flourish::flight(sprite, from, near, 0.25, 1.8),
                    Flourish::flight(sprite, near, far, 0.7, 1.8).after(0.25),
                ];
                flourishes.extend(flight.into_iter().filter(|_| index == 0));
                (0.72 + 0.07 * index as f32, foe)
            }
            Some(_) => {
                flourishes.push(Flourish::flight("arrow", from, to, 0.5, 2.2).after(delay));
                (delay + 0.5, foe)
            }
            None if roll.rule == pike_wall::CHOP => (delay, foe + their_pose.ahead() * 9.0),
            None => (delay * if roll.rule == phalanx::STEP_UP { 1.0 } else { 2.0 }, foe),
        };
        let size = if throw.outcome == Outcome::Turned { 0.8 } else { 1.7 };
        let (at, is_struck) =
            if throw.outcome == Outcome::Backfire { (from, true) } else { (at, throw.outcome != Outcome::Miss) };
        flourishes.extend(is_struck.then(|| Flourish::puff("spark", at, 0.4, (0.5 * size, size)).after(lands)));
    }
    Some(flourishes)
}
