//! Telling what a person meant from what the pointer and the keys reported.

pub mod cursor;
mod drag;
pub mod focus;
pub mod overlay;
mod sieve;
mod text;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Id};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};
pub use drag::{Drag, DragStage};
pub use text::{Typed, text_field};

use self::sieve::Sieve;
use super::host::Surroundings;

/// Two clicks within this many seconds are one double click.
pub const DOUBLE_CLICK: f64 = 0.45;

/// What widgets need to know of this frame's input, beyond what egui tells them.
#[derive(Clone, Copy, Default)]
struct Circumstances {
    uses_touch: bool,
    /// The press has ended without the person letting go where they meant to.
    is_abandoned: bool,
    /// A list was open, or text was being typed, before egui let Escape end that.
    is_keyboard_taken: bool,
    /// Likewise, some widget had the focus.
    had_focus: bool,
    /// What was last clicked is meant to be clicked again at once.
    invites_repeat: bool,
}

fn circumstances(context: &Context) -> Circumstances {
    context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((overlay::plugin, focus::plugin))
        .add_systems(PreUpdate, sift.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

fn sift(
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    surroundings: Res<Surroundings>,
    mut sieve: Local<Option<Sieve>>,
) {
    let (mut context, mut input) = egui.into_inner();
    cursor::inject(context.get_mut(), &mut input.events);
    sieve.get_or_insert_with(|| Sieve::new(surroundings.has_touch_screen())).sift(context.get_mut(), &mut input);
}

/// Lets the next click through, however soon it comes. For the control that has just been clicked to call.
pub fn invite_repeat(context: &Context) {
    context.data_mut(|data| data.get_temp_mut_or_default::<Circumstances>(Id::NULL).invites_repeat = true);
}

pub fn uses_touch(context: &Context) -> bool {
    circumstances(context).uses_touch
}

/// Whether keys are for this layer, with no dialog or list above it and no text being typed.
pub fn has_keyboard(ui: &egui::Ui) -> bool {
    !circumstances(ui.ctx()).is_keyboard_taken
        && !ui.ctx().text_edit_focused()
        && ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
}

/// How many times a key was pressed for this layer. A widget with the focus keeps those that work it or leave it.
pub fn key_presses(ui: &egui::Ui, modifiers: egui::Modifiers, key: egui::Key) -> usize {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
    let is_focused = circumstances(ui.ctx()).had_focus || ui.memory(|memory| memory.focused().is_some());
    let is_kept = is_focused && matches!(key, Enter | Space | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown);
    if is_kept || !has_keyboard(ui) { 0 } else { ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) }
}

/// Whether a key was pressed for this layer, with these modifiers and perhaps Shift.
pub fn chord_pressed(ui: &egui::Ui, modifiers: egui::Modifiers, key: egui::Key) -> bool {
    key_presses(ui, modifiers, key) > 0
}

pub fn key_pressed(ui: &egui::Ui, key: egui::Key) -> bool {
    chord_pressed(ui, egui::Modifiers::NONE, key)
}

pub fn undo_pressed(ui: &egui::Ui) -> bool {
    chord_pressed(ui, egui::Modifiers::COMMAND, egui::Key::Z)
}

/// To be asked before [`undo_pressed`].
pub fn redo_pressed(ui: &egui::Ui) -> bool {
    chord_pressed(ui, egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, egui::Key::Z)
        || chord_pressed(ui, egui::Modifiers::COMMAND, egui::Key::Y)
}

/// Advice written for a mouse, put in the words of whatever the player is using.
pub fn worded(context: &Context, advice: &str) -> String {
    const BY_TOUCH: [(&str, &str); 6] = [
        ("odds, and click", "odds, and again"),
        ("odds, then click", "odds, then again"),
        ("Point at", "Tap"),
        ("point at", "tap"),
        ("Click", "Tap"),
        ("click", "tap"),
    ];
    let changes = BY_TOUCH.iter().filter(|_| uses_touch(context));
    changes.fold(advice.to_owned(), |advice, (mouse, touch)| advice.replace(mouse, touch))
}
