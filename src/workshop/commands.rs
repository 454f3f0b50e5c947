//! Dividing an army into commands.

use serde_json::json;

use super::{Edit, Part};
use crate::battle::Level;

/// From the side's own left to its right.
fn names(units: usize) -> &'static [&'static str] {
    match units {
        ..6 => &["Main Body"],
        6..9 => &["Left Wing", "Right Wing"],
        _ => &["Left Wing", "Centre", "Right Wing"],
    }
}

/// Commands of equal size, side by side. The army's general rides with the unit nearest the middle.
pub fn divide(level: &Level, seat: usize) -> Vec<Edit> {
    let side = level.sides[seat].id;
    let mut army: Vec<_> = level.units.iter().enumerate().filter(|(_, unit)| unit.side == side).collect();
    let rightward = army.first().map(|(_, unit)| unit.facing).unwrap_or_default().turned(90).direction();
    army.sort_by_key(|(_, unit)| rightward.measure(unit.at));
    let names = names(army.len());
    let wing_of = |place: usize| (2 * place + 1) * names.len() / (2 * army.len());
    let id = |wing: usize| format!("{side}-{}", names[wing].to_lowercase().replace(' ', "-"));
    let middle = army.len() / 2;
    let mut edits = Vec::new();
    for (wing, name) in names.iter().enumerate() {
        let mut keys = json!({"id": id(wing), "side": side, "name": name});
        // In a small army, one unit that counts double would be the whole battle.
        if names.len() > 2 && wing == wing_of(middle) {
            keys["general"] = json!(army[middle].1.id);
        }
        edits.push(Edit::add(Part::Wing, keys));
    }
    edits.extend(
        army.iter().enumerate().map(|(place, &(index, _))| Part::Unit(index).set("command", id(wing_of(place)))),
    );
    edits
}
