//! A beaten unit runs, and from afar leaves a mark where it broke.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use indexmap::IndexMap;

use super::distance::{Distance, FromAfar};
use super::livery::{KEYLINE, Livery};
use super::modelling::EMBLEM;
use super::painted::Painted;
use super::{Lens, Picture, Scene, Showing, ViewSystems, keep_awake, layer};
use crate::battle::{Status, UnitId};

const SECONDS: f32 = 1.8;
const INCHES_A_SECOND: f32 = 3.0;
/// How wide a broken unit's mark is, in screen points.
const MARK: f32 = 13.0;

/// What was a miniature, and for how many seconds it has run.
#[derive(Component, Default)]
pub(super) struct Routing(f32);

/// A mark, or the dark edge under one.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
struct Grave {
    unit: UnitId,
    is_edge: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (flee, mark_the_broken).in_set(ViewSystems::Draw));
}

fn flee(
    mut commands: Commands,
    mut routs: Query<(Entity, &mut Routing, &mut Transform)>,
    children: Query<&Children>,
    (mut men, blocks): (Query<&mut Painted>, Query<&MeshMaterial2d<ColorMaterial>>),
    (mut materials, distance): (ResMut<Assets<ColorMaterial>>, Res<Distance>),
    (showing, time): (Res<Showing>, Res<Time>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let elapsed = showing.elapsed(&time);
    for (root, mut routing, mut transform) in &mut routs {
        keep_awake(&mut redraw);
        routing.0 += elapsed;
        if routing.0 >= SECONDS {
            commands.entity(root).despawn();
            continue;
        }
        let stride = transform.down() * transform.scale.y * INCHES_A_SECOND * elapsed;
        transform.translation += stride;
        let opacity = 1.0 - (routing.0 / SECONDS).powi(3);
        for part in children.iter_descendants(root) {
            if let Ok(mut man) = men.get_mut(part) {
                man.tint.set_alpha(opacity);
            } else if let Some(mut material) = blocks.get(part).ok().and_then(|block| materials.get_mut(block)) {
                material.color.set_alpha(opacity * distance.haze);
            }
        }
    }
}

fn mark_the_broken(
    mut commands: Commands,
    (scene, lens): (Res<Scene>, Res<Lens>),
    mut graves: Query<(Entity, &Grave, &mut Painted, &mut Transform)>,
) {
    let mut wanted = IndexMap::new();
    for (&unit, _) in scene.state.units.iter().filter(|(_, unit)| unit.status == Status::Eliminated) {
        let Some(pose) = scene.pose(unit) else { continue };
        let colour = Livery::of(&scene.level, scene.seat_of(unit)).colour;
        for (is_edge, tint, size, height) in [(true, KEYLINE, MARK + 3.0, 0.5), (false, colour, MARK, 0.6)] {
            let place = Transform::from_translation(pose.at.extend(layer::FRAME + height));
            let scale = Vec2::splat(size / EMBLEM / lens.detail()).extend(1.0);
            wanted.insert(Grave { unit, is_edge }, (tint, place.with_scale(scale)));
        }
    }
    for (entity, grave, mut painted, mut transform) in &mut graves {
        let Some((tint, place)) = wanted.swap_remove(grave) else {
            commands.entity(entity).despawn();
            continue;
        };
        let recoloured = painted.tinted(tint.with_alpha(painted.tint.alpha()));
        painted.set_if_neq(recoloured);
        transform.set_if_neq(place);
    }
    for (grave, (tint, place)) in wanted {
        commands.spawn((grave, Painted::new(Picture::EmblemFallen, tint).tinted(tint), place, FromAfar(0.9)));
    }
}
