//! Sprites whose coats can be dyed any colour, all from the one atlas.

use bevy::prelude::*;

use super::{Art, Picture, ViewSystems};

/// Less than the heights of any two figures differ by.
const COAT_HEIGHT: f32 = 2e-5;

/// Stands for a [`Sprite`], and for a child that is its coat.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Sprite, Coat)]
pub(super) struct Painted {
    pub picture: Picture,
    pub dye: Color,
    /// Over the whole, coat and all.
    pub tint: Color,
}

#[derive(Component, Default)]
struct Coat(Option<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(ViewSystems::Paint));
}

impl Painted {
    pub fn new(picture: Picture, dye: Color) -> Self {
        Self { picture, dye, tint: Color::WHITE }
    }

    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

fn paint(
    mut commands: Commands,
    art: Res<Art>,
    mut changed: Query<(Entity, &Painted, &mut Sprite, &mut Coat), Changed<Painted>>,
) {
    for (entity, painted, mut sprite, mut coat) in &mut changed {
        *sprite = Sprite { color: painted.tint, ..art.sprite(painted.picture) };
        let color =
            LinearRgba::from_vec4(painted.dye.to_linear().to_vec4() * painted.tint.to_linear().to_vec4()).into();
        match (art.coat(painted.picture), coat.0) {
            (Some(layer), Some(child)) => _ = commands.entity(child).insert(Sprite { color, ..layer }),
            (Some(layer), None) => {
                let place = Transform::from_xyz(0.0, 0.0, COAT_HEIGHT);
                coat.0 = Some(commands.spawn((ChildOf(entity), Sprite { color, ..layer }, place)).id());
            }
            (None, Some(child)) => {
                commands.entity(child).despawn();
                coat.0 = None;
            }
            (None, None) => {}
        }
    }
}
