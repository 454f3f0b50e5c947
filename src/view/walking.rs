//! Figures walk to their new places.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Figure, Showing, ViewSystems, keep_awake};

/// Where a sprite is heading. It is taken off on arrival, so that those who stand still cost nothing.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Post(pub Transform);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, walk_to_posts.in_set(ViewSystems::Draw));
}

impl Post {
    /// A figure's place on its base.
    pub fn of(figure: &Figure) -> Self {
        // A man's weapon lies over the rank in front of him, and his shield over his left-hand neighbour's.
        let overlap = (figure.at.x * 0.001 - figure.at.y * 0.04).clamp(-0.45, 0.45);
        let height = 1.5 + f32::from(figure.tier as u8) + overlap;
        let place = Transform::from_translation(figure.at.extend(height));
        Self(place.with_rotation(Quat::from_rotation_z(figure.angle)).with_scale(figure.scale.extend(1.0)))
    }
}

pub(super) fn walk_to_posts(
    mut commands: Commands,
    mut walkers: Query<(Entity, &Post, &mut Transform)>,
    (showing, time): (Res<Showing>, Res<Time>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !walkers.is_empty() {
        keep_awake(&mut redraw);
    }
    let share = 1.0 - (-5.5 * showing.elapsed(&time)).exp();
    for (entity, Post(post), mut transform) in &mut walkers {
        *transform = Transform {
            translation: transform.translation.lerp(post.translation, share).with_z(post.translation.z),
            rotation: transform.rotation.lerp(post.rotation, share),
            scale: transform.scale.lerp(post.scale, share),
        };
        let has_arrived = transform.translation.abs_diff_eq(post.translation, 0.01)
            && transform.rotation.dot(post.rotation).abs() > 0.9999
            && transform.scale.abs_diff_eq(post.scale, 0.01);
        if has_arrived {
            *transform = *post;
            commands.entity(entity).try_remove::<Post>();
        }
    }
}
