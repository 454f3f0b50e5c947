//! Moving several units as one body. It only proposes: each move goes through the rules' own check.

use super::body::{body_of, can_march, frame};
use super::journey::{Journey, Leg, group_order};
use super::pace;
use crate::battle::rules::march::stride;
use crate::battle::{Field, March, Piece, Refusal, UnitId};
use crate::table::{Bearing, Length, Point};

/// How far one order wheels a body, if its outer flank can keep up.
const WHEEL_DEGREES: i32 = 30;
/// How many ever shorter advances are tried.
const STOPS: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    Advance,
    WheelLeft,
    WheelRight,
    Line,
    Column,
}

impl Manoeuvre {
    /// This turn's moves, and the journey that they begin if it may take more than one turn.
    pub fn plan(self, field: Field, units: &[UnitId]) -> (Leg, Option<Journey>) {
        let pieces = movable(field, units);
        let journey = match self {
            Self::Advance => return (without_stragglers(pieces, |pieces| advance(field, pieces)), None),
            Self::WheelLeft => return (wheel(field, units, -WHEEL_DEGREES), None),
            Self::WheelRight => return (wheel(field, units, WHEEL_DEGREES), None),
            Self::Line => Journey::apart(field, line(field, pieces)),
            Self::Column => Journey::apart(field, column(field, pieces)),
        };
        (journey.leg(field), Some(journey))
    }
}

fn movable<'w>(field: Field<'w>, units: &[UnitId]) -> Vec<&'w Piece> {
    units.iter().filter(|&&unit| can_march(field, unit)).filter_map(|&unit| field.piece(unit).ok()).collect()
}

/// The first of `attempts` that the rules allow, or why they refuse the last.
fn first_legal(field: Field, attempts: impl Iterator<Item = Vec<March>>) -> Result<Vec<March>, Option<Refusal>> {
    let mut refusal = None;
    for marches in attempts {
        match field.check(&group_order(&marches)) {
            Ok(_) => return Ok(marches),
            Err(latest) => refusal = Some(latest),
        }
    }
    Err(refusal)
}

/// Leaves behind, one by one, whoever would keep the rest from stirring.
fn without_stragglers(mut pieces: Vec<&Piece>, plan: impl Fn(&[&Piece]) -> Result<Vec<March>, Option<Refusal>>) -> Leg {
    let mut leg = Leg::default();
    while !pieces.is_empty() {
        match plan(&pieces) {
            Ok(marches) => return Leg { marches, ..leg },
            Err(refusal) => {
                let culprit = refusal.and_then(|refusal| refusal.unit());
                pieces.remove(pieces.iter().position(|piece| Some(piece.id) == culprit).unwrap_or(pieces.len() - 1));
                leg.hindrance = leg.hindrance.or(refusal);
            }
        }
    }
    leg
}

/// At the pace of the slowest.
fn advance(field: Field, pieces: &[&Piece]) -> Result<Vec<March>, Option<Refusal>> {
    let heading = body_of(pieces).facing;
    let strides = pieces.iter().map(|piece| stride(field, piece, heading, piece.base.facing));
    let longest = strides.filter(|&stride| stride > Length::ZERO).min().unwrap_or(Length(STOPS));
    let shortened = (2..STOPS).rev().map(|stop| longest * stop / STOPS);
    // A slanting move may be rounded up to a hair too long.
    let lengths = [longest, longest - Length(2)].into_iter().chain(shortened);
    let in_step = |length| {
        let by = heading.direction().times(length);
        pieces.iter().map(|it| March { unit: it.id, to: it.base.at + by, facing: Some(it.base.facing) }).collect()
    };
    first_legal(field, lengths.map(in_step))
}

/// About the inner front corner, by as much of `clockwise` as the rules allow.
pub fn wheel(field: Field, units: &[UnitId], clockwise: i32) -> Leg {
    without_stragglers(movable(field, units), |pieces| {
        let body = body_of(pieces);
        let pivot = body.rect().world(body.width / 2 * clockwise.signum().into(), body.depth / 2);
        let before = frame(pivot, body.facing);
        let swung = move |(degrees, opened): (i32, i64)| {
            let after = frame(pivot, body.facing.turned(degrees));
            let march = |piece: &&Piece| {
                let at = before.local(piece.base.at);
                let to = after.world(Length(at.x + at.x * opened / 100), Length(at.y + at.y * opened / 100));
                March { unit: piece.id, to, facing: Some(piece.base.facing.turned(degrees)) }
            };
            pieces.iter().map(march).collect()
        };
        // Bases that touch cannot swing without opening out by a few per cent.
        let angles = (1..=clockwise.abs()).rev().map(|degrees| degrees * clockwise.signum());
        first_legal(field, angles.flat_map(|degrees| [(degrees, 0), (degrees, 4)]).map(swung))
    })
}

/// How far a base reaches from its centre as it turns on its way, with a little to spare.
fn elbow_room(piece: &Piece) -> Length {
    piece.base.at.distance(piece.rect.corners()[0]) + piece.base.depth / 20
}

/// Abreast, in their order from left to right, a little ahead of the foremost.
fn line(field: Field, mut pieces: Vec<&Piece>) -> Vec<March> {
    let body = body_of(&pieces);
    pieces.sort_by_key(|piece| body.rect().local(piece.base.at).x);
    let across = offsets(&pieces, |piece| piece.base.width / 2);
    let half = across.last().copied().unwrap_or_default() / 2;
    let front = body.depth / 2 + slowest(field, &pieces) / 4;
    let place = |(piece, right): (&&Piece, Length)| body.rect().world(right - half, front - piece.base.depth / 2);
    goals(&pieces, pieces.iter().zip(across).map(place), body.facing)
}

/// One behind another, led by whoever is nearest the middle of the front.
fn column(field: Field, mut pieces: Vec<&Piece>) -> Vec<March> {
    let body = body_of(&pieces);
    pieces.sort_by_key(|piece| piece.base.at.distance_squared(body.front()));
    let behind = offsets(&pieces, |piece| piece.base.depth / 2);
    let head = (behind.last().copied().unwrap_or_default() / 2).min(slowest(field, &pieces) / 2);
    let places = behind.into_iter().map(|back| body.rect().world(Length::ZERO, body.depth / 2 + head - back));
    goals(&pieces, places, body.facing)
}

fn slowest(field: Field, pieces: &[&Piece]) -> Length {
    pieces.iter().map(|piece| pace(field, piece)).min().unwrap_or_default()
}

/// How far each centre in a row is from the first, with room for each to come in beside its neighbour.
fn offsets(pieces: &[&Piece], half: fn(&Piece) -> Length) -> Vec<Length> {
    let mut offsets = vec![Length::ZERO];
    for (index, &[before, piece]) in pieces.array_windows().enumerate() {
        offsets.push(offsets[index] + (half(before) + elbow_room(piece)).max(elbow_room(before) + half(piece)));
    }
    offsets
}

fn goals(pieces: &[&Piece], places: impl Iterator<Item = Point>, facing: Bearing) -> Vec<March> {
    pieces.iter().zip(places).map(|(piece, to)| March { unit: piece.id, to, facing: Some(facing) }).collect()
}
