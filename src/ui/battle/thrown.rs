//! The dice being thrown, on the table beside whoever they concern.

use bevy_egui::egui::{self, Align2, Painter, Rect, Shape, Stroke, vec2};

use super::labels::clearest;
use super::overlay::outline;
use crate::battle::Event;
use crate::battle::narrate::{self, counted};
use crate::ui::canvas::Projector;
use crate::ui::theme::{BRIGHT_GOLD, CREAM};
use crate::ui::widgets::{self, paint_tag};
use crate::view::{Lens, Scene, Sound};

/// No more than this are drawn, however many are thrown. The tray has them all.
const MOST_DICE: usize = 48;
const A_ROW: usize = 8;

pub fn paint_roll(painter: &Painter, lens: &Lens, scene: &Scene) {
    let Some((roll, tumble, staging)) = scene.roll_in_view() else { return };
    let Some(pose) = scene.pose(roll.target.unwrap_or(roll.unit)) else { return };
    let thrower = scene.pose(roll.unit).unwrap_or(pose);
    let is_shot = staging.sound == Some(Sound::Volley);
    if is_shot && staging.close_up.is_none() {
        let line = [lens.pos(thrower.spot(0.0, 1.0)), lens.pos(pose.at)];
        painter.extend(Shape::dashed_line(&line, Stroke::new(2.0, CREAM.gamma_multiply(0.8)), 9.0, 6.0));
    }

    let count = roll.dice.len().min(MOST_DICE);
    let size = if count > 3 { 24.0 } else { 40.0 };
    let block = vec2(count.min(A_ROW) as f32, count.div_ceil(A_ROW) as f32) * (size + 4.0);
    let mut fight = Rect::from_points(&outline(lens, pose, 0.0));
    if !is_shot {
        fight |= Rect::from_points(&outline(lens, thrower, 0.0));
    }
    // With room under it for the result.
    let room = vec2(block.x.max(if roll.men.is_empty() { 60.0 } else { 200.0 }) + 16.0, block.y + 56.0);
    let beside = |(right, down)| {
        Rect::from_center_size(
            fight.center() + vec2(right, down) * (fight.size() + room + vec2(12.0, 12.0)) / 2.0,
            room,
        )
    };
    let ways = [(1.0, 0.0), (-1.0, 0.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (-1.0, 1.0)];
    let Some(room) = clearest(ways.map(|way| widgets::kept_within(beside(way), painter.clip_rect())), &[fight]) else {
        return;
    };
    let rest = Rect::from_min_size(room.center_top() + vec2(-block.x / 2.0, 6.0), block);
    let unspent = (1.0 - tumble) * (1.0 - tumble);
    for index in 0..count {
        let seed = scene.events_seen * 64 + index * 8;
        let at = rest.min + vec2((index % A_ROW) as f32 + 0.5, (index / A_ROW) as f32 + 0.5) * (size + 4.0);
        widgets::Thrown::of(scene, roll, index, tumble).paint(
            painter,
            at + (vec2(70.0, 26.0) + egui::Vec2::angled(seed as f32) * 20.0) * unspent,
            size,
            9.0 * unspent,
        );
    }
    if tumble >= 1.0 {
        let headline = || narrate::event(&scene.level, &Event::Roll(roll.clone())).map(|line| line.headline);
        let text = roll
            .hits
            .filter(|_| roll.men.is_empty())
            .map(|hits| counted(hits, "hit"))
            .or_else(headline)
            .unwrap_or_default();
        paint_tag(painter, rest.center_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP, &text, BRIGHT_GOLD);
    }
}
