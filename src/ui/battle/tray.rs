//! One line of the log: its dice, its arithmetic and its rule.

use bevy_egui::egui::{self, RichText, Sense, Ui, UiBuilder, vec2};

use crate::battle::chronicle::Told;
use crate::battle::narrate::{self, Line};
use crate::battle::{Event, Level, Roll};
use crate::ui::widgets::{self, Thrown};
use crate::ui::{Command, Intents, probe, theme};
use crate::view::scatter;

/// `stands` is false if it has been taken back.
pub fn line_ui(ui: &mut Ui, level: &Level, Told { number, step, event }: Told, stands: bool, intents: &mut Intents) {
    let Some(line) = narrate::entry(level, event, stands) else { return };
    if line.is_aside {
        ui.label(theme::muted(line.headline).size(11.5));
        return;
    }
    let card = UiBuilder::new().id(egui::Id::new(("line", number))).sense(Sense::click());
    let card = ui.scope_builder(card, |ui| {
        ui.multiply_opacity(if stands { 1.0 } else { 0.5 });
        card_ui(ui, level, event, line, number, intents);
    });
    let card = card.response;
    if ui.clip_rect().contains_rect(card.rect) {
        probe::mark(ui.ctx(), &format!("line {number}"), card.rect.left_top() + vec2(24.0, 14.0));
    }
    if card.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        intents.push(Command::ReviewStep(step).into());
    }
}

fn card_ui(ui: &mut Ui, level: &Level, event: &Event, line: Line, number: usize, intents: &mut Intents) {
    let fill = if ui.response().hovered() { theme::RAISED } else { theme::CARD };
    widgets::panel(fill, 8).corner_radius(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if let Event::Roll(roll) = event
            && !roll.men.is_empty()
        {
            return handful_ui(ui, level, roll, line, number, intents);
        }
        ui.horizontal_top(|ui| {
            if let Event::Roll(roll) = event {
                ui.spacing_mut().item_spacing.x = 2.0;
                for index in 0..roll.dice.len().min(2) {
                    let (rect, _) = ui.allocate_exact_size(vec2(42.0, 48.0), Sense::hover());
                    thrown(level, roll, index).paint(
                        ui.painter(),
                        rect.center(),
                        35.0,
                        0.3 * scatter(number as u32) - 0.15,
                    );
                }
                ui.add_space(6.0);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(theme::bold(line.headline).size(13.5));
                if !line.detail.is_empty() {
                    ui.label(RichText::new(line.detail).size(13.0));
                }
                if let Some(rule) = narrate::key_rule(event) {
                    widgets::rule_link(ui, level, rule, theme::GOLD, intents);
                }
            });
        });
    });
}

fn thrown(level: &Level, roll: &Roll, index: usize) -> Thrown {
    Thrown {
        die: roll.die,
        face: roll.dice.get(index).copied().unwrap_or_default(),
        colour: theme::side_colour(level, level.origin(roll.unit).map_or(0, |unit| level.seat(unit.side))),
        is_dull: roll.men.get(index).is_some_and(|throw| !throw.outcome.is_success()),
    }
}

/// A line or two for any number of dice, which opens to the reasons and to each man's own.
fn handful_ui(ui: &mut Ui, level: &Level, roll: &Roll, line: Line, number: usize, intents: &mut Intents) {
    let memory = ui.id().with("is open");
    let is_open = ui.data(|data| data.get_temp(memory)).unwrap_or(false);
    ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 52.0);
            ui.label(theme::bold(line.headline).size(13.5));
            ui.label(RichText::new(line.detail).size(13.0));
        });
        // The best of the dice stands for them all, and is the button.
        let (rect, opener) = ui.allocate_exact_size(egui::Vec2::splat(theme::TOUCH), Sense::click());
        opener.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Each die"));
        let sign = if roll.at_most.is_some() { -1 } else { 1 };
        let best = (0..roll.dice.len()).max_by_key(|&index| sign * i16::from(roll.dice[index])).unwrap_or(0);
        thrown(level, roll, best).paint(ui.painter(), rect.center() - vec2(0.0, 7.0), 28.0, 0.0);
        let label = if is_open { "Close" } else { "Each die" };
        let ink = if opener.hovered() { theme::CREAM } else { theme::GOLD };
        ui.painter().text(rect.center_bottom(), egui::Align2::CENTER_BOTTOM, label, theme::bold_font(11.0), ink);
        if ui.clip_rect().contains(rect.center()) {
            probe::mark(ui.ctx(), &format!("each die {number}"), rect.center());
        }
        if opener.clicked() {
            ui.data_mut(|data| _ = data.insert_temp(memory, !is_open));
        }
    });
    if !is_open {
        return;
    }
    ui.label(theme::muted(line.reasons).size(12.5));
    let mut rules: Vec<_> = std::iter::once(roll.rule).chain(roll.factors.iter().map(|factor| factor.rule)).collect();
    rules.dedup();
    for rule in rules {
        widgets::rule_link(ui, level, rule, theme::GOLD, intents);
    }
    for (index, throw) in roll.men.iter().enumerate() {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(24.0), Sense::hover());
            thrown(level, roll, index).paint(ui.painter(), rect.center(), 22.0, 0.0);
            let ink = if throw.outcome.is_success() { theme::CREAM } else { theme::MUTED };
            ui.add(egui::Label::new(RichText::new(level.book.explain(roll, throw)).size(12.0).color(ink)).wrap());
        });
    }
}
