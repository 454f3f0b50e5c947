//! `table.turn-to-face`, and the end of a melee.

use bevy_ecs::prelude::*;
use pathfinding::directed::bfs::bfs_reach;

use super::TURN_TO_FACE;
use super::dress::dress;
use crate::battle::{
    Acted, Action, Changes, Contact, Contacts, Event, Events, Facing, Field, Ordered, Position, Refusal, RuleId,
    Status, UnitId, UnitWorld, Units,
};
use crate::table::{Base, Face};

/// A legal turn to face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub unit: UnitId,
    pub attacker: UnitId,
    pub end: Base,
    /// The side of the base that then counts as its front.
    pub front: Face,
}

pub fn check_turn(field: Field, unit: UnitId) -> Result<Turn, Refusal> {
    let contacts: Contacts = field.read(unit);
    let Contact { enemy: attacker, face } = match contacts.engaged[..] {
        [] => return Err(Refusal::new(TURN_TO_FACE, unit, "is not being attacked")),
        [first, ..] if contacts.engaged.iter().any(|contact| contact.face != first.face) => {
            return Err(Refusal::new(TURN_TO_FACE, unit, "is fighting on more than one face"));
        }
        [Contact { face: Face::Front, .. }, ..] => {
            return Err(Refusal::new(TURN_TO_FACE, unit, "already faces its attacker"));
        }
        [first, ..] => first,
    };
    let piece = field.piece(unit)?;
    let attackers_front = field.read::<Contacts>(attacker).front;
    Ok(match dress(field, unit, &piece.base, &field.piece(attacker)?.base, attackers_front) {
        Some(end) => Turn { unit, attacker, end, front: Face::Front },
        None => Turn { unit, attacker, end: piece.base, front: contacts.side_for(face) },
    })
}

pub(super) fn turn_to_face(
    ordered: Res<Ordered>,
    mut units: Units<(&mut Position, &mut Facing, &mut Acted, &mut Contacts)>,
    mut events: ResMut<Events>,
) {
    let Action::Turn(Turn { unit, attacker, end, front }) = ordered.0 else { return };
    let Some((mut position, mut facing, mut acted, mut contacts)) = units.get_mut(unit) else { return };
    position.0 = end.at;
    facing.0 = end.facing;
    acted.moved = true;
    contacts.front = front;
    for contact in contacts.engaged.iter_mut() {
        contact.face = Face::Front;
    }
    events.push(Event::TurnToFace { rule: TURN_TO_FACE, unit, target: attacker, to: end.at, facing: end.facing });
}

/// A system that ends the melees of units that have left the table, citing `rule` for each unit that is freed.
pub fn release_survivors(
    rule: RuleId,
) -> impl FnMut(Changes<Changed<Status>>, Units<(&Status, &mut Contacts)>, ResMut<Events>) {
    move |changes, mut units, mut events| {
        let mut gone = changes.ids();
        gone.retain(|unit| {
            units.get(*unit).is_some_and(|(&status, contacts)| status != Status::Active && !contacts.engaged.is_empty())
        });
        if gone.is_empty() {
            return;
        }
        units.for_each(|unit, (_, mut contacts)| {
            if contacts.engaged.is_empty() {
                return;
            }
            if gone.contains(&unit) {
                *contacts = Contacts::default();
            } else if contacts.engaged.iter().any(|contact| gone.contains(&contact.enemy)) {
                contacts.engaged.retain(|contact| !gone.contains(&contact.enemy));
                if contacts.engaged.is_empty() {
                    *contacts = Contacts::default();
                    events.push(Event::Release { rule, unit });
                }
            }
        });
    }
}

/// `unit`, its enemies, theirs and so on, in level order.
pub fn fray_of(field: Field, unit: UnitId) -> Vec<UnitId> {
    let enemies = |&member: &UnitId| field.read::<Contacts>(member).engaged.into_iter().map(|contact| contact.enemy);
    let mut fray: Vec<_> = bfs_reach(unit, enemies).collect();
    fray.sort_by_key(|&member| field.number(member));
    fray
}

/// Ends one unit's melee with another, as the first sees it.
pub fn release(world: &mut World, rule: RuleId, unit: UnitId, enemy: UnitId) {
    let Some(mut contacts) = world.unit_mut::<Contacts>(unit) else { return };
    contacts.engaged.retain(|contact| contact.enemy != enemy);
    if contacts.engaged.is_empty() {
        *contacts = Contacts::default();
        world.tell(Event::Release { rule, unit });
    }
}

/// For a book's odds: everyone outside the ordered charge's melee leaves the table.
pub fn isolate(world: &mut World) {
    let Action::Charge(charge) = world.resource::<Ordered>().0 else { return };
    let field = Field::new(world);
    let fray = fray_of(Field::new(world), charge.unit);
    for unit in field.ids().filter(|unit| !fray.contains(unit)).collect::<Vec<_>>() {
        world.enlist(unit).insert((Status::Reserve, Contacts::default()));
    }
}
