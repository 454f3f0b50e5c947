//! How long the game's own systems take, for the probe to report. Whatever Bevy runs between them is counted too.

use std::collections::BTreeMap;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use serde::Serialize;

use super::{Play, UiSystems};
use crate::view::ViewSystems;

/// In milliseconds.
#[derive(Resource, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Stopwatch {
    #[serde(skip)]
    started: Option<Instant>,
    /// In this frame: the rules and the computer, the table, and the panels.
    driving: f64,
    table: f64,
    panels: f64,
    /// All the driving of each turn of the battle.
    turns: BTreeMap<u16, f64>,
}

impl Stopwatch {
    fn lap(&mut self) -> f64 {
        self.started.replace(Instant::now()).map_or(0.0, |started| 1e3 * started.elapsed().as_secs_f64())
    }
}

pub(super) fn plugin(app: &mut App) {
    let start = |mut watch: ResMut<Stopwatch>| _ = watch.lap();
    let driven = |mut watch: ResMut<Stopwatch>, play: Option<Res<Play>>| {
        watch.driving = watch.lap();
        *watch.turns.entry(play.map_or(0, |play| play.field().clock().turn)).or_default() += watch.driving;
    };
    let drawn = |mut watch: ResMut<Stopwatch>| watch.table = watch.lap();
    let laid_out = |mut watch: ResMut<Stopwatch>| watch.panels = watch.lap();
    app.init_resource::<Stopwatch>()
        .add_systems(Update, start.before(UiSystems::Obey))
        .add_systems(
            Update,
            (driven.after(UiSystems::Drive).before(ViewSystems::Advance), drawn.after(ViewSystems::Paint)),
        )
        .add_systems(EguiPrimaryContextPass, start.in_set(UiSystems::Prepare))
        .add_systems(EguiPrimaryContextPass, laid_out.after(UiSystems::Dialog).before(UiSystems::Report));
}
