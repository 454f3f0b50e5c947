//! `division.retreat`: the loser of a melee falls back, if it can.

use bevy_ecs::prelude::*;

use super::melee::Bout;
use crate::battle::rules::march::{check_free, check_lane};
use crate::battle::rules::melee::release;
use crate::battle::{Contacts, Event, Field, Piece, RuleId, Status, UnitId, UnitWorld};
use crate::books::divisions::events::DivisionEvent;
use crate::books::divisions::numbers::Numbers;
use crate::books::divisions::stands::{STAND, Troops};
use crate::table::{Base, Bearing, Face, Length, Rect, Segment, TOUCHING};

pub const RETREAT: RuleId = RuleId::new("division.retreat");

pub const LEAST_RETREAT: Length = Length::whole(1);
/// How much daylight it leaves when it stops short.
const SHORT: Length = Length(2 * TOUCHING.0);
/// How finely, and how far, a light unit looks for somewhere to step aside to.
const SIDESTEP: Length = Length(250);
const SIDESTEPS: i64 = 48;

/// A way back, and the friends who would have to step out of it.
pub struct Retreat {
    pub end: Base,
    pub distance: Length,
    asides: Vec<(UnitId, Base)>,
}

impl Retreat {
    /// Straight away from one side of a unit's base.
    pub fn of(field: Field, piece: &Piece, side: Face) -> Self {
        // Only those who could be in its way, or in the way of a light unit that steps aside, are looked at.
        let reach =
            field.resource::<Numbers>().retreat + SIDESTEP * SIDESTEPS + piece.rect.spread() * 2 + STAND.width * 2;
        let nearby: Vec<_> = field.near(|| piece.rect.bounds().grown(reach)).copied().collect();
        let field = field.with_pieces(&nearby);
        let away = piece.base.facing.turned(side.degrees() + 180);
        let is_flexible = |other: &&Piece| other.side == piece.side && field.read::<Troops>(other.id).is_light();
        let mut fixed: Vec<_> = field.pieces.iter().filter(|other| !is_flexible(other)).copied().collect();
        loop {
            let distance = clear_run(field.with_pieces(&fixed), piece, side, away);
            let strip = lane(piece, side, away, distance);
            let end = piece.base.placed(piece.base.at + away.direction().times(distance), piece.base.facing);
            match step_aside(field, field.pieces.iter().filter(is_flexible), &strip) {
                Ok(asides) => return Self { end, distance, asides },
                Err(stuck) if fixed.iter().all(|other| other.id != stuck.id) => fixed.push(*stuck),
                Err(_) => return Self { end: piece.base, distance: Length::ZERO, asides: Vec::new() },
            }
        }
    }

    pub fn is_fatal(&self, field: Field) -> bool {
        self.distance < LEAST_RETREAT || !field.table().holds(&self.end.rect())
    }
}

/// The strip that the far side of the base sweeps.
fn lane(piece: &Piece, side: Face, away: Bearing, distance: Length) -> Rect {
    let width = piece.base.span(side);
    let depth = piece.base.span(side.seen_from(Face::Right));
    Base { at: piece.base.at, facing: away, width, depth }.rect().sweep(distance)
}

/// How far it gets before something stops it. The table's edge does not.
fn clear_run(field: Field, piece: &Piece, side: Face, away: Bearing) -> Length {
    let is_clear = |distance: Length| {
        let strip = lane(piece, side, away, distance);
        let to = piece.base.at + away.direction().times(distance);
        let end = piece.base.placed(to, piece.base.facing).rect();
        field.book().check_ground(field, piece.id, &strip).is_ok()
            && check_lane(field, piece, &strip, Segment::new(piece.base.at, to)).is_ok()
            && check_lane(field, piece, &end, Segment::new(to, to)).is_ok()
    };
    let mut clear = Length::ZERO;
    let mut blocked = field.resource::<Numbers>().retreat;
    if is_clear(blocked) {
        return blocked;
    }
    while blocked - clear > Length(1) {
        let middle = (clear + blocked) / 2;
        if is_clear(middle) { clear = middle } else { blocked = middle }
    }
    // Where it only grazes something, rounding can block a shorter run than one that is clear.
    Some((clear - SHORT).max(LEAST_RETREAT)).filter(|&short| short < clear && is_clear(short)).unwrap_or(clear)
}

/// The nearest place beside `strip` for each light unit in it, or the first that has none.
fn step_aside<'a>(
    field: Field,
    lights: impl Iterator<Item = &'a Piece>,
    strip: &Rect,
) -> Result<Vec<(UnitId, Base)>, &'a Piece> {
    let mut pieces = field.pieces.to_vec();
    let mut asides = Vec::new();
    for light in lights.filter(|light| light.rect.overlaps(strip)) {
        let now = field.with_pieces(&pieces);
        let is_free =
            |base: &Base| base.rect().gap(strip) >= STAND.depth / 10 && check_free(now, light.id, base).is_ok();
        let shifts = (1..=SIDESTEPS).flat_map(|steps| [SIDESTEP * steps, -SIDESTEP * steps]);
        let places =
            shifts.map(|shift| light.base.placed(light.base.at + strip.ahead.right().times(shift), light.base.facing));
        let base = places.into_iter().find(is_free).ok_or(light)?;
        if let Some(piece) = pieces.iter_mut().find(|piece| piece.id == light.id) {
            *piece = piece.moved_to(base);
        }
        asides.push((light.id, base));
    }
    Ok(asides)
}

pub(super) fn fall_back(world: &mut World) {
    let field = Field::new(world);
    let &Bout { pair, loser, .. } = world.resource();
    let Some(piece) = loser.and_then(|unit| field.piece(unit).ok()) else { return };
    let unit = piece.id;
    let contacts = field.read::<Contacts>(piece.id);
    let face = pair.into_iter().flatten().find_map(|winner| contacts.face_of(winner)).unwrap_or_default();
    let retreat = Retreat::of(field, piece, contacts.side_for(face));
    let is_fatal = retreat.is_fatal(field);
    let moves: Vec<_> = (retreat.asides.iter().copied().chain([(unit, retreat.end)]))
        .filter(|_| retreat.distance >= LEAST_RETREAT)
        .map(|(unit, base)| (unit, base, field.base(unit).at.distance(base.at)))
        .collect();
    for (unit, base, distance) in moves {
        world.stand(unit, base);
        world.tell(DivisionEvent::Retire { rule: RETREAT, unit, to: base.at, facing: base.facing, distance });
    }
    if is_fatal {
        world.enlist(unit).insert(Status::Eliminated);
        return world.tell(Event::Eliminate { rule: RETREAT, unit });
    }
    world.enlist(unit).insert(Contacts::default());
    for contact in &contacts.engaged {
        release(world, RETREAT, contact.enemy, unit);
    }
}
