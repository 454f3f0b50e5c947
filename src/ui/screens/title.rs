//! The title screen, over a battle caught in the middle.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::picker::Catalogue;
use crate::battle::Game;
use crate::lab::Study;
use crate::players::{Computer, Player, Players};
use crate::ui::campaign::Bidding;
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::dialogs::Dialog;
use crate::ui::settings::Settings;
use crate::ui::storage::{Entry, Folder, Store};
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Screen, UiSystems, storage, theme};
use crate::view::{Lens, Scene};

const BACKDROP: &str = "river-crossing";
const BACKDROP_TURNS: u16 = 2;
const WIDTH: f32 = 400.0;
const HEIGHT: f32 = 570.0;

/// The way back to the battle or the campaign that was last played.
#[derive(Resource, Default)]
struct Unfinished(Option<Intent>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unfinished>()
        .add_systems(OnEnter(Screen::Title), (set_the_backdrop, look_for_a_battle))
        .add_systems(
            Update,
            look_for_a_battle.run_if(in_state(Screen::Title).and_then(on_message::<Intent>)).in_set(UiSystems::Keep),
        )
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Title)).in_set(UiSystems::Screen));
}

fn look_for_a_battle(store: Res<Store>, mut unfinished: ResMut<Unfinished>) {
    let has_a_battle = !matches!(store.read(storage::AUTOSAVE), Ok(None));
    let is_later = |entry: &Entry| !has_a_battle || entry.modified >= store.modified(storage::AUTOSAVE);
    unfinished.0 = match store.list(Folder::CAMPAIGNS).into_iter().next().filter(is_later) {
        Some(Entry { key, .. }) => Some(Bidding::Open { key, resumes: true }.into()),
        None => has_a_battle.then(|| Intent::Load { key: storage::AUTOSAVE.to_owned(), replay: false }),
    };
}

fn set_the_backdrop(mut commands: Commands, catalogue: Res<Catalogue>, mut lens: ResMut<Lens>) {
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
        let size = if widgets::is_upright(ui) { HEIGHT + 30.0 } else { WIDTH };
        let panel = widgets::side_panel(ui, "title", widgets::Side::Left, WIDTH).exact_size(size);
        panel.frame(widgets::panel(theme::NIGHT, egui::Margin::symmetric(40, 14))).show(ui, |ui| {
            ui.add_space(((ui.available_height() - HEIGHT) / 2.0).max(0.0));
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.label(theme::heading("Serried", 84.0).color(theme::GOLD));
            ui.label(theme::heading("A miniatures wargame of formations", 19.0));
            ui.label(theme::muted("Free movement, every rule applied, every die explained."));
            ui.add_space(14.0);
            menu_ui(ui, &catalogue, &settings, unfinished.0.clone(), intents);
        });
        lens.show_in(ui, ui.available_rect_before_wrap());
    });
}

fn menu_ui(ui: &mut Ui, catalogue: &Catalogue, settings: &Settings, way_back: Option<Intent>, intents: &mut Intents) {
    let width = ui.available_width();
    let half = widgets::share(ui, 2);
    let first = catalogue.0.first().filter(|(name, _)| !settings.won.contains(*name));
    let mut foremost = Vec::new();
    foremost.extend(way_back.map(|intent| ("Continue", intent)));
    foremost.extend(first.map(|(_, level)| ("First battle", Intent::Brief(level.clone()))));
    let study = catalogue.0.iter().find(|(_, level)| !level.variants.is_empty()).or(catalogue.0.first());
    let mut others = vec![
        ("Play", Intent::Go(Screen::Picker)),
        ("Campaigns", Intent::Go(Screen::Campaigns)),
        ("Play online", Intent::Go(Screen::Online)),
        ("Quick battle", Intent::Go(Screen::Quick)),
        ("Club night", Intent::Go(Screen::Club)),
        ("Drill ground", Intent::Go(Screen::Drill)),
    ];
    others.extend(study.map(|(_, level)| ("Lab", Intent::ResumeLab(Study { level: level.clone(), moment: None }))));
    others.extend([
        ("Editor", Intent::Go(Screen::Editor)),
        ("Saved battles", Intent::Open(Dialog::load())),
        ("Open a file", Intent::PickFile),
        ("Rules", Intent::Open(Dialog::Rules(None))),
        ("Settings", Intent::Open(Dialog::Settings)),
        ("Credits", Intent::Open(Dialog::Credits)),
    ]);
    if cfg!(not(target_arch = "wasm32")) {
        others.push(("Quit", Intent::Quit));
    }
    // An odd one out has a row to itself.
    let last = foremost.len() + others.len() - 1;
    let lone = [(foremost.len() == 1).then_some(0), (others.len() % 2 == 1).then_some(last)];
    ui.horizontal_wrapped(|ui| {
        for (index, (label, intent)) in foremost.into_iter().chain(others).enumerate() {
            let item = button(label).width(if lone.contains(&Some(index)) { width } else { half }).primary(index == 0);
            let item = if let Intent::PickFile = intent { item.picks_a_file() } else { item };
            if item.pressed(ui) {
                intents.push(intent);
            }
        }
    });
}
