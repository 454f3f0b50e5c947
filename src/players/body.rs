//! Several units, measured as one.

use crate::battle::{Field, Phase, Piece, UnitId};
use crate::table::{Base, Bearing, Length, Point, Rect};

/// The ground that some units cover, squared to the way that most of them face.
pub fn body_of(pieces: &[&Piece]) -> Base {
    let facings = || pieces.iter().map(|piece| piece.base.facing);
    let dissent = |facing: &Bearing| facings().map(|other| facing.turn_to(other).abs()).sum::<i32>();
    let facing = facings().min_by_key(dissent).unwrap_or_default();
    let origin = frame(Point::default(), facing);
    let corners = || pieces.iter().flat_map(|piece| piece.rect.corners()).map(|corner| origin.local(corner));
    let span = |axis: fn(Point) -> i64| {
        [corners().map(axis).min(), corners().map(axis).max()].map(|end| Length(end.unwrap_or(0)))
    };
    let [left, right] = span(|at| at.x);
    let [rear, front] = span(|at| at.y);
    Base { at: origin.world((left + right) / 2, (rear + front) / 2), facing, width: right - left, depth: front - rear }
}

/// For measuring from a point, to the right of a facing and ahead.
pub(super) fn frame(at: Point, facing: Bearing) -> Rect {
    Base { at, facing, width: Length::ZERO, depth: Length::ZERO }.rect()
}

/// Whether a unit could go anywhere this phase, which a gun with no move never can.
pub fn can_march(field: Field, unit: UnitId) -> bool {
    let is_placed = field.clock().phase == Phase::DEPLOY;
    field.may_move(unit) && (is_placed || field.book().allowance(field, unit, None).length > Length::ZERO)
}
