//! The lab: a level or a moment of a battle, fought thousands of times while its charts grow.

mod charts;
mod form;
mod sample;

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

pub use self::form::{Form, form_ui};
pub use self::sample::{Replay, picker_ui};
use super::battle::{Naming, camera, paint_labels, paint_roll};
use super::canvas::Canvas;
use super::dialogs::{Notice, OpenDialog};
use super::{Command, Pace, Screen, UiSystems, theme, widgets};
use crate::lab::{Sitting, Study};
use crate::view::{Lens, Scene, Showing};

/// How long battles are fought for between two frames.
const SLICE: Duration = Duration::from_millis(60);

const STUDIES_KEPT: usize = 12;

#[derive(Resource)]
pub struct Lab {
    pub study: Study,
    /// Where Back leads.
    pub origin: Screen,
    pub form: Form,
    pub sitting: Option<Sitting>,
    /// The case and the battle that Watch would show.
    pub sample: (usize, usize),
    pub replay: Option<Replay>,
    /// The results of other studies, oldest first, for when they are asked for again.
    earlier: Vec<(Study, Form, Sitting)>,
}

/// What the lab's panels can ask for.
pub enum Request {
    Fight,
    Stop,
    Watch,
    Control(Command),
    StopWatching,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, carry_on.run_if(in_state(Screen::Lab)).in_set(UiSystems::Drive))
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Lab)).in_set(UiSystems::Screen));
}

impl Lab {
    pub fn new(study: Study, origin: Screen) -> Self {
        Self {
            form: Form::new(&study),
            study,
            origin,
            sitting: None,
            sample: (0, 0),
            replay: None,
            earlier: Vec::new(),
        }
    }

    /// Turns to a study, with whatever results it had when it was left.
    pub fn take_up(&mut self, study: &Study, origin: Screen) {
        let mut left = std::mem::replace(self, Self::new(study.clone(), origin));
        left.earlier.extend(left.sitting.map(|sitting| (left.study, left.form, sitting)));
        let is_same = |other: &Study| other.level.source == study.level.source && other.moment == study.moment;
        if let Some(index) = left.earlier.iter().position(|(other, ..)| is_same(other)) {
            let (_, form, sitting) = left.earlier.remove(index);
            self.form = form;
            self.sitting = Some(sitting);
        }
        self.earlier = left.earlier.split_off(left.earlier.len().saturating_sub(STUDIES_KEPT));
    }

    pub fn obey(&mut self, request: Request, scene: &mut Scene) -> Result<(), String> {
        match request {
            Request::Fight => {
                let sitting = Sitting::new(self.form.cases.clone()?, self.form.players, self.form.battles);
                self.sitting = Some(sitting.map_err(|error| error.to_string())?);
                self.sample = (0, 0);
            }
            Request::Stop => {
                if let Some(sitting) = &mut self.sitting {
                    sitting.stop();
                }
            }
            Request::Watch => {
                self.replay = self.sitting.as_ref().map(|it| Replay::of(it, self.sample, scene)).transpose()?;
            }
            Request::Control(command) => {
                if let Some(replay) = &mut self.replay {
                    replay.obey(&command, scene);
                }
            }
            Request::StopWatching => self.replay = None,
        }
        Ok(())
    }

    /// Takes the replay, or else the count, on for a moment. True while there is more to do.
    pub fn work(&mut self, scene: &mut Scene, is_hurried: bool, pace: Pace) -> Result<bool, String> {
        let mut slice = pace.slice(SLICE);
        if let Some(replay) = &mut self.replay {
            return Ok(replay.work(scene, is_hurried, slice));
        }
        let Some(sitting) = self.sitting.as_mut().filter(|sitting| !sitting.is_finished()) else { return Ok(false) };
        let outcome = sitting.work(move || slice.allows_a_step());
        outcome.inspect_err(|_| sitting.stop()).map_err(|error| error.to_string())?;
        Ok(true)
    }
}

fn carry_on(
    mut lab: ResMut<Lab>,
    mut scene: ResMut<Scene>,
    showing: Res<Showing>,
    dialog: Res<OpenDialog>,
    pace: Res<Pace>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    match dialog.0.is_none().then(|| lab.work(&mut scene, showing.speed == 0.0, *pace)) {
        Some(Ok(true)) => _ = redraw.write(RequestRedraw),
        Some(Err(complaint)) => notice.say(complaint),
        _ => {}
    }
}

fn draw(
    mut canvas: Canvas,
    mut lab: ResMut<Lab>,
    mut scene: ResMut<Scene>,
    mut lens: ResMut<Lens>,
    mut notice: ResMut<Notice>,
    catalogue: Res<super::screens::Catalogue>,
) {
    canvas.draw("lab", |ui, intents| {
        let mut requests = Vec::new();
        let lab = &mut *lab;
        let panel = widgets::side_panel(ui, "question", widgets::Side::Left, 340.0);
        panel.frame(widgets::panel(theme::PANEL, 14)).show(ui, |ui| match &lab.replay {
            Some(replay) => replay.ui(ui, &scene, &mut requests, intents),
            None => form_ui(ui, lab, &catalogue.0, &mut requests, intents),
        });
        match lab.sitting.as_ref().filter(|_| lab.replay.is_none()) {
            Some(sitting) => {
                egui::Panel::bottom("sample")
                    .show_separator_line(false)
                    .frame(widgets::panel(theme::CARD, 14))
                    .show(ui, |ui| picker_ui(ui, sitting, &mut lab.sample, &mut requests));
                egui::CentralPanel::default()
                    .frame(widgets::panel(theme::NIGHT, 18))
                    .show(ui, |ui| charts::charts_ui(ui, &lab.study.level, sitting));
            }
            None => requests.extend(table_ui(ui, &scene, &mut lens).then_some(Request::Control(Command::Skip))),
        }
        for request in requests {
            lab.obey(request, &mut scene).unwrap_or_else(|complaint| notice.say(complaint));
            ui.ctx().request_repaint();
        }
    });
}

/// True if it was clicked.
fn table_ui(ui: &mut Ui, scene: &Scene, lens: &mut Lens) -> bool {
    let table = camera::table_ui(ui, scene, lens);
    let rect = table.rect;
    camera::read(ui, &table, table.dragged(), camera::Arrows::Nothing, scene, lens);
    paint_labels(&ui.painter_at(rect), lens, scene, &Naming::default());
    paint_roll(&ui.painter_at(rect), lens, scene);
    camera::zoom_buttons_ui(ui, &table, scene, lens);
    table.clicked()
}
