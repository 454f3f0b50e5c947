//! What opens over a screen: one dialog at a time, and a notice.

mod lesson;
mod menu;
mod new_level;
mod notice;
mod options;
pub mod reference;
mod saves;
mod share;
mod table;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

pub use notice::Notice;

use super::canvas::Canvas;
use super::settings::Settings;
use super::storage::Folder;
use super::widgets::{self, button};
use super::{Intent, Intents, Library, Play, UiSystems, screens, theme};
use crate::battle::{Game, Level, Order, RuleId};
use crate::lesson::Draft;
use crate::view::Scene;

#[derive(Clone, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialog {
    /// The rule reference, open at a rule.
    Rules(Option<RuleId>),
    Menu,
    Briefing,
    Controls,
    Settings,
    Credits,
    Save {
        name: String,
        taken: Vec<String>,
    },
    Load {
        saves: Vec<(String, String)>,
        doomed: Option<String>,
    },
    Lesson {
        draft: Draft,
        taken: Vec<String>,
    },
    RealDice,
    Players,
    Share(share::Parcel),
    NewLevel {
        earlier: Vec<(String, String)>,
        doomed: Option<String>,
    },
    Print {
        level: Arc<Level>,
        has_battle: bool,
    },
    /// Asks before ending a phase in which these units could still shoot.
    HoldFire(Vec<String>),
}

impl Dialog {
    pub fn load() -> Self {
        Self::Load { saves: Folder::SAVES.list(), doomed: None }
    }

    pub fn new_level() -> Self {
        Self::NewLevel { earlier: Folder::LEVELS.list(), doomed: None }
    }

    pub fn save(game: &Game) -> Self {
        let name = format!("{}, turn {}", game.level().title, game.state().clock.turn);
        Self::Save { name, taken: Folder::SAVES.keys() }
    }

    pub fn lesson(game: &Game) -> Self {
        Self::Lesson { draft: Draft::of(game), taken: Folder::LESSONS.keys() }
    }

    pub fn share(game: &Game, players: crate::players::Players) -> Self {
        Self::Share(share::Parcel::of(game, players))
    }

    pub fn print(game: &Game) -> Self {
        Self::Print { level: game.level().clone(), has_battle: true }
    }

    fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::Rules(_) => ("The rules", 860.0),
            Self::Menu => ("Menu", 420.0),
            Self::Lesson { .. } => ("Save as a lesson", 760.0),
            Self::RealDice => ("Real dice", 420.0),
            Self::Players => ("Players", 420.0),
            Self::Share(_) => ("Share", 480.0),
            Self::NewLevel { .. } => ("A new level", 420.0),
            Self::Print { .. } => ("Print", 480.0),
            Self::Briefing => ("Briefing", 520.0),
            Self::Controls => ("Controls", 600.0),
            Self::Settings => ("Settings", 460.0),
            Self::Credits => ("Credits", 620.0),
            Self::Save { .. } => ("Save the battle", 460.0),
            Self::Load { .. } => ("Saved battles", 620.0),
            Self::HoldFire(_) => ("Hold your fire?", 420.0),
        }
    }
}

#[derive(Resource, Default)]
pub struct OpenDialog(pub Option<Dialog>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>()
        .init_resource::<Notice>()
        .add_systems(EguiPrimaryContextPass, (draw, notice::draw).chain().in_set(UiSystems::Dialog));
}

fn draw(
    mut canvas: Canvas,
    mut open: ResMut<OpenDialog>,
    play: Option<Res<Play>>,
    scene: Option<Res<Scene>>,
    settings: Res<Settings>,
    library: Res<Library>,
) {
    let Some(dialog) = &mut open.0 else { return };
    canvas.draw("dialog", |ui, intents| {
        let ((title, width), room) = (dialog.title_and_width(), ui.max_rect().size());
        let margin = if room.x < 500.0 { 12 } else { 22 };
        let modal = egui::Modal::new(egui::Id::new(title))
            .frame(widgets::floating(theme::PANEL, margin))
            .backdrop_color(egui::Color32::from_black_alpha(150));
        let response = modal.show(ui.ctx(), |ui| {
            ui.set_width(width.min(room.x - 3.2 * f32::from(margin)));
            let (_, close) = egui::Sides::new().height(theme::TOUCH).show(
                ui,
                |ui| ui.label(theme::heading(title, 30.0)),
                |ui| button("Close").bare().pressed(ui),
            );
            let height = (room.y - 150.0).min(640.0);
            if let Dialog::Rules(rule) = dialog {
                let in_play = scene.as_ref().map(|scene| scene.level.book.rulebook());
                reference::reference_ui(ui, **library, in_play, rule, height);
            } else {
                let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                let battle = (play.as_deref(), scene.as_ref().map_or(0, |scene| scene.steps_queued));
                scroll.show(ui, |ui| body_ui(ui, dialog, battle, &settings, &library, intents));
            }
            close
        });
        // A stray click or key must not throw typed captions away.
        let is_dismissed = !matches!(dialog, Dialog::Lesson { .. }) && response.should_close();
        intents.extend((response.inner || is_dismissed).then_some(Intent::CloseDialog));
    });
}

fn body_ui(
    ui: &mut Ui,
    dialog: &mut Dialog,
    (play, steps_shown): (Option<&Play>, usize),
    settings: &Settings,
    library: &Library,
    intents: &mut Intents,
) {
    match (dialog, play) {
        (Dialog::Menu, Some(play)) => menu::menu_ui(ui, play, steps_shown, intents),
        (Dialog::Players, Some(play)) => table::players_ui(ui, play, intents),
        (Dialog::Briefing, Some(play)) => screens::terms_ui(ui, play.game.level()),
        (Dialog::Share(parcel), _) => share::share_ui(ui, parcel, settings, intents),
        (Dialog::NewLevel { earlier, doomed }, _) => new_level::new_level_ui(ui, library.0, earlier, doomed, intents),
        (Dialog::Controls, _) => menu::controls_ui(ui),
        (Dialog::Settings, _) => options::settings_ui(ui, settings, intents),
        (Dialog::Credits, _) => options::credits_ui(ui, library.0),
        (Dialog::Save { name, taken }, _) => saves::save_ui(ui, name, taken, intents),
        (Dialog::Load { saves, doomed }, _) => saves::load_ui(ui, saves, doomed, intents),
        (Dialog::HoldFire(names), _) => hold_fire_ui(ui, names, intents),
        (Dialog::Lesson { draft, taken }, _) => lesson::lesson_ui(ui, draft, taken, intents),
        (Dialog::RealDice, Some(play)) => table::dice_ui(ui, play, intents),
        (Dialog::Print { level, has_battle }, _) => table::print_ui(ui, level, *has_battle, intents),
        (Dialog::Rules(_) | Dialog::Menu | Dialog::Briefing | Dialog::RealDice | Dialog::Players, _) => {}
    }
}

fn hold_fire_ui(ui: &mut Ui, names: &[String], intents: &mut Intents) {
    ui.label(format!("{} could still shoot this turn.", names.join(" and ")));
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        intents.extend(button("Go back").width(half).pressed(ui).then_some(Intent::CloseDialog));
        if button("Hold fire").width(half).primary(true).key(egui::Key::Enter).pressed(ui) {
            intents.extend([Intent::CloseDialog, Order::EndPhase.into()]);
        }
    });
}
