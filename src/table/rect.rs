use smallvec::SmallVec;

use super::{Bounds, Direction, Length, Point, SLACK, Segment, TOUCHING};

/// A convex outline, as left by cutting a rectangle along a line or two.
pub(super) type Outline = SmallVec<[Point; 8]>;

/// A rectangle at any angle: a base, or the strip that a base sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub centre: Point,
    pub ahead: Direction,
    pub half_width: Length,
    pub half_depth: Length,
}

impl Rect {
    /// `point` as seen from the centre: x to the right and y ahead.
    pub fn local(&self, point: Point) -> Point {
        let offset = point - self.centre;
        Point::new(self.ahead.right().measure(offset), self.ahead.measure(offset))
    }

    pub fn world(&self, right: Length, ahead: Length) -> Point {
        self.centre + self.ahead.right().times(right) + self.ahead.times(ahead)
    }

    /// Clockwise from the front left.
    pub fn corners(&self) -> [Point; 4] {
        let right = self.ahead.right().times(self.half_width);
        let ahead = self.ahead.times(self.half_depth);
        let front = self.centre + ahead;
        let rear = self.centre - ahead;
        [front - right, front + right, rear + right, rear - right]
    }

    /// A box that holds it, and all that touches it.
    pub fn bounds(&self) -> Bounds {
        let [a, b, c, d] = self.corners().map(Bounds::at);
        a.with(b).with(c).with(d).grown(TOUCHING)
    }

    /// No part of the rectangle is further than this from its centre.
    pub fn spread(&self) -> Length {
        self.half_width + self.half_depth
    }

    /// How far the rectangle reaches from its centre in `direction`.
    pub fn extent(&self, direction: Direction) -> Length {
        let right = self.ahead.right().times(self.half_width);
        let ahead = self.ahead.times(self.half_depth);
        Length(direction.measure(right).abs() + direction.measure(ahead).abs())
    }

    pub fn distance_to(&self, point: Point) -> Length {
        let Point { x, y } = self.local(point);
        let outside = Point::new((x.abs() - self.half_width.0).max(0), (y.abs() - self.half_depth.0).max(0));
        outside.distance(Point::default())
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.is_near(other, Length::ZERO)
            && !self.keeps_clear_of(other, Length(-SLACK))
            && !other.keeps_clear_of(self, Length(-SLACK))
    }

    pub fn touches(&self, other: &Self) -> bool {
        // Twice the margin allows for rounding.
        if !self.is_near(other, TOUCHING) || self.keeps_clear_of(other, TOUCHING * 2) {
            return false;
        }
        let has_a_corner_on = |a: &Self, b: &Self| a.corners().into_iter().any(|at| b.distance_to(at) <= TOUCHING);
        has_a_corner_on(self, other) || has_a_corner_on(other, self) || self.overlaps(other)
    }

    pub fn gap(&self, other: &Self) -> Length {
        if self.overlaps(other) {
            return Length::ZERO;
        }
        let nearest = |a: &Self, b: &Self| a.corners().into_iter().map(|corner| b.distance_to(corner)).min();
        nearest(self, other).min(nearest(other, self)).unwrap_or_default()
    }

    /// Whether `line` passes through the inside, rather than along or outside an edge.
    pub fn is_cut_by(&self, line: Segment) -> bool {
        let a = self.local(line.from);
        let b = self.local(line.to);
        let width = self.half_width.0 - SLACK;
        let depth = self.half_depth.0 - SLACK;
        let run = b - a;
        a.x.max(b.x) >= -width
            && a.x.min(b.x) <= width
            && a.y.max(b.y) >= -depth
            && a.y.min(b.y) <= depth
            && run.cross(a).abs() <= width * run.y.abs() + depth * run.x.abs()
    }

    /// How far this rectangle goes straight ahead before its front edge meets `other`.
    pub fn run_to(&self, other: &Self) -> Option<Length> {
        self.run_within(other, Length(i64::MAX))
    }

    /// The same, but sooner done where all of `other` is further off than `limit`.
    pub fn run_within(&self, other: &Self, limit: Length) -> Option<Length> {
        if self.ahead.right().measure(other.centre - self.centre).abs() > (self.half_width + other.spread()).0 + SLACK {
            return None;
        }
        let [a, b, c, d] = other.corners();
        let corners = [self.local(a), self.local(b), self.local(c), self.local(d)];
        let width = self.half_width.0;
        if corners.iter().all(|corner| corner.x > width) || corners.iter().all(|corner| corner.x < -width) {
            return None;
        }
        let nearest = corners.iter().min_by_key(|corner| corner.y).filter(|it| it.y - self.half_depth.0 <= limit.0)?;
        let met = if nearest.x.abs() <= width {
            nearest.y
        } else {
            let in_lane = clip(&clip(&corners, |point| width - point.x), |point| width + point.x);
            in_lane.iter().map(|point| point.y).min()?
        };
        let run = met - self.half_depth.0;
        (run >= -SLACK).then_some(Length(run.max(0)))
    }

    /// The strip that the front edge sweeps in going `distance` straight ahead.
    pub fn sweep(&self, distance: Length) -> Self {
        Self { centre: self.world(Length::ZERO, self.half_depth + distance / 2), half_depth: distance / 2, ..*self }
    }

    #[inline]
    fn is_near(&self, other: &Self, margin: Length) -> bool {
        self.centre.is_within(self.spread() + other.spread() + margin, other.centre)
    }

    /// Whether there is at least `margin` between the two along one of this rectangle's axes.
    fn keeps_clear_of(&self, other: &Self, margin: Length) -> bool {
        let apart = self.local(other.centre);
        let across = Length(apart.x.abs()) - self.half_width - margin;
        let along = Length(apart.y.abs()) - self.half_depth - margin;
        if across.max(along) > other.spread() + Length(SLACK) {
            return true;
        }
        (across >= Length::ZERO && across >= other.extent(self.ahead.right()))
            || (along >= Length::ZERO && along >= other.extent(self.ahead))
    }
}

/// The part of a convex outline where `depth`, a linear measure, is not negative.
pub(super) fn clip(outline: &[Point], depth: impl Fn(Point) -> i64) -> Outline {
    let mut kept = Outline::new();
    for side in Segment::around(outline) {
        let from = depth(side.from);
        let to = depth(side.to);
        if from >= 0 {
            kept.push(side.from);
        }
        if (from < 0) != (to < 0) {
            kept.push(side.at(from.abs(), from.abs() + to.abs()));
        }
    }
    kept
}
