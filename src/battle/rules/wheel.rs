//! `table.wheel`: what it costs a long line to pivot.

use super::WHEEL;
use crate::battle::{Field, Formation, Piece, Reason, Refusal, UnitId};
use crate::table::{Bearing, Length};

/// The degrees of each move that cost nothing.
pub const FREE_DEGREES: i32 = 15;

/// The length of one degree of arc, in millionths of the radius.
const DEGREE: i64 = 17_453;

/// How far a corner travels as a unit pivots to `heading`, if it has one, and then to `facing`.
pub fn cost(field: Field, piece: &Piece, heading: Option<Bearing>, facing: Bearing) -> Length {
    if !field.book().wheels(field, piece.id) {
        return Length::ZERO;
    }
    let turns_about = !field.read::<Formation>(piece.id).is_close();
    let pivot = |from: Bearing, to| match from.turn_to(to).abs() {
        degrees if turns_about => degrees.min(180 - degrees),
        degrees => degrees,
    };
    let heading = heading.unwrap_or(piece.base.facing);
    let degrees = (pivot(piece.base.facing, heading) + pivot(heading, facing) - FREE_DEGREES).max(0);
    piece.base.at.distance(piece.rect.corners()[0]) * (i64::from(degrees) * DEGREE) / 1_000_000
}

pub(super) fn check(unit: UnitId, path: Length, wheel: Length, most: Length) -> Result<(), Refusal> {
    Refusal { rule: WHEEL, reason: Reason::Wheel { unit, path, wheel, most } }.when(path + wheel > most)
}
