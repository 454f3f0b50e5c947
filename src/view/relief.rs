//! Hills, lit from the north-west, with hachures that run down from a crest.

use bevy::prelude::*;

use super::paint::{Painting, corners};

const TO_THE_LIGHT: Vec2 = Vec2::new(-0.6, 0.8);
/// How far up its slope a hill's crest is.
const CREST: f32 = 0.62;
/// The longest slope, in modelling inches. A broader hill has a flat top.
const LONGEST_SLOPE: f32 = 6.0;

pub(super) struct Hill<'a> {
    pub outline: &'a [Vec2],
    pub colour: Color,
    /// 1 for a gentle hill.
    pub steepness: f32,
    /// How many measurements of a distance to an edge it may take.
    pub budget: f32,
}

/// The sides of a hill where it comes down to the plain, which it does not at the table's edge.
struct Foot<'a> {
    outline: &'a [Vec2],
    /// Each with the way uphill.
    edges: Vec<(Segment2d, Vec2)>,
}

impl<'a> Foot<'a> {
    fn of(outline: &'a [Vec2], table: Vec2, inch: f32) -> Self {
        let winding = corners(outline).map(|[_, at, next]| at.perp_dot(next)).sum::<f32>().signum();
        let is_off = |at: Vec2| at.min(table - at).min_element() < 0.45 * inch;
        let sides = corners(outline).filter(|&[_, at, next]| at != next && !is_off(at.midpoint(next)));
        let edges = sides.map(|[_, at, next]| (Segment2d::new(at, next), (next - at).normalize().perp() * winding));
        Self { outline, edges: edges.collect() }
    }

    /// How far inside it a point is; negative outside.
    fn depth(&self, at: Vec2) -> f32 {
        let is_crossed = |&[_, from, to]: &[Vec2; 3]| {
            (from.y > at.y) != (to.y > at.y) && at.x < from.x.lerp(to.x, (at.y - from.y) / (to.y - from.y))
        };
        let is_inside = corners(self.outline).filter(is_crossed).count() % 2 == 1;
        let distance = self.edges.iter().map(|(edge, _)| edge.closest_point(at).distance(at)).fold(f32::MAX, f32::min);
        if is_inside { distance } else { -distance }
    }
}

impl Hill<'_> {
    pub fn paint(&self, painting: &mut Painting, table: Vec2, inch: f32) {
        painting.fill(self.outline, self.colour, 0.08 * inch);
        self.paint_slopes(painting, table, inch);
        painting.edge(self.outline, 0.04 * inch, Color::srgba(0.16, 0.16, 0.08, 0.5), 0.09 * inch);
    }

    fn paint_slopes(&self, painting: &mut Painting, table: Vec2, inch: f32) {
        let foot = Foot::of(self.outline, table, inch);
        let bounds = self.outline.iter().fold(Rect::EMPTY, |bounds, &at| bounds.union_point(at));
        let samples = (self.budget / self.outline.len() as f32).clamp(16.0, 6000.0);
        let cell = (bounds.size().element_product() / samples).sqrt().max(0.2 * inch);
        let cells = (bounds.size() / cell).clamp(Vec2::ONE, Vec2::splat(samples.sqrt() * 4.0)).as_uvec2();
        let probes = (0..144_u8).map(|index| (Vec2::new((index % 12).into(), (index / 12).into()) + 0.5) / 12.0);
        let peak = probes.map(|share| foot.depth(bounds.min + share * bounds.size())).fold(0.0, f32::max);
        let slope = peak.min(LONGEST_SLOPE * inch);
        if foot.edges.is_empty() || slope <= 0.0 {
            return;
        }
        // Beyond the table, the ground goes on as it is at the edge.
        let margin = Vec2::splat(0.5 * inch);
        let height =
            |at: Vec2| EaseFunction::SineOut.sample_clamped(foot.depth(at.max(margin).min(table - margin)) / slope);
        let sunlight = self.sunlight();
        painting.wash(bounds, cells, |at| {
            let step = TO_THE_LIGHT * 0.2 * slope;
            let light = (height(at - step) - height(at + step)) * self.steepness;
            let lit = self.colour.mix(&sunlight, (0.22 * height(at) + 1.5 * light.max(0.0)).min(1.0));
            let shaded = lit.mix(&Color::srgb_u8(0x24, 0x34, 0x28), (-1.3 * light).clamp(0.0, 0.7));
            shaded.with_alpha((foot.depth(at) / cell - 0.4).clamp(0.0, 1.0))
        });
        self.paint_crest(painting, &foot, CREST * slope, (0.5 * inch).max(1.5 * cell), inch);
    }

    fn sunlight(&self) -> Color {
        let ground = Oklcha::from(self.colour);
        ground.with_lightness((ground.lightness + 0.16).min(1.0)).with_chroma(1.1 * ground.chroma).into()
    }

    fn paint_crest(&self, painting: &mut Painting, foot: &Foot, rise: f32, pitch: f32, inch: f32) {
        let shade = Color::srgba(0.12, 0.1, 0.04, 0.16 * self.steepness);
        let mut crest = Vec::new();
        let mut gone = 0.0;
        for &(edge, uphill) in &foot.edges {
            while gone < edge.length() {
                let bottom = edge.point1().lerp(edge.point2(), gone / edge.length());
                let top = bottom + uphill * rise;
                if foot.depth(top) > 0.93 * rise {
                    let side = uphill.perp() * 0.05 * inch;
                    painting.fill(&[top - side, top + side, bottom.lerp(top, 0.15)], shade, 0.07 * inch);
                    crest.push(top);
                }
                gone += pitch;
            }
            gone -= edge.length();
        }
        crest.extend(crest.first().copied());
        for stretch in crest.chunk_by(|a, b| a.distance(*b) < 1.5 * rise + pitch) {
            painting.ribbon(stretch, 0.06 * inch, self.sunlight().lighter(0.08).with_alpha(0.9), 0.1 * inch);
        }
    }
}
