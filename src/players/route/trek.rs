//! The moves that get a unit along a route soonest. A route knows nothing of straight moves, wheeling or the width
//! of a bridge, so this searches among real ones, with the route to guide it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Route;
use crate::battle::rules::march::{self, Marched};
use crate::battle::rules::{tether, wheel};
use crate::battle::{Field, March, Order, Piece};
use crate::players::pace;
use crate::table::{Bearing, Length, Point, Rect, Terrain};

/// How much more the distance that is left counts than the moves that have been made.
const HASTE: i64 = 2;
/// The lengths of move that are tried, in hundredths of the longest.
const STRIDES: [i64; 7] = [100, 85, 70, 55, 40, 25, 12];
/// Places are told apart by this many to a move, and facings by this many degrees.
const GRAIN: i64 = 10;
const DEGREES: i32 = 20;
/// Once it has a way, it looks on from so many more places for a quicker one.
const SECOND_LOOKS: usize = 25;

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

impl Trek<'_> {
    /// Its moves, as far as they were followed. None if no move gets it any nearer.
    pub fn of(&self, field: Field, piece: &Piece) -> Vec<Marched> {
        let pace = pace(field, piece);
        let wheels = field.book().wheels(field, piece.id);
        let cell = (pace / GRAIN).0.max(1);
        let key = |to: Point, facing: Bearing| {
            (to.x / cell, to.y / cell, if wheels { facing.degrees() / DEGREES } else { 0 })
        };
        let mut stops = vec![Stop { piece: *piece, by: None, moves: 0, left: left(field, piece, self.route) }];
        let mut seen = FxHashSet::default();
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
                let key = (key(to, Bearing::new(degrees)), is_late, stops[from].piece.base.at == to);
                let is_fresh =
                    !is_beaten && (!seen.contains(&key) || self.route.destination.is_reached(field.table(), to));
                let stop = is_fresh.then(|| self.go(field, &stops, from, to)).flatten()?;
                seen.insert(key);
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
        let back = std::iter::successors(stops[best].by, |&(before, _)| stops[before].by);
        let mut marches: Vec<_> = back.map(|(_, march)| march).collect();
        marches.reverse();
        marches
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

/// How far there is still to go, with the wheel that it takes to set off.
fn left(field: Field, piece: &Piece, route: &Route) -> Length {
    let table = field.table();
    let at = piece.base.at;
    let distance = route.distance(table, at);
    if route.destination.is_reached(table, at) {
        return Length::ZERO;
    }
    let wheels = field.book().wheels(field, piece.id);
    let heading = wheels.then(|| route.heading(table, at, pace(field, piece) / 2)).flatten();
    let wheel = heading.map_or(Length::ZERO, |heading| wheel::cost(field, piece, Some(heading), heading));
    distance + wheel + Length(1)
}

/// The same move, with whatever is left of it spent on wheeling toward the next. The furthest round comes first.
fn turned_onward(field: Field, piece: &Piece, route: &Route, march: March) -> impl Iterator<Item = March> {
    let wheels = field.book().wheels(field, piece.id);
    let onward = wheels.then(|| route.heading(field.table(), march.to, pace(field, piece) / 2)).flatten();
    let facing = march.facing.unwrap_or(piece.base.facing);
    let turn = onward.map_or(0, |onward| facing.turn_to(onward));
    let turns = [turn, turn * 2 / 3, turn / 3].into_iter().filter(|turn| turn.abs() > 4);
    turns.map(move |turn| March { facing: Some(facing.turned(turn)), ..march })
}

/// Where a unit might go in one move: along the route, to either side of it, and onto any bridge or ford.
fn spots(field: Field, piece: &Piece, route: &Route) -> Vec<Point> {
    let table = field.table();
    let from = piece.base.at;
    let pace = pace(field, piece);
    let ahead = route.heading(table, from, pace).unwrap_or(piece.base.facing);
    let crossings = table.features_of(Terrain::is_crossing).flat_map(|crossing| {
        let middle = crossing.shape.heart();
        // Straight out from either end, which is where to line up for it.
        let approaches = crossing.shape.points().iter().flat_map(move |&end| [end, end + (end - middle)]);
        approaches.chain([middle])
    });
    let mut spots: Vec<_> = crossings.filter(|spot| spot.is_within(pace * 2, from)).collect();
    spots.extend(route.waypoints(table, from, pace));
    let aimed: Vec<_> = spots.iter().filter_map(|&spot| Bearing::between(from, spot)).collect();
    let fan = (-10..=10).map(|step: i32| ahead.turned(step * (4 + step.abs() / 2)));
    // A long line turns only a little in a move, and may have to back away before it can come round.
    let own = [0, 14, -14, 30, -30, 180].map(|degrees| piece.base.facing.turned(degrees));
    let wide = [110, -110, 135, -135].map(|degrees| ahead.turned(degrees));
    let mut headings: Vec<_> = fan.chain(aimed).chain(own).chain(wide).collect();
    headings.sort_by_key(|heading| heading.degrees());
    headings.dedup();
    for heading in headings {
        // A hair under its pace, which rounding could otherwise carry over the limit.
        let longest = pace - wheel::cost(field, piece, Some(heading), heading) - Length(2);
        let slowed = march::stride(field, piece, heading, heading) - Length(2);
        let strides = STRIDES.map(|share| longest * share / 100).into_iter().chain([slowed]);
        spots.extend(
            strides.filter(|&stride| stride > Length::ZERO).map(|stride| from + heading.direction().times(stride)),
        );
    }
    spots.retain(|&spot| spot != from && spot.is_within(pace, from));
    // It may need a whole move to wheel.
    spots.extend(Some(from).filter(|_| field.book().wheels(field, piece.id)));
    spots
}
