//! How volleys, clashes and losses are played out.

use std::f32::consts::TAU;

use crate::battle::{Event, Roll};
use crate::books::pike_and_shot::events::ShotEvent;
use crate::books::pike_and_shot::rules::VOLLEY;
use crate::books::pike_and_shot::troops::profile;
use crate::view::{Flourish, Picture, Remains, Scene, Sound, Staging, jitter, scatter};

pub fn staging(scene: &Scene, event: &Event) -> Option<Staging> {
    if let Some(ShotEvent::Reload { .. }) = event.own() {
        return Some(Staging::silent(0.2));
    }
    let Event::Roll(Roll { rule, unit, target: Some(target), hits: Some(_), .. }) = *event else { return None };
    let between = scene.pose(unit)?.at.midpoint(scene.pose(target)?.at);
    Some(if rule == VOLLEY {
        Staging::of(1.3, Sound::Muskets)
    } else {
        Staging::of(1.7, Sound::Clash).close_to(Some(between))
    })
}

pub fn remains(scene: &Scene, event: &Event) -> Option<Vec<Remains>> {
    // How many, and how many half-depths ahead of the unit's centre, and how loosely.
    let (unit, count, ahead, spread) = match *event {
        Event::Eliminate { unit, .. } => (unit, 7, 0.0, 0.85),
        Event::Roll(Roll { target: Some(target), hits: Some(hits), .. }) => {
            (target, hits.div_ceil(3).min(4), -1.2, 0.3)
        }
        _ => return None,
    };
    let pose = scene.pose(unit)?;
    let is_mounted = profile(scene.field(), unit).mounted;
    let sprites = if is_mounted {
        [Picture::FallenMan2, Picture::FallenHorse]
    } else {
        [Picture::FallenMan1, Picture::FallenMan2]
    };
    let lay = |seed: u32| Remains {
        sprite: sprites[seed as usize % 2],
        coats: scene.level.coats(unit),
        at: pose.spot(jitter(seed).x * 0.95, ahead + jitter(seed).y * spread),
        angle: scatter(seed) * TAU,
        scale: 0.9,
        is_underfoot: false,
    };
    Some((scene.remains.len() as u32..).take(count.into()).map(lay).collect())
}

pub fn flourishes(scene: &Scene, event: &Event) -> Option<Vec<Flourish>> {
    let (Event::Roll(Roll { unit, hits: Some(_), .. }) | Event::Engage { unit, .. }) = *event else {
        return None;
    };
    let pose = scene.pose(unit)?;
    let mut flourishes = Vec::new();
    for index in 0..9 {
        let seed = scene.events_seen as u32 * 16 + index;
        let across = index as f32 / 4.5 - 0.9;
        let delay = 0.25 * scatter(seed);
        match event {
            Event::Roll(roll) if roll.rule == VOLLEY => {
                let muzzle = pose.spot(across, 1.3);
                // It rolls along the line.
                let delay = 0.055 * index as f32 + 0.2 * delay;
                let thrown = pose.ahead() * (0.6 + scatter(seed + 1));
                flourishes.push(Flourish {
                    angle: pose.angle,
                    ..Flourish::puff(Picture::Flash, muzzle, 0.16, (1.6, 2.4)).after(delay)
                });
                flourishes.push(Flourish::smoke(muzzle, thrown, scene.look.inch(), seed).after(delay + 0.05));
            }
            _ => flourishes.push(
                Flourish::puff(Picture::Spark, pose.spot(across, 1.0 + jitter(seed).y * 0.2), 0.25, (0.8, 2.0))
                    .after(delay * 2.0),
            ),
        }
    }
    Some(flourishes)
}
