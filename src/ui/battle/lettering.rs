//! Finding room for writing on the table: never over a unit or other writing, and never off the cloth.

use bevy_egui::egui::{Pos2, Rect, Vec2};

/// Kept clear round each piece of writing.
const MARGIN: f32 = 1.5;

/// The corners of a base on the screen, in order round it.
pub type Quad = [Pos2; 4];

pub struct Page {
    bounds: Rect,
    /// Each with the upright rectangle that holds it.
    taken: Vec<(Rect, Quad)>,
}

/// Whether a rectangle reaches into a base: it does unless one of the base's sides parts them.
fn cuts(rect: Rect, quad: &Quad) -> bool {
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let span = |points: &Quad, axis: Vec2| {
        let along = points.map(|point| point.to_vec2().dot(axis));
        (along.into_iter().fold(f32::MAX, f32::min), along.into_iter().fold(f32::MIN, f32::max))
    };
    [quad[1] - quad[0], quad[2] - quad[1]].into_iter().all(|axis| {
        let (our_low, our_high) = span(&corners, axis);
        let (their_low, their_high) = span(quad, axis);
        our_low < their_high && their_low < our_high
    })
}

/// A rectangle of `size` that is `gap` clear of a base, in the direction `way` from its centre.
pub fn beside(quad: &Quad, way: Vec2, size: Vec2, gap: f32) -> Rect {
    let centre = quad[0].lerp(quad[2], 0.5);
    let reach = quad.iter().map(|&corner| (corner - centre).dot(way)).fold(0.0, f32::max);
    Rect::from_center_size(centre + way * (reach + way.abs().dot(size) / 2.0 + 2.0 * MARGIN + gap), size)
}

/// Places ever further from a base, starting in the direction `way`.
pub fn around(quad: Quad, way: Vec2, size: Vec2, rings: u8) -> impl Iterator<Item = Rect> {
    const TURNS: [f32; 12] = [0.0, 1.0, -1.0, 3.0, -3.0, 2.0, -2.0, 6.0, 4.0, -4.0, 5.0, -5.0];
    let ways = TURNS.map(|turn| Vec2::angled(way.angle() + turn * std::f32::consts::FRAC_PI_6));
    (0..rings).flat_map(move |ring| ways.map(|way| beside(&quad, way, size, f32::from(ring) * 0.8 * size.y)))
}

impl Page {
    pub fn new(bounds: Rect, bases: impl IntoIterator<Item = Quad>) -> Self {
        let taken = bases.into_iter().map(|quad| (Rect::from_points(&quad), quad));
        Self { bounds, taken: taken.filter(|(rect, _)| rect.intersects(bounds)).collect() }
    }

    pub fn shows(&self, quad: &Quad) -> bool {
        self.bounds.intersects(Rect::from_points(quad))
    }

    /// Takes the first of `places` that is free, once slid onto the cloth.
    pub fn take(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let is_free = |place: &Rect| {
            let wide = place.expand(MARGIN);
            self.bounds.contains_rect(*place)
                && !self.taken.iter().any(|(rect, quad)| rect.intersects(wide) && cuts(wide, quad))
        };
        let inside = self.bounds.shrink(MARGIN);
        let place = places.into_iter().map(|place| crate::ui::widgets::kept_within(place, inside)).find(is_free)?;
        self.taken.push((place, [place.left_top(), place.right_top(), place.right_bottom(), place.left_bottom()]));
        Some(place)
    }
}

/// The candidate that covers least of what is already there, earlier ones being preferred.
pub(super) fn clearest(candidates: impl IntoIterator<Item = Rect>, taken: &[Rect]) -> Option<Rect> {
    let covered = |rect: &Rect| {
        taken.iter().filter(|other| other.intersects(*rect)).map(|other| other.intersect(*rect).area()).sum::<f32>()
    };
    let scored = candidates.into_iter().zip(0_u8..).map(|(rect, rank)| (covered(&rect) + 12.0 * f32::from(rank), rect));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rect)| rect)
}
