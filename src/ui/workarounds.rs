//! Ways round the habits of our dependencies, each to be dropped when its cause is.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::Intent;
use crate::view::Loading;

/// Enough for a picture to pass through extraction, pipeline compilation and presentation.
const SETTLING_FRAMES: u32 = 8;
/// Enough for an intent to be applied, a state to change and the new screen to be laid out.
const STATE_CHANGE_FRAMES: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, settle_before_sleeping);
}

/// bevy_egui 0.42 reports the modifier keys every frame, which egui takes for input, so the window never sleeps.
/// The cause is in its `write_egui_input_system`.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// Bevy loads assets, compiles pipelines and changes state over several frames, and does not wake a sleeping window for them.
fn settle_before_sleeping(
    loading: Res<State<Loading>>,
    new_pictures: Query<(), Or<(Added<Mesh2d>, Added<Sprite>)>>,
    mut intents: MessageReader<Intent>,
    mut frames_left: Local<u32>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if **loading == Loading::Underway || !new_pictures.is_empty() {
        *frames_left = SETTLING_FRAMES;
    }
    if intents.read().count() > 0 {
        *frames_left = frames_left.max(STATE_CHANGE_FRAMES);
    }
    if let Some(fewer) = frames_left.checked_sub(1) {
        *frames_left = fewer;
        redraw.write(RequestRedraw);
    }
}
