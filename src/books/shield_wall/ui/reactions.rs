//! Asking whether to take a reaction, and settling it ahead of time.

use bevy_egui::egui::{Key, Ui};
use strum::IntoEnumIterator;

use super::{recall, remember};
use crate::battle::narrate::{self, titled};
use crate::battle::{Choice, Die, Event};
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::rules::reactions::{INTERCEPTION, LINE, PARRY, PROTECTION};
use crate::books::shield_wall::situation::{Habit, Habits, Reaction};
use crate::ui::battle::Desk;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, theme};

#[derive(Clone)]
struct ShowingHabits;

pub fn open_habits(ui: &Ui) {
    remember(ui, Some(ShowingHabits));
}

/// True if there is a question to answer.
pub fn question_ui(ui: &mut Ui, desk: &mut Desk) -> bool {
    let Some(pending) = desk.pending.filter(|pending| pending.question.die == Die::Choice) else { return false };
    let level = desk.field.level;
    let question = pending.question;
    let name = level.name_of(question.unit);
    let foe = level.name_of_any(question.target);
    let friend = pending.ward.map_or("a friend".into(), |it| level.name_of(it));
    let (title, asks) = match question.rule {
        LINE => ("Riposte?", format!("{foe} has missed {friend}. {name} can spend a reaction to strike back.")),
        PROTECTION => {
            ("Protect?", format!("{foe} is attacking {friend}. {name} can spend a reaction to give it disadvantage."))
        }
        INTERCEPTION => (
            "Intercept?",
            format!("{foe} has hit {friend}. {name} can spend a reaction to take {PARRY} off the damage."),
        ),
        _ => {
            ("Strike as it goes?", format!("{foe} is leaving the reach of {name}, who can spend a reaction to attack."))
        }
    };
    ui.label(theme::heading(title, 26.0));
    ui.label(asks);
    widgets::rule_link(ui, level, question.rule, theme::GOLD, desk.intents);
    let half = widgets::share(ui, 2);
    let choices: Vec<_> = Choice::iter().zip([Key::Y, Key::N, Key::A, Key::V]).collect();
    for row in choices.chunks(2) {
        ui.horizontal(|ui| {
            for &(choice, key) in row {
                if button(&titled(choice.into())).key(key).width(half).primary(choice == Choice::Yes).pressed(ui) {
                    desk.intents.push(Command::Answer(choice.face()).into());
                }
            }
        });
    }
    // The order stands still until it is answered, so its rolls are not yet in the tray.
    let rolls = pending.events.iter().filter(|event| matches!(event, Event::Roll(_)));
    let lines: Vec<_> = rolls.filter_map(|event| narrate::event(level, event)).collect();
    if !lines.is_empty() {
        ui.label(theme::bold("So far").color(theme::GOLD));
    }
    for line in lines {
        ui.label(theme::muted(line.to_string()));
    }
    true
}

/// True if they are on show.
pub fn habits_ui(ui: &mut Ui, desk: &mut Desk) -> bool {
    if recall::<ShowingHabits>(ui).is_none() || !desk.is_live() {
        remember::<ShowingHabits>(ui, None);
        return false;
    }
    ui.label(theme::heading("Reactions", 26.0));
    let habits = desk.field.resource::<Habits>();
    let seat = desk.field.level.seat(desk.field.clock().side);
    for reaction in Reaction::iter() {
        ui.horizontal(|ui| {
            let name = titled(reaction.into());
            ui.add_sized([88.0, theme::TOUCH], bevy_egui::egui::Label::new(theme::muted(&name)));
            let width = widgets::share(ui, 3);
            for when in Habit::iter() {
                let label = titled(when.into());
                let is_chosen = habits.of(seat, reaction) == when;
                if button(&label).named(&format!("{name} {label}")).width(width).primary(is_chosen).pressed(ui)
                    && !is_chosen
                {
                    desk.give(WallOrder::React { reaction, when }.into());
                }
            }
        });
    }
    let about = "Opportunity strikes a foe who walks away, and Riposte one who misses a line. Protection hampers an \
        attack on a neighbour, and Interception softens it.";
    ui.label(theme::muted(about).size(12.5));
    if button("Done").width(ui.available_width()).pressed(ui) {
        remember::<ShowingHabits>(ui, None);
    }
    true
}
