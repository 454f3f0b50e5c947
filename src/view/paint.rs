//! Soft-edged shapes gathered into one mesh. They stay sharp at any zoom and need no multisampling.

use std::f32::consts::PI;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// How many modelling inches one tile of the grain covers.
const GRAIN_INCHES: f32 = 11.0;

/// Later strokes cover earlier ones.
#[derive(Default)]
pub struct Painting {
    positions: Vec<Vec2>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Painting {
    /// Fills an outline, and fades from it to nothing over `blur`.
    pub fn fill(&mut self, outline: &[Vec2], colour: Color, blur: f32) {
        let first = self.positions.len() as u32;
        let count = outline.len() as u32;
        self.add(outline.iter().copied(), colour);
        self.indices.extend(triangulate(outline).iter().map(|index| first + index));
        self.add(grown(outline, blur), colour.with_alpha(0.0));
        for (this, next) in (0..count).map(|index| (first + index, first + (index + 1) % count)) {
            self.indices.extend([this, next, next + count, this, next + count, this + count]);
        }
    }

    /// A line with round ends, in a colour that must be opaque unless the line has one leg.
    pub fn stroke(&mut self, path: &[Vec2], width: f32, colour: Color, blur: f32) {
        for leg in path.windows(2) {
            let side = (leg[1] - leg[0]).normalize_or(Vec2::X).perp() * width / 2.0;
            let cap = |centre: Vec2, from: Vec2| {
                (0..=8).map(move |step| centre + Vec2::from_angle(step as f32 * PI / 8.0).rotate(from))
            };
            self.fill(&cap(leg[0], side).chain(cap(leg[1], -side)).collect::<Vec<_>>(), colour, blur);
        }
    }

    /// A line with square ends that never overlaps itself, so its colour may be faint.
    pub fn ribbon(&mut self, path: &[Vec2], width: f32, colour: Color, blur: f32) {
        let first = self.positions.len() as u32;
        let edge = width / 2.0;
        for (index, &at) in path.iter().enumerate() {
            let along = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
            let side = along.normalize_or(Vec2::X).perp();
            self.add([at - side * (edge + blur)], colour.with_alpha(0.0));
            self.add([at - side * edge, at + side * edge], colour);
            self.add([at + side * (edge + blur)], colour.with_alpha(0.0));
        }
        self.knit(first, UVec2::new(3, path.len().saturating_sub(1) as u32));
    }

    /// The same, all the way round an outline.
    pub fn edge(&mut self, outline: &[Vec2], width: f32, colour: Color, blur: f32) {
        if outline.is_empty() {
            return;
        }
        let first = self.positions.len() as u32;
        let half = width / 2.0;
        let clear = colour.with_alpha(0.0);
        for (out, colour) in [(-half - blur, clear), (-half, colour), (half, colour), (half + blur, clear)] {
            let ring = grown(outline, out);
            self.add(ring.iter().chain(ring.first()).copied(), colour);
        }
        self.knit(first, UVec2::new(outline.len() as u32, 3));
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Color, blur: f32) {
        let rim: Vec<_> =
            (0..12_u8).map(|step| centre + Vec2::from_angle(f32::from(step) * PI / 6.0) * radius).collect();
        self.fill(&rim, colour, blur);
    }

    /// A rectangle whose colour varies across it.
    pub fn wash(&mut self, area: Rect, cells: UVec2, colour_at: impl Fn(Vec2) -> Color) {
        let first = self.positions.len() as u32;
        for (row, column) in (0..=cells.y).flat_map(|row| (0..=cells.x).map(move |column| (row, column))) {
            let at = area.min + area.size() * UVec2::new(column, row).as_vec2() / cells.as_vec2();
            self.add([at], colour_at(at));
        }
        self.knit(first, cells);
    }

    /// Joins the points from `first` on, which lie row by row round so many cells.
    fn knit(&mut self, first: u32, cells: UVec2) {
        let above = cells.x + 1;
        for (row, column) in (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| (row, column))) {
            let corner = first + row * above + column;
            self.indices.extend([0, 1, above + 1, 0, above + 1, above].map(|offset| corner + offset));
        }
    }

    fn add(&mut self, points: impl IntoIterator<Item = Vec2>, colour: Color) {
        self.positions.extend(points);
        self.colours.resize(self.positions.len(), colour.to_linear().to_f32_array());
    }

    pub fn vertices(&self) -> impl Iterator<Item = (Vec2, Color)> {
        let colours = self.colours.iter().map(|&colour| LinearRgba::from_f32_array(colour).into());
        self.positions.iter().copied().zip(colours)
    }

    /// Three vertices to each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    pub fn into_mesh(self, inch: f32) -> Mesh {
        let uvs: Vec<_> = self.positions.iter().map(|&at| at / (GRAIN_INCHES * inch)).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                self.positions.iter().map(|at| at.extend(0.0)).collect::<Vec<_>>(),
            )
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

pub fn triangulate(outline: &[Vec2]) -> Vec<u32> {
    let mut indices = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(|at| [f64::from(at.x), f64::from(at.y)]), &[], &mut indices);
    indices
}

pub fn rectangle(low: Vec2, high: Vec2) -> Vec<Vec2> {
    vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
}

pub fn shifted(outline: &[Vec2], by: Vec2) -> Vec<Vec2> {
    outline.iter().map(|&at| at + by).collect()
}

/// The part of an outline that lies between two values of x.
pub fn slice(outline: &[Vec2], left: f32, right: f32) -> Vec<Vec2> {
    let keep = |outline: &[Vec2], inside: &dyn Fn(Vec2) -> f32| {
        let mut kept = Vec::new();
        for [_, at, next] in corners(outline) {
            if inside(at) >= 0.0 {
                kept.push(at);
            }
            if inside(at) * inside(next) < 0.0 {
                kept.push(at.lerp(next, inside(at) / (inside(at) - inside(next))));
            }
        }
        kept
    };
    keep(&keep(outline, &|at| at.x - left), &|at| right - at.x)
}

/// Each corner with its neighbours.
pub fn corners(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = outline.len();
    (0..count).map(move |index| [outline[(index + count - 1) % count], outline[index], outline[(index + 1) % count]])
}

/// The outline moved outward, or inward for a negative distance.
pub fn grown(outline: &[Vec2], by: f32) -> Vec<Vec2> {
    let winding = corners(outline).map(|[_, at, next]| at.perp_dot(next)).sum::<f32>().signum();
    let outward = |from: Vec2, to: Vec2| (from - to).normalize_or_zero().perp() * winding;
    let mitred = |[before, at, after]: [Vec2; 3]| {
        let mean = (outward(before, at) + outward(at, after)) / 2.0;
        at + mean * by / mean.length_squared().max(0.4)
    };
    corners(outline).map(mitred).collect()
}

/// The outline with no more than `radius` taken off each side of each corner.
pub fn rounded(outline: &[Vec2], radius: f32) -> Vec<Vec2> {
    let curve = |[before, at, after]: [Vec2; 3]| {
        let [from, to] = [before, after].map(|end| at + ((end - at) * 0.45).clamp_length_max(radius));
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| from.lerp(at, part).lerp(at.lerp(to, part), part))
    };
    corners(outline).flat_map(curve).collect()
}

/// A number from 0 to 1 that looks random and is always the same for one seed.
pub fn scatter(seed: u32) -> f32 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    bits = (bits ^ bits >> 16).wrapping_mul(0x21f0_aaad);
    bits = (bits ^ bits >> 15).wrapping_mul(0x735a_2d97);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Two such numbers, each from -1 to 1.
pub fn jitter(seed: u32) -> Vec2 {
    Vec2::new(scatter(seed.wrapping_mul(2)), scatter(seed.wrapping_mul(2).wrapping_add(1) ^ 0x5bd1)) * 2.0 - 1.0
}

/// Smooth noise from 0 to 1 that repeats over the unit square, with `cells` bumps a side.
pub fn noise(at: Vec2, cells: u32) -> f32 {
    let scaled = at.fract_gl() * cells as f32;
    let cell = scaled.as_uvec2();
    let part = scaled.fract();
    let ease = part * part * (3.0 - 2.0 * part);
    let corner =
        |right: u32, up: u32| scatter(((cell.x + right) % cells) * 7919 + ((cell.y + up) % cells) * 31 + cells);
    corner(0, 0).lerp(corner(1, 0), ease.x).lerp(corner(0, 1).lerp(corner(1, 1), ease.x), ease.y)
}
