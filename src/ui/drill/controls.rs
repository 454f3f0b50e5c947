//! The Drill ground's controls, made from the book's own table of keys. Each says whether it changed anything.

use bevy_egui::egui::{self, Ui};
use serde_json::{Value, json};

use crate::battle::narrate::{key_title, titled};
use crate::battle::{Key, Keys, Kind, Stance};
use crate::files::Shelf;
use crate::lab::{Duel, Party};
use crate::table::{Face, Length};
use crate::ui::widgets::stepper;
use crate::ui::{probe, theme};

const MOST_ABREAST: u8 = 12;
/// What a length or a fraction steps by.
const HALF: Length = Length(500);

/// The index so many steps on, going round at the ends.
fn cycled(index: usize, step: i64, count: usize) -> usize {
    (index as i64 + step).rem_euclid(count.max(1) as i64) as usize
}

pub fn book_ui(ui: &mut Ui, shelf: Shelf, duel: &mut Duel) -> bool {
    let rulebook = duel.book.rulebook();
    let index = shelf.0.iter().position(|book| book.rulebook().id == rulebook.id).unwrap_or(0);
    let chosen = stepper(ui, "Book", &rulebook.title).and_then(|step| shelf.0.get(cycled(index, step, shelf.0.len())));
    chosen.map(|&book| *duel = Duel::of(book)).is_some()
}

/// `worked_out` has the keys that the book fills in from the others.
pub fn party_ui(ui: &mut Ui, duel: &mut Duel, index: usize, worked_out: &Keys) -> bool {
    let book = duel.book;
    let party = &mut duel.parties[index];
    let before = party.clone();
    let recruits = &book.rulebook().recruits;
    if let Some(step) = stepper(ui, "Troops", &party.name) {
        *party = Party::of(book, cycled(party.recruit, step, recruits.len()), party.stance);
    }
    if let Some(count) = party.abreast {
        let step = stepper(ui, "How many", &count.to_string()).unwrap_or(0);
        party.abreast = Some(count.saturating_add_signed(step as i8).clamp(1, MOST_ABREAST));
    }
    let holds = party.stance == Stance::Hold;
    if stepper(ui, "Stance", if holds { "Stands" } else { "Advances" }).is_some() {
        party.stance = if holds { Stance::Advance } else { Stance::Hold };
    }
    for key in book.rulebook().unit_keys.iter().filter(|key| key.drilled) {
        if let Some(value) =
            key_ui(ui, key, party.keys.get(&key.name).or(key.default.as_ref()).or(worked_out.get(&key.name)))
        {
            party.keys.insert(key.name.clone(), value);
        }
    }
    *party != before
}

pub fn key_ui(ui: &mut Ui, key: &Key, value: Option<&Value>) -> Option<Value> {
    let name = key_title(&key.name);
    match &key.takes {
        Kind::OneOf(words) => {
            let index = words.iter().position(|word| value.is_some_and(|value| value == word))?;
            stepper(ui, &name, &titled(&words[index]))
                .map(|step| words[cycled(index, step, words.len())].as_str().into())
        }
        &Kind::Whole([least, most]) => {
            let number = value.and_then(Value::as_i64).unwrap_or(least);
            // Large numbers go by fives, or a regiment would take all night.
            let stepped =
                |step| if number + step > 20 && most > 1000 { (number + 2 + 3 * step) / 5 * 5 } else { number + step };
            stepper(ui, &name, &number.to_string()).map(|step| stepped(step).clamp(least, most).into())
        }
        Kind::Flag => {
            let flag = value.and_then(Value::as_bool);
            stepper(ui, &name, flag.map_or("As usual", |flag| if flag { "Yes" } else { "No" }))
                .map(|_| (flag == Some(false)).into())
        }
        &(Kind::Length([least, most]) | Kind::Number([least, most])) => {
            let number = Length::from_units(value?.as_f64()?);
            let stepped = |step: i64| (number + HALF * step).clamp(least.max(HALF), most);
            stepper(ui, &name, &number.to_string()).map(|step| json!(stepped(step)))
        }
        Kind::Dice => None,
        Kind::ListOf(words) => {
            let lists = mixtures(words, key.most?);
            let listed = value?.as_array()?;
            let count = |list: &[Value], word: &String| list.iter().filter(|item| *item == word).count();
            let index =
                lists.iter().position(|list| words.iter().all(|word| count(list, word) == count(listed, word)))?;
            let parts = words
                .iter()
                .filter(|word| count(listed, word) > 0)
                .map(|word| format!("{} {word}", count(listed, word)));
            let says = if listed.is_empty() { "None".to_owned() } else { parts.collect::<Vec<_>>().join(", ") };
            stepper(ui, &name, &says).map(|step| lists[cycled(index, step, lists.len())].clone().into())
        }
    }
}

/// Every list of up to `most` of `words` that differs by more than its order, longest first.
fn mixtures(words: &[String], most: usize) -> Vec<Vec<Value>> {
    let Some((first, rest)) = words.split_first() else { return vec![Vec::new()] };
    let led_by =
        |count| mixtures(rest, most - count).into_iter().map(move |tail| [vec![json!(first); count], tail].concat());
    let mut lists: Vec<_> = (0..=most).rev().flat_map(led_by).collect();
    lists.sort_by_key(|list| std::cmp::Reverse(list.len()));
    lists
}

pub fn approach_ui(ui: &mut Ui, duel: &mut Duel, face: Option<Face>) -> bool {
    let rulebook = duel.book.rulebook();
    let mut distance = duel.distance.0 / 1000;
    let mut slider = |name: &str, says: String, slider: egui::Slider| {
        egui::Sides::new().height(16.0).show(
            ui,
            |ui| ui.label(theme::muted(name).size(14.5)),
            |ui| ui.label(theme::bold(says)),
        );
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 28.0;
        let response = ui.add(slider.show_value(false).smart_aim(false));
        probe::mark(ui.ctx(), name, response.rect.center());
        response.changed()
    };
    let [least, _, most] = rulebook.drill_distances.map(|length| length.0 / 1000);
    let angle = format!("{}°{}", duel.angle, face.map_or(String::new(), |face| format!(", on the {}", face.name())));
    let is_turned = slider("Angle of attack", angle, egui::Slider::new(&mut duel.angle, 0..=180).step_by(5.0));
    let is_moved = slider(
        "Distance",
        format!("{distance}{}", rulebook.length_mark),
        egui::Slider::new(&mut distance, least..=most),
    );
    duel.distance = Length::whole(distance);
    let is_swapped =
        stepper(ui, "Goes first", if duel.defender_moves_first { "Defender" } else { "Attacker" }).is_some();
    duel.defender_moves_first ^= is_swapped;
    is_turned || is_moved || is_swapped
}
