//! The atlas and the cloth's grain, with the mipmaps that Bevy does not make.

use std::path::Path;
use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::asset::io::AssetSourceBuilder;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_asset_loader::prelude::*;
use image::{Rgba, RgbaImage};

use super::paint::{noise, scatter};

// `Picture`, with a variant for each file of `assets/art`, and `PLACES`: for each, where it is in the atlas, and where its coat is.
include!(concat!(env!("OUT_DIR"), "/atlas.rs"));

/// Left, top, width and height.
type Place = [u16; 4];

static ATLAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.png"));

pub(super) const PIXELS_AN_INCH: f32 = 160.0;
const GRAIN_PIXELS: u32 = 512;
/// The atlas's gutters keep sprites apart for this many levels.
const MIP_LEVELS: u32 = 4;
/// Short of the smallest level, which turns a distant regiment to mush.
const BLURRIEST: f32 = 2.25;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Loading {
    #[default]
    Underway,
    Failed,
    Done,
}

#[derive(AssetCollection, Resource)]
pub struct Art {
    #[asset(path = "atlas.png")]
    atlas: Handle<Image>,
    pub(super) grain: Grain,
}

/// The texture of flock, which every painted surface is multiplied by.
pub(super) struct Grain(pub Handle<Image>);

pub(super) fn plugin(app: &mut App) {
    app.add_loading_state(
        LoadingState::new(Loading::Underway)
            .continue_to_state(Loading::Done)
            .on_failure_continue_to_state(Loading::Failed)
            .load_collection::<Art>(),
    )
    .add_systems(OnEnter(Loading::Done), add_atlas_mipmaps);
}

/// The asset source: what the build script made, carried inside the binary.
pub fn embedded_assets() -> AssetSourceBuilder {
    let root = Dir::default();
    root.insert_asset(Path::new("atlas.png"), ATLAS);
    AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
}

impl Picture {
    /// Without its coat and at half its size, for a panel to show.
    pub fn thumbnail(self) -> RgbaImage {
        static PIXELS: LazyLock<RgbaImage> =
            LazyLock::new(|| image::load_from_memory(ATLAS).unwrap_or_default().into());
        let [x, y, width, height] = PLACES[self as usize].0.map(u32::from);
        halved(&image::imageops::crop_imm(&*PIXELS, x, y, width, height).to_image())
    }
}

impl Art {
    /// A picture without its coat, sized in modelling inches.
    pub(super) fn sprite(&self, picture: Picture) -> Sprite {
        self.cut(PLACES[picture as usize].0)
    }

    /// A picture's coat in white, if it has one.
    pub(super) fn coat(&self, picture: Picture) -> Option<Sprite> {
        PLACES[picture as usize].1.map(|place| self.cut(place))
    }

    fn cut(&self, place: Place) -> Sprite {
        let [x, y, width, height] = place.map(f32::from);
        Sprite {
            image: self.atlas.clone(),
            rect: Some(Rect::new(x, y, x + width, y + height)),
            custom_size: Some(Vec2::new(width, height) / PIXELS_AN_INCH),
            ..default()
        }
    }
}

impl FromWorld for Grain {
    fn from_world(world: &mut World) -> Self {
        let pixels = RgbaImage::from_fn(GRAIN_PIXELS, GRAIN_PIXELS, |x, y| {
            let at = Vec2::new(x as f32, y as f32) / GRAIN_PIXELS as f32;
            let speck = 0.11 * scatter(x * GRAIN_PIXELS + y) + 0.09 * noise(at, 160) + 0.04 * noise(at, 48);
            let grey = (255.0 * (0.76 + speck)) as u8;
            Rgba([grey, grey, grey, 255])
        });
        Self(world.resource_mut::<Assets<Image>>().add(with_mipmaps(pixels, ImageAddressMode::Repeat)))
    }
}

fn add_atlas_mipmaps(mut art: ResMut<Art>, mut images: ResMut<Assets<Image>>) {
    let atlas = images.get(&art.atlas);
    if let Some(pixels) =
        atlas.and_then(|atlas| RgbaImage::from_raw(atlas.width(), atlas.height(), atlas.data.clone()?))
    {
        art.atlas = images.add(with_mipmaps(pixels, ImageAddressMode::ClampToEdge));
    }
}

fn with_mipmaps(pixels: RgbaImage, wrap: ImageAddressMode) -> Image {
    let size = Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let levels = std::iter::successors(Some(pixels), |larger| Some(halved(larger))).take(MIP_LEVELS as usize);
    image.data = Some(levels.map(RgbaImage::into_raw).collect::<Vec<_>>().concat());
    image.texture_descriptor.mip_level_count = MIP_LEVELS;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: wrap,
        address_mode_v: wrap,
        lod_max_clamp: BLURRIEST,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// Colours are averaged as light and weighted by their opacity, or a figure would darken from afar.
fn halved(larger: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(larger.width() / 2, larger.height() / 2, |x, y| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(right, down)| larger.get_pixel(2 * x + right, 2 * y + down).0.map(u32::from));
        let opacity: u32 = four.iter().map(|pixel| pixel[3]).sum();
        let light = |index: usize| four.iter().map(|pixel| pixel[index].pow(2) * pixel[3]).sum::<u32>();
        let channel = |index: usize| (light(index) / opacity.max(1)).isqrt();
        Rgba([channel(0), channel(1), channel(2), opacity / 4].map(|value| value as u8))
    })
}
