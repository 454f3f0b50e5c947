//! The moves that get a unit along a route soonest. A route knows nothing of straight moves, wheeling or the width
//! of a bridge, so this searches among real ones, with the route to guide it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Route;
use super::strides::{left, spots, turned_onward};
use crate::battle::rules::march::{self, Marched};
use crate::battle::rules::tether;
use crate::battle::{Field, March, Order, Piece};
use crate::players::pace;
use crate::table::{Bearing, Length, Point, Rect};

/// How much more the distance that is left counts than the moves that have been made.
const HASTE: i64 = 2;
/// Places are told apart by this many to a move, and facings by this many degrees.
const GRAIN: i64 = 10;
const DEGREES: i32 = 20;
/// Once it has a way, it looks on from so many more places for a quicker one.
const SECOND_LOOKS: usize = 25;

/// With less than this, a sweep would be too narrow to find anything.
const PATIENCE_FOR_A_SWEEP: usize = 500;
/// The most stops that a sweep keeps within a third of a move of each other.
const A_CROWD: usize = 4;

pub struct Trek<'a> {
    pub route: &'a Route,
    /// The moves that it has, to get there in time.
    pub deadline: usize,
    /// From how many places it looks on, before it settles for getting nearer.
    pub patience: usize,
    /// Ground that a friend is about to march over.
    pub lanes: &'a [Rect],
}

/// Somewhere that a unit could be, and how it got there.
#[derive(Clone, Copy)]
struct Stop {
    piece: Piece,
    /// The stop before, and the move from it.
    by: Option<(usize, Marched)>,
    moves: usize,
    /// Nothing once it has arrived.
    left: Length,
}

impl Stop {
    fn first(field: Field, piece: &Piece, route: &Route) -> Self {
        Self { piece: *piece, by: None, moves: 0, left: left(field, piece, route) }
    }
}

/// Some moves in order, and how far there would still be to go.
#[derive(Default)]
pub struct Trail {
    pub marches: Vec<Marched>,
    pub left: Length,
}

impl Trail {
    fn to(stops: &[Stop], last: usize) -> Self {
        let back = std::iter::successors(stops[last].by, |&(before, _)| stops[before].by);
        let mut marches: Vec<_> = back.map(|(_, march)| march).collect();
        marches.reverse();
        Self { marches, left: stops[last].left }
    }
}

/// The same for two places that are hardly worth telling apart.
fn whereabouts(field: Field, piece: &Piece, grain: Length, at: Point, facing: Bearing) -> (i64, i64, i32) {
    let grain = grain.0.max(1);
    let facing = if field.book().wheels(field, piece.id) { facing.degrees() / DEGREES } else { 0 };
    (at.x / grain, at.y / grain, facing)
}

impl Trek<'_> {
    /// Its moves, as far as they were followed. None if no move gets it any nearer.
    pub fn of(&self, field: Field, piece: &Piece) -> Trail {
        let hasty = self.hastily(field, piece);
        let needs_a_sweep = !self.is_in_time(&hasty) && self.patience >= PATIENCE_FOR_A_SWEEP;
        needs_a_sweep.then(|| self.sweep(field, piece)).flatten().unwrap_or(hasty)
    }

    pub fn is_in_time(&self, trail: &Trail) -> bool {
        trail.left == Length::ZERO && trail.marches.len() <= self.deadline
    }

    /// Move by move, from a spread of the places where it could then be. This finds ways that begin unpromisingly.
    fn sweep(&self, field: Field, piece: &Piece) -> Option<Trail> {
        let pace = pace(field, piece);
        let breadth = 2 * self.patience / self.deadline.max(1);
        let mut stops = vec![Stop::first(field, piece, self.route)];
        let mut rank = 0..1;
        for moves_left in (0..self.deadline as i64).rev() {
            let hopes = self.hopes(field, &stops, rank, pace * moves_left);
            let first = stops.len();
            let mut crowds = FxHashMap::<_, usize>::default();
            let mut seen = FxHashSet::default();
            for (from, to) in hopes {
                let there = stops[from].piece.base;
                let heading = Bearing::between(there.at, to).unwrap_or(there.facing);
                let crowd = crowds.entry(whereabouts(field, piece, pace / 3, to, Bearing::default())).or_default();
                let key = whereabouts(field, piece, pace / GRAIN, to, heading);
                let is_fresh = *crowd < A_CROWD && stops.len() < first + breadth && !seen.contains(&key);
                let Some(stop) = is_fresh.then(|| self.go(field, &stops, from, to)).flatten() else { continue };
                *crowd += 1;
                seen.insert(key);
                stops.push(stop);
                if stop.left == Length::ZERO {
                    return Some(Trail::to(&stops, stops.len() - 1));
                }
            }
            rank = first..stops.len();
        }
        None
    }

    /// The moves from some stops that end within `reach` of the destination as the crow flies, the best first.
    fn hopes(&self, field: Field, stops: &[Stop], rank: Range<usize>, reach: Length) -> Vec<(usize, Point)> {
        let destination = &self.route.destination;
        let is_in_reach = |to| {
            destination.is_reached(field.table(), to) || destination.nearest(field.table(), to).is_within(reach, to)
        };
        let moves =
            rank.flat_map(|from| spots(field, &stops[from].piece, self.route).into_iter().map(move |to| (from, to)));
        let mut hopes: Vec<_> = moves.filter(|&(_, to)| is_in_reach(to)).collect();
        hopes.sort_by_cached_key(|&(_, to)| self.to_go(field, to));
        hopes
    }

    /// Always from the most promising place so far.
    fn hastily(&self, field: Field, piece: &Piece) -> Trail {
        let pace = pace(field, piece);
        let mut stops = vec![Stop::first(field, piece, self.route)];
        let mut fewest_moves = FxHashMap::default();
        // A move is checked only when it has become the most promising, since most never do.
        let mut hopes = BinaryHeap::new();
        let mut best = 0;
        let mut patience = self.patience;
        for from in 0.. {
            let Stop { piece: there, moves, left, .. } = stops[from];
            let limit =
                if stops[best].left == Length::ZERO { stops[best].moves.saturating_sub(1) } else { self.deadline };
            for to in if left > Length::ZERO { spots(field, &there, self.route) } else { Vec::new() } {
                let heading = Bearing::between(there.base.at, to).unwrap_or(there.base.facing);
                let left = self.to_go(field, to);
                let is_late = moves >= limit || left * 9 / 10 > pace * (limit - moves - 1) as i64;
                let promise = pace * (moves + 1) as i64 + left * HASTE;
                hopes.push(Reverse((is_late, promise, from, to.x, to.y, heading.degrees())));
            }
            let next = std::iter::from_fn(|| hopes.pop()).find_map(|Reverse((is_late, _, from, x, y, degrees))| {
                let is_beaten =
                    stops[best].left == Length::ZERO && (is_late || stops[from].moves + 1 >= stops[best].moves);
                let to = Point::new(x, y);
                let moves = stops[from].moves;
                let key = (
                    whereabouts(field, piece, pace / GRAIN, to, Bearing::new(degrees)),
                    stops[from].piece.base.at == to,
                );
                let is_sooner = fewest_moves.get(&key).is_none_or(|&fewest| moves < fewest);
                let is_fresh = !is_beaten && (is_sooner || self.route.destination.is_reached(field.table(), to));
                let stop = is_fresh.then(|| self.go(field, &stops, from, to)).flatten()?;
                fewest_moves.insert(key, moves);
                Some(stop)
            });
            let Some(stop) = next.filter(|_| from < patience) else { break };
            stops.push(stop);
            if (stop.left, stop.moves) < (stops[best].left, stops[best].moves) {
                best = from + 1;
                if stop.left == Length::ZERO && stop.moves <= self.deadline {
                    patience = patience.min(from + SECOND_LOOKS);
                }
            }
        }
        Trail::to(&stops, best)
    }

    fn to_go(&self, field: Field, at: Point) -> Length {
        let table = field.table();
        if self.route.destination.is_reached(table, at) {
            Length::ZERO
        } else {
            self.route.distance(table, at) + Length(1)
        }
    }

    /// The stop that a move would reach, if it is legal. Only the first must mind other units, who will have moved.
    fn go(&self, field: Field, stops: &[Stop], from: usize, to: Point) -> Option<Stop> {
        let Stop { piece, moves, .. } = stops[from];
        let alone = [piece];
        let check = |march: March| match from {
            0 => {
                let marched = field.check(&Order::Move(march)).ok().and(march::check(field, &march).ok())?;
                self.lanes.iter().all(|lane| !lane.overlaps(&marched.end.rect())).then_some(marched)
            }
            _ => tether::check(field, piece.id, to).and(march::check(field.with_pieces(&alone), &march)).ok(),
        };
        let heading = Bearing::between(piece.base.at, to);
        let straight_on = March { unit: piece.id, to, facing: heading.or(Some(piece.base.facing)) };
        let plain = heading.and_then(|_| check(straight_on));
        let may_be_turned = plain.is_some() || heading.is_none();
        let turned =
            may_be_turned.then(|| turned_onward(field, &piece, self.route, straight_on).find_map(check)).flatten();
        // Where turning is free, it may fit only sideways on.
        let sideways = || {
            heading
                .filter(|_| !field.book().wheels(field, piece.id))
                .and_then(|it| check(March { facing: Some(it.turned(90)), ..straight_on }))
        };
        let marched = turned.or(plain).or_else(sideways)?;
        let piece = piece.moved_to(marched.end);
        let left = if marched.exits { Length::ZERO } else { left(field, &piece, self.route) };
        Some(Stop { piece, by: Some((from, marched)), moves: moves + 1, left })
    }
}
