//! Talk at the table.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Color32, FontId, TextFormat, Ui};

use super::{Visit, Wish};
use crate::battle::Level;
use crate::online::LONGEST_REMARK;
use crate::online::protocol::Remark;
use crate::ui::input::text_field;
use crate::ui::widgets::{KeyedScroll, button};
use crate::ui::{Intents, theme};

pub(super) fn tone(remark: &Remark, level: &Level) -> Color32 {
    remark.side.filter(|&side| side < 2).map_or(theme::GOLD, |side| theme::side_tone(level, side))
}

/// The speaker in their side's colour, and what they said.
pub(super) fn line(remark: &Remark, level: &Level) -> LayoutJob {
    let mut line = LayoutJob::default();
    let name = tone(remark, level).lerp_to_gamma(theme::CREAM, 0.25);
    line.append(&remark.name, 0.0, TextFormat::simple(theme::bold_font(14.5), name));
    line.append(&remark.text, 8.0, TextFormat::simple(FontId::proportional(14.5), theme::CREAM));
    line
}

/// The field is above the talk, where a phone's keyboard does not cover it, so the latest comes first.
pub fn chat_ui(ui: &mut Ui, draft: &mut String, visit: &Visit, level: &Level, height: f32, intents: &mut Intents) {
    if visit.may_speak() {
        ui.horizontal(|ui| {
            let field = text_field("Message").hint("Say something").limit(LONGEST_REMARK).focused();
            let field = field.stays_focused(visit.guest.is_joined());
            let typed = field.width(ui.available_width() - 104.0).edit(ui, draft);
            let can_send = visit.guest.is_joined() && !draft.trim().is_empty();
            let is_pressed = button("Send").width(ui.available_width()).primary(true).enabled(can_send).pressed(ui);
            if is_pressed || typed.entered && can_send {
                intents.push(Wish::Say(std::mem::take(draft)).into());
            }
        });
    }
    let who = if visit.may_speak() {
        "Both sides can read this, and so can anyone who watches."
    } else {
        "Only players speak."
    };
    ui.label(theme::muted(if visit.guest.is_joined() { who } else { "There is no connection." }));
    let height = (height - 90.0).clamp(60.0, 300.0);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show_keyed(
        ui,
        |ui| {
            for remark in visit.guest.chat.iter().rev() {
                ui.label(line(remark, level));
            }
        },
    );
}
