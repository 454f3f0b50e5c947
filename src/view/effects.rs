//! Smoke and sparks, which pass, and the fallen, who stay.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::paint::{jitter, scatter};
use super::scene::{Cue, Fallen};
use super::{Art, Scene, Showing, ViewSystems, keep_awake, layer};
use crate::battle::{Event, Roll};

/// A sprite that drifts, swells and fades.
#[derive(Component)]
struct Puff {
    /// Seconds. It is not seen until this passes zero.
    age: f32,
    life: f32,
    drift: Vec2,
    sizes: (f32, f32),
}

#[derive(Component)]
struct Casualty(usize, Fallen);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, ((start_effects, fade_puffs).chain(), lay_the_fallen).in_set(ViewSystems::Draw));
}

fn start_effects(mut commands: Commands, mut cues: MessageReader<Cue>, scene: Res<Scene>, art: Res<Art>) {
    let inch = scene.look.inch();
    let mut puff = |name, at: Vec2, angle: f32, puff: Puff| {
        let place = Transform::from_translation(at.extend(layer::EFFECTS)).with_rotation(Quat::from_rotation_z(angle));
        commands.spawn((
            art.sprite(name, 0),
            place.with_scale(Vec3::ZERO),
            Puff { sizes: (puff.sizes.0 * inch, puff.sizes.1 * inch), ..puff },
        ));
    };
    for Cue(event) in cues.read() {
        let (Event::Roll(Roll { unit, hits: Some(_), .. })
        | Event::Engage { unit, .. }
        | Event::Eliminate { unit, .. }) = *event
        else {
            continue;
        };
        let Some(pose) = scene.pose(unit) else { continue };
        for index in 0..9 {
            let seed = scene.events_seen as u32 * 16 + index;
            let (across, age, smoke) =
                (index as f32 / 4.5 - 0.9, -0.25 * scatter(seed), ["smoke-1", "smoke-2"][index as usize % 2]);
            match event {
                Event::Roll(roll) if scene.look.is_shot(roll) => {
                    let (muzzle, drift) = (
                        pose.spot(across, 1.3),
                        (pose.ahead() * (0.6 + scatter(seed + 1)) + jitter(seed) * 0.25) * inch,
                    );
                    puff("flash", muzzle, pose.angle, Puff { age, life: 0.16, drift, sizes: (1.6, 2.4) });
                    puff(smoke, muzzle, seed as f32, Puff { age: age - 0.05, life: 1.6, drift, sizes: (0.7, 2.8) });
                }
                Event::Eliminate { .. } => {
                    let drift = jitter(seed) * 0.5 * inch;
                    puff(
                        smoke,
                        pose.spot(across, jitter(seed).y * 0.6),
                        seed as f32,
                        Puff { age: 0.0, life: 0.9, drift, sizes: (2.0, 3.2) },
                    );
                }
                _ => {
                    let at = pose.spot(across, 1.0 + jitter(seed).y * 0.2);
                    puff(
                        "spark",
                        at,
                        seed as f32,
                        Puff { age: age * 2.0, life: 0.25, drift: Vec2::ZERO, sizes: (0.8, 2.0) },
                    );
                }
            }
        }
    }
}

fn fade_puffs(
    mut commands: Commands,
    mut puffs: Query<(Entity, &mut Puff, &mut Transform, &mut Sprite)>,
    showing: Res<Showing>,
    time: Res<Time>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let elapsed = showing.elapsed(&time);
    for (entity, mut puff, mut transform, mut sprite) in &mut puffs {
        keep_awake(&mut redraw);
        puff.age += elapsed;
        let spent = puff.age / puff.life;
        if spent >= 1.0 {
            commands.entity(entity).despawn();
        } else if spent > 0.0 {
            transform.translation += (puff.drift * elapsed * (1.0 - spent) * 1.5).extend(0.0);
            transform.scale = Vec3::splat(puff.sizes.0.lerp(puff.sizes.1, spent.sqrt()));
            sprite.color.set_alpha((1.0 - spent).powi(2));
        }
    }
}

fn lay_the_fallen(mut commands: Commands, scene: Res<Scene>, art: Res<Art>, lying: Query<(Entity, &Casualty)>) {
    let mut is_laid = vec![false; scene.fallen.len()];
    for (entity, &Casualty(index, fallen)) in &lying {
        if scene.fallen.get(index) == Some(&fallen) { is_laid[index] = true } else { commands.entity(entity).despawn() }
    }
    for (index, &fallen) in scene.fallen.iter().enumerate().filter(|&(index, _)| !is_laid[index]) {
        // Dulled, so that they are never taken for the living.
        let sprite = Sprite { color: Color::srgba(0.85, 0.85, 0.8, 0.8), ..art.sprite(fallen.sprite, fallen.seat) };
        let place = Transform::from_translation(fallen.at.extend(layer::FALLEN + index as f32 * 1e-4))
            .with_rotation(Quat::from_rotation_z(fallen.angle))
            .with_scale(Vec3::splat(0.9 * scene.look.inch()));
        commands.spawn((Casualty(index, fallen), sprite, place));
    }
}
