//! The campaigns that can be begun, and those that are stored.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Sense, Ui, UiBuilder, vec2};

use super::{Bidding, map};
use crate::campaign::War;
use crate::files::bundle::CAMPAIGNS;
use crate::players::{Player, Players};
use crate::ui::canvas::Canvas;
use crate::ui::dialogs::{self, shelved_ui};
use crate::ui::storage::{Entry, Folder, Store};
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Library, Screen, UiSystems, probe, theme};

const CARD_WIDTH: f32 = 300.0;

/// The bundled campaigns at their starts. They are read when first wanted, since that takes a moment.
#[derive(Resource, Default)]
pub struct Prospectus(pub Vec<War>);

/// Each with how it stands, or what is wrong with it.
#[derive(Resource, Default)]
struct Stored(Vec<(Entry, String)>);

pub(super) fn plugin(app: &mut App) {
    let is_shown = || in_state(Screen::Campaigns);
    app.init_resource::<Prospectus>()
        .init_resource::<Stored>()
        .add_systems(OnEnter(Screen::Campaigns), (read_the_bundled, take_stock))
        .add_systems(OnEnter(Screen::Picker), read_the_bundled)
        .add_systems(Update, take_stock.run_if(is_shown().and_then(on_message::<Intent>)).in_set(UiSystems::Keep))
        .add_systems(EguiPrimaryContextPass, draw.run_if(is_shown()).in_set(UiSystems::Screen));
}

fn read_the_bundled(library: Res<Library>, mut bundled: ResMut<Prospectus>) {
    let begin = |&(name, text): &(&str, &str)| {
        War::begin(library.0, Arc::new(library.campaign(name, text).ok()?), Players::SOLO, 0).ok()
    };
    if bundled.0.is_empty() {
        bundled.0 = CAMPAIGNS.iter().filter_map(begin).collect();
    }
}

fn take_stock(library: Res<Library>, store: Res<Store>, mut stored: ResMut<Stored>) {
    let standing = |entry: &Entry| {
        let war = War::read(library.0, &entry.name, &store.read(&entry.key).ok()??).ok()?;
        let is_a_persons = |&seat: &usize| war.players().0[seat] == Player::Human;
        let part = match (0..2).filter(is_a_persons).collect::<Vec<_>>()[..] {
            [seat] => format!("You lead {}. ", war.roll().sides[seat].in_prose()),
            _ => String::new(),
        };
        Some(format!("{part}{}.", war.standing()))
    };
    let described = |entry| {
        let standing = standing(&entry).unwrap_or_else(|| "It cannot be read. Open says why.".to_owned());
        (entry, standing)
    };
    stored.0 = store.list(Folder::CAMPAIGNS).into_iter().map(described).collect();
}

fn draw(mut canvas: Canvas, bundled: Res<Prospectus>, stored: Res<Stored>, mut doomed: Local<Option<String>>) {
    canvas.draw("campaigns", |ui, intents| {
        let margin = egui::Margin::symmetric(if ui.available_width() < 500.0 { 14 } else { 32 }, 24);
        egui::CentralPanel::default().frame(widgets::panel(theme::NIGHT, margin)).show(ui, |ui| {
            let (_, back) = egui::Sides::new().height(theme::TOUCH).show(
                ui,
                |ui| ui.label(theme::heading("Campaigns", 36.0)),
                |ui| button("Back").key(Key::Escape).pressed(ui),
            );
            intents.extend(back.then_some(Intent::Go(Screen::Title)));
            ui.label(theme::muted(
                "A handful of linked battles. Your units keep their names, their losses and their honours.",
            ));
            ui.spacing_mut().item_spacing = vec2(14.0, 14.0);
            egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
                let columns = ((ui.available_width() / CARD_WIDTH) as usize).clamp(1, bundled.0.len().max(1));
                let width = widgets::share(ui, columns);
                for row in stored.0.chunks(columns) {
                    ui.horizontal_top(|ui| {
                        for (entry, standing) in row {
                            ui.allocate_ui(vec2(width, 0.0), |ui| stored_ui(ui, entry, standing, &mut doomed, intents));
                        }
                    });
                }
                if !stored.0.is_empty() {
                    ui.label(theme::heading("Begin another", 24.0));
                }
                for row in bundled.0.chunks(columns) {
                    ui.horizontal_top(|ui| {
                        let chosen = row.iter().filter(|war| card_ui(ui, width, war));
                        intents.extend(chosen.map(|war| Bidding::Consider(war.clone().into()).into()));
                    });
                }
            });
        });
    });
}

fn stored_ui(ui: &mut Ui, entry: &Entry, standing: &str, doomed: &mut Option<String>, intents: &mut Intents) {
    widgets::panel(theme::CARD, 12).corner_radius(8).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.label(theme::heading(&entry.name, 21.0));
            ui.label(theme::bold(standing).size(13.5).color(theme::GOLD));
            ui.label(theme::muted(entry.date().unwrap_or_default()));
            if shelved_ui(ui, dialogs::Shelved { entry, uses: &["Open"] }, doomed, intents).is_some() {
                intents.push(Bidding::Open { key: entry.key.clone(), resumes: false }.into());
            }
        });
    });
}

fn card_ui(ui: &mut Ui, width: f32, war: &War) -> bool {
    let roll = war.roll();
    let map_height = (width - 28.0) * 0.8;
    let (rect, response) = ui.allocate_exact_size(vec2(width, map_height + 215.0), Sense::click());
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    probe::mark(ui.ctx(), &roll.title, rect.center_top() + vec2(0.0, 40.0));
    let is_lit = response.hovered() || response.has_focus();
    let border = egui::Stroke::new(1.5, if is_lit { theme::GOLD } else { theme::RAISED });
    ui.painter().rect(rect, 10, theme::PANEL, border, egui::StrokeKind::Inside);
    let (picture, text) = rect.shrink(14.0).split_top_bottom_at_y(rect.top() + 14.0 + map_height);
    map::paint(ui.painter(), picture, war, None);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(text).layout(egui::Layout::top_down(egui::Align::Min)));
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.add_space(10.0);
    ui.label(theme::heading(&roll.title, 25.0));
    ui.label(theme::bold(format!("{} · {}", roll.book.rulebook().title, war.length())).size(13.5).color(theme::GOLD));
    widgets::blurb(ui, &roll.briefing);
    response.clicked()
}
