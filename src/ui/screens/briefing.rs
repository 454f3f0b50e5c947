//! The briefing: the ground, how to win, and who plays whom.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use crate::battle::{Grouping, Level, SideId, brief};
use crate::lab::Study;
use crate::players::{Player, Players};
use crate::ui::battle::{Naming, paint_labels};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::dialogs::Dialog;
use crate::ui::online::Wish;
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Screen, UiSystems, campaign, seats, theme};
use crate::view::{Lens, Scene};

#[derive(Resource)]
pub struct Briefing {
    level: Arc<Level>,
    seat: usize,
    opponent: Player,
    /// Where Back leads.
    pub origin: Screen,
    /// Its players are those of the campaign in hand.
    is_a_campaigns: bool,
}

impl Briefing {
    pub fn of(level: Arc<Level>, Players(players): Players, origin: Screen, is_a_campaigns: bool) -> Self {
        let seat = players.iter().position(|&player| player == Player::Human).unwrap_or(0);
        Self { level, seat, opponent: players[1 - seat], origin, is_a_campaigns }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Briefing)).in_set(UiSystems::Screen));
}

fn draw(mut canvas: Canvas, mut briefing: ResMut<Briefing>, mut lens: ResMut<Lens>, scene: Res<Scene>) {
    canvas.draw("briefing", |ui, intents| {
        widgets::tall_panel(ui, "briefing", 440.0).frame(widgets::panel(theme::PANEL, 18)).show(ui, |ui| {
            widgets::footer(ui, "players", |ui| players_ui(ui, &mut briefing, intents));
            let reader = Some(briefing.level.sides[briefing.seat].id);
            egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| terms_ui(ui, &briefing.level, reader));
        });
        let table = ui.available_rect_before_wrap();
        lens.show_in(ui, table);
        paint_labels(&ui.painter_at(table), &lens, &scene, &Naming::default());
    });
}

/// What a level is about, how it is won, and anything unusual in it, with the orders that are for `reader` alone.
pub fn terms_ui(ui: &mut Ui, level: &Level, reader: Option<SideId>) {
    let book = level.book.rulebook();
    ui.label(theme::heading(&level.title, 32.0));
    let [first, second] = &level.sides;
    ui.label(theme::muted(format!(
        "{} · {} turns · {} moves first, then {}",
        book.title, level.turns, first.name, second.name
    )));
    if !level.briefing.is_empty() {
        ui.label(&level.briefing);
    }
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            ui.add_space(2.0);
            ui.label(theme::bold(title).color(theme::GOLD));
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                for line in lines {
                    ui.label(egui::RichText::new(line).size(14.0));
                }
            });
        }
    };
    if let Some(side) = reader.map(|side| level.side(side)).filter(|side| !side.briefing.is_empty()) {
        section(&format!("For {} alone", side.in_prose()), vec![side.briefing.clone()]);
    }
    section("How to win", vec![brief::victory(level)]);
    for (title, lines) in brief::lists(level) {
        section(title, lines);
    }
    for side in level.sides.iter().filter(|_| !level.wings.is_empty()) {
        let line = |grouping: Grouping| {
            let names: Vec<_> = grouping.units.iter().map(|&unit| level.name_of(unit)).collect();
            format!("{}: {}", grouping.name, names.join(", "))
        };
        let title = format!("The army of {}", side.in_prose());
        section(&title, level.order_of_battle(side.id).into_iter().map(line).collect());
    }
}

fn players_ui(ui: &mut Ui, briefing: &mut Briefing, intents: &mut Intents) {
    ui.separator();
    let level = briefing.level.clone();
    let [first, second] = [0, 1].map(|seat| widgets::side_label(&level, seat));
    if !briefing.is_a_campaigns || briefing.opponent == Player::Human {
        ui.label(
            theme::bold(if briefing.is_a_campaigns { "Whose orders to read" } else { "Your side" }).color(theme::GOLD),
        );
        widgets::choice(ui, &mut briefing.seat, &[(&first, 0), (&second, 1)]);
    }
    if briefing.is_a_campaigns {
        return campaign::briefing_ui(ui, &level, intents);
    }
    ui.label(theme::bold("Your opponent").color(theme::GOLD));
    ui.scope(|ui| seats::opponent_ui(ui, &level, 1 - briefing.seat, &mut briefing.opponent));
    let fifth = widgets::share(ui, 5);
    ui.horizontal(|ui| {
        if button("Back").width(fifth).key(Key::Escape).pressed(ui) {
            intents.push(Intent::Go(briefing.origin));
        }
        let print = || Intent::Open(Dialog::Print { level: level.clone(), has_battle: false });
        intents.extend(button("Print").width(fifth).pressed(ui).then(print));
        let study = || Intent::Study(Study { level: level.clone(), moment: None });
        intents.extend(button("Lab").width(fifth).pressed(ui).then(study));
        if button("Edit").width(fifth).pressed(ui) {
            intents.push(Intent::Edit(level.clone(), None));
        }
        if button("Share").width(fifth).pressed(ui) {
            intents.push(Intent::Open(Dialog::share_level(&level)));
        }
    });
    ui.horizontal(|ui| {
        if button("Play it online").width(2.0 * fifth + ui.spacing().item_spacing.x).pressed(ui) {
            intents.push(Wish::SetUp(level.clone()).into());
        }
        if button("Begin the battle").width(ui.available_width()).primary(true).key(Key::Enter).pressed(ui) {
            let mut players = [briefing.opponent; 2];
            players[briefing.seat] = Player::Human;
            intents.push(Intent::Start(level, Players(players)));
        }
    });
}
