//! Saving under a name, and the list of saved battles.

use bevy_egui::egui::{self, Key, Ui};

use crate::ui::storage::Folder;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, theme};

pub fn save_ui(ui: &mut Ui, name: &mut String, taken: &[String], intents: &mut Intents) {
    ui.add(
        egui::TextEdit::singleline(name)
            .char_limit(60)
            .margin(12)
            .desired_width(f32::INFINITY)
            .hint_text("A name for it"),
    );
    let is_named = !name.trim().is_empty();
    let is_taken = taken.contains(&Folder::SAVES.key(name));
    ui.label(theme::muted(if is_taken {
        "A saved battle has that name already.".to_owned()
    } else {
        Folder::SAVES.whereabouts()
    }));
    let entered = is_named && !is_taken && ui.input(|input| input.key_pressed(Key::Enter));
    let label = if is_taken { "Replace it" } else { "Save it" };
    if button(label).width(ui.available_width()).primary(true).enabled(is_named).pressed(ui) || entered {
        intents.push(Intent::Save(name.clone()));
    }
}

/// Asks again before `key` is deleted. True while it is asking.
pub fn doomed_ui(ui: &mut Ui, key: &String, doomed: &mut Option<String>, intents: &mut Intents) -> bool {
    let is_doomed = doomed.as_ref() == Some(key);
    if is_doomed {
        intents.extend(button("Delete for good").pressed(ui).then(|| Intent::Delete(key.clone())));
        *doomed = doomed.take().filter(|_| !button("Keep").primary(true).pressed(ui));
    }
    is_doomed
}

/// `doomed` is the key of a save whose deletion has been asked for once.
pub fn load_ui(ui: &mut Ui, saves: &[(String, String)], doomed: &mut Option<String>, intents: &mut Intents) {
    if saves.is_empty() {
        ui.label("Nothing has been saved yet. Press Save during a battle, or after it.");
    }
    for (name, key) in saves {
        widgets::panel(theme::CARD, 8).corner_radius(8).show(ui, |ui| {
            let name_ui = |ui: &mut Ui| {
                ui.add_space(6.0);
                ui.label(theme::bold(name))
            };
            egui::Sides::new().height(theme::TOUCH).shrink_left().truncate().show(ui, name_ui, |ui| {
                if doomed_ui(ui, key, doomed, intents) {
                    return;
                }
                intents.extend(
                    button("Load").primary(true).pressed(ui).then(|| Intent::Load { key: key.clone(), replay: false }),
                );
                intents.extend(button("Replay").pressed(ui).then(|| Intent::Load { key: key.clone(), replay: true }));
                if button("Delete").bare().pressed(ui) {
                    *doomed = Some(key.clone());
                }
            });
        });
    }
    ui.label(theme::muted(Folder::SAVES.whereabouts()));
    // A browser has an address bar for this.
    if cfg!(not(target_arch = "wasm32")) && button("Open a copied link").width(ui.available_width()).pressed(ui) {
        intents.push(Intent::Paste);
    }
}
