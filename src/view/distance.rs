//! Blocks from afar and figures from close by, and the fade between them.

use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy::window::RequestRedraw;

use super::painted::Painted;
use super::{Lens, Scene, Showing, ViewSystems, keep_awake};

const FADE_SECONDS: f32 = 0.25;
pub(super) const GHOST_OPACITY: f32 = 0.6;

#[derive(Resource)]
pub(super) struct Distance {
    /// How opaque the blocks are.
    pub haze: f32,
    /// The materials of every block, and of every ghost's.
    pub solid: Handle<ColorMaterial>,
    pub ghostly: Handle<ColorMaterial>,
}

/// A sprite that is seen only with the blocks, and then so opaque.
#[derive(Component)]
pub(super) struct FromAfar(pub f32);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Distance>()
        .add_systems(Update, fade.in_set(ViewSystems::Aim).after(super::lens::aim_the_camera))
        .add_systems(Update, fade_sprites.after(ViewSystems::Draw).before(ViewSystems::Paint));
}

pub(super) fn glaze(opacity: f32) -> ColorMaterial {
    ColorMaterial { color: Color::WHITE.with_alpha(opacity), alpha_mode: AlphaMode2d::Blend, ..default() }
}

impl FromWorld for Distance {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<ColorMaterial>>();
        Self { haze: 0.0, solid: materials.add(glaze(0.0)), ghostly: materials.add(glaze(0.0)) }
    }
}

fn fade(
    mut distance: ResMut<Distance>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    (lens, scene): (Res<Lens>, Res<Scene>),
    (showing, time): (Res<Showing>, Res<Time>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let goal = if lens.is_far(&scene) { 1.0 } else { 0.0 };
    if distance.haze == goal {
        return;
    }
    let most = showing.elapsed(&time) / FADE_SECONDS;
    distance.haze = goal.clamp(distance.haze - most, distance.haze + most);
    for (handle, opacity) in [(&distance.solid, 1.0), (&distance.ghostly, GHOST_OPACITY)] {
        if let Some(mut material) = materials.get_mut(handle) {
            *material = glaze(opacity * distance.haze);
        }
    }
    keep_awake(&mut redraw);
}

fn fade_sprites(distance: Res<Distance>, mut sprites: Query<(&FromAfar, &mut Painted)>) {
    for (FromAfar(opacity), mut painted) in &mut sprites {
        let faded = painted.tinted(painted.tint.with_alpha(opacity * distance.haze));
        painted.set_if_neq(faded);
    }
}
