//! What opens over a screen: one dialog at a time, and a notice.

mod legend;
mod lesson;
mod menu;
mod new_level;
mod notice;
mod options;
pub mod reference;
mod retreat;
mod saves;
mod share;
mod table;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

pub use notice::Notice;
pub use saves::{Shelved, shelved_ui};

use super::battle::scoreboard;
use super::campaign::Campaigning;
use super::canvas::Canvas;
use super::settings::Settings;
use super::storage::{Entry, Folder, Store};
use super::widgets::{self, KeyedScroll, button};
use super::{Intent, Intents, Library, Play, UiSystems, online, screens, theme};
use crate::battle::{Game, Level, Order, RuleId, narrate};
use crate::lesson::Draft;
use crate::view::Scene;

#[derive(Clone, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialog {
    /// The rule reference, open at a rule.
    Rules(Option<RuleId>),
    Menu,
    Briefing,
    /// The break points and the score.
    Standing,
    Controls,
    Legend,
    Settings,
    Credits,
    Save {
        name: String,
        stock: Stock,
    },
    Load(Stock),
    Lesson {
        draft: Draft,
        stock: Stock,
    },
    /// Asks before doing this, which would lose a battle that could not be stored.
    Unsaved(Box<Intent>),
    /// Asks before giving up the battle, with what would come of that.
    Retreat(Vec<String>),
    RealDice,
    Players,
    Share(share::Parcel),
    NewLevel(Stock),
    Print {
        level: Arc<Level>,
        has_battle: bool,
    },
    /// Asks before ending a phase in which these units could still shoot.
    HoldFire(Vec<String>),
    /// Likewise, where these marches have halted and had no answer.
    Halted(Vec<String>),
    /// Of a battle online, with any link whose QR code is on show, and what it is for.
    Seats(Option<(String, String)>),
    /// These two have what is being typed.
    Chat(String),
    Join(String),
    Hosting {
        is_for_the_room: bool,
    },
}

/// What was stored when a dialog was opened.
#[derive(Clone, Default)]
pub struct Stock {
    entries: Vec<Entry>,
    whereabouts: String,
    /// The key of one whose deletion has been asked for once.
    doomed: Option<String>,
}

impl Dialog {
    pub fn load() -> Self {
        Self::Load(Stock::default())
    }

    pub fn new_level() -> Self {
        Self::NewLevel(Stock::default())
    }

    pub fn save(game: &Game) -> Self {
        let name = format!("{}, turn {}", game.level().title, game.state().clock.turn);
        Self::Save { name, stock: Stock::default() }
    }

    pub fn lesson(play: &Play) -> Self {
        Self::Lesson { draft: Draft::of(play.game()).captioned(&play.notes.captions), stock: Stock::default() }
    }

    pub fn share(play: &Play) -> Self {
        Self::Share(share::Parcel::of_battle(play))
    }

    pub fn share_level(level: &Arc<Level>) -> Self {
        Self::Share(share::Parcel::of_level(level))
    }

    /// Reads whatever it lists.
    pub fn take_stock(&mut self, store: &Store) {
        let (stock, folders) = match self {
            Self::Save { stock, .. } => (stock, &[Folder::SAVES][..]),
            Self::Load(stock) => (stock, &[Folder::SAVES, Folder::ASIDE][..]),
            Self::Lesson { stock, .. } => (stock, &[Folder::LESSONS][..]),
            Self::NewLevel(stock) => (stock, &[Folder::LEVELS][..]),
            _ => return,
        };
        let entries = folders.iter().flat_map(|&folder| store.list(folder)).collect();
        *stock = Stock { entries, whereabouts: store.where_is(folders[0]), doomed: None };
    }

    pub fn print(game: &Game) -> Self {
        Self::Print { level: game.level().clone(), has_battle: true }
    }

    fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::Rules(_) => ("The rules", 860.0),
            Self::Menu => ("Menu", 420.0),
            Self::Lesson { .. } => ("Save as a lesson", 760.0),
            Self::Retreat(_) => ("Sound the retreat?", 460.0),
            Self::RealDice => ("Real dice", 420.0),
            Self::Players => ("Players", 420.0),
            Self::Share(_) => ("Share", 480.0),
            Self::Unsaved(_) => ("Not saved", 460.0),
            Self::NewLevel(_) => ("A new level", 420.0),
            Self::Print { .. } => ("Print", 480.0),
            Self::Briefing => ("Briefing", 520.0),
            Self::Standing => ("How it stands", 520.0),
            Self::Controls => ("Controls", 600.0),
            Self::Legend => ("Key to the table", 480.0),
            Self::Settings => ("Settings", 460.0),
            Self::Credits => ("Credits", 620.0),
            Self::Save { .. } => ("Save the battle", 460.0),
            Self::Load(_) => ("Saved battles", 620.0),
            Self::HoldFire(_) => ("Hold your fire?", 420.0),
            Self::Halted(_) => ("Leave them halted?", 420.0),
            Self::Seats(_) => ("Seats", 520.0),
            Self::Chat(_) => ("Chat", 520.0),
            Self::Join(_) => ("Take your seat", 480.0),
            Self::Hosting { is_for_the_room: true } => ("Open the room", 460.0),
            Self::Hosting { is_for_the_room: false } => ("Be the server", 460.0),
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
    (settings, campaign): (Res<Settings>, Option<Res<Campaigning>>),
    (library, store): (Res<Library>, Res<Store>),
) {
    let Some(dialog) = &mut open.0 else { return };
    canvas.draw("dialog", |ui, intents| {
        let (title, width) = dialog.title_and_width();
        let room = ui.max_rect().size();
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
                let in_play = scene.as_ref().map(|scene| &*scene.level);
                reference::reference_ui(ui, **library, in_play, rule, height);
            } else if let Dialog::Chat(draft) = dialog
                && let Some(play @ Play { online: Some(visit), .. }) = play.as_deref()
            {
                online::chat_ui(ui, draft, visit, play.game().level(), height, intents);
            } else {
                let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                let battle = play.as_deref().zip(scene.as_deref());
                scroll.show_keyed(ui, |ui| {
                    body_ui(ui, dialog, battle, (&settings, campaign.as_deref()), (&library, &store), intents)
                });
            }
            close
        });
        if response.inner || response.should_close() {
            intents.push(Intent::CloseDialog);
        }
    });
}

fn body_ui(
    ui: &mut Ui,
    dialog: &mut Dialog,
    battle: Option<(&Play, &Scene)>,
    (settings, campaign): (&Settings, Option<&Campaigning>),
    (library, store): (&Library, &Store),
    intents: &mut Intents,
) {
    match (dialog, battle) {
        (Dialog::Menu, Some((play, scene))) => menu::menu_ui(ui, play, campaign, scene.steps_queued, intents),
        (Dialog::Retreat(consequences), Some((play, _))) => retreat::retreat_ui(ui, play, consequences, intents),
        (Dialog::Legend, Some((_, scene))) => legend::legend_ui(ui, scene),
        (Dialog::Players, Some((play, _))) => table::players_ui(ui, play, intents),
        (Dialog::Briefing, Some((play, _))) => screens::terms_ui(ui, play.game().level(), play.reader()),
        (Dialog::Standing, Some((_, scene))) => scoreboard::standing_ui(ui, scene.field()),
        (Dialog::Share(parcel), _) => share::share_ui(ui, parcel, settings, intents),
        (Dialog::NewLevel(stock), _) => new_level::new_level_ui(ui, library.0, store, stock, intents),
        (Dialog::Unsaved(wish), Some((play, _))) => saves::unsaved_ui(ui, play, wish, intents),
        (Dialog::Controls, _) => menu::controls_ui(ui),
        (Dialog::Settings, _) => options::settings_ui(ui, settings, intents),
        (Dialog::Credits, _) => options::credits_ui(ui, library.0),
        (Dialog::Save { name, stock }, _) => saves::save_ui(ui, name, stock, intents),
        (Dialog::Load(stock), _) => saves::load_ui(ui, stock, intents),
        (Dialog::HoldFire(names), _) => reminder_ui(ui, names, "could still shoot this turn", "Hold fire", intents),
        (Dialog::Halted(names), _) => {
            reminder_ui(ui, names, "halted to ask, and had no answer", "Stay halted", intents)
        }
        (Dialog::Lesson { draft, stock }, _) => lesson::lesson_ui(ui, draft, stock, intents),
        (Dialog::RealDice, Some((play, _))) => table::dice_ui(ui, play, intents),
        (Dialog::Print { level, has_battle }, _) => table::print_ui(ui, level, *has_battle, intents),
        (Dialog::Seats(code), Some((play @ Play { online: Some(visit), .. }, _))) => {
            online::seats_ui(ui, code, visit, play.game().level(), intents)
        }
        (Dialog::Join(name), Some((play @ Play { online: Some(visit), .. }, _))) => {
            online::name_ui(ui, name, visit, play.game().level(), settings, intents)
        }
        (Dialog::Hosting { is_for_the_room }, _) => online::hosting_ui(ui, *is_for_the_room, settings, intents),
        (
            Dialog::Rules(_)
            | Dialog::Seats(_)
            | Dialog::Chat(_)
            | Dialog::Join(_)
            | Dialog::Menu
            | Dialog::Retreat(_)
            | Dialog::Legend
            | Dialog::Briefing
            | Dialog::Standing
            | Dialog::RealDice
            | Dialog::Players
            | Dialog::Unsaved(_),
            _,
        ) => {}
    }
}

fn reminder_ui(ui: &mut Ui, names: &[String], plight: &str, answer: &str, intents: &mut Intents) {
    ui.label(format!("{} {plight}.", narrate::listed(names)));
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button("Go back").width(half).pressed(ui) {
            intents.push(Intent::CloseDialog);
        }
        if button(answer).width(half).primary(true).key(egui::Key::Enter).pressed(ui) {
            intents.extend([Intent::CloseDialog, Order::EndPhase.into()]);
        }
    });
}
