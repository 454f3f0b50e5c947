//! A pale table, on which figures stand out through a weak projector.

use bevy::prelude::*;

use super::layer;

#[derive(Resource, Default, PartialEq)]
pub struct Daylight(pub bool);

#[derive(Component)]
struct Wash;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, hang_the_wash)
        .add_systems(PostUpdate, light_the_table.run_if(resource_changed::<Daylight>));
}

fn hang_the_wash(mut commands: Commands) {
    let sheet = Sprite::from_color(Color::srgba(1.0, 1.0, 0.96, 0.55), Vec2::splat(100_000.0));
    commands.spawn((Wash, sheet, Transform::from_xyz(0.0, 0.0, layer::WASH), Visibility::Hidden));
}

fn light_the_table(daylight: Res<Daylight>, mut wash: Single<&mut Visibility, With<Wash>>) {
    **wash = if daylight.0 { Visibility::Visible } else { Visibility::Hidden };
}
