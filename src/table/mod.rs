//! The table's geometry, in integers so that every platform measures alike.

mod base;
mod bearing;
mod bounds;
mod length;
mod point;
mod rect;
mod shape;
pub mod sight;
mod terrain;

pub use base::{Base, Face};
pub use bearing::{Bearing, Direction};
pub use bounds::Bounds;
pub use length::Length;
pub use point::{Point, Segment};
pub use rect::Rect;
pub use shape::Shape;
pub use terrain::{Edge, Feature, Table, Terrain};

/// Two bases this close touch.
pub const TOUCHING: Length = Length(10);

/// How far shapes may cut into each other through rounding alone without overlapping.
const SLACK: i64 = 3;

/// Rounds halves away from zero, so that a mirrored battle measures the same.
fn divide(dividend: i64, divisor: i64) -> i64 {
    (dividend + dividend.signum() * (divisor / 2)) / divisor
}
