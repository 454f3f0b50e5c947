//! The ring round whatever has the keyboard's focus.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Id, LayerId, Stroke, StrokeKind};

use crate::ui::canvas::Egui;
use crate::ui::{UiSystems, probe, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, paint_ring.after(UiSystems::Dialog).before(UiSystems::Report));
}

fn paint_ring(mut egui: Egui) {
    let context = egui.get_mut();
    let Some(widget) = context.memory(|memory| memory.focused()).and_then(|id| context.read_response(id)) else {
        return;
    };
    if widget.interact_rect.is_positive() {
        let painter = context.layer_painter(LayerId::new(egui::Order::Tooltip, Id::new("focus")));
        for stroke in [Stroke::new(5.0, theme::NIGHT), Stroke::new(2.5, egui::Color32::WHITE)] {
            painter.rect_stroke(widget.interact_rect.expand(1.5), 8, stroke, StrokeKind::Middle);
        }
        probe::mark(context, "focus", widget.interact_rect.center());
    }
}

/// Gives the arrows, Space and Enter back to the table.
pub fn release(context: &egui::Context) {
    if !context.text_edit_focused() {
        context.memory_mut(|memory| memory.stop_text_input());
    }
}
