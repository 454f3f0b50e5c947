//! The screen that lets the room in: a code to scan, who has come, and the evening's score.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, FontId, Key, Painter, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

use super::ballots::{CALL_POINTS, VOTE_POINTS};
use super::evening::{Evening, Link, RoomPrompt};
use crate::ui::input::key_pressed;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, theme};

/// Lines of writing down a column, in type that grows with the screen.
struct Column<'a> {
    painter: &'a Painter,
    room: Rect,
    scale: f32,
}

impl Column<'_> {
    fn write(&mut self, text: &str, font: impl FnOnce(f32) -> FontId, size: f32, ink: Color32) {
        let line = self.painter.layout_job(LayoutJob::simple(
            text.to_owned(),
            font(size * self.scale),
            ink,
            self.room.width(),
        ));
        let height = line.size().y;
        if height <= self.room.height() {
            self.painter.galley(self.room.min, line, ink);
        }
        self.room.min.y += height + 0.3 * size * self.scale;
    }
}

pub fn door_ui(ui: &mut Ui, evening: &Evening, intents: &mut Intents) {
    let screen = ui.max_rect();
    let scale = screen.size().min_elem() / 400.0;
    ui.interact(screen, ui.id().with("door"), Sense::CLICK);
    ui.painter().rect_filled(screen, 0, theme::NIGHT);
    let inside = screen.shrink(16.0 * scale);
    let (code, words) = match widgets::is_upright(ui) {
        true => inside.split_top_bottom_at_fraction(0.4),
        false => inside.split_left_right_at_fraction(0.48),
    };
    let words = words.shrink2(if widgets::is_upright(ui) { vec2(0.0, 8.0) } else { vec2(12.0 * scale, 0.0) });
    let (words, foot) = words.split_top_bottom_at_y(words.bottom() - theme::TOUCH);
    let mut column = Column { painter: ui.painter(), room: words, scale };
    column.write("Join the room", theme::display_font, 30.0, theme::GOLD);
    match (&evening.link, &evening.kept.key) {
        (Link::Open(site), Some(key)) => {
            let link = site.room(&key.code);
            let square = Rect::from_center_size(code.center(), Vec2::splat(code.size().min_elem()));
            widgets::paint_qr_code(ui.painter(), square, &link);
            column.write(link.trim_start_matches("http://"), theme::bold_font, 15.0, theme::CREAM);
            let advice = match site.is_loopback() {
                true => "This address works only on this computer. Phones need the server's address on the network.",
                false if link.starts_with("https") => "Scan the code, or type the address.",
                false => {
                    "Join the same Wi-Fi as this computer, and scan the code. If it will not open, turn off mobile data."
                }
            };
            column.write(advice, FontId::proportional, 11.5, theme::MUTED);
            let scoring = format!(
                "{VOTE_POINTS} points for voting as the lab does, and {CALL_POINTS} for calling the result. V goes straight to a lesson's vote."
            );
            column.write(&scoring, FontId::proportional, 11.5, theme::MUTED);
            score_ui(&mut column, evening);
        }
        (Link::Trouble(trouble), _) => {
            column.write(trouble, theme::bold_font, 14.0, theme::CREAM);
            column.write("At a question, H counts a show of hands instead.", FontId::proportional, 12.0, theme::MUTED);
        }
        _ => column.write("Opening…", theme::bold_font, 14.0, theme::CREAM),
    }
    buttons_ui(&mut ui.new_child(UiBuilder::new().max_rect(foot)), intents);
}

fn score_ui(column: &mut Column, evening: &Evening) {
    let present = format!("In the room: {}", evening.count.present);
    let heading: Vec<_> = [present].into_iter().chain(evening.score()).collect();
    column.write(&heading.join(" · "), theme::bold_font, 13.0, theme::GOLD);
    for (name, score) in &evening.count.leaders {
        column.write(&format!("{score}   {name}"), FontId::proportional, 12.5, theme::CREAM);
    }
}

/// Closing loses the score, so it is asked twice.
fn buttons_ui(ui: &mut Ui, intents: &mut Intents) {
    let id = ui.id().with("closing");
    let mut is_closing = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        let label = if is_closing { "Yes: end the evening" } else { "Close the room" };
        if button(label).width(half).pressed(ui) {
            intents.extend(is_closing.then_some(Intent::Room(RoomPrompt::Close)));
            is_closing ^= true;
        }
        let is_keyed = [Key::R, Key::Escape, Key::PageDown].into_iter().any(|key| key_pressed(ui, key));
        if button("Carry on").width(half).primary(true).key(Key::Enter).pressed(ui) || is_keyed {
            intents.push(Intent::Room(RoomPrompt::Door));
            is_closing = false;
        }
    });
    ui.data_mut(|data| _ = data.insert_temp(id, is_closing));
}
