//! The moves that are worth pricing. The rules have the last word on each.

use super::errand::Errand;
use super::plan::Duty;
use super::prospects::Surroundings;
use super::{nearest_enemy, pace, pivots};
use crate::battle::rules::march;
use crate::battle::{Field, Order, Piece};
use crate::table::{Bearing, Face, Length, Point};

/// Degrees off its front, and the strides on each, in hundredths of the longest.
const HEADINGS: [i32; 12] = [0, 15, -15, 35, -35, 60, -60, 90, -90, 140, -140, 180];
const STRIDES: [i64; 3] = [100, 66, 33];
/// How many enemies' flanks it looks for, and how many enemies it thinks of turning to.
const NEAREST: usize = 3;

/// Ways of getting to its station in the line, best first.
pub fn to_its_station(field: Field, piece: &Piece, duty: &Duty, station: Point) -> Vec<Order> {
    let from = piece.base.at;
    let advance = Length(duty.front.direction().measure(station - from)).max(Length::ZERO);
    let aimed = Bearing::between(from, station).map(|heading| (heading, from.distance(station)));
    let ways = aimed.into_iter().chain([(duty.front, advance), (piece.base.facing, advance)]);
    let mut orders = Vec::new();
    for (heading, wanted) in ways {
        for facing in [duty.front, piece.base.facing] {
            orders.extend(stepping(field, piece, heading, facing, wanted));
        }
    }
    orders.dedup();
    orders
}

/// A move of `wanted`, or as much of it as its allowance leaves after wheeling.
fn stepping(field: Field, piece: &Piece, heading: Bearing, facing: Bearing, wanted: Length) -> Option<Order> {
    // A hair under its pace, which rounding could otherwise carry over the limit.
    let stride = wanted.min(march::stride(field, piece, heading, facing) - Length(2));
    let to = piece.base.at + heading.direction().times(stride);
    (stride > pace(field, piece) / 20).then(|| Order::march(piece.id, to, facing))
}

/// Round the compass, along its route and toward the enemy's flanks; facing its front, or the nearest enemy.
pub fn all_round(field: Field, piece: &Piece, errand: &Errand, duty: Option<&Duty>, near: &Surroundings) -> Vec<Order> {
    let from = piece.base.at;
    let pace = pace(field, piece);
    let wheels = field.book().wheels(field, piece.id);
    let front = duty.map_or(piece.base.facing, |duty| duty.front);
    let nearest = near.enemies().next().or_else(|| nearest_enemy(field, piece));
    let foes: Vec<_> = near.enemies().chain(nearest).map(|enemy| enemy.base.at).collect();
    let toward_a_foe = |to: Point| Bearing::between(to, *foes.iter().min_by_key(|foe| foe.distance_squared(to))?);

    let waypoints = errand.route.waypoints(field.table(), from, pace);
    let along = waypoints.iter().rev().take(2).filter_map(|&to| Some((Bearing::between(from, to)?, from.distance(to))));
    let along: Vec<_> = along.collect();
    let mut ways = along.clone();
    let own = Some(piece.base.facing).filter(|&facing| wheels && facing != front);
    for heading in
        HEADINGS.map(|degrees| front.turned(degrees)).into_iter().chain(own).chain(along.last().map(|it| it.0))
    {
        let longest = march::stride(field, piece, heading, heading);
        ways.extend(STRIDES.map(|share| (heading, longest * share / 100)));
    }

    let mut orders = Vec::new();
    for (heading, wanted) in ways {
        let aimed = toward_a_foe(from + heading.direction().times(wanted));
        let dressed = duty.map(|_| front);
        // A line that pays to wheel goes furthest by facing the way that it goes, and so must anyone on a bridge.
        let onward = Some(heading).filter(|_| wheels || !errand.route.is_straight() || errand.is_leaving());
        let mut facings: Vec<Bearing> = Vec::new();
        for facing in [dressed, aimed, onward].into_iter().flatten() {
            if facings.iter().all(|other| other.turn_to(facing).abs() > 20) {
                facings.push(facing);
            }
        }
        orders.extend(facings.into_iter().filter_map(|facing| stepping(field, piece, heading, facing, wanted)));
    }
    for enemy in near.enemies().take(NEAREST).filter(|_| duty.is_some()) {
        orders.extend([Face::Left, Face::Right].into_iter().filter_map(|flank| to_a_flank(field, piece, enemy, flank)));
    }
    let looks = foes.iter().take(NEAREST).filter_map(|&foe| Bearing::between(from, foe));
    let looks = looks.chain(duty.map(|duty| duty.front)).chain(along.first().map(|it| it.0).filter(|_| wheels));
    orders.extend(looks.filter_map(|facing| pivots(piece, facing).find(|order| field.check(order).is_ok())));
    orders
}

/// To just inside the zone from which a charge would strike that flank, if it is within a move.
fn to_a_flank(field: Field, piece: &Piece, enemy: &Piece, flank: Face) -> Option<Order> {
    let side = if flank == Face::Right { 1 } else { -1 };
    let out = piece.base.width * 2 / 3 + piece.base.depth / 2;
    let ahead =
        Length(enemy.rect.local(piece.base.at).y).clamp(-enemy.rect.half_depth, enemy.rect.half_depth + out * 4 / 5);
    let to = enemy.rect.world((enemy.rect.half_width + out) * side, ahead);
    let facing = Bearing::between(to, enemy.base.at)?;
    let heading = Bearing::between(piece.base.at, to)?;
    let is_in_reach = piece.base.at.is_within(march::stride(field, piece, heading, facing), to);
    is_in_reach.then(|| Order::march(piece.id, to, facing))
}
