//! Arcs of fire and lines of sight.

use super::rect::clip;
use super::{Base, Length, Point, Rect, Segment, Shape, Table, Terrain};

/// How far either side of its facing a unit shoots. The clipping in [`aim`] relies on it being a diagonal.
pub const ARC_DEGREES: i32 = 45;

/// How many steps each side of a half-hidden target is searched in.
const STEPS_A_SIDE: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseen {
    OutOfArc,
    Hidden,
}

/// A point of `target` that is in arc, in range and in sight of the middle of `shooter`'s front.
pub fn aim(shooter: &Base, range: Length, target: &Base, is_clear: impl Fn(Segment) -> bool) -> Result<Point, Unseen> {
    let eye = Rect { centre: shooter.front(), ..shooter.rect() };
    let origin = Point::default();
    let corners = target.rect().corners().map(|corner| eye.local(corner));
    // The odd thousandth keeps a corner that is exactly on the limit from being rounded out.
    let in_arc = clip(&clip(&corners, |point| point.y - point.x + 1), |point| point.y + point.x + 1);
    let nearest = Segment::around(&in_arc).map(|side| side.nearest(origin)).min_by_key(|point| point.dot(*point));
    let nearest = nearest.filter(|point| point.distance(origin) <= range).ok_or(Unseen::OutOfArc)?;

    let in_sight = |&point: &Point| is_clear(Segment::new(eye.centre, point));
    let near_sides = Segment::around(&in_arc).filter(|side| side.from.cross(side.to) >= 0);
    let rest = near_sides.flat_map(|side| side.samples(STEPS_A_SIDE)).filter(|point| point.is_within(range, origin));
    std::iter::once(nearest)
        .chain(rest)
        .map(|point| eye.world(Length(point.x), Length(point.y)))
        .find(in_sight)
        .ok_or(Unseen::Hidden)
}

/// Whether the ground hides the end of `line` from its start. A feature that holds one of `centres` hides nothing.
pub fn is_screened(table: &Table, line: Segment, centres: [Point; 2]) -> bool {
    let screens = |shape: &Shape| shape.is_crossed_by(line) && !centres.iter().any(|&centre| shape.contains(centre));
    table.features_of(Terrain::blocks_sight).any(|feature| screens(&feature.shape))
}
