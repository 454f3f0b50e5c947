//! A level as a small flat map.

use bevy_egui::egui::{Painter, Rect, Shape, Stroke, vec2};

use crate::battle::Level;
use crate::table::{Base, Point, Terrain};
use crate::ui::{theme, widgets};
use crate::view::{Weave, colour_of, vec};

pub fn paint_map(painter: &Painter, within: Rect, level: &Level, bases: &[(usize, Base)]) {
    let size = vec([level.table.width, level.table.depth].into());
    let scale = (within.width() / size.x).min(within.height() / size.y);
    let rect = Rect::from_center_size(within.center(), vec2(size.x, size.y) * scale);
    let place = |at: &Point| rect.left_bottom() + vec2(vec(*at).x, -vec(*at).y) * scale;
    let colour = |colour| theme::from_bevy(colour).lerp_to_gamma(theme::NIGHT, 0.12);
    let painter = painter.with_clip_rect(rect.intersect(painter.clip_rect()));
    painter.rect_filled(rect, 4, colour(Weave::of(level.cloth).ground));
    for feature in level.table.features_of(|kind| kind != Terrain::Area) {
        let points = feature.shape.points().iter().map(place).collect::<Vec<_>>();
        let fill = colour(colour_of(feature.kind, level.cloth));
        if let Some(width) = feature.shape.width() {
            painter.add(Shape::line(points, Stroke::new((width.units() as f32 * scale).max(1.5), fill)));
        } else {
            widgets::paint_area(&painter, &points, fill);
            painter.add(Shape::closed_line(points, Stroke::new(1.2, fill.lerp_to_gamma(theme::NIGHT, 0.3))));
        }
    }
    for (_, place_to_hold) in level.places() {
        widgets::paint_flag(&painter, place(&place_to_hold.shape.heart()), 14.0, theme::GOLD);
    }
    for (seat, base) in bases {
        let corners = base.rect().corners().iter().map(place).collect();
        painter.add(Shape::convex_polygon(corners, theme::side_colour(level, *seat), Stroke::new(1.0, theme::NIGHT)));
    }
}
