use serde::{Deserialize, Serialize};

use super::{Bearing, Length, Point, Rect};

/// Where a unit stands and how much of the table it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Base {
    pub at: Point,
    pub facing: Bearing,
    pub width: Length,
    pub depth: Length,
}

impl Base {
    pub fn rect(&self) -> Rect {
        Rect { centre: self.at, ahead: self.facing.direction(), half_width: self.width / 2, half_depth: self.depth / 2 }
    }

    pub fn placed(&self, at: Point, facing: Bearing) -> Self {
        Self { at, facing, ..*self }
    }

    /// The middle of the front edge.
    pub fn front(&self) -> Point {
        self.at + self.facing.direction().times(self.depth / 2)
    }

    /// `table.faces`: lines at 45° from the corners part the zones, and belong to the face nearer the front.
    pub fn face_toward(&self, point: Point) -> Face {
        let Point { x, y } = self.rect().local(point);
        let past_flank = x.abs() - self.width.0 / 2;
        let past_end = y.abs() - self.depth.0 / 2;
        if y > 0 && past_end >= past_flank {
            Face::Front
        } else if y < 0 && past_end > past_flank {
            Face::Rear
        } else if x > 0 {
            Face::Right
        } else {
            Face::Left
        }
    }

    /// This base at another size, with the middle of its front where it was.
    pub fn resized(&self, width: Length, depth: Length) -> Self {
        Self { at: self.at + self.facing.direction().times((self.depth - depth) / 2), width, depth, ..*self }
    }

    /// How far `point` is along a face from its middle, to the right of someone looking out of it.
    pub fn along(&self, face: Face, point: Point) -> Length {
        Length(self.facing.turned(face.degrees() + 90).direction().measure(point - self.at))
    }

    /// The stretch of one face's line that `other` stands opposite, as [`Base::along`] measures it.
    pub fn shadow(&self, face: Face, other: &Self) -> (Length, Length) {
        let half = other.rect().extent(self.facing.turned(face.degrees() + 90).direction());
        (self.along(face, other.at) - half, self.along(face, other.at) + half)
    }

    /// How much of one face `other` stands opposite.
    pub fn overlap(&self, face: Face, other: &Self) -> Length {
        let (from, to) = self.shadow(face, other);
        let half = self.span(face) / 2;
        to.min(half) - from.max(-half)
    }

    /// The length of one face.
    pub fn span(&self, face: Face) -> Length {
        if face.is_flank() { self.depth } else { self.width }
    }

    /// This base with its front square against a face of `other`, `slide` along from that face's middle.
    pub fn squared_to(&self, other: &Self, face: Face, slide: Length) -> Self {
        let outward = other.facing.turned(face.degrees());
        let across = if face.is_flank() { other.width } else { other.depth };
        let at = other.at + outward.direction().times((across + self.depth) / 2);
        self.placed(at + outward.direction().right().times(slide), outward.turned(180))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Face {
    #[default]
    Front,
    Right,
    Rear,
    Left,
}

impl Face {
    const CLOCKWISE: [Self; 4] = [Self::Front, Self::Right, Self::Rear, Self::Left];

    pub fn is_flank(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// How far clockwise of the front this face looks.
    pub fn degrees(self) -> i32 {
        self as i32 * 90
    }

    /// What this face is to a unit for which `front` counts as its front.
    pub fn seen_from(self, front: Self) -> Self {
        Self::CLOCKWISE[(self as usize + 4 - front as usize) % 4]
    }

    pub fn name(self) -> &'static str {
        ["front", "right flank", "rear", "left flank"][self as usize]
    }
}
