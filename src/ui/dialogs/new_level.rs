//! What the editor can start on: a bare table, or a level that it has put aside.

use bevy_egui::egui::{self, Ui};

use super::saves::doomed_ui;
use crate::files::Shelf;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, storage, theme};
use crate::workshop;

pub fn new_level_ui(
    ui: &mut Ui,
    shelf: Shelf,
    earlier: &[(String, String)],
    doomed: &mut Option<String>,
    intents: &mut Intents,
) {
    ui.label(theme::muted("A bare table for one of the books. Your present work is put aside, and listed here."));
    let (half, start) = (widgets::share(ui, 2), |level: Result<_, String>| {
        level.map_or_else(Intent::Say, |level| Intent::Edit(level, None))
    });
    ui.horizontal_wrapped(|ui| {
        for &book in shelf.0 {
            intents.extend(
                button(&book.rulebook().title).width(half).pressed(ui).then(|| start(workshop::blank(shelf, book))),
            );
        }
    });
    for (name, key) in earlier {
        let read = || {
            Ok(shelf
                .unchecked_level(key, &storage::read(key)?.unwrap_or_default())
                .map_err(|error| error.to_string())?
                .into())
        };
        egui::Sides::new().height(theme::TOUCH).shrink_left().truncate().show(
            ui,
            |ui| ui.label(theme::bold(name)),
            |ui| {
                if !doomed_ui(ui, key, doomed, intents) {
                    intents.extend(button("Go on").primary(true).pressed(ui).then(|| start(read())));
                    *doomed = button("Delete").bare().pressed(ui).then(|| key.clone()).or(doomed.take());
                }
            },
        );
    }
}
