//! `wall.chain` and `wall.shapes`: what a set of squares amounts to.

use serde::{Deserialize, Serialize};

use super::squares::{Body, Square, WAYS};

pub const FEWEST_MEMBERS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Line,
    Wedge,
    V,
    #[default]
    None,
}

impl Shape {
    pub fn virtue(self) -> &'static str {
        match self {
            Self::Line => "a line answers each miss with a riposte",
            Self::Wedge => "a wedge saves against fire with advantage",
            Self::V => "a V strikes with advantage at whoever is inside it",
            Self::None => "the chain holds",
        }
    }

    #[cfg(feature = "gui")]
    pub fn title(self) -> &'static str {
        ["Line", "Wedge", "V", "No shape"][self as usize]
    }
}

/// A shape where it stands.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub shape: Shape,
    /// `wall.v`: the squares of a V's centre.
    pub centre: Vec<Square>,
}

impl Figure {
    pub fn of(members: &[Body], foes: &[Body]) -> Self {
        let squares: Vec<_> = members.iter().map(|member| member.corner).collect();
        if squares.len() < FEWEST_MEMBERS || members.iter().any(|member| member.size > 1) {
            return Self::default();
        }
        let arm = |from: Square, way: Square| (1..).take_while(|&step| squares.contains(&(from + way * step))).count();
        if squares.iter().any(|&end| WAYS[..4].iter().any(|&way| arm(end, way) + 1 == squares.len())) {
            return Self { shape: Shape::Line, centre: Vec::new() };
        }
        let corners =
            squares.iter().flat_map(|&point| (0..8).map(move |turn| (point, [WAYS[turn], WAYS[(turn + 2) % 8]])));
        let angle =
            corners.map(|(point, ways)| (point, ways, ways.map(|way| arm(point, way)))).find(|&(.., [left, right])| {
                left.min(right) > 0 && left.abs_diff(right) <= 1 && left + right + 1 == squares.len()
            });
        let Some((point, ways, lengths)) = angle else { return Self::default() };
        let ends = [0, 1].map(|arm| point + ways[arm] * lengths[arm] as i32);
        let span = |along: fn(&Square) -> i32| {
            let all = || ends.iter().chain([&point]).map(along);
            all().min().unwrap_or(0)..=all().max().unwrap_or(0)
        };
        let boxed = span(|it| it.y).flat_map(|y| span(|it| it.x).map(move |x| Square::new(x, y)));
        let angle = Self {
            shape: Shape::V,
            centre: boxed.filter(|&it| ways.iter().all(|&way| (it - point).dot(way) > 0)).collect(),
        };

        let nearest = foes.iter().min_by_key(|foe| members.iter().map(|member| member.steps_to(**foe)).min());
        let is_pointed_at =
            |foe: &Body| ends.iter().all(|&end| foe.steps_to(Body::small(point)) < foe.steps_to(Body::small(end)));
        if !foes.iter().any(|&foe| angle.encloses(foe)) && nearest.is_some_and(is_pointed_at) {
            Self { shape: Shape::Wedge, centre: Vec::new() }
        } else {
            angle
        }
    }

    pub fn encloses(&self, foe: Body) -> bool {
        foe.squares().any(|square| self.centre.contains(&square))
    }
}

/// The indices of `bodies` that are linked to the one at `first`, itself included, in order.
pub fn linked_to(bodies: &[Body], first: usize) -> Vec<usize> {
    let (mut found, mut next) = (vec![first], 0);
    while let Some(&body) = found.get(next).and_then(|&index| bodies.get(index)) {
        for (index, &other) in bodies.iter().enumerate() {
            if other.is_beside(body) && !found.contains(&index) {
                found.push(index);
            }
        }
        next += 1;
    }
    found.sort_unstable();
    found
}

pub fn is_chain(bodies: &[Body]) -> bool {
    bodies.len() >= FEWEST_MEMBERS && linked_to(bodies, 0).len() == bodies.len()
}
