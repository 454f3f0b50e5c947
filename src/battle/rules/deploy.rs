//! `table.deploy`: placing units in their side's zone before the first turn.

use super::DEPLOY;
use super::march::{Marched, check_free};
use crate::battle::{Field, March, Piece, Refusal};
use crate::table::Base;

pub fn check(field: Field, march: &March) -> Result<Marched, Refusal> {
    let unit = march.unit;
    let piece = field.piece(march.unit)?;
    let end = piece.base.placed(march.to, march.facing.unwrap_or(piece.base.facing));
    check_place(field, piece, &end)?;
    Ok(Marched { rule: DEPLOY, unit, end, strip: None, exits: false })
}

pub fn check_place(field: Field, piece: &Piece, base: &Base) -> Result<(), Refusal> {
    let in_zone = field.level.side(piece.side).deploy.as_ref().is_some_and(|zone| zone.encloses(&base.rect()));
    Refusal::new(DEPLOY, piece.id, "must be wholly inside its deployment zone").when(!in_zone)?;
    check_free(field, piece.id, base)
}
