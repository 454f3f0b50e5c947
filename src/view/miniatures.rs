//! Units as ranks of figures on flocked bases.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy::window::RequestRedraw;

use super::paint::{Painting, grown, jitter, rectangle, rounded};
use super::{Art, Figure, Mood, Picture, Pose, Scene, Showing, ViewSystems, keep_awake, layer};
use crate::battle::{Level, UnitId};

pub const SIDE_COLOURS: [Color; 2] = [Color::srgb_u8(0xcc, 0x3a, 0x30), Color::srgb_u8(0x38, 0x70, 0xd0)];
const FLAGS: [Picture; 2] = [Picture::Flag1, Picture::Flag2];
const GHOST_OPACITY: f32 = 0.6;
/// An enemy within this many modelling inches puts a unit on its guard.
const ALERT_INCHES: f32 = 14.0;

/// Where units would stand if the order being given were made.
#[derive(Resource, Default, PartialEq)]
pub struct Ghosts(pub Vec<(UnitId, Pose)>);

#[derive(Component)]
struct Miniature {
    level: Arc<Level>,
    unit: UnitId,
    is_ghost: bool,
    /// The stamp and the mood that its figures were last posed for.
    posed: Option<(u64, Mood)>,
    /// The base, with the size that it was cut to.
    stand: Option<(Entity, Vec2)>,
    figures: Vec<(Entity, Figure)>,
}

/// Where a sprite is heading.
#[derive(Component)]
pub(super) struct Post(pub Transform);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (muster, pose, walk_to_posts).chain().in_set(ViewSystems::Draw));
}

fn wanted(scene: &Scene, ghosts: &Ghosts) -> Vec<(UnitId, bool, Pose)> {
    let ghosts = ghosts.0.iter().map(|&(unit, pose)| (unit, true, pose));
    scene.on_table().map(|(unit, pose)| (unit, false, pose)).chain(ghosts).collect()
}

/// Keeps one miniature for each unit on the table, and for each ghost.
fn muster(mut commands: Commands, scene: Res<Scene>, ghosts: Res<Ghosts>, miniatures: Query<(Entity, &Miniature)>) {
    let mut missing = wanted(&scene, &ghosts);
    for (entity, miniature) in &miniatures {
        let index =
            missing.iter().position(|&(unit, is_ghost, _)| (unit, is_ghost) == (miniature.unit, miniature.is_ghost));
        match index.filter(|_| Arc::ptr_eq(&miniature.level, &scene.level)) {
            Some(index) => _ = missing.swap_remove(index),
            None => commands.entity(entity).despawn(),
        }
    }
    for (unit, is_ghost, pose) in missing {
        let miniature =
            Miniature { level: scene.level.clone(), unit, is_ghost, posed: None, stand: None, figures: Vec::new() };
        commands.spawn((miniature, placement(&scene, pose, is_ghost), Visibility::default()));
    }
}

fn mood(scene: &Scene, unit: UnitId, pose: Pose) -> Mood {
    let card = scene.card(unit);
    let seat = scene.seat_of(unit);
    let is_near = |other: Pose| other.at.distance(pose.at) < ALERT_INCHES * scene.look.inch();
    Mood {
        losses: 1.0 - f32::from(card.strength) / f32::from(card.full_strength.max(1)),
        engaged: scene.state.units.get(&unit).is_some_and(|unit| !unit.contacts.engaged.is_empty()),
        alert: scene.on_table().any(|(other, pose)| is_near(pose) && scene.seat_of(other) != seat),
    }
}

fn pose(
    mut workshop: Workshop,
    scene: Res<Scene>,
    ghosts: Res<Ghosts>,
    mut miniatures: Query<(Entity, &mut Miniature, &mut Transform)>,
    mut walkers: Query<&mut Transform, (With<Post>, Without<Miniature>)>,
) {
    let wanted = wanted(&scene, &ghosts);
    for (root, mut miniature, mut transform) in &mut miniatures {
        let Miniature { unit, is_ghost, .. } = *miniature;
        let Some(&(.., pose)) = wanted.iter().find(|wanted| (wanted.0, wanted.1) == (unit, is_ghost)) else { continue };
        let place = placement(&scene, pose, is_ghost);
        if miniature.stand.is_none_or(|(_, size)| size != pose.size) {
            // The base has changed under their feet, and they walk from where they were.
            let shift = place.compute_affine().inverse() * transform.compute_affine();
            let mut walkers = walkers.iter_many_mut(miniature.figures.iter().map(|&(entity, _)| entity));
            while let Some(mut walker) = walkers.fetch_next() {
                walker.translation = shift.transform_point3(walker.translation);
            }
            let stand = workshop.stand(&scene, root, &miniature, pose);
            if let Some((old, _)) = miniature.stand.replace((stand, pose.size)) {
                workshop.commands.entity(old).despawn();
            }
        }
        transform.set_if_neq(place);
        let stamp = scene.stamp(unit);
        let mood = mood(&scene, unit, pose);
        if miniature.posed != Some((stamp, mood)) {
            miniature.posed = Some((stamp, mood));
            workshop.post(root, &mut miniature, scene.seat_of(unit), scene.look.figures(&scene, unit, mood));
        }
    }
}

/// A miniature is modelled in inches, and scaled to the book's lengths as a whole.
fn placement(scene: &Scene, pose: Pose, is_ghost: bool) -> Transform {
    Transform::from_translation(pose.at.extend(if is_ghost { layer::GHOSTS } else { layer::UNITS }))
        .with_rotation(Quat::from_rotation_z(pose.angle))
        .with_scale(Vec2::splat(scene.look.inch()).extend(1.0))
}

fn stance(figure: &Figure) -> Transform {
    // A man's weapon lies over the rank in front of him, and his shield over his left-hand neighbour's.
    let height = 1.5 + f32::from(figure.tier as u8) + (figure.at.x * 0.001 - figure.at.y * 0.04).clamp(-0.45, 0.45);
    Transform::from_translation(figure.at.extend(height))
        .with_rotation(Quat::from_rotation_z(figure.angle))
        .with_scale(figure.scale.extend(1.0))
}

fn walk_to_posts(
    mut figures: Query<(&Post, &mut Transform)>,
    showing: Res<Showing>,
    time: Res<Time>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let share = 1.0 - (-5.5 * showing.elapsed(&time)).exp();
    let mut any_walked = false;
    for (Post(post), mut transform) in figures.iter_mut().filter(|(post, transform)| post.0 != **transform) {
        any_walked = true;
        let next = Transform {
            translation: transform.translation.lerp(post.translation, share).with_z(post.translation.z),
            rotation: transform.rotation.slerp(post.rotation, share),
            scale: transform.scale.lerp(post.scale, share),
        };
        *transform = if next.to_matrix().abs_diff_eq(post.to_matrix(), 0.01) { *post } else { next };
    }
    if any_walked {
        keep_awake(&mut redraw);
    }
}

#[derive(SystemParam)]
struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
    art: Res<'w, Art>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

fn tint(is_ghost: bool) -> Color {
    Color::WHITE.with_alpha(if is_ghost { GHOST_OPACITY } else { 1.0 })
}

impl Workshop<'_, '_> {
    fn sprite(&self, name: Picture, seat: usize, is_ghost: bool) -> Sprite {
        Sprite { color: tint(is_ghost), ..self.art.sprite(name, seat) }
    }

    /// Sends each figure to its post. A list of another length is of other men, who start at theirs.
    fn post(&mut self, root: Entity, miniature: &mut Miniature, seat: usize, figures: Vec<Figure>) {
        let is_new = figures.len() != miniature.figures.len();
        if is_new {
            for (entity, _) in miniature.figures.drain(..) {
                self.commands.entity(entity).despawn();
            }
            miniature.figures = figures
                .iter()
                .map(|&figure| (self.commands.spawn((ChildOf(root), stance(&figure))).id(), figure))
                .collect();
        }
        for ((entity, old), figure) in
            miniature.figures.iter_mut().zip(figures).filter(|((_, old), new)| is_new || old != new)
        {
            let visibility = if figure.standing { Visibility::Inherited } else { Visibility::Hidden };
            let sprite = self.sprite(figure.sprite, seat, miniature.is_ghost);
            self.commands.entity(*entity).insert((sprite, Post(stance(&figure)), visibility));
            *old = figure;
        }
    }

    /// A base with its flock and its flag.
    fn stand(
        &mut self,
        scene: &Scene,
        root: Entity,
        &Miniature { unit, is_ghost, .. }: &Miniature,
        pose: Pose,
    ) -> Entity {
        let seat = scene.seat_of(unit);
        let half = pose.size / scene.look.inch() / 2.0;
        let is_sparse = scene.card(unit).is_sparse;
        if !scene.look.has_bases() {
            return self.commands.spawn((ChildOf(root), Transform::default())).id();
        }
        let texture = Some(self.art.grain.0.clone());
        let material = self.materials.add(ColorMaterial {
            color: tint(is_ghost),
            texture,
            alpha_mode: AlphaMode2d::Blend,
            ..default()
        });
        let mesh = Mesh2d(self.meshes.add(base(half, seat, is_ghost, is_sparse).into_mesh(0.5)));
        let stand = self.commands.spawn((ChildOf(root), mesh, MeshMaterial2d(material))).id();

        let mut add = |name, place: Transform| {
            let sprite = self.sprite(name, seat, is_ghost);
            self.commands.spawn((ChildOf(stand), sprite, place));
        };
        for seed in 0..if is_sparse { 0 } else { (half.element_product() * 6.0).min(40.0) as u32 } {
            add(
                [Picture::Tuft1, Picture::Tuft2][seed as usize % 2],
                Transform::from_translation((jitter(seed) * (half - 0.25)).extend(1.0)),
            );
        }
        // Turned against the base, so that it flies the right way up when the unit sets out.
        let upright = Quat::from_rotation_z(if pose.ahead().y < 0.0 { std::f32::consts::PI } else { 0.0 });
        // Where every figure is a man who counts, it must not hide one.
        let (at, scale) = if scene.level.book.rulebook().counts_figures() {
            (-half - 0.25, 0.9)
        } else {
            (Vec2::new(0.0, 0.36 - half.y), 1.25)
        };
        add(
            FLAGS[seat],
            Transform::from_translation(at.extend(6.0)).with_rotation(upright).with_scale(Vec3::splat(scale)),
        );
        stand
    }
}

/// A bevelled base, with its side's colour along the rear so that its facing reads from afar.
fn base(half: Vec2, seat: usize, is_ghost: bool, is_sparse: bool) -> Painting {
    const FLOCK: Color = Color::srgb_u8(0xb4, 0xa8, 0x68);
    let mut painting = Painting::default();
    let outline = rounded(&rectangle(-half + 0.02, half - 0.02), 0.1);
    if is_sparse {
        painting.fill(&outline, FLOCK.with_alpha(0.22), 0.04);
    } else if is_ghost {
        painting.fill(&outline, FLOCK, 0.04);
    } else {
        painting.fill(&outline, Color::BLACK.with_alpha(0.6), 0.2);
        painting.fill(&outline, Color::srgb_u8(0x40, 0x2e, 0x1a), 0.03);
        painting.fill(&grown(&outline, -0.08), FLOCK, 0.04);
    }
    painting.fill(&rectangle(-half + 0.04, Vec2::new(half.x - 0.04, 0.17 - half.y)), SIDE_COLOURS[seat], 0.03);
    painting
}
