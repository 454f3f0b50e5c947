//! The five cloths, and the faint fields, tracks and scrub that make one look like a place.
//!
//! None of this counts in the rules, so none of it has an outline, as all terrain does.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::paint::{Painting, jitter, noise, rectangle, scatter};
use crate::battle::Cloth;

/// The colours of a cloth.
#[derive(Clone, Copy)]
pub struct Weave {
    pub ground: Color,
    pub pale: Color,
    pub dark: Color,
    pub scrub: Color,
    /// What bases are covered with.
    pub flock: Color,
    /// Over the tufts of grass.
    pub tufts: Color,
    /// The share of it that is under the plough.
    farmed: f32,
}

fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

impl Weave {
    pub fn of(cloth: Cloth) -> Self {
        let (colours, farmed) = match cloth {
            Cloth::Meadow => ([0x7f9e54, 0x9eac60, 0x688e4c, 0x3f5e30, 0xb4a868, 0xffffff], 0.5),
            Cloth::Dry => ([0xb4ab68, 0xc9b978, 0x9a9c5c, 0x5c6636, 0xc8b47c, 0xf0dc9c], 0.35),
            Cloth::Desert => ([0xdfc48c, 0xecd6a4, 0xcfac78, 0x8c7a4c, 0xc4a46c, 0xe0b078], 0.0),
            Cloth::Moor => ([0x8c8e64, 0xa49c6c, 0x867270, 0x54424c, 0xaca070, 0xd8c0b0], 0.1),
            Cloth::Snow => ([0xf2f5fa, 0xffffff, 0xd8e2f0, 0x6c7470, 0xd0d0c8, 0xb8b0a8], 0.3),
        };
        let [ground, pale, dark, scrub, flock, tufts] = colours.map(hex);
        Self { ground, pale, dark, scrub, flock, tufts, farmed }
    }

    pub(super) fn paint(&self, size: Vec2, inch: f32) -> Painting {
        let mut painting = Painting::default();
        painting.wash(Rect::from_corners(Vec2::ZERO, size), UVec2::splat(64), |at| {
            let at = at / (60.0 * inch);
            let patch = 0.6 * noise(at, 7) + 0.4 * noise(at, 19);
            self.ground.mix(if patch > 0.5 { &self.pale } else { &self.dark }, ((patch - 0.5).abs() * 2.6).min(1.0))
        });
        painting
    }

    pub(super) fn decorate(&self, painting: &mut Painting, size: Vec2, inch: f32) {
        // The same table always has the same fields, and one of another size has others.
        let seed = (size.x * 7.0 + size.y * 131.0) as u32;
        // A vast table has no more detail than a large one.
        let inch = inch.max(size.max_element() / 110.0);
        self.paint_fields(painting, size, inch, seed);
        for track in 0..2 {
            self.paint_track(painting, size, inch, seed + track);
        }
        self.paint_scrub(painting, size, inch, seed);
    }

    fn paint_fields(&self, painting: &mut Painting, size: Vec2, inch: f32, seed: u32) {
        let lie = Vec2::from_angle(0.15 + 0.3 * scatter(seed));
        let plot = Vec2::new(8.0, 5.5) * inch;
        let count = (size.length() / plot.y / 2.0) as i32 + 1;
        let plots = (-count..=count).flat_map(|row| (-count..=count).map(move |column| (row, column)));
        for ((row, column), seed) in plots.zip(seed..) {
            let stagger = scatter(row.unsigned_abs());
            let centre = size / 2.0 + lie.rotate(Vec2::new(column as f32 + stagger, row as f32) * plot);
            let is_on_table = Rect::from_corners(Vec2::ZERO, size).contains(centre);
            if !is_on_table || scatter(seed) >= self.farmed {
                continue;
            }
            let half = plot / 2.0 - 0.3 * inch;
            let placed = |at: Vec2| centre + lie.rotate(at);
            let crop = if jitter(seed).x > -0.2 { self.pale.mix(&self.flock, 0.4) } else { self.dark.darker(0.02) };
            let outline: Vec<_> = rectangle(-half, half).into_iter().map(placed).collect();
            painting.fill(&outline, crop.with_alpha(0.42), 0.3 * inch);
            let (along, across) = if jitter(seed).y > 0.0 { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
            let furrows = (half.dot(across) / (0.55 * inch)) as i8;
            for furrow in -furrows..=furrows {
                let ends = [-1.0, 1.0].map(|end| along * half * end + across * 0.55 * inch * f32::from(furrow));
                painting.ribbon(&ends.map(placed), 0.04 * inch, self.scrub.with_alpha(0.1), 0.13 * inch);
            }
        }
    }

    /// Two faint ruts, a tenth as wide as a road.
    fn paint_track(&self, painting: &mut Painting, size: Vec2, inch: f32, seed: u32) {
        let ends = [scatter(seed * 3), scatter(seed * 3 + 1)].map(|share| 0.15 + 0.7 * share);
        let point = |step: u8| {
            let along = f32::from(step) / 80.0;
            let wander = 0.07 * (noise(Vec2::new(along * 0.99, ends[0]), 7) - 0.5);
            let at = Vec2::new(along, ends[0].lerp(ends[1], along) + wander);
            size * if seed.is_multiple_of(2) { at } else { at.yx() }
        };
        for rut in [-0.11, 0.11] {
            let path: Vec<_> = (0..=80).map(|step| point(step) + rut * inch).collect();
            painting.ribbon(&path, 0.03 * inch, self.scrub.mix(&self.flock, 0.5).with_alpha(0.3), 0.09 * inch);
        }
    }

    fn paint_scrub(&self, painting: &mut Painting, size: Vec2, inch: f32, seed: u32) {
        let clumps = (size.element_product() / (inch * inch) / 55.0) as u32;
        for clump in 0..clumps {
            let heart = (jitter(seed + clump) + 1.0) / 2.0 * size;
            for dab in (0..6).map(|dab| seed + 7 * clump + dab) {
                let at = heart + Vec2::from_angle(TAU * scatter(dab)) * scatter(dab + 1) * 1.1 * inch;
                painting.disc(at, (0.03 + 0.09 * scatter(dab + 2)) * inch, self.scrub.with_alpha(0.36), 0.12 * inch);
            }
        }
    }
}
