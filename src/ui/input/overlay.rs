//! Real controls that a page lays over the canvas.
//!
//! A phone's keyboard, its caret and its clipboard work only in a real field, and Safari opens a file or copies a link
//! only from inside a real click. The other half is `web/overlay.js`.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Id, Ui};
use serde::{Deserialize, Serialize};

use crate::ui::canvas::Egui;
use crate::ui::host::Surroundings;
use crate::ui::{Intent, UiSystems};

#[derive(Clone, PartialEq, Serialize)]
pub struct Overlay {
    id: String,
    name: String,
    /// Left, top, right and bottom in the page's pixels: of the whole, and of the part that is not scrolled away.
    rect: [f32; 4],
    shown: [f32; 4],
    #[serde(flatten)]
    role: Role,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "role", rename_all = "kebab-case")]
pub enum Role {
    /// It takes the focus as it appears if `focus`, and whenever `tabbed` becomes true.
    Field {
        text: String,
        hint: String,
        lines: usize,
        limit: usize,
        numeric: bool,
        focus: bool,
        /// Enter empties it, and leaves the focus in it.
        stays: bool,
        tabbed: bool,
    },
    PickFile,
    Copy {
        link: String,
    },
}

/// What has been done to a field.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Typing {
    id: String,
    /// What it now holds, if it was typed in.
    pub text: Option<String>,
    /// Enter was pressed.
    pub entered: bool,
    /// Tab has left it: 1 for the next control, and −1 for the one before.
    pub tabbed: i8,
    /// How many of the page's pixels a finger or a wheel over it would move its panel down.
    pub scrolled: f32,
}

#[derive(Clone, Default)]
struct Wanted(Vec<Overlay>);

#[derive(Clone, Default)]
struct Unread(HashMap<String, Typing>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_typing.in_set(UiSystems::Obey))
        .add_systems(EguiPrimaryContextPass, lay_out.in_set(UiSystems::Report));
}

/// Asks for a control over `rect`, unless something is drawn over that.
pub fn request(ui: &Ui, id: Id, name: &str, rect: egui::Rect, role: Role) {
    let context = ui.ctx();
    let shown = rect.intersect(ui.clip_rect());
    let is_on_top =
        |at| context.layer_id_at(at).is_none_or(|top| top == ui.layer_id() || top.order == egui::Order::Background);
    let is_clear = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
        && !egui::Popup::is_any_open(context)
        && is_on_top(shown.center());
    if shown.is_positive() && is_clear && !ui.is_sizing_pass() {
        let pixels = |rect: egui::Rect| {
            [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|at| at * context.zoom_factor())
        };
        let overlay = Overlay {
            id: id.value().to_string(),
            name: name.to_owned(),
            rect: pixels(rect),
            shown: pixels(shown),
            role,
        };
        context.data_mut(|data| data.get_temp_mut_or_default::<Wanted>(Id::NULL).0.push(overlay));
    }
}

/// What has been typed into a field since it last asked.
pub fn typing(ui: &Ui, id: Id) -> Option<Typing> {
    ui.data_mut(|data| data.get_temp_mut_or_default::<Unread>(Id::NULL).0.remove(&id.value().to_string()))
}

fn take_typing(mut intents: MessageReader<Intent>, mut egui: Egui) {
    for intent in intents.read() {
        if let Intent::Type(typing) = intent {
            egui.get_mut().data_mut(|data| {
                let Unread(unread) = data.get_temp_mut_or_default(Id::NULL);
                let so_far = unread.entry(typing.id.clone()).or_default();
                so_far.text = typing.text.clone().or(so_far.text.take());
                so_far.entered |= typing.entered;
                so_far.tabbed = typing.tabbed;
                so_far.scrolled += typing.scrolled;
            });
        }
    }
}

fn lay_out(mut egui: Egui, surroundings: Res<Surroundings>, mut laid: Local<Vec<Overlay>>) {
    let Wanted(wanted) = egui.get_mut().data_mut(|data| {
        data.remove::<Unread>(Id::NULL);
        data.remove_temp(Id::NULL).unwrap_or_default()
    });
    if wanted != *laid {
        surroundings.overlay(&wanted);
        *laid = wanted;
    }
}
