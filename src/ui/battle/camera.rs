//! Panning and zooming the table.

use bevy_egui::egui::{self, Key, PointerButton, Rect, Response, Ui, UiBuilder, vec2};

use crate::ui::canvas::plain;
use crate::ui::input::{has_keyboard, key_pressed};
use crate::ui::theme;
use crate::ui::widgets::button;
use crate::view::{Lens, Scene};

const ZOOM_STEP: f32 = 1.4;

pub fn read(ui: &Ui, table: &Response, is_gripped: bool, has_arrow_keys: bool, scene: &Scene, lens: &mut Lens) {
    let (pinch, zoom, scroll) =
        ui.input(|input| (input.multi_touch(), input.zoom_delta(), input.smooth_scroll_delta.y));
    let mut zoom = (zoom * (scroll / 260.0).exp(), table.hover_pos());
    let mut pan = egui::Vec2::ZERO;
    if let Some(pinch) = pinch.filter(|pinch| table.rect.contains(pinch.start_pos) && has_keyboard(ui)) {
        zoom = (pinch.zoom_delta, Some(pinch.center_pos));
        pan = pinch.translation_delta;
    } else if is_gripped || table.dragged_by(PointerButton::Secondary) || table.dragged_by(PointerButton::Middle) {
        pan = table.drag_delta();
    }
    for (key, way) in [
        (Key::ArrowLeft, vec2(1.0, 0.0)),
        (Key::ArrowRight, vec2(-1.0, 0.0)),
        (Key::ArrowUp, vec2(0.0, 1.0)),
        (Key::ArrowDown, vec2(0.0, -1.0)),
    ] {
        if has_arrow_keys && key_pressed(ui, key) {
            pan += way * 80.0;
        }
    }
    if pan != egui::Vec2::ZERO {
        lens.pan(plain(pan));
        ui.ctx().request_repaint();
    }
    if let (factor, Some(anchor)) = zoom
        && factor != 1.0
    {
        lens.zoom(factor, plain(anchor.to_vec2()), scene);
        ui.ctx().request_repaint();
    }
}

pub fn zoom_buttons_ui(ui: &mut Ui, table: Rect, scene: &Scene, lens: &mut Lens) {
    let corner = Rect::from_min_size(
        table.left_bottom() + vec2(8.0, -3.0 * theme::TOUCH - 16.0),
        vec2(theme::TOUCH, 3.0 * theme::TOUCH + 8.0),
    );
    // A slip on a button must not take hold of whatever is under it.
    ui.interact(corner, ui.id().with("zoom"), egui::Sense::DRAG);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner));
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.set_opacity(0.85);
    let middle = plain(table.center().to_vec2());
    if button("+").width(0.0).key(Key::Plus).repeatable().pressed(ui) || key_pressed(ui, Key::Equals) {
        lens.zoom(ZOOM_STEP, middle, scene);
    }
    if button("−").width(0.0).key(Key::Minus).repeatable().pressed(ui) {
        lens.zoom(ZOOM_STEP.recip(), middle, scene);
    }
    if button("All").width(0.0).pressed(ui) || key_pressed(ui, Key::F) {
        lens.show_all();
    }
}
