//! `table.move`, `table.blocked`, `table.base` and `table.keep-off`: where a unit may go and stand.

use bevy_ecs::prelude::*;

use super::{BASE, BLOCKED, DEPLOY, KEEP_OFF, MOVE, TERRAIN, VICTORY};
use crate::battle::{
    Acted, Action, Event, Events, Facing, Field, March, Ordered, Piece, Position, Reason, Refusal, RuleId, Status,
    UnitId, Units, Victory,
};
use crate::table::{Base, Bearing, Direction, Length, Rect, Segment};

/// A legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marched {
    pub rule: RuleId,
    pub unit: UnitId,
    pub end: Base,
    /// What its front edge sweeps, unless it only pivots or is placed.
    pub strip: Option<Rect>,
    /// It leaves the table, as the level's victory asks.
    pub exits: bool,
}

pub fn check(field: Field, march: &March) -> Result<Marched, Refusal> {
    let (unit, book) = (march.unit, field.book());
    let piece = field.piece(unit)?;
    let path = Segment::new(piece.base.at, march.to);
    let facing = march.facing.or_else(|| Bearing::between(path.from, path.to)).unwrap_or(piece.base.facing);
    let end = piece.base.placed(march.to, facing);
    let strip = Direction::between(path.from, path.to).map(|ahead| Rect { ahead, ..piece.rect }.sweep(path.length()));

    let allowance = book.allowance(field, unit, Some(path));
    let too_far = Reason::TooFar { unit, wanted: path.length(), most: allowance.length };
    Refusal { rule: allowance.rule, reason: too_far }.when(path.length() > allowance.length)?;
    strip.iter().try_for_each(|strip| book.check_ground(field, unit, strip))?;
    book.check_ground(field, unit, &end.rect()).and(book.check_halt(field, unit, &end))?;
    field.check_unengaged(unit)?;

    let exits = leaves_table(field, piece, &end);
    if !exits {
        check_on_table(field, unit, &end)?;
    }
    strip.iter().try_for_each(|strip| check_clear(field, unit, strip, path))?;
    if !exits {
        check_clear(field, unit, &end.rect(), Segment::new(end.at, end.at))?;
        check_keeps_off(field, unit, &end)?;
    }
    // A move is cited under the rule that lengthened it, if it needed one.
    let is_plain = path.length() <= book.allowance(field, unit, None).length;
    Ok(Marched { rule: if is_plain { MOVE } else { allowance.rule }, unit, end, strip, exits })
}

fn leaves_table(field: Field, piece: &Piece, end: &Base) -> bool {
    let Victory::Exit { side, edge, .. } = field.level.victory else { return false };
    let table = field.table();
    let over_the_edge =
        Base { width: Length::ZERO, depth: Length::ZERO, ..end.placed(table.foot(edge, end.at), end.facing) };
    side == piece.side && table.margin(edge, end.at) <= Length::ZERO && table.holds(&over_the_edge.rect())
}

/// Whether the ground alone lets a unit stand at `base`.
pub fn check_footing(field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
    check_room(field.with_pieces(&[]), unit, base)
}

/// Whether a unit may stand at `base`, however it got there.
pub fn check_room(field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
    let rect = base.rect();
    field.book().check_ground(field, unit, &rect).and(field.book().check_halt(field, unit, base))?;
    check_on_table(field, unit, base)?;
    check_clear(field, unit, &rect, Segment::new(base.at, base.at)).map_err(|refusal| match refusal.reason {
        Reason::Between(_, _, other) => Refusal::between(BASE, unit, "would overlap", other),
        _ => refusal,
    })
}

fn check_on_table(field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
    Refusal::new(BASE, unit, "would hang off the table").when(!field.table().holds(&base.rect()))
}

/// Whether `rect` is clear of other units and of ground closed to all, for a centre that follows `path`.
pub fn check_clear(field: Field, unit: UnitId, rect: &Rect, path: Segment) -> Result<(), Refusal> {
    if let Some(ground) = field.table().closed_ground(rect, path) {
        return Err(Refusal { rule: TERRAIN, reason: Reason::ClosedGround(unit, ground.kind) });
    }
    match field.pieces.iter().find(|other| other.id != unit && other.rect.overlaps(rect)) {
        Some(other) => Err(Refusal::between(BLOCKED, unit, "is blocked by", other.id)),
        None => Ok(()),
    }
}

pub fn check_keeps_off(field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
    let (rect, side) = (base.rect(), field.get(unit));
    match field.pieces.iter().find(|other| Some(&other.side) != side && other.rect.touches(&rect)) {
        Some(enemy) => Err(Refusal::between(KEEP_OFF, unit, "needs a charge to touch", enemy.id)),
        None => Ok(()),
    }
}

pub(super) fn make_moves(
    ordered: Res<Ordered>,
    mut units: Units<(&mut Position, &mut Facing, &mut Acted, &mut Status)>,
    mut events: ResMut<Events>,
) {
    let Action::March(moves) = &ordered.0 else { return };
    for &Marched { rule, unit, end, exits, .. } in moves {
        let Some((mut position, mut facing, mut acted, mut status)) = units.get_mut(unit) else { continue };
        (position.0, facing.0) = (end.at, end.facing);
        acted.moved = rule != DEPLOY;
        events.push(Event::Move { rule, unit, to: end.at, facing: end.facing });
        if exits {
            *status = Status::Exited;
            events.push(Event::Exit { rule: VICTORY, unit });
        }
    }
}
