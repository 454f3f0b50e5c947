//! Drawing a die.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, emath::Rot2, vec2};

use crate::battle::{Die, Roll};
use crate::ui::theme::{self, MUTED};
use crate::view::{Scene, scatter};

/// A die on the table.
pub struct Thrown {
    pub die: Die,
    pub face: u8,
    pub colour: Color32,
    /// It came to nothing.
    pub is_dull: bool,
}

impl Thrown {
    /// One of a roll's dice, which shows any face until its `tumble` reaches 1.
    pub fn of(scene: &Scene, roll: &Roll, index: usize, tumble: f32) -> Self {
        let faces = roll.die.faces();
        let seed = (scene.events_seen * 64 + index * 8) as u32 + (tumble * 7.0) as u32;
        let spinning = faces[(scatter(seed) * faces.len() as f32) as usize];
        Self {
            die: roll.die,
            face: roll.dice.get(index).copied().filter(|_| tumble >= 1.0).unwrap_or(spinning),
            colour: theme::side_colour(&scene.level, scene.seat_of(roll.unit)),
            is_dull: tumble >= 1.0 && roll.men.get(index).is_some_and(|throw| !throw.outcome.is_success()),
        }
    }

    pub fn paint(&self, painter: &Painter, centre: Pos2, size: f32, angle: f32) {
        let fill = if self.is_dull { self.colour.lerp_to_gamma(theme::NIGHT, 0.75) } else { self.colour };
        let ink = if self.is_dull { MUTED } else { theme::ink_on(fill) };
        let corners: u8 = match self.die {
            Die::D6 | Die::Average | Die::Choice => {
                return paint_cube(painter, centre, size, angle, self.face, [fill, ink]);
            }
            Die::D4 => 3,
            Die::D8 => 4,
            Die::D10 | Die::D12 => 5,
            Die::D20 => 6,
        };
        let outline = |centre: Pos2| {
            let way = |corner: u8| {
                Vec2::angled(angle + std::f32::consts::TAU * (f32::from(corner) / f32::from(corners) - 0.25))
            };
            (0..corners).map(|corner| centre + way(corner) * size * 0.56).collect()
        };
        painter.add(Shape::convex_polygon(
            outline(centre + vec2(0.04, 0.07) * size),
            Color32::from_black_alpha(110),
            Stroke::NONE,
        ));
        painter.add(Shape::convex_polygon(outline(centre), fill, Stroke::new(1.0, fill.lerp_to_gamma(ink, 0.35))));
        painter.text(centre, Align2::CENTER_CENTER, self.face, theme::bold_font((size * 0.5).round()), ink);
    }
}

fn paint_cube(painter: &Painter, centre: Pos2, size: f32, angle: f32, face: u8, [fill, ink]: [Color32; 2]) {
    const PIPS: [&[(f32, f32)]; 6] = [
        &[(0., 0.)],
        &[(-1., -1.), (1., 1.)],
        &[(-1., -1.), (0., 0.), (1., 1.)],
        &[(-1., -1.), (1., -1.), (-1., 1.), (1., 1.)],
        &[(-1., -1.), (1., -1.), (0., 0.), (-1., 1.), (1., 1.)],
        &[(-1., -1.), (1., -1.), (-1., 0.), (1., 0.), (-1., 1.), (1., 1.)],
    ];
    let turn = Rot2::from_angle(angle);
    let body = |centre: Pos2, fill: Color32, edge: Stroke| {
        let corner = |quarter: u8| {
            let way = Rot2::from_angle(f32::from(quarter) * std::f32::consts::FRAC_PI_2);
            (0..5_u8).map(move |step| {
                centre + turn * (way * (Vec2::splat(0.3) + Vec2::angled(f32::from(step) * 0.39) * 0.2)) * size
            })
        };
        painter.add(Shape::convex_polygon((0..4).flat_map(corner).collect(), fill, edge));
    };
    body(centre + vec2(0.04, 0.07) * size, Color32::from_black_alpha(110), Stroke::NONE);
    body(centre, fill, Stroke::new(1.0, fill.lerp_to_gamma(ink, 0.35)));
    match PIPS.get(usize::from(face).wrapping_sub(1)) {
        Some(pips) => {
            for &(x, y) in pips.iter() {
                painter.circle_filled(centre + turn * vec2(x, y) * size * 0.25, size * 0.09, ink);
            }
        }
        None => _ = painter.text(centre, Align2::CENTER_CENTER, face, theme::bold_font(size * 0.5), ink),
    }
}
