//! The Drill ground: two units, live controls, and the answer to "what if they had plate?".

mod controls;
mod findings;

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

pub(super) use self::controls::key_ui;
use self::findings::Finding;
use super::battle::{Naming, camera, log, paint_labels, paint_roll};
use super::canvas::Canvas;
use super::widgets::{self, KeyedScroll, button};
use super::{Command, Intent, Intents, Library, Pace, Play, Screen, Seeds, UiSystems, input, theme};
use crate::battle::{Game, Keys, Level, UnitId, narrate};
use crate::files::Shelf;
use crate::lab::{Duel, Range};
use crate::players::{Player, Players};
use crate::table::Face;
use crate::view::{Lens, Scene, Showing};

const BATTLES: u64 = 1000;
const PLAYERS: Players = Players([Player::Rush; 2]);
/// How long battles are fought for between two frames.
const SLICE: Duration = Duration::from_millis(25);

#[derive(Resource)]
pub struct Drill {
    shelf: Shelf,
    pub duel: Duel,
    /// The party whose controls are showing.
    party: usize,
    /// Which of the two panels a phone is showing.
    shows_answers: bool,
    level: Result<(Arc<Level>, Face), String>,
    /// Each party's keys as the book last filled them in.
    worked_out: [Keys; 2],
    /// The one fight on the table.
    pub fight: Option<Play>,
    /// Newest first. The first is still being counted while there is a `range`.
    pub findings: Vec<Finding>,
    range: Option<Range>,
    seed: u64,
}

/// What the Drill ground's panels can ask for.
pub enum Request {
    Arrange(Duel),
    Fight,
    FightMany,
    Watch(Command),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Drill), open)
        .add_systems(Update, carry_on.run_if(in_state(Screen::Drill)).in_set(UiSystems::Drive))
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Drill)).in_set(UiSystems::Screen));
}

impl Drill {
    /// Opens on the book with the most to choose from.
    pub fn new(shelf: Shelf, seed: u64) -> Option<Self> {
        let book = *shelf.0.iter().max_by_key(|book| book.rulebook().recruits.len())?;
        Some(Self::on(shelf, Duel::of(book), seed))
    }

    pub fn on(shelf: Shelf, duel: Duel, seed: u64) -> Self {
        Self {
            shelf,
            duel,
            party: 0,
            shows_answers: false,
            level: Err(String::new()),
            worked_out: default(),
            fight: None,
            findings: vec![],
            range: None,
            seed,
        }
    }

    /// None if there is nothing to be done, as when the duel is not a sound one.
    pub fn obey(&mut self, request: Request, scene: &mut Scene) -> Option<()> {
        match request {
            Request::Arrange(duel) => {
                self.findings.retain(|finding| finding.tally.battles > 0);
                self.level = duel.level(self.shelf).map(|(level, face)| (Arc::new(level), face));
                self.duel = duel;
                self.fight = None;
                self.range = None;
                *scene = Scene::new(&self.game()?, 0)?;
                let keys = |id: &str| scene.state.units.get(&UnitId::from(id)).map(|unit| unit.keys.clone());
                self.worked_out = Duel::IDS.map(|id| keys(id).unwrap_or_default());
            }
            Request::Fight => {
                self.seed += 1;
                let game = self.game()?;
                *scene = Scene::new(&game, 0)?;
                self.fight = Some(Play::new(game, PLAYERS));
            }
            Request::FightMany => {
                self.range = Some(Range::new(self.level.as_ref().ok()?.0.clone()).ok()?);
                self.findings.insert(0, Finding::new(self.duel.clone(), self.findings.first(), self.seed));
                self.findings.truncate(findings::KEPT);
                self.seed += BATTLES;
            }
            Request::Watch(command) => self.fight.as_mut()?.obey(&command, scene).ok()?,
        }
        Some(())
    }

    fn game(&self) -> Option<Game> {
        Game::new(self.level.as_ref().ok()?.0.clone(), self.seed).ok()
    }

    /// Takes the fight and the count on for a moment. True while there is more to do.
    pub fn work(&mut self, scene: &mut Scene, is_hurried: bool, pace: Pace) -> bool {
        let mut slice = pace.slice(SLICE);
        let mut has_stepped = false;
        while let Some(play) = self.fight.as_mut().filter(|_| slice.allows_a_step()) {
            if is_hurried {
                scene.skip();
            }
            if play.step(scene) != Ok(true) {
                break;
            }
            has_stepped = true;
        }
        while let Some((range, finding)) =
            self.range.as_mut().zip(self.findings.first_mut()).filter(|_| slice.allows_a_step())
        {
            match range.fight(PLAYERS, finding.seed + finding.tally.battles) {
                Ok(tally) if finding.tally.battles < BATTLES => finding.tally = finding.tally.plus(tally),
                _ => self.range = None,
            }
        }
        has_stepped || self.range.is_some()
    }
}

fn open(
    mut commands: Commands,
    library: Res<Library>,
    drill: Option<ResMut<Drill>>,
    mut seeds: ResMut<Seeds>,
    mut scene: ResMut<Scene>,
    mut lens: ResMut<Lens>,
) {
    let mut fresh = Drill::new(library.0, seeds.draw()).filter(|_| drill.is_none());
    if let Some(drill) = drill.map(ResMut::into_inner).or(fresh.as_mut()) {
        drill.obey(Request::Arrange(drill.duel.clone()), &mut scene);
    }
    if let Some(drill) = fresh {
        commands.insert_resource(drill);
    }
    lens.show_all();
}

fn carry_on(
    mut drill: ResMut<Drill>,
    mut scene: ResMut<Scene>,
    showing: Res<Showing>,
    pace: Res<Pace>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if drill.work(&mut scene, showing.speed == 0.0, *pace) {
        redraw.write(RequestRedraw);
    }
}

fn draw(mut canvas: Canvas, mut drill: ResMut<Drill>, mut scene: ResMut<Scene>, mut lens: ResMut<Lens>) {
    canvas.draw("drill", |ui, intents| {
        let mut requests = Vec::new();
        panels_ui(ui, &mut drill, &scene, &mut requests, intents);

        let table = camera::table_ui(ui, &scene, &mut lens);
        let rect = table.rect;
        camera::read(ui, &table, table.dragged(), camera::Arrows::Pan, &scene, &mut lens);
        let painter = ui.painter_at(rect);
        paint_labels(&painter, &lens, &scene, &Naming::default());
        paint_roll(&painter, &lens, &scene);
        let banner = match (&drill.level, scene.state.winner) {
            (Err(complaint), _) => Some(complaint.clone()),
            (_, Some(winner)) => Some(format!(
                "{}, after {}",
                narrate::result(&scene.level, winner),
                narrate::counted(scene.state.clock.turn, "turn")
            )),
            _ => drill
                .fight
                .as_ref()
                .map(|_| input::worded(ui.ctx(), &format!("Turn {} · click to skip ahead", scene.state.clock.turn))),
        };
        if drill.level.is_err() {
            painter.rect_filled(rect, 0, egui::Color32::from_black_alpha(200));
        }
        if let Some(text) = &banner {
            widgets::paint_tag(
                &painter,
                rect.center_top() + egui::vec2(0.0, 10.0),
                egui::Align2::CENTER_TOP,
                text,
                theme::BRIGHT_GOLD,
            );
        }
        camera::zoom_buttons_ui(ui, &table, &scene, &mut lens);

        if table.clicked() || input::key_pressed(ui, egui::Key::Space) {
            requests.push(Request::Watch(Command::Skip));
        }
        for request in requests {
            drill.obey(request, &mut scene);
            ui.ctx().request_repaint();
        }
    });
}

fn panels_ui(ui: &mut Ui, drill: &mut Drill, scene: &Scene, requests: &mut Vec<Request>, intents: &mut Intents) {
    let frame = widgets::panel(theme::PANEL, 14);
    let answers = widgets::side_panel(ui, "answers", widgets::Side::Right, 316.0);
    if !widgets::is_narrow(ui) {
        let setup = egui::Panel::left("setup").exact_size(324.0).resizable(false).show_separator_line(false);
        setup.frame(frame).show(ui, |ui| setup_ui(ui, drill, requests, intents));
        answers.frame(frame).show(ui, |ui| answers_ui(ui, drill, scene, requests, intents));
        return;
    }
    answers.exact_size(0.66 * ui.available_height()).frame(frame).show(ui, |ui| {
        let tabs =
            egui::Panel::bottom("tabs").frame(widgets::panel(theme::PANEL, egui::Margin { top: 8, ..default() }));
        tabs.show_separator_line(false).show(ui, |ui| {
            widgets::choice(ui, &mut drill.shows_answers, &[("The troops", false), ("The fight", true)]);
        });
        if drill.shows_answers {
            answers_ui(ui, drill, scene, requests, intents);
        } else {
            setup_ui(ui, drill, requests, intents);
        }
    });
}

pub fn setup_ui(ui: &mut Ui, drill: &mut Drill, requests: &mut Vec<Request>, intents: &mut Intents) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
    let (_, back) = egui::Sides::new().height(theme::TOUCH).show(
        ui,
        |ui| ui.label(theme::heading("Drill ground", 28.0)),
        |ui| button("Back").key(Key::Escape).pressed(ui),
    );
    if back {
        intents.push(Intent::Go(Screen::Title));
    }
    let mut duel = drill.duel.clone();
    let mut is_changed = controls::book_ui(ui, drill.shelf, &mut duel);
    widgets::choice(ui, &mut drill.party, &[("Attacker", 0), ("Defender", 1)]);
    egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
        is_changed |= controls::party_ui(ui, &mut duel, drill.party, &drill.worked_out[drill.party])
    });
    if is_changed {
        requests.push(Request::Arrange(duel));
    }
}

pub fn answers_ui(ui: &mut Ui, drill: &Drill, scene: &Scene, requests: &mut Vec<Request>, intents: &mut Intents) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    let mut duel = drill.duel.clone();
    let level = drill.level.as_ref().ok();
    if controls::approach_ui(ui, &mut duel, level.map(|&(_, face)| face)) {
        requests.push(Request::Arrange(duel));
    }
    let third = widgets::share(ui, 3);
    ui.horizontal(|ui| {
        let fight =
            button(if drill.fight.is_some() { "Again" } else { "Fight" }).width(third).primary(true).key(Key::Enter);
        if fight.enabled(level.is_some()).pressed(ui) {
            requests.push(Request::Fight);
        }
        if button("× 1,000").width(third).enabled(level.is_some() && drill.range.is_none()).pressed(ui) {
            requests.push(Request::FightMany);
        }
        if button("Play it").width(third).enabled(level.is_some()).pressed(ui) {
            let mut players = [Player::NORMAL; 2];
            players[drill.duel.seat(drill.party)] = Player::Human;
            intents.extend(level.map(|(level, _)| Intent::Start(level.clone(), Players(players))));
        }
    });
    findings::findings_ui(ui, &drill.findings, drill.fight.is_some());
    if let Some(play) = &drill.fight {
        let mut asked = Intents::new();
        log::tray_ui(ui, play.game(), scene.events_seen, &mut asked);
        // The tray's lines lead into a battle's replay, which the Drill ground does not have.
        intents.extend(asked.into_iter().filter(|intent| !matches!(intent, Intent::Play(_))));
    }
}
