//! The screens either side of a battle.

mod briefing;
mod history;
mod luck;
mod map;
mod picker;
mod quick;
pub mod result;
mod story;
mod title;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use briefing::{Briefing, terms_ui};
pub(super) use map::paint_map;
pub(super) use picker::Catalogue;
pub(super) use story::section_ui;

use super::canvas::Canvas;
use super::{UiSystems, theme};
use crate::view::Loading;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, picker::plugin, quick::plugin, briefing::plugin, result::plugin))
        .add_systems(EguiPrimaryContextPass, failure.run_if(in_state(Loading::Failed)).in_set(UiSystems::Screen));
}

fn failure(mut canvas: Canvas) {
    canvas.draw("failure", |ui, _| {
        ui.centered_and_justified(|ui| {
            ui.label(theme::bold("The game's art could not be loaded: this copy of Serried is damaged."))
        });
    });
}
