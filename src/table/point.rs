use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::{Length, divide};

/// Thousandths east and north of the table's south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[Length; 2]", into = "[Length; 2]")]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn from_units(x: f64, y: f64) -> Self {
        [x, y].map(Length::from_units).into()
    }

    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies anticlockwise of `self`.
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    pub fn distance(self, other: Self) -> Length {
        // Unlike sine and cosine, a square root is rounded identically on every target.
        Length(((self.distance_squared(other) as f64).sqrt() + 0.5) as i64)
    }

    pub fn distance_squared(self, other: Self) -> i64 {
        (self - other).dot(self - other)
    }

    pub fn is_within(self, reach: Length, of: Self) -> bool {
        self.distance_squared(of) <= reach.0 * reach.0
    }
}

impl From<[Length; 2]> for Point {
    fn from([x, y]: [Length; 2]) -> Self {
        Self::new(x.0, y.0)
    }
}

impl From<Point> for [Length; 2] {
    fn from(point: Point) -> Self {
        [Length(point.x), Length(point.y)]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", Length(self.x), Length(self.y))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    /// The sides of a closed outline.
    pub fn around(outline: &[Point]) -> impl Iterator<Item = Self> {
        (0..outline.len()).map(|index| Self::new(outline[index], *outline.get(index + 1).unwrap_or(&outline[0])))
    }

    pub fn middle(self) -> Point {
        self.at(1, 2)
    }

    pub fn length(self) -> Length {
        self.from.distance(self.to)
    }

    /// The point `part / whole` of the way along.
    pub fn at(self, part: i64, whole: i64) -> Point {
        // Squared lengths come here as fractions, and would overflow when multiplied.
        let excess = (i64::BITS - whole.leading_zeros()).saturating_sub(32);
        let part = part >> excess;
        let whole = (whole >> excess).max(1);
        let run = self.to - self.from;
        self.from + Point::new(divide(run.x * part, whole), divide(run.y * part, whole))
    }

    /// Both ends and evenly spaced points between them.
    pub fn samples(self, steps: i64) -> impl Iterator<Item = Point> {
        (0..=steps).map(move |step| self.at(step, steps))
    }

    pub fn nearest(self, point: Point) -> Point {
        let run = self.to - self.from;
        let whole = run.dot(run);
        self.at((point - self.from).dot(run).clamp(0, whole), whole)
    }

    pub fn passes_within(self, reach: Length, of: Point) -> bool {
        // Most legs of a river are nowhere near, and this spares them a division.
        let spans = |a: i64, b: i64, at: i64| (a.min(b) - reach.0..=a.max(b) + reach.0).contains(&at);
        spans(self.from.x, self.to.x, of.x)
            && spans(self.from.y, self.to.y, of.y)
            && self.nearest(of).is_within(reach, of)
    }

    pub fn crosses(self, other: Self) -> bool {
        let parts = |line: Self, ends: Self| {
            let is_left = |point: Point| (line.to - line.from).cross(point - line.from) > 0;
            is_left(ends.from) != is_left(ends.to)
        };
        parts(self, other) && parts(other, self)
    }
}
