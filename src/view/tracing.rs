//! A picture laid under the table's terrain, for the editor to trace from.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use image::DynamicImage;

use super::{ViewSystems, layer};

/// The longest side of a texture that every browser takes.
const MOST_PIXELS: u32 = 2048;

/// Nothing is shown without this resource.
#[derive(Resource, Clone)]
pub struct Tracing {
    picture: Arc<DynamicImage>,
    pub centre: Vec2,
    pub width: f32,
    pub opacity: f32,
}

#[derive(Component)]
struct Sheet(Arc<DynamicImage>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_the_sheet.in_set(ViewSystems::Draw));
}

impl Tracing {
    /// A PNG or a JPEG, as large as will fit on a table of this size.
    pub fn read(bytes: &[u8], table: Vec2) -> Result<Self, image::ImageError> {
        let mut picture = image::load_from_memory(bytes)?;
        if picture.width().max(picture.height()) > MOST_PIXELS {
            picture = picture.thumbnail(MOST_PIXELS, MOST_PIXELS);
        }
        let width = table.x.min(table.y * picture.width() as f32 / picture.height() as f32);
        let picture = DynamicImage::from(picture.into_rgba8()).into();
        Ok(Self { picture, centre: table / 2.0, width, opacity: 0.7 })
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(1.0, self.picture.height() as f32 / self.picture.width() as f32) * self.width
    }
}

fn lay_the_sheet(
    mut commands: Commands,
    tracing: Option<Res<Tracing>>,
    mut sheets: Query<(Entity, &Sheet, &mut Sprite, &mut Transform)>,
    mut images: ResMut<Assets<Image>>,
) {
    let tracing = tracing.as_deref();
    let dress = |tracing: &Tracing, image| {
        let color = Color::WHITE.with_alpha(tracing.opacity);
        let sprite = Sprite { image, color, custom_size: Some(tracing.size()), ..default() };
        (sprite, Transform::from_translation(tracing.centre.extend(layer::TRACING)))
    };
    let mut is_laid = false;
    for (entity, Sheet(picture), mut sprite, mut transform) in &mut sheets {
        match tracing.filter(|tracing| Arc::ptr_eq(&tracing.picture, picture)) {
            Some(tracing) => {
                (*sprite, *transform) = dress(tracing, sprite.image.clone());
                is_laid = true;
            }
            None => commands.entity(entity).despawn(),
        }
    }
    if let Some(tracing) = tracing.filter(|_| !is_laid) {
        let image = Image::from_dynamic(DynamicImage::clone(&tracing.picture), true, RenderAssetUsages::RENDER_WORLD);
        commands.spawn((Sheet(tracing.picture.clone()), dress(tracing, images.add(image))));
    }
}
