//! What is drawn over a table of squares: the grid, each creature's health, and the book's marks.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::marks::{self, Mark};
use crate::books::shield_wall::squares::FEET;
use crate::ui::Projector;
use crate::ui::theme::{self, BRIGHT_GOLD, CREAM, NIGHT, veil};
use crate::ui::widgets::{self, kept_within};
use crate::view::{Lens, Scene};

pub fn paint_tokens(painter: &Painter, lens: &Lens, scene: &Scene) {
    let marks = marks::of(scene);
    let pixels = f32::from(FEET) * lens.scale();
    paint_grid(painter, Rect::from_two_pos(lens.pos(Default::default()), lens.pos(scene.size())), pixels);
    for mark in &marks {
        match *mark {
            Mark::Shade(at, size) => {
                let rect = Rect::from_center_size(lens.pos(at), Vec2::splat(size * lens.scale())).shrink(1.0);
                painter.rect(
                    rect,
                    3,
                    veil(BRIGHT_GOLD, 0.22),
                    Stroke::new(1.0, BRIGHT_GOLD),
                    bevy_egui::egui::StrokeKind::Inside,
                );
            }
            Mark::Ring(at, size) => {
                _ = painter.circle_stroke(lens.pos(at), size * lens.scale() * 0.5, Stroke::new(3.0, BRIGHT_GOLD))
            }
            _ => {}
        }
    }
    for (unit, pose) in scene.on_table() {
        let rect = Rect::from_center_size(lens.pos(pose.at), Vec2::splat(pose.size.x * lens.scale()));
        let card = scene.card(unit);
        let bar = (pixels * 0.08).clamp(3.0, 7.0);
        let foot = rect.shrink2(vec2(rect.width() * 0.1, 1.0));
        widgets::paint_health(painter, foot.with_min_y(foot.bottom() - bar), card);
        if card.badge.is_some() {
            let corner = rect.right_top() + vec2(-0.16, 0.16) * pixels;
            painter.circle(corner, 0.11 * pixels, BRIGHT_GOLD, Stroke::new(1.0, NIGHT));
        }
    }
    for mark in marks {
        match mark {
            Mark::Link(ends, seat) => {
                paint_link(painter, ends.map(|end| lens.pos(end)), pixels, theme::side_colour(&scene.level, seat))
            }
            Mark::News(at, news) => {
                let text = painter.layout_no_wrap(
                    news,
                    theme::bold_font((pixels * 0.4).clamp(13.0, 22.0).round()),
                    theme::INK,
                );
                let rect = kept_within(
                    Rect::from_center_size(lens.pos(at), text.size() + vec2(12.0, 2.0)),
                    painter.clip_rect(),
                );
                painter.rect_filled(rect, 8, CREAM);
                painter.galley(rect.center() - text.size() / 2.0, text, theme::INK);
            }
            Mark::Shade(..) | Mark::Ring(..) | Mark::Title(..) => {}
        }
    }
}

fn paint_grid(painter: &Painter, cloth: Rect, pitch: f32) {
    let lines = |length: f32| {
        (1..(length / pitch).round() as u16).filter(|_| pitch >= 8.0).map(|count| f32::from(count) * pitch)
    };
    let stroke = Stroke::new(1.0, Color32::from_black_alpha(72));
    for right in lines(cloth.width()) {
        painter.vline(cloth.left() + right, cloth.y_range(), stroke);
    }
    for up in lines(cloth.height()) {
        painter.hline(cloth.x_range(), cloth.bottom() - up, stroke);
    }
}

/// A bar between two members, with a shield on it.
fn paint_link(painter: &Painter, [from, to]: [Pos2; 2], square: f32, colour: Color32) {
    let along = (to - from).normalized() * square * 0.33;
    let middle = from.lerp(to, 0.5);
    let size = square * 0.13;
    let bar = [(0.15, NIGHT), (0.09, BRIGHT_GOLD)]
        .map(|(width, ink)| Shape::line_segment([from + along, to - along], (square * width, ink)));
    painter.extend(bar);
    let shield =
        [(-1.0, -1.1), (1.0, -1.1), (1.0, 0.2), (0.0, 1.3), (-1.0, 0.2)].map(|(x, y)| middle + vec2(x, y) * size);
    painter.add(Shape::convex_polygon(shield.to_vec(), colour, Stroke::new((size * 0.3).max(1.2), BRIGHT_GOLD)));
}
