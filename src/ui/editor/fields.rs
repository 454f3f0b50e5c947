//! The editor's kinds of control. Each returns a new value when it is given one.

use bevy_egui::egui::Ui;
use serde_json::Value;
use strum::IntoEnumIterator;

use crate::battle::narrate::titled;
use crate::battle::{Key, Kind, Level};
use crate::ui::drill::key_ui;
use crate::ui::input::text_field;
use crate::ui::{theme, widgets};

pub fn title_ui(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(theme::bold(title).color(theme::GOLD));
}

pub fn text_ui(ui: &mut Ui, name: &str, current: &str, lines: usize) -> Option<String> {
    text_field(name).lines(lines).limit(if lines > 1 { 20_000 } else { 400 }).propose(ui, current)
}

/// The same, for text that may not be blank.
pub fn name_ui(ui: &mut Ui, name: &str, current: &str) -> Option<String> {
    text_ui(ui, name, current, 1).filter(|text| !text.is_empty())
}

pub fn keyword_ui<T: IntoEnumIterator + Into<&'static str> + PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    current: T,
) -> Option<&'static str> {
    let index = T::iter().position(|it| it == current).unwrap_or(0);
    T::iter().nth(widgets::dropdown(ui, name, T::iter().map(|it| titled(it.into())), index)?).map(Into::into)
}

pub fn seat_ui(ui: &mut Ui, level: &Level, seat: usize) -> Option<usize> {
    let mut chosen = seat;
    let [first, second] = [0, 1].map(|seat| widgets::side_label(level, seat));
    widgets::choice(ui, &mut chosen, &[(&first, 0), (&second, 1)]);
    Some(chosen).filter(|&chosen| chosen != seat)
}

pub fn whole_ui(ui: &mut Ui, name: &str, says: &str, current: i64, [least, most]: [i64; 2]) -> Option<i64> {
    widgets::stepper(ui, name, says).map(|step| (current + step).min(most).max(least)).filter(|&new| new != current)
}

/// Any key of a book. Those that cannot be stepped through are typed.
pub fn any_key_ui(ui: &mut Ui, key: &Key, value: Option<&Value>) -> Option<Value> {
    let is_list = matches!(key.takes, Kind::ListOf(_)) && key.most.is_none();
    if !is_list && !matches!(key.takes, Kind::Dice) {
        return key_ui(ui, key, value);
    }
    let words = value.into_iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    ui.label(theme::muted(format!("{}. {}", titled(&key.name), key.help)));
    let typed = text_ui(ui, &titled(&key.name), &words.filter_map(Value::as_str).collect::<Vec<_>>().join(", "), 1)?;
    let list = typed.split(',').map(str::trim).filter(|word| !word.is_empty()).collect::<Value>();
    key.accept(&if is_list { list } else { typed.into() }).ok()
}
