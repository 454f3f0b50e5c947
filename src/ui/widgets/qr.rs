//! A link for a phone's camera.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Mesh, Painter, Rect, Vec2, vec2};
use qrcode::{Color, QrCode};

/// The blank squares that a reader needs on each side.
const QUIET_ZONE: usize = 4;

/// Black on white, whatever the theme. Its squares lie on whole pixels, so no seam shows between them.
pub fn paint_qr_code(painter: &Painter, room: Rect, link: &str) {
    let Ok(code) = QrCode::new(link) else { return };
    let across = code.width();
    let pixels = painter.pixels_per_point();
    let square = (room.size().min_elem() * pixels / (across + 2 * QUIET_ZONE) as f32).floor().max(1.0) / pixels;
    let corner = (room.center() - Vec2::splat(square * across as f32 / 2.0)).round_to_pixels(pixels);
    painter.rect_filled(room, 6, Color32::WHITE);
    let mut mesh = Mesh::default();
    for (index, _) in code.into_colors().into_iter().enumerate().filter(|&(_, colour)| colour == Color::Dark) {
        let at = corner + square * vec2((index % across) as f32, (index / across) as f32);
        mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(square)), Color32::BLACK);
    }
    painter.add(mesh);
}
