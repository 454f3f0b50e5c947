//! The signs of a side.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::battle::Level;
use crate::ui::theme::{self, CREAM};

/// A side's name, with its colour unless that is its name.
pub fn side_label(level: &Level, seat: usize) -> String {
    let side = &level.sides[seat];
    let colour = side.colour.name();
    if side.name.eq_ignore_ascii_case(colour) { side.name.clone() } else { format!("{} ({colour})", side.name) }
}

/// A side's mark: the first is a square and the second a disc, so that colour is not all that tells them apart.
pub fn paint_side(painter: &Painter, centre: Pos2, size: f32, level: &Level, seat: usize) {
    let colour = theme::side_colour(level, seat);
    let edge = Stroke::new(1.0, colour.lerp_to_gamma(theme::ink_on(colour), 0.45));
    let rect = Rect::from_center_size(centre, Vec2::splat(size));
    painter.rect(rect, if seat == 0 { 1.0 } else { size }, colour, edge, StrokeKind::Inside);
}

/// At the head of a row of controls, where it keeps to the middle of their height.
pub fn row_mark(ui: &mut Ui, level: &Level, seat: usize) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, theme::TOUCH), Sense::hover());
    paint_side(ui.painter(), rect.center(), 13.0, level, seat);
}

pub fn side_mark(ui: &mut Ui, level: &Level, seat: usize) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    paint_side(ui.painter(), rect.center(), 13.0, level, seat);
    response
}

/// A bar in a side's colour, filled to `share`.
pub fn paint_strength(painter: &Painter, bar: Rect, share: f32, level: &Level, seat: usize) {
    let rounding = if seat == 0 { 0.0 } else { bar.height() };
    painter.rect_filled(bar, rounding, theme::RAISED);
    painter.rect_filled(bar.split_left_right_at_fraction(share.min(1.0)).0, rounding, theme::side_tone(level, seat));
}

pub fn paint_flag(painter: &Painter, foot: Pos2, height: f32, colour: Color32) {
    let top = foot - vec2(0.0, height);
    painter.line_segment([foot, top], Stroke::new(1.6, CREAM));
    let cloth = vec![top, top + vec2(0.8, 0.3) * height, top + vec2(0.0, 0.6) * height];
    painter.add(Shape::convex_polygon(cloth, colour, Stroke::new(1.0, CREAM)));
}
