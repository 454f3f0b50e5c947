//! The table as a widget: panning and zooming it, and the cursor on it.

use bevy_egui::egui::{self, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, UiBuilder, vec2};

use crate::ui::canvas::{Projector, plain};
use crate::ui::input::{cursor, has_keyboard, key_pressed};
use crate::ui::theme::TOUCH;
use crate::ui::widgets::button;
use crate::view::{Lens, Scene};

const ZOOM_STEP: f32 = 1.4;
/// The width of the strip that the zoom buttons stand in.
const STRIP: f32 = TOUCH + 8.0;

/// What the arrow keys do.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrows {
    /// They move the cursor, which first appears here, or else in the middle.
    Point(Option<Pos2>),
    Pan,
    Nothing,
}

/// Gives the table the room that is left. It is a widget like any other, so nothing clicks or scrolls through a panel.
pub fn table_ui(ui: &mut Ui, scene: &Scene, lens: &mut Lens) -> Response {
    let rect = ui.available_rect_before_wrap();
    lens.show_in(ui, divide(rect, scene).0);
    ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG)
}

/// The table's part and the buttons' part. These go wherever the table's shape leaves more to spare.
fn divide(rect: Rect, scene: &Scene) -> (Rect, Rect) {
    let (strip, beside) = rect.split_left_right_at_x(rect.left() + STRIP);
    let (above, foot) = rect.split_top_bottom_at_y(rect.bottom() - STRIP);
    let scale = |room: Rect| (plain(room.size()) / scene.size()).min_element();
    if scale(beside) >= scale(above) { (beside, strip) } else { (above, foot) }
}

pub fn read(ui: &Ui, table: &Response, is_gripped: bool, arrows: Arrows, scene: &Scene, lens: &mut Lens) {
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
    match arrows {
        Arrows::Point(home) => {
            let view = lens.window_on_table();
            let units = || scene.on_table().map(|(_, pose)| lens.pos(pose.at)).collect();
            pan += cursor::steer(ui, view, home.unwrap_or(view.center()), units);
        }
        Arrows::Pan => {
            for (_, way) in cursor::ARROWS.into_iter().filter(|&(key, _)| key_pressed(ui, key)) {
                pan -= way * 80.0;
            }
        }
        Arrows::Nothing => {}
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

pub fn zoom_buttons_ui(ui: &mut Ui, table: &Response, scene: &Scene, lens: &mut Lens) {
    let strip = divide(table.rect, scene).1.shrink(4.0);
    let length = 3.0 * TOUCH + 8.0;
    let is_upright = strip.width() < strip.height();
    let size = if is_upright { vec2(TOUCH, length) } else { vec2(length, TOUCH) };
    let corner = egui::Align2::LEFT_BOTTOM.anchor_size(strip.left_bottom(), size);
    let layout = if is_upright {
        egui::Layout::top_down(egui::Align::Min)
    } else {
        egui::Layout::left_to_right(egui::Align::Min)
    };
    // A slip on a button must not take hold of whatever is under it.
    ui.interact(corner, ui.id().with("zoom"), Sense::DRAG);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(layout));
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let pointed_at = table.hover_pos().filter(|_| cursor::is_shown(ui.ctx()));
    let anchor = plain(pointed_at.unwrap_or(lens.window_on_table().center()).to_vec2());
    if button("+").width(0.0).key(Key::Plus).repeatable().pressed(ui) || key_pressed(ui, Key::Equals) {
        lens.zoom(ZOOM_STEP, anchor, scene);
        ui.ctx().request_repaint();
    }
    if button("−").width(0.0).key(Key::Minus).repeatable().pressed(ui) {
        lens.zoom(ZOOM_STEP.recip(), anchor, scene);
        ui.ctx().request_repaint();
    }
    if button("All").width(0.0).pressed(ui) || key_pressed(ui, Key::F) {
        lens.show_all();
        ui.ctx().request_repaint();
    }
}
