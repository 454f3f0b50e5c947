use super::{Length, Point, Segment};

/// A box square to the table's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The south-west corner.
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    pub fn of(Segment { from, to }: Segment) -> Self {
        Self::at(from).with(Self::at(to))
    }

    /// The least box that holds both.
    pub fn with(self, other: Self) -> Self {
        Self {
            low: Point::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Point::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    pub fn grown(self, margin: Length) -> Self {
        let margin = Point::new(margin.0, margin.0);
        Self { low: self.low - margin, high: self.high + margin }
    }
}
