//! Smoke and arrows, which pass; clouds, which linger; and the fallen, who stay.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::livery::dye;
use super::painted::Painted;
use super::scene::Cue;
use super::walking::Post;
use super::{Art, Figure, Flourish, Remains, Scene, Showing, ViewSystems, keep_awake, layer, staging};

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
    let of = |event| [scene.look.flourishes(&scene, event), staging::dust(&scene, event)].concat();
    for flourish in cues.read().flat_map(|cue| of(&cue.event)) {
        let place = placed(flourish.from, layer::EFFECTS, flourish.angle, Vec2::ZERO);
        commands.spawn((art.sprite(flourish.sprite), place, Passing(flourish, 0.0)));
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
        let Passing(Flourish { from, to, delay, life, sizes, fades, tint, .. }, age) = *passing;
        let spent = (age - delay) / life;
        if spent >= 1.0 {
            commands.entity(entity).despawn();
        } else if spent > 0.0 {
            let left = (1.0 - spent).powi(2);
            transform.translation = from.lerp(to, if fades { 1.0 - left } else { spent }).extend(layer::EFFECTS);
            transform.scale = Vec3::splat(sizes.0.lerp(sizes.1, spent.sqrt()) * scene.look.inch());
            sprite.color = tint.with_alpha(tint.alpha() * if fades { 1.0 - spent.powf(1.2) } else { 1.0 });
        }
    }
}

fn lay_the_fallen(mut commands: Commands, scene: Res<Scene>, lying: Query<(Entity, &Lying)>) {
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
        let sprite = Painted::new(remains.sprite, dye(remains.coats)).tinted(Color::srgba(0.72, 0.72, 0.68, 0.72));
        let height = if remains.is_underfoot { layer::UNDERFOOT } else { layer::FALLEN } + index as f32 * 4e-5;
        let place = placed(remains.at, height, remains.angle, Vec2::splat(remains.scale * scene.look.inch()));
        commands.spawn((Lying(index, remains), sprite, place));
    }
}

fn set_out_fixtures(
    mut commands: Commands,
    scene: Res<Scene>,
    art: Res<Art>,
    placed_out: Query<(Entity, &Fixture, &Transform)>,
) {
    let mut wanted: Vec<_> = scene.fixtures().map(Some).collect();
    let post = |figure: &Figure| placed(figure.at, layer::GHOSTS - 1.0, figure.angle, figure.scale * scene.look.inch());
    for (entity, &Fixture(index), place) in &placed_out {
        match wanted.get_mut(index).and_then(Option::take) {
            Some(figure) if *place == post(figure) => {}
            Some(figure) => _ = commands.entity(entity).insert(Post(post(figure))),
            None => commands.entity(entity).despawn(),
        }
    }
    for (index, figure) in wanted.into_iter().enumerate().filter_map(|(index, figure)| Some((index, figure?))) {
        // Thin enough to see who is inside.
        let sprite = Sprite { color: Color::WHITE.with_alpha(0.45), ..art.sprite(figure.sprite) };
        commands.spawn((Fixture(index), sprite, post(figure).with_scale(Vec3::ZERO), Post(post(figure))));
    }
}
