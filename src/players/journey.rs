//! A march to a place that may be several turns away, one legal move at a time.

use serde::{Deserialize, Serialize};

use super::body::{body_of, can_march};
use super::pace;
use super::route::{Destination, Route, Routes};
use crate::battle::rules::march::{check_footing, stride};
use crate::battle::{Field, March, Order, Piece, Refusal, UnitId};
use crate::table::{Bearing, Length, Point, Segment};

/// A unit that is this near its goal has arrived.
const NEAR_ENOUGH: Length = Length(50);
/// How many lengths of stride are tried on each heading.
const STOPS: i64 = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Journey {
    pub goals: Vec<March>,
    /// They keep their dressing all the way, rather than each finding its own.
    in_step: bool,
}

/// One turn's moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leg {
    pub marches: Vec<March>,
    /// Why somebody is left standing, if anybody is.
    pub hindrance: Option<Refusal>,
}

pub(super) fn group_order(marches: &[March]) -> Order {
    match *marches {
        [march] => Order::Move(march),
        _ => Order::MoveGroup { moves: marches.to_vec() },
    }
}

impl Leg {
    pub fn order(&self) -> Option<Order> {
        (!self.marches.is_empty()).then(|| group_order(&self.marches))
    }
}

impl Journey {
    /// Their middle goes to `wanted`, or as near as keeps them on the table. A body keeps its facing, and a lone unit
    /// faces the way that it goes.
    pub fn in_step(field: Field, units: &[UnitId], wanted: Point) -> Self {
        let pieces: Vec<_> =
            units.iter().filter_map(|&unit| field.piece(unit).ok().filter(|_| can_march(field, unit))).collect();
        let by = wanted - body_of(&pieces).at;
        let goals = pieces.iter().map(|it| March { unit: it.id, to: it.base.at + by, facing: Some(it.base.facing) });
        let mut goals = on_table(field, goals.collect());
        if let [goal] = &mut goals[..] {
            goal.facing = None;
        }
        Self { goals, in_step: true }
    }

    pub(super) fn apart(field: Field, goals: Vec<March>) -> Self {
        Self { goals: on_table(field, goals), in_step: false }
    }

    /// Drops whoever has arrived, is fighting or is gone. False if that leaves nobody.
    pub fn goes_on(&mut self, field: Field) -> bool {
        self.goals.retain(|goal| {
            field.piece(goal.unit).is_ok_and(|piece| {
                let is_there = piece.base.at.is_within(NEAR_ENOUGH, goal.to);
                let has_arrived = is_there && goal.facing.is_none_or(|facing| facing == piece.base.facing);
                !piece.engaged && !has_arrived
            })
        });
        !self.goals.is_empty()
    }

    /// How many turns it would take over open ground.
    pub fn turns(&self, field: Field) -> i64 {
        let turns =
            |(piece, goal): (&Piece, &March)| (piece.base.at.distance(goal.to).0 - 1) / pace(field, piece).0 + 1;
        self.travellers(field).map(turns).max().unwrap_or(0)
    }

    fn travellers<'a>(&'a self, field: Field<'a>) -> impl Iterator<Item = (&'a Piece, &'a March)> {
        self.goals.iter().filter_map(move |goal| Some((field.piece(goal.unit).ok()?, goal)))
    }

    pub fn leg(&self, field: Field) -> Leg {
        let mut waiting: Vec<_> = self.travellers(field).filter(|(piece, _)| field.may_move(piece.id)).collect();
        let mut leg = Leg::default();
        if self.in_step {
            leg.join(field, strides(field, &waiting));
            return leg;
        }
        // Each takes its best stride as soon as another has made room, and only then settles for less.
        for most_tried in [1, usize::MAX] {
            let mut before = usize::MAX;
            while waiting.len() < before {
                before = waiting.len();
                leg.hindrance = None;
                waiting.retain(|&one| !leg.join(field, strides(field, &[one]).into_iter().take(most_tried)));
            }
        }
        leg
    }
}

impl Leg {
    /// Adds the first of `attempts` that is legal with the moves so far. True if there was one.
    fn join(&mut self, field: Field, attempts: impl IntoIterator<Item = Vec<March>>) -> bool {
        let mut first_refusal = None;
        for attempt in attempts {
            let marches = [&self.marches[..], &attempt].concat();
            match field.check(&group_order(&marches)) {
                Ok(_) => {
                    self.marches = marches;
                    return true;
                }
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        self.hindrance = self.hindrance.or(first_refusal);
        false
    }

    /// The enemies, nearest first, who have the reach to charge or shoot them where they end, but for those `known` of.
    pub fn threats(&self, field: Field, known: &[UnitId]) -> Vec<UnitId> {
        let ends = || self.marches.iter().map(|march| march.end(field).rect());
        let is_near = |enemy: &&Piece| {
            let reach = pace(field, enemy).max(field.book().range(field, enemy.id).unwrap_or_default());
            !known.contains(&enemy.id) && ends().any(|end| end.gap(&enemy.rect) <= reach)
        };
        let mut near: Vec<_> = field.enemies(field.clock().side).filter(is_near).collect();
        near.sort_by_key(|enemy| ends().map(|end| end.gap(&enemy.rect)).min());
        near.iter().map(|enemy| enemy.id).collect()
    }
}

/// The same goals, slid together as little as will bring them all onto the table.
fn on_table(field: Field, goals: Vec<March>) -> Vec<March> {
    let corners: Vec<_> = goals.iter().flat_map(|goal| goal.end(field).rect().corners()).collect();
    let slide = |axis: fn(&Point) -> i64, side: Length| {
        let under = corners.iter().map(axis).min().unwrap_or(0).min(0);
        let over = (corners.iter().map(axis).max().unwrap_or(0) - side.0).max(0);
        -under - over
    };
    let by = Point::new(slide(|at| at.x, field.table().width), slide(|at| at.y, field.table().depth));
    goals.into_iter().map(|goal| March { to: goal.to + by, ..goal }).collect()
}

/// The way round, if the ground bars the straight one.
fn detour(field: Field, piece: &Piece, goal: Point) -> Option<Route> {
    let is_barred = |at| check_footing(field, piece.id, &piece.base.placed(at, piece.base.facing)).is_err();
    let is_needed = Segment::new(piece.base.at, goal).samples(32).any(is_barred);
    is_needed.then(|| Routes::default().to(field, piece, Destination::Spot(goal)))
}

/// Moves in step that would bring the first of `party` nearer its goal, best first. The rules have not seen them.
fn strides(field: Field, party: &[(&Piece, &March)]) -> Vec<Vec<March>> {
    let Some(&(lead, goal)) = party.first() else { return Vec::new() };
    let from = lead.base.at;
    let moved_by = |by: Point, turns: bool| -> Vec<March> {
        let facing = |piece: &Piece, goal: &March| if turns { goal.facing } else { Some(piece.base.facing) };
        party
            .iter()
            .map(|&(piece, goal)| March { unit: piece.id, to: piece.base.at + by, facing: facing(piece, goal) })
            .collect()
    };
    let Some(direct) = Bearing::between(from, goal.to) else {
        return Vec::from_iter(
            goal.facing.filter(|&facing| facing != lead.base.facing).map(|_| moved_by(Point::default(), true)),
        );
    };
    let route = detour(field, lead, goal.to);
    let left = |by: Point| {
        route.as_ref().map_or((from + by).distance(goal.to), |route| route.distance(field.table(), from + by))
    };
    let worthwhile = left(Point::default()) - (pace(field, lead) / 20).min(from.distance(goal.to) / 2);
    let mut options = Vec::new();
    for heading in (0..360).step_by(15).map(|degrees| direct.turned(degrees)).chain([lead.base.facing]) {
        for turns in [true, false] {
            let facing =
                |piece: &Piece, goal: &March| if turns { goal.facing.unwrap_or(heading) } else { piece.base.facing };
            let longest = party.iter().map(|&(piece, goal)| stride(field, piece, heading, facing(piece, goal))).min();
            // A slanting move may be rounded up to a hair too long.
            let longest = longest.unwrap_or_default() - Length(2);
            if heading == direct && longest + NEAR_ENOUGH / 2 >= from.distance(goal.to) {
                options.push((Length::ZERO, goal.to - from, turns));
            }
            let longest = longest.min(from.distance(goal.to).max(left(Point::default())));
            let steps = (1..=STOPS).map(|stop| heading.direction().times(longest * stop / STOPS));
            options.extend(steps.map(|by| (left(by), by, turns)).filter(|&(left, ..)| left < worthwhile));
        }
    }
    options.sort_by_key(|&(left, ..)| left);
    options.into_iter().map(|(_, by, turns)| moved_by(by, turns)).collect()
}
