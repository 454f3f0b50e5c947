//! The title screen, over a battle caught in the middle.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::picker::Catalogue;
use crate::battle::Game;
use crate::players::{Computer, Player, Players};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::dialogs::Dialog;
use crate::ui::settings::Settings;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Screen, UiSystems, storage, theme};
use crate::view::{Lens, Scene};

const BACKDROP: &str = "river-crossing";
const BACKDROP_TURNS: u16 = 2;
const WIDTH: f32 = 400.0;

/// Whether there is a battle to continue.
#[derive(Resource, Default)]
struct Unfinished(bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unfinished>()
        .add_systems(OnEnter(Screen::Title), set_the_backdrop)
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Title)).in_set(UiSystems::Screen));
}

fn set_the_backdrop(
    mut commands: Commands,
    catalogue: Res<Catalogue>,
    mut lens: ResMut<Lens>,
    mut unfinished: ResMut<Unfinished>,
) {
    unfinished.0 = !matches!(storage::read(storage::AUTOSAVE), Ok(None));
    let level = catalogue.0.iter().find(|(name, _)| *name == BACKDROP);
    let Some(mut game) = level.and_then(|(_, level)| Game::new(level.clone(), 0).ok()) else { return };
    let mut computer = Computer::new(Players([Player::Rush; 2]), 0);
    while game.battle().clock().turn <= BACKDROP_TURNS
        && let Some(order) = computer.order(game.battle_mut())
        && game.apply(&order).is_ok()
    {}
    if let Some(scene) = Scene::new(&game, game.steps().len()) {
        lens.look_at(scene.size() * Vec2::new(0.36, 0.56), 44.0);
        commands.insert_resource(scene);
    }
}

fn draw(
    mut canvas: Canvas,
    mut lens: ResMut<Lens>,
    catalogue: Res<Catalogue>,
    settings: Res<Settings>,
    unfinished: Res<Unfinished>,
) {
    canvas.draw("title", |ui, intents| {
        let panel = egui::Panel::left("title")
            .exact_size(WIDTH)
            .resizable(false)
            .frame(widgets::panel(theme::NIGHT, egui::Margin::symmetric(52, 20)));
        panel.show(ui, |ui| {
            ui.add_space(((ui.available_height() - 600.0) / 2.0).max(0.0));
            ui.label(theme::heading("Serried", 84.0).color(theme::GOLD));
            ui.label(theme::heading("A miniatures wargame of formations", 19.0));
            ui.label(theme::muted("Free movement, every rule applied, every die explained."));
            ui.add_space(14.0);
            menu_ui(ui, &catalogue, &settings, unfinished.0, intents);
        });
        lens.show_in(ui, ui.available_rect_before_wrap());
    });
}

fn menu_ui(ui: &mut Ui, catalogue: &Catalogue, settings: &Settings, can_continue: bool, intents: &mut Intents) {
    let (width, half) = (ui.available_width(), widgets::share(ui, 2));
    let first = catalogue.0.first().filter(|(name, _)| !settings.won.contains(*name));
    if can_continue && button("Continue").width(width).primary(true).pressed(ui) {
        intents.push(Intent::Load { key: storage::AUTOSAVE.to_owned(), replay: false });
    }
    if let Some((_, level)) = first
        && button("First battle").width(width).primary(!can_continue).pressed(ui)
    {
        intents.push(Intent::Brief(level.clone()));
    }
    if button("Play").width(width).primary(!can_continue && first.is_none()).pressed(ui) {
        intents.push(Intent::Go(Screen::Picker));
    }
    ui.horizontal(|ui| {
        intents.extend(button("Club night").width(half).pressed(ui).then_some(Intent::Go(Screen::Club)));
        intents.extend(button("Drill ground").width(half).pressed(ui).then_some(Intent::Go(Screen::Drill)));
    });
    if button("Saved battles").width(width).pressed(ui) {
        intents.push(Intent::Open(Dialog::load()));
    }
    ui.horizontal(|ui| {
        intents.extend(button("Rules").width(half).pressed(ui).then_some(Intent::Open(Dialog::Rules(None))));
        intents.extend(button("Settings").width(half).pressed(ui).then_some(Intent::Open(Dialog::Settings)));
    });
    ui.horizontal(|ui| {
        let can_quit = cfg!(not(target_arch = "wasm32"));
        intents.extend(
            button("Credits")
                .width(if can_quit { half } else { width })
                .pressed(ui)
                .then_some(Intent::Open(Dialog::Credits)),
        );
        intents.extend((can_quit && button("Quit").width(half).pressed(ui)).then_some(Intent::Quit));
    });
}
