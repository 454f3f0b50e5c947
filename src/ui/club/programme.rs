//! The list of lessons, from which one is shown or several are looped.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use super::door::door_ui;
use super::{Evening, Link, RoomPrompt};
use crate::files::Shelf;
use crate::files::bundle::LESSONS;
use crate::lesson::Rehearsal;
use crate::ui::canvas::Canvas;
use crate::ui::dialogs::{Shelved, shelved_ui};
use crate::ui::input::{self, key_pressed};
use crate::ui::printing::Printout;
use crate::ui::storage::{Entry, Folder, Store};
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Library, Screen, UiSystems, theme};

/// A lesson's file, bundled or stored.
#[derive(Clone)]
pub struct Listing {
    pub name: String,
    text: String,
    /// Where it is stored, unless it is bundled.
    entry: Option<Entry>,
}

impl Listing {
    pub fn all(store: &Store) -> Vec<Self> {
        let bundled =
            LESSONS.iter().map(|&(name, text)| Self { name: name.to_owned(), text: text.to_owned(), entry: None });
        let stored = |entry: Entry| {
            Some(Self { name: entry.name.clone(), text: store.read(&entry.key).ok()??, entry: Some(entry) })
        };
        let mut entries = store.list(Folder::LESSONS);
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        bundled.chain(entries.into_iter().filter_map(stored)).collect()
    }

    pub fn rehearse(&self, shelf: Shelf) -> Result<Rehearsal, String> {
        shelf.lesson(&self.name, &self.text).and_then(Rehearsal::of).map_err(|error| error.to_string())
    }
}

struct Row {
    listing: Listing,
    title: String,
    blurb: String,
    is_looped: bool,
    doomed: Option<String>,
}

#[derive(Resource, Default)]
struct Rows(Vec<Row>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rows>()
        .add_systems(OnEnter(Screen::Club), read_the_lessons)
        .add_systems(
            Update,
            read_the_lessons.run_if(has_changed.and_then(in_state(Screen::Club))).in_set(UiSystems::Keep),
        )
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Club)).in_set(UiSystems::Screen));
}

fn has_changed(mut intents: MessageReader<Intent>) -> bool {
    intents.read().filter(|intent| matches!(intent, Intent::Delete(_) | Intent::Receive { .. })).count() > 0
}

fn read_the_lessons(mut rows: ResMut<Rows>, library: Res<Library>, store: Res<Store>) {
    let row = |listing: Listing| {
        let level = library.level(&listing.name, &listing.text);
        let is_looped = level.is_ok();
        let (title, blurb) =
            level.map_or_else(|error| (listing.name.clone(), error.to_string()), |level| (level.title, level.briefing));
        Row { listing, title, blurb, is_looped, doomed: None }
    };
    rows.0 = Listing::all(&store).into_iter().map(row).collect();
}

fn draw(mut canvas: Canvas, mut rows: ResMut<Rows>, evening: Res<Evening>) {
    canvas.draw("club", |ui, intents| {
        if evening.shows_the_door {
            return door_ui(ui, &evening, intents);
        }
        let margin = egui::Margin::symmetric(if widgets::is_narrow(ui) { 12 } else { 32 }, 24);
        egui::CentralPanel::default().frame(widgets::panel(theme::NIGHT, margin)).show(ui, |ui| {
            heading_ui(ui, &rows.0, intents);
            room_ui(ui, &evening, intents);
            let mut chosen = key_pressed(ui, Key::PageDown).then_some(0);
            let columns = ((ui.available_width() / 460.0) as usize).clamp(1, 2);
            egui::ScrollArea::vertical().show_keyed(ui, |ui| {
                let a_column = rows.0.len().div_ceil(columns);
                ui.columns(columns, |columns| {
                    for (index, row) in rows.0.iter_mut().enumerate() {
                        chosen = chosen.or(row_ui(&mut columns[index / a_column], row, intents).then_some(index));
                    }
                });
            });
            intents.extend(chosen.map(|first| {
                let programme = rows.0.iter().map(|row| row.listing.clone()).collect();
                Intent::Present { programme, first, is_looping: false }
            }));
        });
    });
}

fn heading_ui(ui: &mut Ui, rows: &[Row], intents: &mut Intents) {
    let looped = || rows.iter().filter(|row| row.is_looped).map(|row| row.listing.clone());
    egui::Sides::new().height(theme::TOUCH).show(
        ui,
        |ui| ui.label(theme::heading("Club night", 36.0)),
        |ui| {
            if button("Back").key(Key::Escape).pressed(ui) {
                intents.push(Intent::Go(Screen::Title));
            }
            let label = if widgets::is_narrow(ui) { "Loop" } else { "Loop the ticked lessons" };
            if button(label).enabled(looped().next().is_some()).pressed(ui) {
                intents.push(Intent::Present { programme: looped().collect(), first: 0, is_looping: true });
            }
        },
    );
    let stepping = if input::uses_touch(ui.ctx()) {
        "A tap steps through a lesson."
    } else {
        "Page Down and Page Up step through a lesson, and Esc lists the other keys."
    };
    ui.label(theme::muted(format!(
        "{stepping} To make your own, play a battle and choose “Save as a lesson” in its menu."
    )));
    ui.add_space(4.0);
}

fn room_ui(ui: &mut Ui, evening: &Evening, intents: &mut Intents) {
    let (label, about) = match &evening.link {
        Link::Closed => ("Open the room", "Members scan a code, and vote from their phones.".to_owned()),
        Link::Open(_) => ("Show the code", format!("The room is open, with {} in it.", evening.count.present)),
        Link::Calling(_) | Link::Trouble(_) => ("The room", "Its server is being called.".to_owned()),
    };
    ui.horizontal(|ui| {
        if button(label).width(160.0).primary(true).key(Key::R).pressed(ui) {
            intents.push(Intent::Room(RoomPrompt::Door));
        }
        ui.add(egui::Label::new(about).wrap());
    });
    if evening.link == Link::Closed && evening.kept != default() {
        ui.horizontal(|ui| {
            intents.extend(
                button("Start a new evening").width(160.0).pressed(ui).then_some(Intent::Room(RoomPrompt::Close)),
            );
            let kept = evening.score().unwrap_or_else(|| "Tonight's votes are kept".to_owned());
            ui.add(egui::Label::new(format!("{kept}.")).wrap());
        });
    }
    ui.add_space(4.0);
}

fn row_ui(ui: &mut Ui, row: &mut Row, intents: &mut Intents) -> bool {
    let card = widgets::panel(theme::PANEL, 12).corner_radius(10).show(ui, |ui| {
        let inside = ui.horizontal(|ui| {
            let tick = button(if row.is_looped { "✓" } else { "" });
            row.is_looped ^= tick.named(&format!("Loop {}", row.title)).width(0.0).pressed(ui);
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 84.0);
                ui.set_min_height(64.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(theme::heading(&row.title, 23.0));
                ui.label(theme::muted(&row.blurb));
            });
            let buttons = ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let is_shown = button("Show").named(&row.title).width(72.0).primary(true).pressed(ui);
                if button("Print").named(&format!("Print {}", row.title)).bare().width(72.0).pressed(ui) {
                    intents.push(Intent::Print(Printout::Lesson(row.listing.clone())));
                }
                is_shown
            });
            buttons.inner
        });
        if let Some(entry) = &row.listing.entry {
            shelved_ui(ui, Shelved { entry, uses: &[] }, &mut row.doomed, intents);
        }
        inside.inner
    });
    card.inner
}
