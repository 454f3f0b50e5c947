//! `table.group`: several moves given together, legal if they can be made in some order.

use smallvec::SmallVec;

use super::march::Marched;
use super::{GROUP, TURN};
use crate::battle::{Field, March, Piece, Refusal};
use crate::table::Rect;

/// Members get in each other's way only in pairs, so there is no need to try every order: each move is checked
/// with the rest of the group lifted off, and then goes as soon as it neither needs nor spoils another's ground.
pub fn check(
    field: Field,
    moves: &[March],
    check_one: fn(Field, &March) -> Result<Marched, Refusal>,
) -> Result<SmallVec<[Marched; 1]>, Refusal> {
    let mut waiting: Vec<(Marched, &Piece)> = Vec::new();
    let mut pieces: Vec<_> =
        field.pieces.iter().filter(|piece| moves.iter().all(|m| m.unit != piece.id)).copied().collect();
    for march in moves {
        let is_repeat = waiting.iter().any(|(earlier, _)| earlier.unit == march.unit);
        Refusal::new(TURN, march.unit, "may move only once in a group").when(is_repeat)?;
        let piece = field.piece(march.unit)?;
        pieces.push(*piece);
        waiting.push((check_one(field.with_pieces(&pieces), march)?, piece));
        pieces.pop();
    }

    let mut sequence = SmallVec::new();
    while let Some(head @ (first, _)) = waiting.first() {
        let in_the_way = |(this, piece): &(Marched, &Piece)| {
            let clashes = |(other, start): &&(Marched, &Piece)| {
                let needs = |march, ground| needs(march, ground, piece.lets_through(start));
                other.unit != this.unit && (needs(this, start.rect) || !this.exits && needs(other, this.end.rect()))
            };
            waiting.iter().find(clashes).map(|(other, _)| other.unit)
        };
        match waiting.iter().position(|this| in_the_way(this).is_none()) {
            Some(free) => sequence.push(waiting.remove(free).0),
            None => {
                let other = in_the_way(head).unwrap_or(first.unit);
                return Err(Refusal::between(GROUP, first.unit, "can go neither before nor after", other));
            }
        }
    }
    Ok(sequence)
}

/// Whether a move needs `ground` to be clear.
fn needs(march: &Marched, ground: Rect, may_pass: bool) -> bool {
    !may_pass && march.strip.is_some_and(|strip| strip.overlaps(&ground))
        || !march.exits && march.end.rect().overlaps(&ground)
}
