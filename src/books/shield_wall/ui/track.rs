//! The initiative track: everyone on the table, in the order of their turns.

use std::cmp::Reverse;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Ui, vec2};

use crate::battle::UnitId;
use crate::books::shield_wall::rules::round::{REGROUP, initiative};
use crate::books::shield_wall::view::acting;
use crate::ui::battle::Desk;
use crate::ui::theme::{self, CREAM, GOLD, INK, MUTED};
use crate::ui::{probe, widgets};

const HEIGHT: f32 = 40.0;
const WIDTHS: [f32; 2] = [68.0, 104.0];

pub fn track_ui(ui: &mut Ui, desk: &mut Desk) {
    let scene = desk.scene;
    let clock = desk.scene.state.clock;
    let rolled = |unit: UnitId| initiative(scene.field().get(unit)?, clock.turn);
    let mut order: Vec<_> = scene.on_table().filter_map(|(unit, _)| Some((rolled(unit)?, unit))).collect();
    order.sort_by_key(|&(count, _)| Reverse(count));
    let now = order.iter().position(|&(_, unit)| Some(unit) == acting(scene));
    let frame = widgets::panel(theme::NIGHT, egui::Margin::symmetric(6, 3));
    egui::Panel::top("track").exact_size(HEIGHT + 6.0).show_separator_line(false).frame(frame).show(ui, |ui| {
        let room = ui.max_rect();
        let width = (room.width() / order.len().max(1) as f32).clamp(WIDTHS[0], WIDTHS[1]);
        // A long track slides, to keep the turns that are coming in view.
        let fits = (room.width() / width + 0.01) as usize;
        let first = now.unwrap_or(0).saturating_sub(1).min(order.len().saturating_sub(fits));
        for (place, (index, &(count, unit))) in order.iter().enumerate().skip(first).take(fits).enumerate() {
            let rect = Rect::from_min_size(room.min + vec2(width * place as f32, 0.0), vec2(width - 3.0, HEIGHT));
            let is_past = clock.phase == REGROUP || now.is_some_and(|now| index < now);
            if chip_ui(ui, rect, desk, unit, count, now == Some(index), is_past) {
                desk.hand.select([unit]);
            }
        }
    });
}

fn chip_ui(ui: &Ui, rect: Rect, desk: &Desk, unit: UnitId, count: i16, is_acting: bool, is_past: bool) -> bool {
    let scene = desk.scene;
    let card = desk.scene.card(unit);
    let response = ui.interact(rect, ui.id().with(unit), Sense::CLICK);
    probe::mark(ui.ctx(), &format!("track {unit}"), rect.center());
    let mut painter = ui.painter().clone();
    painter.set_opacity(if is_past || card.strength == 0 { 0.5 } else { 1.0 });
    let (fill, ink, faint) = if is_acting {
        (GOLD, INK, INK)
    } else {
        (if response.hovered() { theme::RAISED } else { theme::CARD }, CREAM, MUTED)
    };
    painter.rect_filled(rect, 5, fill);
    let mut name = LayoutJob::simple_singleline(scene.level.name_of(unit).into_owned(), theme::bold_font(11.5), ink);
    name.wrap = TextWrapping::truncate_at_width(rect.width() - 6.0);
    painter.galley(rect.min + vec2(4.0, 3.0), painter.layout_job(name), ink);
    let line = rect.left_top() + vec2(4.0, 25.0);
    let font = FontId::proportional(11.0);
    widgets::paint_side(&painter, line + vec2(4.0, 0.0), 8.0, &scene.level, scene.seat_of(unit));
    painter.text(line + vec2(11.0, 0.0), Align2::LEFT_CENTER, count, font.clone(), faint);
    painter.text(line + vec2(rect.width() - 8.0, 0.0), Align2::RIGHT_CENTER, format!("{}hp", card.strength), font, ink);
    widgets::paint_health(
        &painter,
        Rect::from_min_max(rect.left_bottom() + vec2(4.0, -7.0), rect.max - vec2(4.0, 3.0)),
        card,
    );
    response.clicked()
}
