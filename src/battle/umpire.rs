//! `table.umpire`: rulings, which set the position outright and ask the rules only whether it could be so.

use serde_json::Value;

use super::ids::lasting;
use super::rules::UMPIRE;
use super::rules::march::check_room;
use super::{Battle, Contacts, Game, Order, Reason, Refusal, State, Status, UnitId, choose, unknown};
use crate::table::Base;

/// What an umpire may set on a unit of any book.
pub const COMMON_KEYS: [&str; 3] = ["status", "moved", "shot"];

fn overruled(sentence: &str) -> Refusal {
    Refusal { rule: UMPIRE, reason: Reason::Battle(lasting(sentence)) }
}

/// The position after a ruling. It may yet be one that cannot stand.
pub(super) fn ruled(game: &Game, order: &Order) -> Result<State, Refusal> {
    let (mut state, field) = (game.state().clone(), game.battle().field());
    match *order {
        Order::TakeBack { steps } => {
            let kept = game.steps().len().checked_sub(steps).filter(|&kept| kept > 0 && steps > 0);
            let earlier = game.state_after(kept.ok_or(overruled("There is not that much to take back."))?);
            overruled("The splitting of a unit cannot be taken back.")
                .when(earlier.units.len() != state.units.len())?;
            return Ok(earlier);
        }
        _ if state.winner.is_some() || game.steps().is_empty() => {
            return Err(overruled("The battle is not in progress."));
        }
        Order::Place { unit, to, facing } => {
            let base = field.piece(unit)?.base;
            let Base { at: to, facing, .. } =
                field.book().rulebook().snapped(base.placed(to, facing.unwrap_or(base.facing)));
            part(&mut state, unit);
            state.units.entry(unit).and_modify(|unit| (unit.at, unit.facing) = (to, facing));
        }
        Order::Set { unit, ref key, ref value } => {
            set(game, &mut state, unit, key, value).map_err(|cause| overruled(&format!("{cause}.")))?
        }
        _ => {}
    }
    Ok(state)
}

fn set(game: &Game, state: &mut State, id: UnitId, key: &str, value: &Value) -> Result<(), String> {
    let (field, keys) = (game.battle().field(), &game.level().book.rulebook().unit_keys);
    let unit = state.units.get_mut(&id).ok_or_else(|| unknown("unit", id.as_str(), field.ids().map(UnitId::as_str)))?;
    let flag = || value.as_bool().ok_or_else(|| format!("{key} must be true or false, not {value}"));
    match (key, keys.iter().find(|known| known.name == key)) {
        ("moved", _) => unit.acted.moved = flag()?,
        ("shot", _) => unit.acted.shot = flag()?,
        ("status", _) => {
            unit.status = choose(
                key,
                value.as_str().unwrap_or_default(),
                [("active", Status::Active), ("eliminated", Status::Eliminated)],
            )?;
            if unit.status != Status::Active {
                part(state, id);
            }
        }
        (_, Some(known)) => field.book().amend(field, &mut unit.keys, key, known.accept(value)?),
        (_, None) => return Err(unknown("key", key, keys.iter().map(|key| key.name.as_str()).chain(COMMON_KEYS))),
    }
    Ok(())
}

/// Takes a unit out of its melees.
fn part(state: &mut State, unit: UnitId) {
    for (&id, each) in &mut state.units {
        each.contacts.engaged.retain(|contact| id != unit && contact.enemy != unit);
        if each.contacts.engaged.is_empty() {
            each.contacts = Contacts::default();
        }
    }
}

/// Whether the unit that a ruling was about can be as it now is.
pub(super) fn check(battle: &Battle, order: &Order) -> Result<(), Refusal> {
    let field = battle.field();
    let Some(piece) = order.units().find_map(|unit| field.piece(unit).ok()) else { return Ok(()) };
    if let Order::Set { .. } = order {
        field.book().check_muster(field, piece.id)?;
    }
    check_room(field, piece.id, &piece.base)
}
