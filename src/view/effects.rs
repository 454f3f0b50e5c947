//! Smoke and arrows, which pass; clouds, which linger; and the fallen, who stay.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::miniatures::Post;
use super::scene::Cue;
use super::{Art, Figure, Flourish, Remains, Scene, Showing, ViewSystems, keep_awake, layer};

/// A flourish, and its age in seconds.
#[derive(Component)]
struct Passing(Flourish, f32);

#[derive(Component)]
struct Lying(usize, Remains);

#[derive(Component)]
struct Fixture(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        ((start_flourishes, fly).chain(), lay_the_fallen, set_out_fixtures).in_set(ViewSystems::Draw),
    );
}

fn placed(at: Vec2, height: f32, angle: f32, scale: Vec2) -> Transform {
    Transform::from_translation(at.extend(height))
        .with_rotation(Quat::from_rotation_z(angle))
        .with_scale(scale.extend(1.0))
}

fn start_flourishes(mut commands: Commands, mut cues: MessageReader<Cue>, scene: Res<Scene>, art: Res<Art>) {
    for flourish in cues.read().flat_map(|cue| scene.look.flourishes(&scene, &cue.event)) {
        let place = placed(flourish.from, layer::EFFECTS, flourish.angle, Vec2::ZERO);
        commands.spawn((art.sprite(flourish.sprite, flourish.seat), place, Passing(flourish, 0.0)));
    }
}

fn fly(
    mut commands: Commands,
    mut passing: Query<(Entity, &mut Passing, &mut Transform, &mut Sprite)>,
    (scene, showing, time): (Res<Scene>, Res<Showing>, Res<Time>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for (entity, mut passing, mut transform, mut sprite) in &mut passing {
        keep_awake(&mut redraw);
        passing.1 += showing.elapsed(&time);
        let Passing(Flourish { from, to, delay, life, sizes, fades, .. }, age) = *passing;
        let spent = (age - delay) / life;
        if spent >= 1.0 {
            commands.entity(entity).despawn();
        } else if spent > 0.0 {
            let left = (1.0 - spent).powi(2);
            transform.translation = from.lerp(to, if fades { 1.0 - left } else { spent }).extend(layer::EFFECTS);
            transform.scale = Vec3::splat(sizes.0.lerp(sizes.1, spent.sqrt()) * scene.look.inch());
            sprite.color.set_alpha(if fades { 1.0 - spent.powf(1.2) } else { 1.0 });
        }
    }
}

fn lay_the_fallen(mut commands: Commands, scene: Res<Scene>, art: Res<Art>, lying: Query<(Entity, &Lying)>) {
    let mut is_laid = vec![false; scene.remains.len()];
    for (entity, &Lying(index, remains)) in &lying {
        if scene.remains.get(index) == Some(&remains) {
            is_laid[index] = true
        } else {
            commands.entity(entity).despawn()
        }
    }
    for (index, &remains) in scene.remains.iter().enumerate().filter(|&(index, _)| !is_laid[index]) {
        // Dulled, so that they are never taken for the living.
        let sprite = Sprite { color: Color::srgba(0.72, 0.72, 0.68, 0.72), ..art.sprite(remains.sprite, remains.seat) };
        let height = if remains.is_underfoot { layer::UNDERFOOT } else { layer::FALLEN } + index as f32 * 1e-5;
        let place = placed(remains.at, height, remains.angle, Vec2::splat(remains.scale * scene.look.inch()));
        commands.spawn((Lying(index, remains), sprite, place));
    }
}

fn set_out_fixtures(
    mut commands: Commands,
    scene: Res<Scene>,
    art: Res<Art>,
    mut placed_out: Query<(Entity, &Fixture, &mut Post)>,
) {
    let mut wanted: Vec<_> = scene.fixtures().map(Some).collect();
    let post = |figure: &Figure| placed(figure.at, layer::GHOSTS - 1.0, figure.angle, figure.scale * scene.look.inch());
    for (entity, &Fixture(index), mut goal) in &mut placed_out {
        match wanted.get_mut(index).and_then(Option::take) {
            Some(figure) => goal.0 = post(figure),
            None => commands.entity(entity).despawn(),
        }
    }
    for (index, figure) in wanted.into_iter().enumerate().filter_map(|(index, figure)| Some((index, figure?))) {
        // Thin enough to see who is inside.
        let sprite = Sprite { color: Color::WHITE.with_alpha(0.45), ..art.sprite(figure.sprite, 0) };
        commands.spawn((Fixture(index), sprite, post(figure).with_scale(Vec3::ZERO), Post(post(figure))));
    }
}
