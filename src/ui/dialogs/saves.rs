//! Saving under a name, the list of saved battles, and the backup.

use bevy_egui::egui::Ui;

use super::{Dialog, Stock};
use crate::ui::autosave::FINISHED_KEPT;
use crate::ui::input::text_field;
use crate::ui::printing::Printout;
use crate::ui::storage::{Entry, Folder};
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Play, theme};

pub fn save_ui(ui: &mut Ui, name: &mut String, stock: &Stock, intents: &mut Intents) {
    let typed = text_field("Name").hint("A name for it").limit(60).focused().edit(ui, name);
    let is_named = !name.trim().is_empty();
    let taken = Folder::SAVES.find(&stock.entries, name);
    ui.label(theme::muted(
        taken.map_or(stock.whereabouts.clone(), |taken| format!("“{}” is saved already.", taken.name)),
    ));
    let label = if taken.is_some() { "Replace it" } else { "Save it" };
    let is_pressed = button(label).width(ui.available_width()).primary(true).enabled(is_named).pressed(ui);
    if is_pressed || typed.entered && is_named && taken.is_none() {
        intents.push(Intent::Save { name: name.clone(), replace: taken.is_some() });
    }
}

/// One of the buttons of a stored thing, beside those that every such thing has.
pub struct Shelved<'a> {
    pub entry: &'a Entry,
    /// The first is the usual one.
    pub uses: &'a [&'a str],
}

/// A row of buttons that ends with File and Delete, which asks again. Returns the use that was pressed.
pub fn shelved_ui(
    ui: &mut Ui,
    Shelved { entry, uses }: Shelved,
    doomed: &mut Option<String>,
    intents: &mut Intents,
) -> Option<usize> {
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if doomed.as_ref() == Some(&entry.key) {
            // Keep takes the place of Delete, so that no hasty second click is fatal.
            let half = widgets::share(ui, 2);
            intents
                .extend(button("Delete for good").width(half).pressed(ui).then(|| Intent::Delete(entry.key.clone())));
            if button("Keep").width(half).primary(true).pressed(ui) {
                *doomed = None;
            }
            return;
        }
        let width = widgets::share(ui, uses.len() + 2);
        for (index, label) in uses.iter().enumerate() {
            if button(label).width(width).primary(index == 0).pressed(ui) {
                chosen = Some(index);
            }
        }
        if button("File").width(width).pressed(ui) {
            intents.push(Intent::Print(Printout::Stored(entry.key.clone())));
        }
        if button("Delete").width(width).pressed(ui) {
            *doomed = Some(entry.key.clone());
        }
    });
    chosen
}

/// A card with its whole name, its date and its buttons.
pub fn entry_ui(ui: &mut Ui, shelved: Shelved, doomed: &mut Option<String>, intents: &mut Intents) -> Option<usize> {
    let card = widgets::panel(theme::CARD, 10).corner_radius(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(theme::bold(&shelved.entry.name));
        if let Some(date) = shelved.entry.date() {
            ui.label(theme::muted(date));
        }
        shelved_ui(ui, shelved, doomed, intents)
    });
    card.inner
}

pub fn load_ui(ui: &mut Ui, Stock { entries, whereabouts, doomed }: &mut Stock, intents: &mut Intents) {
    backup_ui(ui, intents);
    // A browser has an address bar for this.
    if cfg!(not(target_arch = "wasm32")) && button("Open a copied link").width(ui.available_width()).pressed(ui) {
        intents.push(Intent::Paste);
    }
    ui.label(theme::muted(&*whereabouts));
    if entries.is_empty() {
        ui.label("Nothing has been saved yet. Press Save during a battle, or after it.");
    }
    let first_aside = entries.iter().position(|entry| Folder::ASIDE.name(&entry.key).is_some());
    for (index, entry) in entries.iter().enumerate() {
        if first_aside == Some(index) {
            ui.label(theme::bold("Put aside for another battle").color(theme::GOLD));
            ui.label(theme::muted(format!("Every unfinished one is kept, and the last {FINISHED_KEPT} finished.")));
        }
        if let Some(chosen) = entry_ui(ui, Shelved { entry, uses: &["Load", "Replay"] }, doomed, intents) {
            intents.push(Intent::Load { key: entry.key.clone(), replay: chosen == 1 });
        }
    }
}

pub fn backup_ui(ui: &mut Ui, intents: &mut Intents) {
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button("Back up everything").width(half).pressed(ui) {
            intents.push(Intent::Print(Printout::Backup));
        }
        if button("Restore a backup").width(half).picks_a_file().pressed(ui) {
            intents.push(Intent::PickFile);
        }
    });
}

/// `wish` is what the player was about to do.
pub fn unsaved_ui(ui: &mut Ui, play: &Play, wish: &Intent, intents: &mut Intents) {
    let title = &play.game().level().title;
    ui.label(format!("“{title}” could not be stored, so going on would lose its latest moves."));
    let width = ui.available_width();
    if button("Save it as a file").width(width).primary(true).pressed(ui) {
        intents.push(Intent::Print(Printout::Record(title.clone(), play.record())));
    }
    if button("Make room").width(width).pressed(ui) {
        intents.push(Intent::Open(Dialog::load()));
    }
    if button("Go on all the same").width(width).pressed(ui) {
        intents.extend([Intent::CloseDialog, Intent::Abandon, wish.clone()]);
    }
}
