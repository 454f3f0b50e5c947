//! Where a screen's panel goes, whichever way up the window is.

use bevy_egui::egui::{self, Ui};

/// Whether the window is taller than it is wide, as a phone's or a tablet's may be.
pub fn is_upright(ui: &Ui) -> bool {
    ui.ctx().viewport_rect().aspect_ratio() < 1.0
}

/// Whether the window is as narrow as an upright phone, with room for only one panel.
pub fn is_narrow(ui: &Ui) -> bool {
    is_upright(ui) && ui.ctx().viewport_rect().width() < 700.0
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// A panel beside the table, or under it in an upright window.
pub fn side_panel(ui: &Ui, id: &'static str, side: Side, width: f32) -> egui::Panel {
    let panel = match side {
        _ if is_upright(ui) => egui::Panel::bottom(egui::Id::new((id, "upright")))
            .exact_size((0.5 * ui.available_height()).clamp(300.0, 440.0)),
        Side::Left => egui::Panel::left(id).exact_size(width),
        Side::Right => egui::Panel::right(id).exact_size(width),
    };
    panel.resizable(false).show_separator_line(false)
}

/// The same, for a screen where the words matter more than the table.
pub fn tall_panel(ui: &Ui, id: &'static str, width: f32) -> egui::Panel {
    let size = if is_upright(ui) { (0.76 * ui.available_height()).min(660.0) } else { width };
    side_panel(ui, id, Side::Right, width).exact_size(size)
}

/// The foot of a panel, as tall as its contents. egui places it by last frame's height, so a change needs another.
pub fn footer(ui: &mut Ui, id: &'static str, contents: impl FnOnce(&mut Ui)) {
    let panel = egui::Panel::bottom(id).frame(egui::Frame::NONE).show_separator_line(false);
    let height = panel.show(ui, contents).response.rect.height();
    if super::has_changed(ui, id, height.to_bits()) {
        ui.ctx().request_repaint();
    }
}
