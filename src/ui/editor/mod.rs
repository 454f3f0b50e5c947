//! The editor: a level on the table, a panel for whatever is selected, and its mistakes shown as they are made.

mod commands;
mod duties;
mod fields;
mod ground;
mod house_rules;
mod objectives;
mod pages;
mod places;
mod rows;
mod sides;
mod table;
mod telling;
mod terms;
mod tracing;
mod units;
mod variants;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Modifiers, RichText, Ui};

use self::pages::{Bookmarks, Page, pages_ui};
use super::canvas::Canvas;
use super::dialogs::{Dialog, Notice};
use super::host::Host;
use super::printing::Printout;
use super::storage::{Folder, Slot, Store};
use super::widgets::{self, Side, button};
use super::{Intent, Intents, Library, Screen, UiSystems, input, storage, theme};
use crate::battle::{Game, Level, NewRow, Refusal, UnitId, Victory};
use crate::files::{Shelf, bundle};
use crate::lab::Study;
use crate::players::Players;
use crate::table::{Base, Point, Terrain};
use crate::view::{Lens, Scene, Tracing};
use crate::workshop::{self, Blueprint, Edit, Part};

#[derive(Resource)]
pub struct Editor {
    pub blueprint: Blueprint,
    /// A unit, a piece of terrain, or a side for its deployment zone.
    pub selected: Option<Part>,
    /// Where the next visit finds the level, and the lineage of the one that was last kept there.
    slot: Slot,
    kept: usize,
    pub tracing: Option<Tracing>,
    page: Page,
    tool: Tool,
    grip: Option<table::Grip>,
    /// The side that new units join.
    seat: usize,
    bookmarks: Bookmarks,
    /// These three follow from the level, and are worked out when it changes.
    pub faults: Vec<Refusal>,
    bases: Vec<(UnitId, Base)>,
    pub finished: Result<Arc<Level>, String>,
}

/// What a click on the table does.
#[derive(Clone, PartialEq)]
enum Tool {
    Select,
    /// One of the level's recruits.
    Place(usize),
    Draw(Outline, Vec<Point>),
    /// Puts a unit in this command, or takes it out.
    Enlist(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Terrain(Terrain),
    /// A side's deployment zone.
    Zone(usize),
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tracing::plugin)
        .add_systems(Update, keep_up.run_if(in_state(Screen::Editor)).in_set(UiSystems::Drive))
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Editor)).in_set(UiSystems::Screen));
}

impl Editor {
    /// On the level that was last being edited, or else on a bare table.
    pub fn resume(shelf: Shelf, store: &Store) -> Result<Self, String> {
        let text = store.read(storage::BLUEPRINT).ok().flatten();
        let kept = text.as_ref().and_then(|text| shelf.unchecked_level(storage::BLUEPRINT, text).ok());
        let mut slot = Slot::new(storage::BLUEPRINT, Folder::LEVELS);
        slot.take_up(text.as_deref().filter(|_| kept.is_some()));
        let level = match kept {
            Some(level) => level.into(),
            None => workshop::blank(shelf, *shelf.0.first().ok_or("There is no rule book.")?)?,
        };
        Ok(Self {
            blueprint: Blueprint::new(shelf, level, None),
            selected: None,
            slot,
            kept: 0,
            tracing: None,
            page: Page::Units,
            tool: Tool::Select,
            grip: None,
            seat: 0,
            bookmarks: Bookmarks::default(),
            faults: Vec::new(),
            bases: Vec::new(),
            finished: Err(String::new()),
        })
    }

    pub fn take_up(&mut self, level: Arc<Level>, file: Option<String>) {
        self.blueprint.replace(level, file);
        self.put_down();
    }

    /// Returns the name of any other level that had to be put aside for this one.
    fn keep(&mut self, shelf: Shelf, store: &Store) -> Result<Option<String>, String> {
        if std::mem::replace(&mut self.kept, self.blueprint.lineage()) != self.kept {
            self.slot.take_up(None);
        }
        self.slot.write(store, &self.blueprint.level().source, |text| name_for(shelf, text))
    }

    /// Has what follows from the level worked out again.
    pub fn look_again(&mut self) {
        self.bases.clear();
    }

    fn put_down(&mut self) {
        self.selected = None;
        self.tool = Tool::Select;
        self.grip = None;
    }

    fn select(&mut self, part: Option<Part>) {
        self.page = match part {
            Some(Part::Unit(_)) => Page::Units,
            Some(_) => Page::Ground,
            None => self.page,
        };
        self.selected = part;
        self.tool = Tool::Select;
    }

    /// Makes one frame's edits, and returns anything that should be said about them.
    fn make(&mut self, edits: &[Edit]) -> Option<String> {
        let before = self.blueprint.level().clone();
        let outcome = self.blueprint.edit(edits);
        let level = self.blueprint.level().clone();
        let has_lost_its_aims =
            before.victory != Victory::MostKills && level.victory == Victory::MostKills && edits.len() == 1;
        let is_new = |row: &NewRow| before.new_row(row.chart, &row.name).is_none();
        self.bookmarks.open = level.rows.iter().position(is_new).or(self.bookmarks.open);

        match edits.last().filter(|_| outcome.is_ok()) {
            Some(Edit::Add(Part::Terrain(0), _)) => self.select(Some(Part::Terrain(level.table.features.len() - 1))),
            Some(Edit::Add(Part::Unit(0), _)) if self.tool == Tool::Select => {
                self.select(Some(Part::Unit(level.units.len() - 1)))
            }
            Some(Edit::Add(Part::Wing(0), _)) => self.tool = Tool::Enlist(level.wings.len() - 1),
            Some(Edit::Remove(Part::Wing(_))) => self.put_down(),
            Some(Edit::Remove(_)) => self.selected = None,
            _ => {}
        }
        match outcome {
            Ok(_) if has_lost_its_aims => {
                let lack =
                    if before.objectives.is_empty() { "No place is left to hold" } else { "No objective is left" };
                Some(format!("{lack}, so whoever destroys the most now wins."))
            }
            Ok(has_moved) => has_moved.then(|| "A comment on that has been moved to the end of the file.".to_owned()),
            Err(cause) => Some(format!("Not changed: {}.", cause.replace("has no [[unit]]", "needs a unit"))),
        }
    }
}

/// None for a level that can be had again at any time.
fn name_for(shelf: Shelf, text: &str) -> Option<String> {
    let Ok(level) = shelf.unchecked_level(storage::BLUEPRINT, text) else { return Some("Damaged level".to_owned()) };
    let is_bare = workshop::blank(shelf, level.book).is_ok_and(|bare| bare.source == level.source);
    (!is_bare && bundle::name_of(&level).is_none()).then_some(level.title)
}

/// Lays the table afresh after a change, and keeps the text where the next visit will find it.
fn keep_up(
    mut editor: ResMut<Editor>,
    mut scene: ResMut<Scene>,
    (library, store, host): (Res<Library>, Res<Store>, Host),
    mut notice: ResMut<Notice>,
) {
    let level = editor.blueprint.level().clone();
    let is_stale = !Arc::ptr_eq(&level, &scene.level) || editor.bases.is_empty();
    let Some(game) = is_stale.then(|| Game::new(level.clone(), 0).ok()).flatten() else { return };
    if let Some(new) = Scene::new(&game, 0) {
        *scene = new;
    }
    editor.bases = level.units.iter().map(|unit| (unit.id, game.battle().field().base(unit.id))).collect();
    editor.faults = game.battle().setup_faults().collect();
    editor.finished = editor.blueprint.finished().map(Arc::new).map_err(|error| error.cause);
    let outcome = editor.keep(library.0, &store);
    if editor.blueprint.can_undo() {
        host.platform.guard_work(outcome.is_err());
    }
    match outcome {
        Ok(Some(name)) => notice.add(&format!("“{name}” is put aside, under New.")),
        Ok(None) => {}
        Err(complaint) => notice.add(&complaint),
    }
}

fn draw(
    mut canvas: Canvas,
    mut editor: ResMut<Editor>,
    mut lens: ResMut<Lens>,
    scene: Res<Scene>,
    mut notice: ResMut<Notice>,
) {
    canvas.draw("editor", |ui, intents| {
        let before = editor.blueprint.level().clone();
        let editor = &mut *editor;
        let tool = editor.tool.clone();
        let mut edits = Vec::new();
        let bar = egui::Panel::top("tools")
            .show_separator_line(false)
            .frame(widgets::panel(theme::NIGHT, egui::Margin::symmetric(10, 4)));
        bar.show(ui, |ui| ui.horizontal_wrapped(|ui| bar_ui(ui, editor, intents)));
        widgets::side_panel(ui, "blueprint", Side::Right, 340.0).frame(widgets::panel(theme::PANEL, 14)).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(6.0, 5.0);
                widgets::footer(ui, "onward", |ui| onward_ui(ui, editor, intents));
                pages_ui(ui, editor, &scene, &mut edits, intents);
            },
        );
        // A tool that has been taken up is next worked on the table.
        if editor.tool != tool {
            input::focus::release(ui.ctx());
        }
        table::table_ui(ui, editor, &mut lens, &scene, &mut edits);
        if !edits.is_empty() {
            editor.make(&edits).map_or_else(|| intents.push(Intent::DismissNotice), |news| notice.say(news));
        }
        if !Arc::ptr_eq(&before, editor.blueprint.level()) {
            ui.ctx().request_repaint();
        }
    });
}

fn bar_ui(ui: &mut Ui, editor: &mut Editor, intents: &mut Intents) {
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
    let chord = |ui: &Ui, key| input::chord_pressed(ui, Modifiers::COMMAND, key);
    let redo_keys = input::redo_pressed(ui);
    let tool = |label| button(label).bare().width(if label.len() > 4 { 56.0 } else { 48.0 });
    if tool("Back").pressed(ui) {
        intents.push(Intent::Go(Screen::Title));
    }
    if tool("New").pressed(ui) {
        intents.push(Intent::Open(Dialog::new_level()));
    }
    if tool("Open").picks_a_file().pressed(ui) || chord(ui, Key::O) {
        intents.push(Intent::PickFile);
    }
    if tool("Save").pressed(ui) || chord(ui, Key::S) {
        let level = editor.blueprint.level().clone();
        let file = editor.blueprint.file().map(str::to_owned);
        intents.push(Intent::Print(Printout::Level(level, file)));
    }
    if tool("Share").enabled(editor.finished.is_ok()).pressed(ui) {
        intents.extend(editor.finished.iter().map(|level| Intent::Open(Dialog::share_level(level))));
    }
    if tool("Undo").enabled(editor.blueprint.can_undo()).repeatable().pressed(ui) || input::undo_pressed(ui) {
        editor.blueprint.undo();

        editor.put_down();
    }
    if tool("Redo").enabled(editor.blueprint.can_redo()).repeatable().pressed(ui) || redo_keys {
        editor.blueprint.redo();
        editor.put_down();
    }
    if !widgets::is_upright(ui) {
        let level = editor.blueprint.level();
        ui.add_space(18.0);
        ui.add(
            egui::Label::new(theme::heading(format!("{} · {}", level.title, level.book.rulebook().title), 22.0))
                .truncate(),
        );
    }
}

fn onward_ui(ui: &mut Ui, editor: &Editor, intents: &mut Intents) {
    ui.separator();
    if let Err(cause) = &editor.finished {
        let cause = editor.faults.first().map_or(cause.clone(), |fault| fault.explain(editor.blueprint.level()));
        ui.label(RichText::new(format!("Not playable yet: {cause}")).size(13.0).color(theme::BRIGHT_GOLD));
    }
    let level = editor.finished.as_ref().ok();
    let third = widgets::share(ui, 3);
    ui.horizontal(|ui| {
        if button("To the lab").width(third).enabled(level.is_some()).pressed(ui) {
            intents.extend(level.map(|level| Intent::Study(Study { level: level.clone(), moment: None })));
        }
        if button("Briefing").width(third).enabled(level.is_some()).pressed(ui) {
            intents.extend(level.map(|level| Intent::Brief(level.clone())));
        }
        if button("Play it").width(third).primary(true).enabled(level.is_some()).pressed(ui) {
            intents.extend(level.map(|level| Intent::Start(level.clone(), Players::SOLO)));
        }
    });
}
