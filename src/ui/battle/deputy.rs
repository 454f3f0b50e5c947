//! Handing a command to the computer, and taking it back.

use bevy_egui::egui::{self, Key, Ui};
use strum::IntoEnumIterator;

use super::hand::Hand;
use crate::battle::{Grouping, SideId, Status, Task};
use crate::players::Captain;
use crate::ui::input::key_pressed;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intents, Play, theme};

/// A side's commands that have anyone left, each with its place in the order of battle and its task.
fn commands(play: &Play, side: SideId) -> Vec<(usize, Grouping, Option<Task>)> {
    let field = play.field();
    let has_anyone = |command: &Grouping| {
        let is_left = |&unit: &_| field.family(unit).any(|it| field.read::<Status>(it) != Status::Eliminated);
        command.units.iter().any(is_left)
    };
    let commands = field.level.order_of_battle(side).into_iter().enumerate().filter(|(_, command)| has_anyone(command));
    let with_its_task = |(place, command): (usize, Grouping)| {
        let task = command.units.first().and_then(|&unit| play.referee.task_handed_over(unit));
        (place, command, task)
    };
    commands.map(with_its_task).collect()
}

/// The side whose commands the person at the screen may hand over now.
fn side(play: &Play) -> Option<SideId> {
    play.reader().filter(|_| play.online.is_none() && play.review.is_none() && play.game().state().winner.is_none())
}

/// Opens the list of commands.
pub fn button_ui(ui: &mut Ui, play: &Play, hand: &mut Hand) {
    let Some(side) = side(play) else { return };
    let commands = commands(play, side);
    let handed_over = commands.iter().filter(|(.., task)| task.is_some()).count();
    let label = match handed_over {
        0 => "Hand over to the computer".to_owned(),
        _ => format!("Commands handed over: {handed_over} of {}", commands.len()),
    };
    if button(&label).named("Hand over").key(Key::O).width(ui.available_width()).pressed(ui) {
        open(play, hand);
    }
}

/// While a unit is selected there is no button, but its key still works.
pub fn read_key(ui: &Ui, play: &Play, hand: &mut Hand) {
    if hand.is_live && !hand.selected.is_empty() && key_pressed(ui, Key::O) {
        open(play, hand);
    }
}

fn open(play: &Play, hand: &mut Hand) {
    hand.select([]);
    hand.handing_over = side(play).and_then(|side| commands(play, side).first().map(|(place, ..)| *place));
}

/// Each command, and for the one that is picked a button for each task.
pub fn panel_ui(ui: &mut Ui, play: &Play, hand: &mut Hand, intents: &mut Intents) {
    let Some(side) = side(play) else { return hand.handing_over = None };
    let commands = commands(play, side);
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    let (_, is_done) = egui::Sides::new().height(theme::TOUCH).shrink_left().truncate().show(
        ui,
        |ui| ui.label(theme::heading("Who leads what", if widgets::is_narrow(ui) { 20.0 } else { 24.0 })),
        |ui| button("Done").key(Key::O).width(76.0).pressed(ui),
    );
    if is_done {
        return hand.handing_over = None;
    }
    let has_lines = play.field().provided::<dyn Captain>().is_none();
    let tasks: Vec<_> = Task::iter().filter(|task| has_lines || matches!(task, Task::Attack | Task::Hold)).collect();
    for (place, command, task) in &commands {
        let current = task.and_then(|task| tasks.iter().position(|&it| it == task)).map_or(0, |index| index + 1);
        let titles = tasks.iter().map(|task| format!("Computer: {}", <&str>::from(task)));
        let row = ui.horizontal(|ui| {
            widgets::row_name(ui, &command.name, 0.36);
            let options = std::iter::once("You lead it".to_owned()).chain(titles);
            widgets::dropdown(ui, &format!("Who leads {}", command.name), options, current)
        });
        if let Some(chosen) = row.inner.filter(|&chosen| chosen != current) {
            hand.handing_over = Some(*place);
            let task = chosen.checked_sub(1).and_then(|index| tasks.get(index).copied());
            intents.push(Command::HandOver(side, *place, task).into());
        }
        if row.response.contains_pointer() {
            hand.pointed_at.clone_from(&command.units);
        }
    }
    let picked = commands.iter().find(|(place, ..)| hand.handing_over == Some(*place));
    if let Some((_, command, Some(task))) = picked {
        ui.label(egui::RichText::new(format!("{}: {}", command.name, task.meaning())).size(13.0));
    }
    let when = if has_lines { "when you end each phase" } else { "as their turns come" };
    ui.label(theme::muted(format!("The computer's commands act {when}. Take one back at any time.")).size(13.0));
}
