//! What a step changed, written as only the public keys whose values differ.

use serde_json::{Value, json};

use crate::battle::{State, UnitId};

/// The keys of `changes` that differ from `before`.
pub fn between(before: &State, changes: &State) -> Value {
    let before = json!(narrowed(before, changes.units.keys().copied()));
    let after = json!(changes);
    let mut patch = difference(&before, after.clone());
    for (id, unit) in after["units"].as_object().into_iter().flatten() {
        if !has_same_keys(&before["units"][id], unit) {
            patch["units"][id] = unit.clone();
        }
    }
    patch
}

/// The inverse of [`between`].
pub fn apply(before: &State, patch: Value) -> serde_json::Result<State> {
    let patched = patch["units"].as_object().into_iter().flatten().filter(|(_, unit)| !is_whole(unit));
    let mut changes = json!(narrowed(before, patched.map(|(id, _)| id.as_str().into())));
    merge(&mut changes, patch);
    serde_json::from_value(changes)
}

/// A difference can neither remove a key nor move one, so a unit that needs that is written whole. No unit ever changes
/// side, so only a whole one names it.
fn is_whole(unit: &Value) -> bool {
    unit.get("side").is_some()
}

fn has_same_keys(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            before.keys().eq(after.keys()) && before.values().zip(after.values()).all(|(a, b)| has_same_keys(a, b))
        }
        _ => true,
    }
}

/// With only those of `ids` that it has, in its own order.
fn narrowed(state: &State, ids: impl Iterator<Item = UnitId>) -> State {
    let mut units: Vec<_> = ids.filter_map(|id| state.units.get_full(&id)).collect();
    units.sort_by_key(|&(index, ..)| index);
    state.with_units(units.into_iter().map(|(_, &id, unit)| (id, unit.clone())).collect())
}

fn difference(before: &Value, after: Value) -> Value {
    let (Value::Object(before), Value::Object(fields)) = (before, &after) else { return after };
    let changed = fields.iter().filter(|&(key, value)| before.get(key) != Some(value));
    let is_news = |(_, value): &(String, Value)| value.as_object().is_none_or(|fields| !fields.is_empty());
    let changed =
        changed.map(|(key, value)| (key.clone(), difference(before.get(key).unwrap_or(&Value::Null), value.clone())));
    changed.filter(is_news).collect()
}

fn merge(target: &mut Value, patch: Value) {
    match (target, patch) {
        (Value::Object(target), Value::Object(fields)) => {
            for (key, value) in fields {
                merge(target.entry(key).or_insert(Value::Null), value);
            }
        }
        (target, value) => *target = value,
    }
}
