//! What a step changed, written as only the public keys whose values differ.

use serde_json::{Value, json};

use crate::battle::State;

/// The keys of `changes` that differ from `before`.
pub fn between(before: &State, changes: &State) -> Value {
    difference(&json!(narrowed(before, |id| changes.units.keys().any(|unit| unit.as_str() == id))), json!(changes))
}

/// The inverse of [`between`].
pub fn apply(before: &State, patch: Value) -> serde_json::Result<State> {
    let mut changes = json!(narrowed(before, |id| patch["units"].get(id).is_some()));
    merge(&mut changes, patch);
    serde_json::from_value(changes)
}

fn narrowed(state: &State, keep: impl Fn(&str) -> bool) -> State {
    let units = state.units.iter().filter(|(id, _)| keep(id.as_str())).map(|(&id, unit)| (id, unit.clone())).collect();
    state.with_units(units)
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
