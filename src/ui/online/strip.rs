//! What the battle screen gains online: a strip that says how things stand, and what others say and point at.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align, Align2, Layout, Painter, Response, Stroke, Ui, vec2};

use super::{Visit, Wish, chat};
use crate::battle::Level;
use crate::online::protocol::Ask;
use crate::players::Player;
use crate::ui::canvas::Projector;
use crate::ui::dialogs::Dialog;
use crate::ui::input::{self, key_pressed};
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, theme};
use crate::view::Lens;

pub fn strip_ui(ui: &mut Ui, visit: &mut Visit, is_over: bool, intents: &mut Intents) {
    let is_cut_off = !visit.guest.is_joined() || visit.farewell.is_some();
    let fill = if is_cut_off { theme::RUST } else { theme::CARD };
    let panel = egui::Panel::top("online").exact_size(theme::TOUCH).show_separator_line(false);
    panel.frame(widgets::panel(fill, egui::Margin::symmetric(10, 0))).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if !is_cut_off {
                buttons_ui(ui, visit, intents);
            }
            status_ui(ui, visit, is_over);
        });
    });
}

fn buttons_ui(ui: &mut Ui, visit: &mut Visit, intents: &mut Intents) {
    let width = if widgets::is_narrow(ui) { 54.0 } else { 96.0 };
    let guest = &visit.guest;
    let people = guest.lineup.seats.iter().filter(|seat| seat.player == Player::Human).count();
    let seats = format!("Seats {}/{people}", guest.company.present.len());
    if button(&seats).named("Seats").bare().width(width + 14.0).pressed(ui) {
        intents.push(Intent::Open(Dialog::Seats(None)));
    }
    chat_button_ui(ui, visit, width, intents);
    if visit.guest.seat().is_some_and(|seat| seat.is_late) {
        intents.extend(button("I am back").primary(true).pressed(ui).then(|| Wish::Ask(Ask::Return).into()));
    } else if visit.may_speak() {
        visit.is_pointing ^= button("Point").bare().primary(visit.is_pointing).width(width).pressed(ui);
    }
}

pub fn chat_button_ui(ui: &mut Ui, visit: &Visit, width: f32, intents: &mut Intents) {
    let unread = visit.unread();
    let label = if unread > 0 { format!("Chat {unread}") } else { "Chat".to_owned() };
    if button(&label).named("Chat").bare().primary(unread > 0).width(width).pressed(ui) {
        intents.push(Intent::Open(Dialog::Chat(String::new())));
    }
}

fn status_ui(ui: &mut Ui, visit: &Visit, is_over: bool) {
    let mut status = match visit.is_pointing {
        true => input::worded(ui.ctx(), "Click the table, and everyone sees where"),
        false => visit.status(is_over),
    };
    if let Some(seconds) = visit.seconds_left().filter(|_| visit.guest.is_joined()) {
        status += &format!(" · {} left", time_left(seconds));
    }
    let ink = if visit.guest.is_awaited() { theme::BRIGHT_GOLD } else { theme::CREAM };
    let room = ui.available_rect_before_wrap();
    let size = if widgets::is_narrow(ui) { 12.5 } else { 15.0 };
    let mut words = LayoutJob::simple(status, theme::bold_font(size), ink, room.width() - 4.0);
    words.wrap.max_rows = 2;
    let words = ui.painter().layout_job(words);
    ui.painter().galley(room.left_center() - vec2(0.0, words.size().y / 2.0), words, ink);
}

fn time_left(seconds: i64) -> String {
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours @ ..48 => crate::battle::narrate::counted(hours, "hour"),
        hours => crate::battle::narrate::counted(hours / 24, "day"),
    }
}

/// Takes the next click on the table, once Point has been pressed.
pub fn read_pointing(ui: &Ui, table: &Response, lens: &Lens, visit: &mut Visit, intents: &mut Intents) {
    if table.hovered() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
    }
    let clicked = table.interact_pointer_pos().filter(|_| table.clicked());
    intents.extend(clicked.map(|pointer| Wish::Point(lens.under(pointer)).into()));
    visit.is_pointing = clicked.is_none() && !key_pressed(ui, egui::Key::Escape);
}

pub fn paint_bubbles(painter: &Painter, lens: &Lens, visit: &Visit, level: &Level) {
    let table = lens.window_on_table();
    let mut corner = table.left_top() + vec2(10.0, 10.0);
    for bubble in &visit.bubbles {
        let tone = chat::tone(&bubble.remark, level);
        if let Some(at) = bubble.at {
            // One who is looking elsewhere is shown the way to it.
            let at = table.shrink(20.0).clamp(lens.pos_of(at));
            for (radius, stroke) in [(20.0, (7.0, theme::NIGHT)), (20.0, (4.0, theme::CREAM)), (11.0, (4.0, tone))] {
                painter.circle_stroke(at, radius, Stroke::from(stroke));
            }
            widgets::paint_tag(painter, at - vec2(0.0, 26.0), Align2::CENTER_BOTTOM, &bubble.remark.name, theme::CREAM);
            continue;
        }
        let mut line = chat::line(&bubble.remark, level);
        line.wrap.max_width = (table.width() - 40.0).min(380.0);
        line.wrap.max_rows = 3;
        let line = painter.layout_job(line);
        let card = egui::Rect::from_min_size(corner, line.size() + vec2(18.0, 10.0));
        painter.rect_filled(card, 9, theme::NIGHT);
        painter.galley(card.min + vec2(9.0, 5.0), line, theme::CREAM);
        corner.y = card.bottom() + 4.0;
    }
}
