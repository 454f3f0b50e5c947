//! What the editor can start on: a bare table, or a level that it has put aside.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::Stock;
use super::saves::{Shelved, entry_ui};
use crate::battle::Level;
use crate::files::Shelf;
use crate::ui::storage::Store;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, theme};
use crate::workshop;

pub fn new_level_ui(ui: &mut Ui, shelf: Shelf, store: &Store, stock: &mut Stock, intents: &mut Intents) {
    ui.label(theme::muted(
        "A bare table for one of the books. Your present level is put aside and listed here, \
         unless it is a bundled one or a bare table that you have not changed.",
    ));
    let start = |level: Result<_, String>| level.map_or_else(Intent::Say, |level| Intent::Edit(level, None));
    let half = widgets::share(ui, 2);
    ui.horizontal_wrapped(|ui| {
        for &book in shelf.0 {
            if button(&book.rulebook().title).width(half).pressed(ui) {
                intents.push(start(workshop::blank(shelf, book)));
            }
        }
    });
    for entry in &stock.entries {
        if entry_ui(ui, Shelved { entry, uses: &["Go on"] }, &mut stock.doomed, intents).is_some() {
            intents.push(start(read(shelf, store, &entry.key)));
        }
    }
}

fn read(shelf: Shelf, store: &Store, key: &str) -> Result<Arc<Level>, String> {
    let text = store.read(key)?.ok_or("That level is no longer stored.")?;
    Ok(shelf.unchecked_level(key, &text).map_err(|error| error.to_string())?.into())
}
