//! Command by wings: picking one, giving it an order, and answering a march that has halted.

use bevy_egui::egui::{self, Key, RichText, Ui};

use super::hand::{Grip, Hand};
use crate::battle::{Grouping, Phase, UnitId};
use crate::players::can_march;
use crate::players::manoeuvre::Manoeuvre;
use crate::ui::input::key_pressed;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intents, Play, theme};

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

const MANOEUVRES: [(&str, Key, Manoeuvre); 5] = [
    ("Wheel left", Key::Q, Manoeuvre::WheelLeft),
    ("Advance", Key::A, Manoeuvre::Advance),
    ("Wheel right", Key::E, Manoeuvre::WheelRight),
    ("Line", Key::L, Manoeuvre::Line),
    ("Column", Key::K, Manoeuvre::Column),
];

/// Those of a command who could be moved now.
pub fn movable(play: &Play, hand: &Hand, grouping: &Grouping) -> Vec<UnitId> {
    let field = play.field();
    hand.ready.iter().copied().filter(|&unit| grouping.has(field.level, unit) && can_march(field, unit)).collect()
}

/// Each command of the side that is moving, and then all of it, with its key and who in it could move.
fn commands(play: &Play, hand: &Hand) -> Vec<(String, Option<Key>, Vec<UnitId>)> {
    let field = play.field();
    if !hand.is_live || !matches!(field.clock().phase, Phase::MOVE | Phase::DEPLOY) {
        return Vec::new();
    }
    let mut commands = Vec::new();
    for (index, grouping) in field.level.order_of_battle(field.clock().side).into_iter().enumerate() {
        let units = movable(play, hand, &grouping);
        commands.push((grouping.name, DIGITS.get(index).copied(), units));
    }
    if play.online.as_ref().and_then(|visit| visit.guest.seat()?.command).is_some() {
        commands.retain(|(.., units)| !units.is_empty());
        return commands;
    }
    let all: Vec<_> = commands.iter().flat_map(|(.., units)| units.iter().copied()).collect();
    if commands.len() == 1 || all.is_empty() {
        commands.clear();
    }
    if all.len() > 1 {
        commands.push(("Whole army".to_owned(), Some(Key::Num0), all));
    }
    commands
}

/// The digits pick commands whatever is selected.
pub fn read_keys(ui: &Ui, play: &Play, hand: &mut Hand) {
    if ui.input(|input| DIGITS.iter().chain([&Key::Num0]).any(|&key| input.key_pressed(key))) {
        let is_picked = |(_, key, units): &(_, Option<Key>, Vec<_>)| {
            !units.is_empty() && key.is_some_and(|key| key_pressed(ui, key))
        };
        if let Some((.., units)) = commands(play, hand).into_iter().find(is_picked) {
            hand.select(units);
        }
    }
}

/// A button for each command, which keeps its place when it has moved, and one for the next unit.
pub fn commands_ui(ui: &mut Ui, play: &Play, hand: &mut Hand) {
    let commands = commands(play, hand);
    let next = hand.next_unit();
    let across = if widgets::is_narrow(ui) && commands.len() > 1 { 3 } else { 2 };
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    let width = widgets::share(ui, if commands.is_empty() { 1 } else { across });
    ui.horizontal_wrapped(|ui| {
        for (name, key, units) in commands {
            let mut choice = button(&name).width(width).enabled(!units.is_empty());
            if let Some(key) = key {
                choice = choice.key(key);
            }
            let shown = choice.show(ui);
            if shown.inner {
                hand.select(units);
            } else if shown.response.hovered() {
                hand.pointed_at = units;
            }
        }
        if next.is_some() && button("Next unit").key(Key::N).repeatable().width(width).pressed(ui) {
            hand.select(next);
        }
    });
}

/// What several selected units can be told to do together.
pub fn group_ui(ui: &mut Ui, play: &Play, hand: &mut Hand, intents: &mut Intents) {
    let field = play.field();
    let can_move = hand.is_live && hand.selected.iter().all(|&unit| field.may_move(unit));
    let can_manoeuvre = can_move && field.clock().phase == Phase::MOVE;
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    let name = field.level.name_of_party(&hand.selected);
    let (_, is_put_down) = egui::Sides::new().height(theme::TOUCH).shrink_left().truncate().show(
        ui,
        |ui| ui.label(theme::heading(name, 24.0)),
        |ui| button("Put down").bare().pressed(ui),
    );
    if is_put_down {
        return hand.select([]);
    }
    if can_manoeuvre {
        let width = widgets::share(ui, 3);
        ui.horizontal_wrapped(|ui| {
            for (label, key, manoeuvre) in MANOEUVRES {
                let shown = button(label).key(key).width(width).show(ui);
                if shown.inner {
                    let (leg, journey) = manoeuvre.plan(field, &hand.selected);
                    intents.push(Command::March(leg.clone(), journey).into());
                    if !leg.marches.is_empty() {
                        hand.select([]);
                    }
                } else if shown.response.hovered() && !hand.uses_touch || shown.response.has_focus() {
                    hand.preview(field, manoeuvre);
                }
            }
            if button("March to").key(Key::W).width(width).primary(hand.grip == Grip::Sending).pressed(ui) {
                hand.drop_plan();
                hand.grip = Grip::Sending;
            }
        });
    }
    let is_marching = hand.is_live
        && hand
            .selected
            .iter()
            .any(|&unit| play.notes.marches.of(unit).is_some_and(|it| it.side == field.clock().side));
    if is_marching && button("End march").width(ui.available_width()).pressed(ui) {
        intents.push(Command::Halt(hand.selected.clone()).into());
    }
    let advice = match hand.grip {
        Grip::Sending => "Now pick the spot. They will keep marching until they reach it.",
        _ if can_manoeuvre => {
            "Line and Column may take several turns. Drag any one to move them all, or the round handle to wheel."
        }
        _ if can_move => "Drag any one of them, and they all move in step.",
        _ => "They cannot be moved now.",
    };
    ui.label(theme::muted(advice));
}

/// Asks about the first standing march that has halted for an enemy.
pub fn halt_ui(ui: &mut Ui, play: &Play, hand: &mut Hand, intents: &mut Intents) {
    let field = play.field();
    let mut halted = play.notes.marches.halted(field.clock()).filter(|_| hand.is_live);
    let Some((standing, &enemy)) = halted.find_map(|it| Some((it, it.sighted.first()?))) else { return };
    let units: Vec<_> = standing.units().collect();
    hand.pointed_at = units.iter().copied().chain([enemy]).collect();
    widgets::panel(theme::CREAM, 8).corner_radius(8).show(ui, |ui| {
        let queue = match halted.count() {
            0 => String::new(),
            others => format!(" {others} more to answer after this."),
        };
        let news = format!(
            "{}: halted, for the next move is within reach of {}.{queue}",
            standing.name(field.level),
            field.level.name_of(enemy)
        );
        ui.label(RichText::new(news).size(14.0).color(theme::INK));
        let half = widgets::share(ui, 2);
        ui.horizontal(|ui| {
            if button("Stop here").key(Key::X).width(half).pressed(ui) {
                intents.push(Command::Halt(units.clone()).into());
            }
            if button("March on").key(Key::Y).width(half).pressed(ui) {
                intents.extend(units.first().map(|&unit| Command::MarchOn(unit).into()));
            }
        });
    });
}
