//! Units as ranks of figures on flocked bases.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy::window::RequestRedraw;

use super::paint::{Painting, grown, jitter, rectangle, rounded};
use super::{Art, Figure, Mood, Pose, Scene, Showing, ViewSystems, keep_awake, layer};
use crate::battle::{Keys, UnitId};

pub const SIDE_COLOURS: [Color; 2] = [Color::srgb_u8(0xcc, 0x3a, 0x30), Color::srgb_u8(0x38, 0x70, 0xd0)];
const FLAGS: [&str; 2] = ["flag-1", "flag-2"];
const GHOST_OPACITY: f32 = 0.6;
/// An enemy within this many modelling inches puts a unit on its guard.
const ALERT_INCHES: f32 = 14.0;

/// Where units would stand if the order being given were made.
#[derive(Resource, Default, PartialEq)]
pub struct Ghosts(pub Vec<(UnitId, Pose)>);

#[derive(Component)]
struct Miniature {
    unit: UnitId,
    is_ghost: bool,
    /// What its figures were last posed for.
    posed: (Keys, Mood),
    seat: usize,
    figures: Vec<Entity>,
}

/// Where on its base a figure is heading.
#[derive(Component)]
struct Post(Transform);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ghosts>().add_systems(Update, (set_out_units, walk_to_posts).chain().in_set(ViewSystems::Draw));
}

fn mood(scene: &Scene, unit: UnitId, pose: Pose) -> Mood {
    let (card, seat) = (scene.card(unit), scene.seat_of(unit));
    let is_near = |other: Pose| other.at.distance(pose.at) < ALERT_INCHES * scene.look.inch();
    Mood {
        losses: 1.0 - f32::from(card.strength) / f32::from(card.full_strength.max(1)),
        engaged: scene.state.units.get(&unit).is_some_and(|unit| !unit.contacts.engaged.is_empty()),
        alert: scene.on_table().any(|(other, pose)| is_near(pose) && scene.seat_of(other) != seat),
    }
}

fn set_out_units(
    mut workshop: Workshop,
    scene: Res<Scene>,
    ghosts: Res<Ghosts>,
    mut miniatures: Query<(Entity, &mut Miniature, &mut Transform)>,
    mut figures: Query<(&mut Post, &mut Visibility, &mut Sprite)>,
) {
    let mut wanted: Vec<_> = scene.on_table().map(|(unit, pose)| (unit, false, pose)).collect();
    wanted.extend(ghosts.0.iter().map(|&(unit, pose)| (unit, true, pose)));

    for (entity, mut miniature, mut transform) in &mut miniatures {
        let index =
            wanted.iter().position(|&(unit, is_ghost, _)| (unit, is_ghost) == (miniature.unit, miniature.is_ghost));
        let found = index
            .zip(scene.state.units.get(&miniature.unit))
            .filter(|_| scene.seat_of(miniature.unit) == miniature.seat);
        let Some((index, state)) = found else {
            workshop.commands.entity(entity).despawn();
            continue;
        };
        let (unit, is_ghost, pose) = wanted[index];
        let mood = mood(&scene, unit, pose);
        if miniature.posed.1 != mood || miniature.posed.0 != state.keys {
            let posed = scene.look.figures(&state.keys, mood);
            // Another level may give the same id to other troops.
            if posed.len() != miniature.figures.len() {
                workshop.commands.entity(entity).despawn();
                continue;
            }
            for (figure, &entity) in posed.iter().zip(&miniature.figures) {
                if let Ok((mut post, mut visibility, mut sprite)) = figures.get_mut(entity) {
                    (post.0, *visibility) = stance(figure);
                    *sprite = workshop.sprite(figure.sprite, miniature.seat, is_ghost);
                }
            }
            miniature.posed = (state.keys.clone(), mood);
        }
        transform.set_if_neq(placement(&scene, pose, is_ghost));
        wanted.swap_remove(index);
    }
    for (unit, is_ghost, pose) in wanted {
        workshop.build(&scene, unit, is_ghost, pose);
    }
}

/// A miniature is modelled in inches, and scaled to the book's lengths as a whole.
fn placement(scene: &Scene, pose: Pose, is_ghost: bool) -> Transform {
    Transform::from_translation(pose.at.extend(if is_ghost { layer::GHOSTS } else { layer::UNITS }))
        .with_rotation(Quat::from_rotation_z(pose.angle))
        .with_scale(Vec2::splat(scene.look.inch()).extend(1.0))
}

fn stance(figure: &Figure) -> (Transform, Visibility) {
    // A man's weapon lies over the rank in front of him.
    let height = if figure.aloft { 4.0 } else { 2.0 } - figure.at.y * 0.1 + figure.at.x * 0.001;
    let transform = Transform::from_translation(figure.at.extend(height))
        .with_rotation(Quat::from_rotation_z(figure.angle))
        .with_scale(figure.scale.extend(1.0));
    (transform, if figure.standing { Visibility::Inherited } else { Visibility::Hidden })
}

fn walk_to_posts(
    mut figures: Query<(&Post, &mut Transform)>,
    showing: Res<Showing>,
    time: Res<Time>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let share = 1.0 - (-8.0 * showing.elapsed(&time)).exp();
    let mut any_walked = false;
    for (Post(post), mut transform) in figures.iter_mut().filter(|(post, transform)| post.0 != **transform) {
        any_walked = true;
        let next = Transform {
            translation: transform.translation.lerp(post.translation, share),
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
    fn sprite(&self, name: &str, seat: usize, is_ghost: bool) -> Sprite {
        Sprite { color: tint(is_ghost), ..self.art.sprite(name, seat) }
    }

    fn build(&mut self, scene: &Scene, unit: UnitId, is_ghost: bool, pose: Pose) {
        let Some(state) = scene.state.units.get(&unit) else { return };
        let (seat, mood, half) = (scene.seat_of(unit), mood(scene, unit, pose), pose.size / scene.look.inch() / 2.0);
        let texture = Some(self.art.grain.0.clone());
        let material = self.materials.add(ColorMaterial {
            color: tint(is_ghost),
            texture,
            alpha_mode: AlphaMode2d::Blend,
            ..default()
        });
        let mesh = Mesh2d(self.meshes.add(base(half, seat, is_ghost).into_mesh(0.5)));
        let root = self.commands.spawn((mesh, MeshMaterial2d(material), placement(scene, pose, is_ghost))).id();

        let mut add = |name, place: Transform| {
            let sprite = self.sprite(name, seat, is_ghost);
            self.commands.spawn((ChildOf(root), sprite, place)).id()
        };
        for seed in 0..12 {
            add(
                ["tuft-1", "tuft-2"][seed as usize % 2],
                Transform::from_translation((jitter(seed) * (half - 0.25)).extend(1.0)),
            );
        }
        // Turned against the base, so that it flies the right way up when the unit sets out.
        let upright = Quat::from_rotation_z(if pose.ahead().y < 0.0 { std::f32::consts::PI } else { 0.0 });
        add(
            FLAGS[seat],
            Transform::from_xyz(0.0, 0.36 - half.y, 6.0).with_rotation(upright).with_scale(Vec3::splat(1.25)),
        );
        let posed = scene.look.figures(&state.keys, mood);
        let figures: Vec<_> = posed.iter().map(|figure| add(figure.sprite, stance(figure).0)).collect();
        for (figure, &entity) in posed.iter().zip(&figures) {
            let (post, visibility) = stance(figure);
            self.commands.entity(entity).insert((Post(post), visibility));
        }
        self.commands.entity(root).insert(Miniature {
            unit,
            is_ghost,
            posed: (state.keys.clone(), mood),
            seat,
            figures,
        });
    }
}

/// A bevelled base, with its side's colour along the rear so that its facing reads from afar.
fn base(half: Vec2, seat: usize, is_ghost: bool) -> Painting {
    let mut painting = Painting::default();
    let outline = rounded(&rectangle(-half + 0.02, half - 0.02), 0.1);
    if !is_ghost {
        painting.fill(&outline, Color::BLACK.with_alpha(0.6), 0.2);
        painting.fill(&outline, Color::srgb_u8(0x40, 0x2e, 0x1a), 0.03);
    }
    painting.fill(&grown(&outline, if is_ghost { 0.0 } else { -0.08 }), Color::srgb_u8(0xb4, 0xa8, 0x68), 0.04);
    painting.fill(&rectangle(-half + 0.04, Vec2::new(half.x - 0.04, 0.17 - half.y)), SIDE_COLOURS[seat], 0.03);
    painting
}
