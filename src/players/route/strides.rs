//! The single moves that a trek is made of.

use super::Route;
use crate::battle::rules::{march, wheel};
use crate::battle::{Field, March, Piece};
use crate::players::pace;
use crate::table::{Bearing, Length, Point, Terrain};

/// The lengths of move that are tried, in hundredths of the longest.
const STRIDES: [i64; 7] = [100, 85, 70, 55, 40, 25, 12];

/// How far there is still to go, with the wheel that it takes to set off.
pub fn left(field: Field, piece: &Piece, route: &Route) -> Length {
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
pub fn turned_onward(field: Field, piece: &Piece, route: &Route, march: March) -> impl Iterator<Item = March> {
    let wheels = field.book().wheels(field, piece.id);
    let onward = wheels.then(|| route.heading(field.table(), march.to, pace(field, piece) / 2)).flatten();
    let facing = march.facing.unwrap_or(piece.base.facing);
    let turn = onward.map_or(0, |onward| facing.turn_to(onward));
    let turns = [turn, turn * 2 / 3, turn / 3].into_iter().filter(|turn| turn.abs() > 4);
    turns.map(move |turn| March { facing: Some(facing.turned(turn)), ..march })
}

/// Where a unit might go in one move: along the route, to either side of it, and onto any bridge or ford.
pub fn spots(field: Field, piece: &Piece, route: &Route) -> Vec<Point> {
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
