//! What else must change with an edit, because it names or counts what the edit changes.

use serde_json::Value;

use super::{Edit, Part};
use crate::battle::{Level, Muster, Objective, Party, Side, Victory, Wing};

pub(super) fn with_consequences(level: &Level, edits: &[Edit]) -> Vec<Edit> {
    let mut all: Vec<_> =
        edits.iter().flat_map(|edit| consequences(level, edit).into_iter().chain([edit.clone()])).collect();
    // Several edits may doom one objective, and each that goes renumbers those after it.
    let is_an_objectives_end = |edit: &mut Edit| matches!(edit, Edit::Remove(Part::Objective(_)));
    let ends: Vec<_> = all.extract_if(.., is_an_objectives_end).collect();
    let doomed = (0..level.objectives.len()).rev().map(|index| Edit::Remove(Part::Objective(index)));
    let doomed: Vec<_> = doomed.filter(|end| ends.contains(end)).collect();
    if !doomed.is_empty() {
        all.push(Edit::Unvary("objective".to_owned()));
    }
    let is_pointless = !doomed.is_empty() && doomed.len() == level.objectives.len();
    let is_given_new_terms = edits.iter().any(|edit| matches!(edit, Edit::Set(Part::Victory, ..)));
    if is_pointless && !is_given_new_terms {
        all.push(Edit::Remove(Part::Victory));
    }
    all.extend(doomed);
    all
}

fn consequences(level: &Level, edit: &Edit) -> Vec<Edit> {
    match *edit {
        Edit::Remove(Part::Terrain(index)) => renamed(level, index, None),
        Edit::Set(Part::Terrain(index), ref key, ref name) if key == "name" => renamed(level, index, name.as_str()),
        Edit::Remove(Part::Unit(index)) if let Some(unit) = level.units.get(index) => {
            let left = level.units.iter().filter(|other| other.side == unit.side).count() - 1;
            let is_short =
                matches!(level.victory, Victory::Exit { side, count, .. } if side == unit.side && count > left);
            let mut edits = unled(level, unit);
            edits.extend((is_short && left > 0).then(|| Part::Victory.set("count", left)));
            edits.extend(within_reach(level, unit));
            edits.extend(objectives(level, |it| it.party == Party::Unit(unit.id)).map(Edit::Remove));
            edits.push(Edit::Unvary(unit.id.to_string()));
            edits
        }
        Edit::Set(part @ Part::Unit(index), ref key, ref value) if let Some(unit) = level.units.get(index) => {
            changed(level, part, unit, key, value)
        }
        Edit::Remove(Part::Wing(index)) if let Some(wing) = level.wings.get(index) => disbanded(level, wing),
        // Unless they are written, a side's colour and flag follow from its place.
        Edit::SwapSides => {
            let dress = |(seat, side): (usize, &Side)| {
                [
                    Part::Side(seat).set("colour", side.colour.to_string()),
                    Part::Side(seat).set("flag", <&str>::from(side.flag)),
                ]
            };
            level.sides.iter().enumerate().flat_map(dress).collect()
        }
        Edit::Set(Part::Top, ref key, ref turns) if key == "turns" => shortened(level, turns.as_u64()),
        _ => Vec::new(),
    }
}

/// An objective that needed every unit that it counts needs one fewer, once one of them is `gone`.
fn within_reach(level: &Level, gone: &Muster) -> Vec<Edit> {
    let needs_it = |objective: &Objective| {
        let mut counted = level.sides.iter().map(|side| objective.units(level, side.id).collect::<Vec<_>>());
        counted.any(|units| units.len() == objective.count as usize && units.iter().any(|unit| unit.id == gone.id))
    };
    let short = level.objectives.iter().enumerate().filter(|(_, it)| it.count > 1 && needs_it(it));
    short.map(|(index, objective)| Part::Objective(index).set("count", objective.count - 1)).collect()
}

fn objectives(level: &Level, is_wanted: impl Fn(&Objective) -> bool) -> impl Iterator<Item = Part> {
    let wanted = level.objectives.iter().enumerate().filter(move |(_, objective)| is_wanted(objective));
    wanted.map(|(index, _)| Part::Objective(index))
}

fn units(level: &Level, is_wanted: impl Fn(&Muster) -> bool) -> impl Iterator<Item = Part> {
    level.units.iter().enumerate().filter(move |(_, unit)| is_wanted(unit)).map(|(index, _)| Part::Unit(index))
}

/// Some terrain has a `new` name, or is gone.
fn renamed(level: &Level, index: usize, new: Option<&str>) -> Vec<Edit> {
    let Some(old) = level.table.features.get(index).and_then(|feature| feature.name.as_deref()) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    if let Victory::Hold { places } = &level.victory {
        let places: Vec<_> = places.iter().filter_map(|it| if it == old { new } else { Some(it) }).collect();
        edits.push(if places.is_empty() { Edit::Remove(Part::Victory) } else { Part::Victory.set("places", places) });
    }
    for objective in objectives(level, |objective| objective.goal.place() == Some(old)) {
        edits.push(objective.set("road", ()));
        edits.push(new.map_or(Edit::Remove(objective), |new| objective.set("place", new)));
    }
    for unit in units(level, |unit| unit.tether.as_ref().is_some_and(|tether| tether.place == old)) {
        edits.push(new.map_or(unit.set("tether", ()), |new| unit.set("tether.place", new)));
    }
    edits
}

/// A command is of one side, so a unit that changes sides leaves it. A general stays with his command.
fn changed(level: &Level, part: Part, unit: &Muster, key: &str, value: &Value) -> Vec<Edit> {
    match key {
        "side" => [vec![part.set("command", ())], unled(level, unit)].concat(),
        "command" if value.as_str() != unit.wing.as_deref() => unled(level, unit),
        "arrives" | "tether" if value.is_null() => vec![Edit::Unvary(format!("{}.{key}", unit.id))],
        _ => Vec::new(),
    }
}

fn unled(level: &Level, unit: &Muster) -> Vec<Edit> {
    let led = level.wings.iter().enumerate().filter(|(_, wing)| wing.general == Some(unit.id));
    led.map(|(index, _)| Part::Wing(index).set("general", ())).collect()
}

fn disbanded(level: &Level, wing: &Wing) -> Vec<Edit> {
    let members = units(level, |unit| level.wing_of(unit) == Some(wing)).map(|unit| unit.set("command", ()));
    let aims = objectives(level, |objective| objective.party == Party::Wing(wing.id.clone())).map(Edit::Remove);
    let settings = ["break-point", "general", "plan"].map(|key| Edit::Unvary(format!("{}.{key}", wing.id)));
    members.chain(aims).chain(settings).collect()
}

/// Whatever was to happen after the new last turn happens on it.
fn shortened(level: &Level, turns: Option<u64>) -> Vec<Edit> {
    let Some(last) = turns else { return Vec::new() };
    let is_late = move |turn: Option<u16>| turn.is_some_and(|turn| u64::from(turn) > last);
    let arrivals = units(level, |unit| is_late(unit.arrives.as_ref().map(|arrival| arrival.turn)));
    let releases = units(level, |unit| is_late(unit.released.and_then(|release| release.turn)));
    let hints = level.hints.iter().enumerate().filter(|(_, hint)| is_late(hint.turn));
    let mut edits: Vec<_> = arrivals.map(|unit| unit.set("arrives.turn", last)).collect();
    edits.extend(releases.map(|unit| unit.set("released.turn", last)));
    edits.extend(hints.map(|(index, _)| Part::Hint(index).set("turn", last)));
    edits
}
