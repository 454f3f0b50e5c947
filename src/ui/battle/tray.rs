//! The dice tray: every roll with its arithmetic and its rule, newest first.

use bevy_egui::egui::{self, Sense, Ui, UiBuilder, vec2};

use crate::battle::{Clock, Event, Game, narrate};
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intents, probe, theme};
use crate::view::scatter;

/// How many lines are laid out before the player asks for more.
const PAGE: usize = 40;

/// Shows the first `seen` events of the game.
pub fn tray_ui(ui: &mut Ui, game: &Game, seen: usize, intents: &mut Intents) {
    ui.add_space(2.0);
    ui.label(theme::heading("Dice", 22.0));
    let mut clock = game.state().clock;
    let mut lines = Vec::new();
    for (step, event) in game
        .steps()
        .iter()
        .enumerate()
        .flat_map(|(index, step)| step.events.iter().map(move |event| (index, event)))
        .take(seen)
    {
        match event {
            Event::Phase(now) => clock = *now,
            Event::Move { .. } | Event::Dress { .. } | Event::Engage { .. } | Event::Release { .. } => {}
            _ => lines.push((lines.len(), clock, step, event)),
        }
    }
    if lines.is_empty() {
        ui.label(theme::muted("Every roll will be shown here, with its arithmetic."));
    }
    let memory = ui.id().with("lines");
    let limit = ui.data(|data| data.get_temp(memory)).unwrap_or(PAGE);
    let mut scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    // A new roll is never left above the top of a tray that has been scrolled.
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(memory.with("count")), lines.len()))
        != lines.len()
    {
        scroll = scroll.vertical_scroll_offset(0.0);
    }
    scroll.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        let mut heading: Option<Clock> = None;
        // The newest order comes first, but its own lines stay in the order that they happened.
        let orders = lines.chunk_by(|(_, a, first, _), (_, b, second, _)| first == second && a.side == b.side);
        for &(number, clock, step, event) in orders.rev().flatten().take(limit) {
            if heading.replace(clock).is_none_or(|last| (last.turn, last.side) != (clock.turn, clock.side)) {
                ui.label(theme::muted(narrate::moment(game.level(), clock)).size(12.0));
            }
            let line = ui
                .scope_builder(UiBuilder::new().id_salt(number).sense(Sense::click()), |ui| {
                    line_ui(ui, game, event, number, intents)
                })
                .response;
            if ui.clip_rect().contains_rect(line.rect) {
                probe::mark(ui.ctx(), &format!("line {number}"), line.rect.left_top() + vec2(24.0, 14.0));
            }
            if line.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                intents.push(Command::ReviewStep(step).into());
            }
        }
        if lines.len() > limit && button("Earlier").width(ui.available_width()).pressed(ui) {
            ui.data_mut(|data| _ = data.insert_temp(memory, limit + PAGE));
        }
    });
}

fn line_ui(ui: &mut Ui, game: &Game, event: &Event, number: usize, intents: &mut Intents) {
    let level = game.level();
    let Some(line) = narrate::event(level, event) else { return };
    let fill = if ui.response().hovered() { theme::RAISED } else { theme::CARD };
    widgets::panel(fill, 8).corner_radius(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            if let Event::Roll(roll) = event {
                let seat = level.unit(roll.unit).map_or(0, |unit| level.seat(unit.side));
                for &face in roll.dice.iter().take(4) {
                    let (rect, _) = ui.allocate_exact_size(vec2(42.0, 48.0), Sense::hover());
                    widgets::paint_die(
                        ui.painter(),
                        rect.center(),
                        35.0,
                        0.3 * scatter(number as u32) - 0.15,
                        face,
                        seat,
                    );
                }
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(theme::bold(line.headline).size(13.5));
                if !line.detail.is_empty() {
                    ui.label(egui::RichText::new(line.detail).size(13.0));
                }
                narrate::key_rule(event)
                    .into_iter()
                    .for_each(|rule| widgets::rule_link(ui, level, rule, theme::GOLD, intents));
            });
        });
    });
}
