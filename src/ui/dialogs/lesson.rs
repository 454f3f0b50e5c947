//! Saving a battle as a lesson, with its captions.

use bevy_egui::egui::{self, Ui};

use crate::lesson::Draft;
use crate::ui::storage::Folder;
use crate::ui::widgets::button;
use crate::ui::{Intent, Intents, probe, theme};

/// `taken` holds the keys of the lessons that are stored already.
pub fn lesson_ui(ui: &mut Ui, draft: &mut Draft, taken: &[String], intents: &mut Intents) {
    let is_taken = taken.contains(&Folder::LESSONS.key(&draft.title));
    ui.horizontal(|ui| {
        let title = egui::TextEdit::singleline(&mut draft.title).char_limit(60).margin(12).hint_text("Its title");
        let field = ui.add(title.desired_width(ui.available_width() - 160.0));
        probe::mark(ui.ctx(), "Title", field.rect.center());
        let save = button(if is_taken { "Replace it" } else { "Save it" }).width(ui.available_width()).primary(true);
        intents.extend(
            save.enabled(!draft.title.trim().is_empty()).pressed(ui).then(|| Intent::SaveLesson(draft.clone())),
        );
    });
    ui.label(theme::muted("Each caption starts a step of the lesson. A moment left blank plays with the one before."));
    for (number, moment) in (1..).zip(&mut draft.moments) {
        ui.add_space(4.0);
        ui.label(theme::bold(&moment.summary).size(13.5).color(theme::GOLD));
        let caption = egui::TextEdit::multiline(&mut moment.caption).desired_rows(1).char_limit(400).margin(10);
        let field = ui.add(caption.hint_text("What you would tell the room").desired_width(f32::INFINITY));
        probe::mark(ui.ctx(), &format!("Caption {number}"), field.rect.center());
    }
}
