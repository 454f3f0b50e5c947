//! The cloth, the terrain painted on it and the wooden edge round it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::paint::{Painting, grown, noise, rectangle, rounded, shifted};
use super::{Art, Scene, ViewSystems, layer, scenery, vec};
use crate::battle::Level;
use crate::table::{Feature, Table, Terrain};

pub const ROOM: Color = Color::srgb_u8(0x16, 0x12, 0x0f);
pub const CLOTH: Color = Color::srgb_u8(0x68, 0x8f, 0x42);
const DRY_GRASS: Color = Color::srgb_u8(0x8b, 0x9c, 0x4a);
const LUSH_GRASS: Color = Color::srgb_u8(0x50, 0x7d, 0x3c);
const EARTH: Color = Color::srgb_u8(0x8d, 0x78, 0x4f);
const SHALLOWS: Color = Color::srgb_u8(0x74, 0xa9, 0xb4);
const WOOD: Color = Color::srgb_u8(0x62, 0x40, 0x27);
const SHADE: Color = Color::srgba(0.0, 0.02, 0.0, 0.5);

/// The width of the wooden edge, in modelling inches.
pub const EDGE: f32 = 0.6;
/// The softness of an edge that should look sharp.
const CRISP: f32 = 0.06;

/// Everything that lasts as long as one level is on show.
#[derive(Component)]
pub(super) struct Landscape;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_the_table.in_set(ViewSystems::Draw));
}

pub fn colour_of(kind: Terrain) -> Color {
    match kind {
        Terrain::Woods => Color::srgb_u8(0x38, 0x58, 0x2c),
        Terrain::LightWoods => Color::srgb_u8(0x4e, 0x72, 0x36),
        Terrain::Town => Color::srgb_u8(0xb0, 0x98, 0x6c),
        Terrain::Hill => Color::srgb_u8(0x84, 0xa0, 0x4c),
        Terrain::SteepHill => Color::srgb_u8(0x92, 0x9a, 0x52),
        Terrain::Rough => Color::srgb_u8(0x94, 0x90, 0x5e),
        Terrain::Cliff => Color::srgb_u8(0x86, 0x82, 0x78),
        Terrain::Marsh => Color::srgb_u8(0x56, 0x7a, 0x62),
        Terrain::Lake | Terrain::River => Color::srgb_u8(0x48, 0x88, 0xa8),
        Terrain::Road | Terrain::Bridge => Color::srgb_u8(0xc9, 0xb0, 0x7c),
        Terrain::Ford => Color::srgb_u8(0xc4, 0xb6, 0x84),
    }
}

fn lay_the_table(
    mut commands: Commands,
    scene: Res<Scene>,
    art: Res<Art>,
    old: Query<Entity, With<Landscape>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut laid: Local<Option<Arc<Level>>>,
) {
    if laid.replace(scene.level.clone()).is_some_and(|level| Arc::ptr_eq(&level, &scene.level)) {
        return;
    }
    for entity in old.iter() {
        commands.entity(entity).despawn();
    }
    let table = &scene.level.table;
    let inch = scene.look.inch();
    let mut hang = |painting: Painting, texture, alpha_mode, height| {
        let material = materials.add(ColorMaterial { texture, alpha_mode, ..default() });
        let mesh = Mesh2d(meshes.add(painting.into_mesh(inch)));
        commands.spawn((Landscape, mesh, MeshMaterial2d(material), Transform::from_xyz(0.0, 0.0, height)));
    };
    hang(cloth(scene.size(), inch), Some(art.grain.0.clone()), AlphaMode2d::Opaque, layer::CLOTH);
    if !table.features.is_empty() {
        hang(terrain(table, inch), Some(art.grain.0.clone()), AlphaMode2d::Blend, layer::GROUND);
    }
    hang(frame(table, scene.size(), inch), None, AlphaMode2d::Blend, layer::FRAME);
    scenery::plant(&mut commands, &art, table, inch);
}

fn cloth(size: Vec2, inch: f32) -> Painting {
    let mut painting = Painting::default();
    painting.wash(size, |at| {
        let at = at / (60.0 * inch);
        let patch = 0.6 * noise(at, 7) + 0.4 * noise(at, 19);
        CLOTH.mix(if patch > 0.5 { &DRY_GRASS } else { &LUSH_GRASS }, ((patch - 0.5).abs() * 2.6).min(1.0))
    });
    painting
}

fn terrain(table: &Table, inch: f32) -> Painting {
    let mut painting = Painting::default();
    // Hills lie under everything, and water over roads, so that only a ford or bridge looks like a way across.
    let mut features: Vec<_> = table.features.iter().collect();
    features.sort_by_key(|feature| {
        (!feature.kind.is_hill(), feature.kind.is_crossing(), feature.kind.is_closed(), feature.kind.is_path())
    });
    for feature in features {
        match feature.shape.width() {
            Some(width) => paint_path(&mut painting, table, feature, width.units() as f32, inch),
            None => paint_area(&mut painting, feature, inch),
        }
    }
    painting
}

fn paint_area(painting: &mut Painting, feature: &Feature, inch: f32) {
    let outline = rounded(&feature.shape.points().iter().map(|&at| vec(at)).collect::<Vec<_>>(), 0.9 * inch);
    let colour = colour_of(feature.kind);
    let heart = vec(feature.shape.heart());
    let crisp = CRISP * inch;
    let shrunk = |share: f32| outline.iter().map(|&at| heart.lerp(at, share)).collect::<Vec<_>>();
    let steps: &[f32] = match feature.kind {
        Terrain::Hill => &[1.0, 0.74, 0.46],
        Terrain::SteepHill | Terrain::Cliff => &[1.0, 0.87, 0.74, 0.6],
        _ => &[],
    };
    for (step, &share) in steps.iter().enumerate() {
        let contour = shrunk(share);
        let top = colour.mix(&Color::srgb_u8(0xc4, 0xc8, 0x78), step as f32 * 0.2);
        painting.fill(&shifted(&contour, Vec2::new(0.1, -0.14) * inch), SHADE, 0.32 * inch);
        painting.fill(&contour, top.darker(0.12), crisp);
        painting.fill(&shifted(&grown(&contour, -0.1 * inch), Vec2::new(-0.02, 0.03) * inch), top.lighter(0.07), crisp);
        painting.fill(&grown(&contour, -0.3 * inch), top, 0.2 * inch);
    }
    match feature.kind {
        _ if !steps.is_empty() => {}
        Terrain::Lake => {
            painting.fill(&grown(&outline, 0.15 * inch), EARTH, 0.2 * inch);
            painting.fill(&outline, SHALLOWS, crisp);
            painting.fill(&shrunk(0.7), colour, 0.6 * inch);
        }
        _ => {
            painting.fill(&outline, colour.darker(0.06).mix(&Color::BLACK, 0.2), crisp);
            painting.fill(&grown(&outline, -0.16 * inch), colour, 0.1 * inch);
        }
    }
}

fn paint_path(painting: &mut Painting, table: &Table, feature: &Feature, width: f32, inch: f32) {
    let path: Vec<_> = feature.shape.points().iter().map(|&at| vec(at)).collect();
    let colour = colour_of(feature.kind);
    let crisp = CRISP * inch;
    match feature.kind {
        Terrain::River => {
            painting.stroke(&path, width + 0.4 * inch, EARTH, 0.2 * inch);
            painting.stroke(&path, width, SHALLOWS, crisp);
            painting.stroke(&path, width * 0.5, colour, width * 0.22);
        }
        Terrain::Ford => {
            painting.stroke(&path, width, EARTH, crisp);
            painting.stroke(&path, width * 0.92, colour.mix(&EARTH, 0.25), 0.1 * inch);
            // The river runs on over the gravel, but thinly.
            let rivers = table.features_of(|kind| kind == Terrain::River);
            for (river, leg) in rivers.flat_map(|river| river.shape.segments().map(move |leg| (river, leg))) {
                let wet: Vec<_> = leg.samples(24).filter(|&at| feature.shape.contains(at)).map(vec).collect();
                if let (&[first, .., last], Some(breadth)) = (&wet[..], river.shape.width()) {
                    let along = (last - first).normalize_or_zero();
                    let ends = along * 0.08 * inch;
                    let banks = along.perp() * breadth.units() as f32 * 0.42;
                    let reach = [first - ends + banks, last + ends + banks, last + ends - banks, first - ends - banks];
                    painting.fill(&reach, SHALLOWS.mix(&colour, 0.35), 0.16 * inch);
                }
            }
        }
        _ => {
            painting.stroke(&path, width, colour.mix(&EARTH, 0.7), 0.1 * inch);
            painting.stroke(&path, width * 0.74, colour, width * 0.1);
            painting.stroke(&path, width * 0.06, colour.mix(&DRY_GRASS, 0.35), width * 0.12);
        }
    }
}

/// The edge, and the room beyond it, which hides whatever terrain runs off the table.
fn frame(table: &Table, size: Vec2, inch: f32) -> Painting {
    let corners = table.features.iter().flat_map(|feature| feature.shape.bounds().map(vec));
    let overhang = corners.map(|at| (-at).max(at - size).max_element()).fold(0.0, f32::max);
    let mut painting = Painting::default();
    let mut band = |from: f32, to: f32, colour: Color, blur: f32| {
        let [inner, outer] = [from, to].map(|out| rectangle(Vec2::splat(-out * inch), size + out * inch));
        for side in 0..4 {
            // The light is from the north-west.
            let lit = if colour == WOOD && side >= 2 { colour.lighter(0.015) } else { colour };
            painting.fill(&[inner[side], outer[side], outer[(side + 1) % 4], inner[(side + 1) % 4]], lit, blur * inch);
        }
    };
    band(0.0, 0.1, SHADE, 0.35);
    band(EDGE / 2.0, overhang / inch + 2.0 * EDGE, ROOM, 0.0);
    band(0.02, EDGE, WOOD, 0.03);
    for (out, tone) in [(0.06, 0.05), (0.22, -0.012), (0.34, 0.012), (0.45, -0.015), (0.57, -0.025)] {
        band(out, out + 0.015, if tone > 0.0 { WOOD.lighter(tone) } else { WOOD.darker(-tone) }, 0.03);
    }
    painting
}
