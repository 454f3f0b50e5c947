//! `table.dress`: setting a base square against its enemy, on contact and when losses have parted them.

use bevy_ecs::prelude::*;

use super::MELEE;
use super::march::check_room;
use crate::battle::{Contact, Contacts, Event, Field, UnitId, UnitWorld};
use crate::table::{Base, Face, Length};

/// `base` set square against one side of `other`, as near as there is room for to the middle, or in a book of long
/// lines to where it is.
pub fn dress(field: Field, unit: UnitId, base: &Base, other: &Base, side: Face) -> Option<Base> {
    let reach = (base.width + other.span(side)) / 2;
    let (wanted, reach) = if field.book().rulebook().long_lines {
        let reach = reach - least_grip(base, other, side);
        (other.along(side, base.front()).clamp(-reach, reach), reach + Length(1))
    } else {
        (Length::ZERO, reach)
    };
    let place = |shift: Length| {
        let base = ((wanted + shift).abs() < reach).then(|| base.squared_to(other, side, wanted + shift))?;
        check_room(field, unit, &base).is_ok().then_some(base)
    };
    // Strides find the room, and a tenth of a stride closes up to whatever was in the way.
    let stride = base.width / 40;
    let strides = (reach + wanted.abs()).0 / stride.0.max(1);
    let nearer_side = if other.along(side, field.base(unit).at) >= wanted { 1 } else { -1 };
    let mut slides = (0..strides).flat_map(|count| [count * nearer_side, -count * nearer_side]).skip(1);
    let found = slides.find(|&count| place(stride * count).is_some())?;
    let closer = if found == 0 { 0..1 } else { 0..10 };
    closer.rev().find_map(|tenths| place(stride * found - stride * found.signum() * tenths / 10))
}

/// How much of two long lines must be in contact, so that they never fight corner to corner.
fn least_grip(base: &Base, other: &Base, side: Face) -> Length {
    base.width.min(other.span(side)) / 10
}

/// `table.melee`: a unit with only an enemy to its front follows up when losses have parted the two.
pub fn close_in(world: &mut World) {
    let fighting: Vec<_> =
        Field::new(world).pieces.iter().filter(|piece| piece.engaged).map(|piece| piece.id).collect();
    for unit in fighting {
        if let Some(base) = followed_up(Field::new(world), unit) {
            world.stand(unit, base);
            world.tell(Event::Dress { rule: MELEE, unit, to: base.at, facing: base.facing });
        }
    }
}

fn followed_up(field: Field, unit: UnitId) -> Option<Base> {
    let Contacts { engaged, front: Face::Front } = field.get(unit)? else { return None };
    let [Contact { enemy, face: Face::Front }] = engaged[..] else { return None };
    let (piece, other, theirs) = (field.piece(unit).ok()?, field.piece(enemy).ok()?, field.get::<Contacts>(enemy)?);
    let side = theirs.side_for(theirs.face_of(unit)?);
    let is_gripped = other.base.overlap(side, &piece.base) >= least_grip(&piece.base, &other.base, side) / 2;
    if is_gripped && piece.rect.touches(&other.rect) {
        None
    } else {
        dress(field, unit, &piece.base, &other.base, side)
    }
}
