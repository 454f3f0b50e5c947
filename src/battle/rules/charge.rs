//! `table.charge`, `table.faces`, `table.one-per-face` and `table.dress`: getting into contact.

use bevy_ecs::prelude::*;

use super::march::{check_clear, check_room};
use super::{CHARGE, DRESS, MELEE, ONE_PER_FACE};
use crate::battle::{
    Acted, Action, Contact, Contacts, Event, Events, Facing, Field, Ordered, Piece, Position, Reason, Refusal, UnitId,
    Units,
};
use crate::table::{Base, Bearing, Face, Length, Segment, TOUCHING};

/// The most that a charge pivots, in degrees.
pub const MAX_PIVOT: i32 = 45;

/// A legal charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charge {
    pub unit: UnitId,
    pub target: UnitId,
    /// The face struck, as the target counts it.
    pub face: Face,
    /// Where the charger first touches.
    pub touch: Base,
    pub end: Base,
}

/// Finds the heading with the least pivot that reaches the target.
pub fn check(field: Field, unit: UnitId, target: UnitId) -> Result<Charge, Refusal> {
    let (charger, enemy) = (field.piece(unit)?, field.piece(target)?);
    Refusal::between(CHARGE, unit, "is on the same side as", target).when(charger.side == enemy.side)?;
    field.check_unengaged(unit)?;

    let allowance = field.book().allowance(field, unit, None);
    let reach = allowance.length + TOUCHING;
    let too_far = |run| Refusal {
        rule: allowance.rule,
        reason: Reason::OutOfReach { unit, verb: "charge", target, wanted: run, most: allowance.length },
    };
    // However it pivots, no part of its front is further forward than a corner.
    let corner = charger.base.at.distance(charger.rect.corners()[0]);
    if enemy.rect.distance_to(charger.base.at) > reach + corner {
        return Err(too_far(enemy.rect.distance_to(charger.base.at) - charger.rect.half_depth));
    }

    let side_struck = enemy.base.face_toward(charger.base.at);
    let contacts: Contacts = field.read(target);
    let face = side_struck.seen_from(contacts.front);
    let mut dressed = None;
    let mut obstacle = None;
    let mut shortest: Option<Length> = None;
    for pivot in (0..=MAX_PIVOT).flat_map(|degrees| [degrees, -degrees]).skip(1) {
        let heading = charger.base.facing.turned(pivot);
        let Some(run) = charger.base.placed(charger.base.at, heading).rect().run_to(&enemy.rect) else { continue };
        if run > reach {
            shortest = Some(shortest.map_or(run, |shortest| shortest.min(run)));
            continue;
        }
        if let Some(holder) = contacts.enemy_on(face) {
            return Err(Refusal::between(ONE_PER_FACE, target, "is already fighting on that face, against", holder));
        }
        let charge = run_in(field, charger, heading, run).and_then(|touch| {
            let end = match *dressed.get_or_insert_with(|| dress(field, charger, &enemy.base, side_struck)) {
                Some(square) => square,
                None => check_room(field, unit, &touch).map(|()| touch)?,
            };
            Ok(Charge { unit, target, face, touch, end })
        });
        match charge {
            Ok(charge) => return Ok(charge),
            Err(refusal) => _ = obstacle.get_or_insert(refusal),
        }
    }
    let too_wide = Refusal::between(CHARGE, unit, "cannot pivot far enough (45°) to charge", target);
    Err(obstacle.or(shortest.map(too_far)).unwrap_or(too_wide))
}

/// Where the charger stands after `run` along `heading`, if the way is clear.
fn run_in(field: Field, charger: &Piece, heading: Bearing, run: Length) -> Result<Base, Refusal> {
    let start = charger.base.placed(charger.base.at, heading);
    let (strip, touch) = (start.rect().sweep(run), start.placed(start.at + heading.direction().times(run), heading));
    if run > Length::ZERO {
        field.book().check_ground(field, charger.id, &strip)?;
        check_clear(field, charger.id, &strip, Segment::new(start.at, touch.at))?;
    }
    Ok(touch)
}

/// `piece` set square against one side of `other`, as near the middle as there is room for.
pub fn dress(field: Field, piece: &Piece, other: &Base, side: Face) -> Option<Base> {
    let place = |slide| {
        Some(piece.base.squared_to(other, side, slide)).filter(|base| check_room(field, piece.id, base).is_ok())
    };
    // Strides find the room, and a tenth of a stride closes up to whatever was in the way.
    let stride = piece.base.width / 40;
    let strides = ((piece.base.width + other.span(side)) / 2).0 / stride.0.max(1);
    let nearer_side = if piece.base.squared_to(other, side, stride).at.distance_squared(piece.base.at)
        <= piece.base.squared_to(other, side, -stride).at.distance_squared(piece.base.at)
    {
        1
    } else {
        -1
    };
    let mut slides = (0..strides).flat_map(|count| [count * nearer_side, -count * nearer_side]).skip(1);
    let found = slides.find(|&count| place(stride * count).is_some())?;
    let closer = if found == 0 { 0..1 } else { 0..10 };
    closer.rev().find_map(|tenths| place(stride * found - stride * found.signum() * tenths / 10))
}

/// `table.melee`: the charge joins the charger's front to the face struck.
pub(super) fn charge_home(
    ordered: Res<Ordered>,
    mut units: Units<(&mut Position, &mut Facing, &mut Acted, &mut Contacts)>,
    mut events: ResMut<Events>,
) {
    let Action::Charge(Charge { unit, target, face, touch, end }) = ordered.0 else { return };
    if let Some((mut position, mut facing, mut acted, mut contacts)) = units.get_mut(unit) {
        (position.0, facing.0, acted.moved) = (end.at, end.facing, true);
        contacts.engaged.push(Contact { enemy: target, face: Face::Front });
    }
    if let Some((.., mut contacts)) = units.get_mut(target) {
        contacts.engaged.push(Contact { enemy: unit, face });
    }
    events.push(Event::Charge { rule: CHARGE, unit, target, face, to: touch.at, facing: touch.facing });
    if end != touch {
        events.push(Event::Dress { rule: DRESS, unit, to: end.at, facing: end.facing });
    }
    events.push(Event::Engage { rule: MELEE, unit, target });
}
