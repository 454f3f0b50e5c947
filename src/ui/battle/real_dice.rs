//! Asking for a die that a player throws on a real table.

use bevy_egui::egui::{Key, Ui};

use crate::battle::Question;
use crate::ui::input::{self, key_pressed};
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, Screen, theme};

/// One key to a die: the row of digits is 1 to 10, and the row under it 11 to 20.
const KEYS: [&str; 20] =
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Q", "W", "E", "R", "T", "Y", "U", "I", "O", "P"];

pub fn throw_ui(ui: &mut Ui, play: &Play, question: Question, intents: &mut Intents) {
    let level = play.game().level();
    let occasion = level.book.rulebook().rule(question.rule).map_or("Throw", |rule| &rule.title);
    let against = question.target.map_or(String::new(), |target| format!(" against {}", level.name_of(target)));
    ui.label(theme::heading(occasion, 26.0));
    ui.label(format!(
        "Throw the {} for {}{against}, and {} what it shows. The game adds the rest.",
        question.die,
        level.name_of(question.unit),
        if input::uses_touch(ui.ctx()) { "tap" } else { "press or type" }
    ));
    widgets::rule_link(ui, level, question.rule, theme::GOLD, intents);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [6.0, 6.0].into();
        let width = widgets::share(ui, if question.die.highest() > 6 { 5 } else { 6 });
        for (face, key) in (1..).zip(KEYS.into_iter().filter_map(Key::from_name)) {
            let label = face.to_string();
            let offer = if face < 10 { button(&label) } else { button(&label).key(key) };
            // A face that the die lacks has no button, and its key is answered with the reason.
            if question.die.faces().contains(&face) && offer.width(width).repeatable().pressed(ui)
                || key_pressed(ui, key)
            {
                intents.push(Command::Answer(face).into());
            }
        }
    });
    if let Some(pending) = play.game().battle().pending().filter(|pending| !pending.given.is_empty()) {
        // The tape also holds each yes and no.
        let places = pending.given.iter().rev().take(12).rev();
        let latest: Vec<_> = places.filter_map(|&place| pending.tape.get(place)).map(u8::to_string).collect();
        ui.label(theme::muted(format!("Latest dice: {}", latest.join(" "))));
    }
    retype_ui(ui, play, intents);
}

/// The way to mend a die that was mistyped, until a person has done something else.
pub fn retype_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let Some(face) = play.referee.last_given() else { return };
    let label = format!("Take back the {face} that you threw");
    if button(&label).named("Take back the die").width(ui.available_width()).key(Key::Backspace).pressed(ui) {
        intents.extend([Command::TakeBackDie.into(), Intent::Go(Screen::Battle)]);
    }
}
