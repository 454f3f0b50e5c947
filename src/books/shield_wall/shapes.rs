//! `wall.chain` and `wall.shapes`: what a set of squares amounts to.

use pathfinding::directed::bfs::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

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
        match self {
            Self::Line => "Line",
            Self::Wedge => "Wedge",
            Self::V => "V",
            Self::None => "No shape",
        }
    }
}

/// A shape where it stands.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub shape: Shape,
    /// `wall.v`: the squares of a V's centre.
    pub centre: Vec<Square>,
}

impl Pattern {
    pub fn of(members: &[Body], foes: &[Body]) -> Self {
        Self::against(members, || foes.to_vec())
    }

    /// The same, for foes who are looked for only if the shape depends on them.
    pub fn against(members: &[Body], foes: impl FnOnce() -> Vec<Body>) -> Self {
        if members.len() < FEWEST_MEMBERS || members.iter().any(|member| member.size > 1) {
            return Self::default();
        }
        let squares: Vec<_> = members.iter().map(|member| member.corner).collect();
        let held: FxHashSet<_> = squares.iter().copied().collect();
        let arm = |from: Square, way: Square| (1..).take_while(|&step| held.contains(&(from + way * step))).count();
        let first = squares[0];
        if WAYS[..4].iter().any(|&way| arm(first, way) + arm(first, way * -1) + 1 == squares.len()) {
            return Self { shape: Shape::Line, centre: Vec::new() };
        }
        // Any member of an angle is its point, or has the point at the end of his arm.
        let ends = WAYS.map(|way| first + way * arm(first, way) as i32);
        let points = squares.iter().filter(|square| ends.contains(square));
        let corners = points.flat_map(|&point| (0..8).map(move |turn| (point, [WAYS[turn], WAYS[(turn + 2) % 8]])));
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

        let foes = foes();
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

/// The indices of each set of `bodies` that are linked together. Both the sets and their indices are in order.
pub fn groups(bodies: &[Body]) -> Vec<Vec<usize>> {
    let mut holders: FxHashMap<Square, SmallVec<[usize; 1]>> = FxHashMap::default();
    for (index, body) in bodies.iter().enumerate() {
        for square in body.squares() {
            holders.entry(square).or_default().push(index);
        }
    }
    let neighbours = |&index: &usize| {
        let around = bodies[index].surroundings().filter_map(|square| holders.get(&square));
        around.flatten().copied().filter(move |&other| bodies[other].is_beside(bodies[index]))
    };
    let mut is_grouped = vec![false; bodies.len()];
    let mut groups = Vec::new();
    for first in 0..bodies.len() {
        if is_grouped[first] {
            continue;
        }
        let mut group: Vec<_> = bfs_reach(first, &neighbours).collect();
        group.sort_unstable();
        for &index in &group {
            is_grouped[index] = true;
        }
        groups.push(group);
    }
    groups
}

pub fn is_chain(bodies: &[Body]) -> bool {
    bodies.len() >= FEWEST_MEMBERS && groups(bodies).len() == 1
}
