//! `table.dress`: setting a base square against its enemy, on contact and when losses have parted them.

use bevy_ecs::prelude::*;

use super::march::{check_footing, check_keeps_off, check_room, nearest_place};
use super::melee::release;
use super::{MELEE, Survey, TERRAIN};
use crate::battle::{
    Action, Contact, Contacts, Edition, Event, Field, Ordered, Piece, RuleId, RunRules, UnitId, UnitWorld,
};
use crate::table::{Base, Face, Length};

/// Closing one gap may open another, along a chain of melees.
const PASSES: usize = 4;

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

/// `table.melee`: squares up the melees that losses have parted. A unit with only an enemy to its front goes first.
pub fn close_in(world: &mut World) {
    regain_footing(world);
    for unit in fighting(Field::new(world)) {
        if let Some(base) = followed_up(Field::new(world), unit) {
            shift(world, MELEE, unit, base);
        }
    }
    close_gaps(world);
}

/// `table.melee`: a unit that turns to face one of its attackers may have drawn away from another.
pub(super) fn close_in_after_a_turn(world: &mut World) {
    if matches!(world.resource::<Ordered>().0, Action::Turn(_)) {
        world.run_rules(Survey);
        close_gaps(world);
    }
}

/// `table.terrain`: a base that losses have left where it may not stand goes to the nearest place where it may.
pub fn regain_footing(world: &mut World) {
    let field = Field::new(world);
    if field.edition() < Edition::Second {
        return;
    }
    let stranded = field.pieces.iter().filter(|piece| check_footing(field, piece.id, &piece.base).is_err());
    for piece in stranded.copied().collect::<Vec<_>>() {
        let field = Field::new(world);
        let fits = |base: &Base| {
            check_room(field, piece.id, base).is_ok()
                && (piece.engaged || check_keeps_off(field, piece.id, base).is_ok())
        };
        if let Some(base) = nearest_place(field, &piece.base, fits) {
            shift(world, TERRAIN, piece.id, base);
        }
    }
}

fn fighting(field: Field) -> Vec<UnitId> {
    field.pieces.iter().filter(|piece| piece.engaged).map(|piece| piece.id).collect()
}

fn shift(world: &mut World, rule: RuleId, unit: UnitId, base: Base) {
    world.stand(unit, base);
    world.tell(Event::Dress { rule, unit, to: base.at, facing: base.facing });
}

/// Moves whoever can put a melee right. Two that nothing can bring together are no longer fighting.
fn close_gaps(world: &mut World) {
    if Field::new(world).edition() < Edition::Second {
        return;
    }
    for _ in 0..PASSES {
        let mut has_moved = false;
        let mut is_any_apart = false;
        for unit in fighting(Field::new(world)) {
            let field = Field::new(world);
            let worst =
                field.piece(unit).ok().and_then(|piece| foes(field, unit).map(|foe| foe.fit(&piece.base)).min());
            is_any_apart |= worst == Some(Fit::Apart);
            if worst != Some(Fit::Square)
                && let Some(base) = better_place(field, unit)
            {
                shift(world, MELEE, unit, base);
                has_moved = true;
            }
        }
        match (has_moved, is_any_apart) {
            (true, _) => {}
            (false, true) => break,
            (false, false) => return,
        }
    }
    for unit in fighting(Field::new(world)) {
        let field = Field::new(world);
        let base = field.base(unit);
        let parted = foes(field, unit).filter(|foe| foe.fit(&base) == Fit::Apart);
        for enemy in parted.map(|foe| foe.piece.id).collect::<Vec<_>>() {
            release(world, MELEE, unit, enemy);
            release(world, MELEE, enemy, unit);
            world.run_rules(Survey);
        }
    }
}

/// How well two bases meet, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Apart,
    ByACorner,
    Square,
}

/// One of a unit's enemies, and how the two should meet.
struct Foe<'w> {
    piece: &'w Piece,
    /// The side of the unit's own base that it is on.
    own_side: Face,
    its_side: Face,
    /// It has no other melee, so it is free to follow.
    can_follow: bool,
}

fn foes(field: Field<'_>, unit: UnitId) -> impl Iterator<Item = Foe<'_>> {
    let contacts = field.get::<Contacts>(unit);
    contacts.into_iter().flat_map(|contacts| &contacts.engaged).filter_map(move |contact| {
        let theirs = field.get::<Contacts>(contact.enemy)?;
        Some(Foe {
            piece: field.piece(contact.enemy).ok()?,
            own_side: contacts?.side_for(contact.face),
            its_side: theirs.side_for(theirs.face_of(unit)?),
            can_follow: theirs.engaged.len() == 1,
        })
    })
}

impl Foe<'_> {
    fn fit(&self, base: &Base) -> Fit {
        let other = &self.piece.base;
        let is_square =
            base.facing.turned(self.own_side.degrees()) == other.facing.turned(self.its_side.degrees() + 180);
        let grip = base.span(self.own_side).min(other.span(self.its_side)) / 20;
        match base.rect().touches(&self.piece.rect) {
            false => Fit::Apart,
            true if is_square && other.overlap(self.its_side, base) >= grip => Fit::Square,
            true => Fit::ByACorner,
        }
    }

    /// `base` with its own side set square against this enemy.
    fn dressed(&self, field: Field, unit: UnitId, base: &Base) -> Option<Base> {
        let turn = self.own_side.degrees();
        let (width, depth) = if self.own_side.is_flank() { (base.depth, base.width) } else { (base.width, base.depth) };
        let turned = Base { at: base.at, facing: base.facing.turned(turn), width, depth };
        let dressed = dress(field, unit, &turned, &self.piece.base, self.its_side)?;
        Some(base.placed(dressed.at, dressed.facing.turned(-turn)))
    }
}

/// Where a unit would meet one of its enemies better, and none worse but those that can follow it.
fn better_place(field: Field, unit: UnitId) -> Option<Base> {
    let base = field.base(unit);
    // Nobody turns a flank to an enemy who can still reach it, for the sake of neatness.
    let needs_it = |foe: &Foe| match foe.fit(&base) {
        Fit::Apart => true,
        Fit::ByACorner => foe.own_side == Face::Front,
        Fit::Square => false,
    };
    foes(field, unit).filter(needs_it).find_map(|foe| {
        let place = foe.dressed(field, unit, &base).filter(|place| foe.fit(place) > foe.fit(&base))?;
        let may_leave = |other: &Foe| other.can_follow && !foe.can_follow;
        foes(field, unit).all(|other| other.fit(&place) >= other.fit(&base) || may_leave(&other)).then_some(place)
    })
}

fn followed_up(field: Field, unit: UnitId) -> Option<Base> {
    let Contacts { engaged, front: Face::Front } = field.get(unit)? else { return None };
    let [Contact { enemy, face: Face::Front }] = engaged[..] else { return None };
    let piece = field.piece(unit).ok()?;
    let other = field.piece(enemy).ok()?;
    let theirs = field.get::<Contacts>(enemy)?;
    let side = theirs.side_for(theirs.face_of(unit)?);
    let is_gripped = other.base.overlap(side, &piece.base) >= least_grip(&piece.base, &other.base, side) / 2;
    if is_gripped && piece.rect.touches(&other.rect) {
        None
    } else {
        dress(field, unit, &piece.base, &other.base, side)
    }
}
