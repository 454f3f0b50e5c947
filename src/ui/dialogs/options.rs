//! Settings and credits.

use bevy_egui::egui::{self, Ui};

use crate::battle::Labels;
use crate::files::Shelf;
use crate::ui::settings::Settings;
use crate::ui::{Intent, Intents, theme, widgets};

const TYPEFACES: [(&str, &str); 2] = [
    ("IM Fell English, by Igino Marini", include_str!("../../../assets/fonts/IMFellEnglish-OFL.txt")),
    ("Inter, by the Inter Project Authors", include_str!("../../../assets/fonts/Inter-OFL.txt")),
];

pub fn settings_ui(ui: &mut Ui, settings: &Settings, intents: &mut Intents) {
    fn row<T: PartialEq + Clone>(ui: &mut Ui, name: &str, value: &mut T, options: &[(&str, T)]) {
        ui.label(theme::bold(name).color(theme::GOLD));
        widgets::choice(ui, value, options);
    }
    let mut chosen = settings.clone();
    row(ui, "Animation", &mut chosen.showing.speed, &[("None", 0.0), ("Slow", 0.6), ("Normal", 1.0), ("Fast", 2.0)]);
    row(ui, "Camera during a fight", &mut chosen.showing.close_ups, &[("Goes to it", true), ("Stays put", false)]);
    let labels = [("Automatic", Labels::Automatic), ("All names", Labels::All), ("No names", Labels::None)];
    row(ui, "Names on the table", &mut chosen.showing.labels, &labels);
    if cfg!(sound) {
        row(
            ui,
            "Volume",
            &mut chosen.showing.volume,
            &[("Silent", 0.0), ("Quiet", 0.25), ("Middling", 0.5), ("Loud", 1.0)],
        );
    }
    row(
        ui,
        "Size of the interface",
        &mut chosen.interface_size,
        &[("85%", 0.85), ("100%", 1.0), ("125%", 1.25), ("150%", 1.5)],
    );
    row(ui, "Hints", &mut chosen.hints, &[("Shown", true), ("Hidden", false)]);
    if crate::ui::host::site().is_none() {
        super::share::site_ui(ui, settings, intents);
    }
    ui.label(theme::bold("Your saves, levels, lessons and settings").color(theme::GOLD));
    super::saves::backup_ui(ui, intents);
    if !cfg!(sound) {
        ui.label(theme::muted("This build has no sound. On Linux, build with --features alsa to have it."));
    }
    if chosen != *settings {
        intents.push(Intent::Settle(chosen));
    }
}

pub fn credits_ui(ui: &mut Ui, shelf: Shelf) {
    ui.label(concat!(
        "Serried ",
        env!("CARGO_PKG_VERSION"),
        " is free software under the MIT licence, made with Bevy and egui."
    ));
    for book in shelf.0.iter().map(|book| book.rulebook()) {
        ui.label(theme::bold(&book.title).color(theme::GOLD));
        ui.label(&book.credit);
    }
    ui.label(theme::bold("Typefaces, under the SIL Open Font License").color(theme::GOLD));
    for (name, licence) in TYPEFACES {
        egui::CollapsingHeader::new(name).show(ui, |ui| ui.label(theme::muted(licence)));
    }
}
