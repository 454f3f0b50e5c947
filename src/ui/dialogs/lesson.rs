//! Saving a battle as a lesson, with its captions.

use bevy_egui::egui::Ui;

use super::Stock;
use crate::lesson::Draft;
use crate::ui::input::text_field;
use crate::ui::storage::Folder;
use crate::ui::widgets::button;
use crate::ui::{Command, Intent, Intents, theme};

pub fn lesson_ui(ui: &mut Ui, draft: &mut Draft, stock: &Stock, intents: &mut Intents) {
    ui.horizontal(|ui| {
        text_field("Title").hint("Its title").limit(60).width(ui.available_width() - 130.0).edit(ui, &mut draft.title);
        let replace = Folder::LESSONS.find(&stock.entries, &draft.title).is_some();
        let save = button(if replace { "Replace it" } else { "Save it" }).width(ui.available_width()).primary(true);
        if save.enabled(!draft.title.trim().is_empty()).pressed(ui) {
            intents.push(Intent::SaveLesson { draft: draft.clone(), replace });
        }
    });
    ui.label(theme::muted("Each caption starts a step of the lesson. A moment left blank plays with the one before."));
    let mut is_changed = false;
    for (number, moment) in (1..).zip(&mut draft.moments) {
        ui.add_space(4.0);
        ui.label(theme::bold(&moment.summary).size(13.5).color(theme::GOLD));
        let name = format!("Caption {number}");
        let field = text_field(&name).hint("What you would tell the room").lines(2).limit(400);
        is_changed |= field.edit(ui, &mut moment.caption).changed;
    }
    if is_changed {
        intents.push(Command::Caption(draft.clone()).into());
    }
}
