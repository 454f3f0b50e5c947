//! Drawing an army up in rows behind a line.

use super::{Blueprint, Part};
use crate::battle::rules::march::{check_free, nearest_place};
use crate::battle::{Battle, Field, Piece, UnitId};
use crate::table::{Base, Bearing, Length, Point, Segment};

impl Blueprint {
    /// Sets out `army` behind a `front` that runs from its left to its right, with the first of it in the middle.
    /// A unit whose place is closed to it takes the nearest that is not. The units `to_come` are in nobody's way.
    pub fn draw_up(&mut self, army: &[UnitId], front: Segment, to_come: &[UnitId]) -> Result<(), String> {
        let level = self.level().clone();
        // Only the book knows how big the bases are.
        let battle = Battle::new(level.clone(), 0).map_err(|error| error.to_string())?;
        let field = battle.field();
        let is_standing = |piece: &&Piece| !army.contains(&piece.id) && !to_come.contains(&piece.id);
        let mut standing: Vec<_> = field.pieces.iter().filter(is_standing).copied().collect();
        let mut edits = Vec::new();
        for piece in in_rows(field, army, front) {
            let Some(base) = settled(field.with_pieces(&standing), &piece) else {
                return Err(format!("there is no room for {}", level.name_of(piece.id)));
            };
            standing.push(piece.moved_to(base));
            let part = Part::Unit(field.number(piece.id).unwrap_or_default());
            edits.extend([part.set("at", base.at), part.set("facing", base.facing)]);
        }
        self.edit(&edits).map(drop)
    }
}

fn settled(field: Field, piece: &Piece) -> Option<Base> {
    let fits =
        |base: &Base| check_free(field, piece.id, base).and(field.book().check_start(field, piece.id, base)).is_ok();
    nearest_place(field, &field.book().surface().snapped(piece.base), fits)
}

/// Where each would stand on an empty table.
fn in_rows(field: Field, army: &[UnitId], front: Segment) -> Vec<Piece> {
    let book = field.book();
    let rightward = Bearing::between(front.from, front.to).unwrap_or_default();
    let facing = rightward.turned(-90);
    let gap = book.surface().gap(book.rulebook().quick_battle.table[0] / 30);
    let pieces = army.iter().filter_map(|&unit| field.piece(unit).ok());
    let mut placed = Vec::new();
    let mut behind = Length::ZERO;
    for row in rows(pieces, front.length(), gap) {
        let span = row.iter().fold(-gap, |span, piece| span + piece.base.width + gap);
        let mut left = -span / 2;
        for piece in &row {
            let across = rightward.direction().times(left + piece.base.width / 2);
            let at = front.middle() + across - facing.direction().times(behind + piece.base.depth / 2);
            // To a tenth, so that the level reads well.
            placed.push(piece.moved_to(piece.base.placed(Point::new(at.x / 100 * 100, at.y / 100 * 100), facing)));
            left = left + piece.base.width + gap;
        }
        behind = behind + row.iter().map(|piece| piece.base.depth).max().unwrap_or_default() + gap / 2;
    }
    placed
}

/// Each row from left to right, filled from its middle outward.
fn rows<'a>(pieces: impl Iterator<Item = &'a Piece>, room: Length, gap: Length) -> Vec<Vec<&'a Piece>> {
    let mut rows = Vec::<Vec<_>>::new();
    let mut span = Length::ZERO;
    for piece in pieces {
        span = span + piece.base.width + gap;
        match rows.last_mut().filter(|_| span - gap <= room) {
            Some(row) => row.insert(row.len() * (row.len() % 2), piece),
            None => {
                rows.push(vec![piece]);
                span = piece.base.width + gap;
            }
        }
    }
    rows
}
