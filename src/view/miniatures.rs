//! One miniature for each unit: a block from afar, and ranks of figures from close by.

use std::sync::Arc;

use bevy::prelude::*;
use indexmap::IndexMap;

use super::distance::Distance;
use super::modelling::{Modeller, Subject};
use super::rout::Routing;
use super::walking::Post;
use super::{Figure, Lens, Mood, Pose, Scene, ViewSystems, layer};
use crate::battle::{Event, Level, UnitId};

/// An enemy within this many modelling inches puts a unit on its guard.
const ALERT_INCHES: f32 = 14.0;
/// A block is drawn afresh when the camera's scale has changed by this factor.
const ZOOM_STEP: f32 = 1.15;
/// While the camera glides, no more than so many are drawn afresh for its scale in one frame.
const RESCALED_A_FRAME: usize = 6;

/// Where units would stand if the order being given were made.
#[derive(Resource, Default, PartialEq)]
pub struct Ghosts(pub Vec<(UnitId, Pose)>);

#[derive(Component)]
pub(super) struct Miniature {
    level: Arc<Level>,
    unit: UnitId,
    is_ghost: bool,
    pose: Pose,
    /// The parent of all that is seen from close by.
    troops: Entity,
    figures: Vec<(Entity, Figure)>,
    /// The stamp and the mood that its figures were last posed for.
    posed: Option<(u64, Mood)>,
    /// Nobody saw them when they were last due to be posed, so they need not walk.
    was_unseen: bool,
    stand: Model<(u64, Vec2)>,
    /// With the step of zoom that it is for.
    block: Model<(u64, Vec2, i32)>,
}

/// An entity that is made afresh whenever what it was made from changes.
#[derive(Default)]
struct Model<K>(Option<(Entity, K)>);

/// A sprite that stays the right way up as its miniature turns.
#[derive(Component)]
pub(super) struct Upright(pub Entity);

pub(super) fn plugin(app: &mut App) {
    let systems = (muster, place, model_blocks, model_troops, keep_upright);
    app.add_systems(Update, systems.chain().in_set(ViewSystems::Draw).before(super::walking::walk_to_posts));
}

impl<K: PartialEq> Model<K> {
    fn keep_up(&mut self, key: K, modeller: &mut Modeller, make: impl FnOnce(&mut Modeller) -> Entity) {
        if self.0.as_ref().is_none_or(|(_, made_from)| *made_from != key) {
            self.discard(&mut modeller.commands);
            self.0 = Some((make(modeller), key));
        }
    }

    fn discard(&mut self, commands: &mut Commands) {
        if let Some((old, _)) = self.0.take() {
            commands.entity(old).despawn();
        }
    }
}

impl Miniature {
    fn subject<'a>(&self, scene: &'a Scene) -> Subject<'a> {
        Subject { scene, unit: self.unit, pose: self.pose, is_ghost: self.is_ghost }
    }
}

/// Keeps one miniature for each unit on the table, and for each ghost.
fn muster(
    mut modeller: Modeller,
    (scene, ghosts, lens): (Res<Scene>, Res<Ghosts>, Res<Lens>),
    mut miniatures: Query<(Entity, &mut Miniature)>,
) {
    let ghosts = ghosts.0.iter().map(|&(unit, pose)| ((unit, true), pose));
    let mut missing: IndexMap<_, _> =
        scene.on_table().map(|(unit, pose)| ((unit, false), pose)).chain(ghosts).collect();
    for (root, mut miniature) in &mut miniatures {
        let is_of_this_level = Arc::ptr_eq(&miniature.level, &scene.level);
        let key = (miniature.unit, miniature.is_ghost);
        let breaks = |event: &Event| matches!(*event, Event::Eliminate { unit, .. } if (unit, false) == key);
        if is_of_this_level && let Some(pose) = missing.swap_remove(&key) {
            miniature.pose = pose;
        } else if is_of_this_level && scene.look.has_bases() && scene.events_in_view().iter().any(breaks) {
            miniature.stand.discard(&mut modeller.commands);
            miniature.block.discard(&mut modeller.commands);
            modeller.break_up(root, miniature.subject(&scene), &miniature.figures, lens.detail());
            modeller.commands.entity(root).remove::<Miniature>().insert(Routing::default());
        } else {
            modeller.commands.entity(root).despawn();
        }
    }
    for ((unit, is_ghost), pose) in missing {
        let root = modeller.commands.spawn((Transform::default(), Visibility::default())).id();
        let troops = modeller.commands.spawn((ChildOf(root), Transform::default(), Visibility::default())).id();
        modeller.commands.entity(root).insert(Miniature {
            level: scene.level.clone(),
            unit,
            is_ghost,
            pose,
            troops,
            figures: Vec::new(),
            posed: None,
            was_unseen: true,
            stand: Model::default(),
            block: Model::default(),
        });
    }
}

/// A miniature is modelled in inches, and scaled to the book's lengths as a whole.
fn place(
    scene: Res<Scene>,
    mut miniatures: Query<(&Miniature, &mut Transform)>,
    mut figures: Query<&mut Transform, Without<Miniature>>,
    mut commands: Commands,
) {
    for (miniature, mut transform) in &mut miniatures {
        let height = if miniature.is_ghost { layer::GHOSTS } else { layer::UNITS };
        let place = Transform::from_translation(miniature.pose.at.extend(height))
            .with_rotation(Quat::from_rotation_z(miniature.pose.angle))
            .with_scale(Vec2::splat(scene.look.inch()).extend(1.0));
        let is_resized = miniature.stand.0.is_some_and(|(_, (_, size))| size != miniature.pose.size);
        if is_resized && !miniature.was_unseen {
            // The base has changed under their feet, and they walk from where they were.
            let shift = place.compute_affine().inverse() * transform.compute_affine();
            for (entity, figure) in &miniature.figures {
                if let Ok(mut walker) = figures.get_mut(*entity) {
                    walker.translation = shift.transform_point3(walker.translation);
                    commands.entity(*entity).insert(Post::of(figure));
                }
            }
        }
        transform.set_if_neq(place);
    }
}

fn model_blocks(
    mut modeller: Modeller,
    (scene, lens, distance): (Res<Scene>, Res<Lens>, Res<Distance>),
    mut miniatures: Query<(Entity, &mut Miniature)>,
    mut visibilities: Query<&mut Visibility>,
) {
    let wanted_zoom = lens.settled_detail().log(ZOOM_STEP).ceil() as i32;
    let is_closing_in = lens.is_gliding() && !lens.will_be_far(&scene);
    let mut rescalings = if is_closing_in {
        0
    } else if lens.is_gliding() {
        RESCALED_A_FRAME
    } else {
        usize::MAX
    };
    for (root, mut miniature) in &mut miniatures {
        let mut zoom = wanted_zoom;
        if let Some((block, (.., drawn_for))) = miniature.block.0 {
            // It is kept through a close-up, since most are unchanged when the camera comes back.
            if let Ok(mut visibility) = visibilities.get_mut(block) {
                visibility.set_if_neq(if distance.haze > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
            }
            match rescalings {
                0 => zoom = drawn_for,
                _ => rescalings -= usize::from(drawn_for != wanted_zoom),
            }
        }
        if lens.is_far(&scene) {
            let subject = miniature.subject(&scene);
            let key = (scene.stamp(subject.unit), subject.pose.size, zoom);
            miniature.block.keep_up(key, &mut modeller, |it| it.block(root, subject, ZOOM_STEP.powi(zoom)));
        }
    }
}

fn model_troops(
    mut modeller: Modeller,
    (scene, lens, distance): (Res<Scene>, Res<Lens>, Res<Distance>),
    mut miniatures: Query<&mut Miniature>,
    mut visibilities: Query<&mut Visibility>,
) {
    for mut miniature in &mut miniatures {
        let Miniature { unit, pose, troops, .. } = *miniature;
        let is_seen = distance.haze < 1.0 && lens.may_show(pose);
        if let Ok(mut visibility) = visibilities.get_mut(troops) {
            visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
        }
        let was_unseen = std::mem::replace(&mut miniature.was_unseen, !is_seen);
        if !is_seen {
            continue;
        }
        let subject = miniature.subject(&scene);
        let stamp = scene.stamp(unit);
        miniature.stand.keep_up((stamp, pose.size), &mut modeller, |it| it.stand(troops, subject));
        let mood = mood(&scene, unit, pose);
        if miniature.posed.replace((stamp, mood)) != Some((stamp, mood)) {
            let figures = scene.look.figures(&scene, unit, mood);
            modeller.post(troops, subject, &mut miniature.figures, figures, !was_unseen);
        }
    }
}

fn mood(scene: &Scene, unit: UnitId, pose: Pose) -> Mood {
    let seat = scene.seat_of(unit);
    let is_near = |other: Pose| other.at.distance(pose.at) < ALERT_INCHES * scene.look.inch();
    Mood {
        losses: 1.0 - scene.card(unit).share_left(),
        engaged: scene.is_engaged(unit),
        alert: scene.on_table().any(|(other, pose)| is_near(pose) && scene.seat_of(other) != seat),
    }
}

fn keep_upright(mut sprites: Query<(&Upright, &mut Transform)>, miniatures: Query<&Miniature>) {
    for (&Upright(root), mut transform) in &mut sprites {
        if let Ok(miniature) = miniatures.get(root) {
            let upright = transform.with_rotation(Quat::from_rotation_z(-miniature.pose.angle));
            transform.set_if_neq(upright);
        }
    }
}
