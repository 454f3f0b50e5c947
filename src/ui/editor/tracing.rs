//! Taking in a picture to trace from, and placing it under the table.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::Editor;
use super::fields::title_ui;
use crate::ui::dialogs::Notice;
use crate::ui::widgets::{self, button, stepper};
use crate::ui::{Intent, Intents, Screen, UiSystems};
use crate::view::{Tracing, vec};

/// One press moves or sizes it by this share of the table's width.
const STEP: f32 = 1.0 / 72.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (receive, show).chain().in_set(UiSystems::Drive));
}

fn receive(
    mut intents: MessageReader<Intent>,
    screen: Res<State<Screen>>,
    mut editor: Option<ResMut<Editor>>,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        let Intent::Trace { name, bytes } = intent else { continue };
        let Some(editor) = editor.as_deref_mut().filter(|_| **screen == Screen::Editor) else {
            notice.say(format!("{name} is a picture. To trace a map from it, open it in the editor."));
            continue;
        };
        let table = &editor.blueprint.level().table;
        match Tracing::read(bytes, vec([table.width, table.depth].into())) {
            Ok(tracing) => {
                editor.tracing = Some(tracing);
                editor.put_down();
                editor.page = super::Page::Ground;
                notice.clear();
            }
            Err(error) => notice.say(format!("{name} could not be read as a PNG or a JPEG: {error}")),
        }
    }
}

fn show(mut commands: Commands, screen: Res<State<Screen>>, editor: Option<Res<Editor>>) {
    match editor.filter(|_| **screen == Screen::Editor).and_then(|editor| editor.tracing.clone()) {
        Some(tracing) => commands.insert_resource(tracing),
        None => commands.remove_resource::<Tracing>(),
    }
}

pub fn tracing_ui(ui: &mut Ui, editor: &mut Editor, intents: &mut Intents) {
    title_ui(ui, "A picture to trace");
    let table = editor.blueprint.level().table.width.units() as f32;
    let Some(tracing) = &mut editor.tracing else {
        if button("Choose a picture").width(ui.available_width()).picks_a_file().pressed(ui) {
            intents.push(Intent::PickFile);
        }
        return widgets::advice(ui, "A PNG or a JPEG of a map. It is no part of the level, and is not kept.");
    };
    let step = STEP * table;
    let mut nudge = |name, value: f32| {
        let pressed = stepper(ui, name, &format!("{value:.0}"));
        if pressed.is_some() {
            ui.ctx().request_repaint();
        }
        pressed.unwrap_or(0) as f32
    };
    tracing.width = (tracing.width + 2.0 * step * nudge("Its width", tracing.width)).max(step);
    tracing.centre.x += step * nudge("East", tracing.centre.x);
    tracing.centre.y += step * nudge("North", tracing.centre.y);
    tracing.opacity = (tracing.opacity + 0.1 * nudge("Strength, %", 100.0 * tracing.opacity)).clamp(0.1, 1.0);
    if button("Take the picture away").width(ui.available_width()).pressed(ui) {
        editor.tracing = None;
        ui.ctx().request_repaint();
    }
}
