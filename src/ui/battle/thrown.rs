//! The dice being thrown, on the table beside whoever they concern.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::lettering::clearest;
use super::overlay::outline;
use crate::battle::Event;
use crate::battle::narrate::{self, counted};
use crate::ui::canvas::Projector;
use crate::ui::theme::{self, BRIGHT_GOLD, CREAM, NIGHT};
use crate::ui::widgets::{self, Thrown, paint_tag};
use crate::view::{Lens, Scene, Sound, Spread};

/// No more than this are drawn, however many are thrown. The tray has them all.
const MOST_DICE: usize = 48;
const A_ROW: usize = 8;

/// A melee in which each die lies by the figure that threw it, and how it came out.
pub fn paint_melee(painter: &Painter, lens: &Lens, scene: &Scene) {
    let tumble = scene.roll_in_view().map_or(1.0, |(_, tumble, _)| tumble);
    let size = (lens.settled_scale() * scene.look.inch() * 0.55).clamp(15.0, 40.0);
    let mut headline = Vec::new();
    let mut fighters = Vec::new();
    for event in scene.events_in_view() {
        match event {
            Event::Roll(roll) if let Some(Spread { title, dice }) = scene.look.spread(scene, roll) => {
                for (index, (at, needs)) in dice.into_iter().enumerate() {
                    paint_beside(painter, lens.pos(at), size, &Thrown::of(scene, roll, index, tumble), &needs, tumble);
                }
                if headline.is_empty() {
                    headline.push(title.to_owned());
                }
                let hits = counted(roll.hits.unwrap_or_default(), "hit");
                if tumble >= 1.0 {
                    headline.push(format!("{}: {hits}", scene.level.name_of(roll.unit)));
                }
                fighters.extend([roll.unit].into_iter().chain(roll.target));
            }
            _ if let Some(decision) = event.decision() => {
                headline.extend(
                    narrate::event(&scene.level, event).into_iter().flat_map(|line| [line.headline, line.detail]),
                );
                fighters.extend(decision.fighters);
            }
            _ => {}
        }
    }
    let corners: Vec<_> =
        fighters.iter().filter_map(|&unit| scene.pose(unit)).flat_map(|pose| outline(lens, pose, 8.0)).collect();
    if !corners.is_empty() {
        paint_tag(
            painter,
            Rect::from_points(&corners).right_center(),
            Align2::LEFT_CENTER,
            &headline.join("\n"),
            BRIGHT_GOLD,
        );
    }
}

/// A die and the number that it needs, on a dark lozenge.
fn paint_beside(painter: &Painter, at: Pos2, size: f32, die: &Thrown, needs: &str, tumble: f32) {
    let is_hit = tumble >= 1.0 && !die.is_dull;
    let lozenge = Rect::from_center_size(at, vec2(2.15, 1.25) * size);
    let ink = if is_hit { BRIGHT_GOLD } else { CREAM };
    let edge = Stroke::new(if is_hit { 2.0 } else { 0.0 }, BRIGHT_GOLD);
    painter.rect(lozenge, size / 2.0, NIGHT.gamma_multiply(0.85), edge, egui::StrokeKind::Inside);
    die.paint(painter, at - vec2(0.44 * size, 0.0), size, 9.0 * (1.0 - tumble).powi(2));
    painter.text(
        at + vec2(0.54 * size, 0.0),
        Align2::CENTER_CENTER,
        needs,
        theme::bold_font((size * 0.5).round().max(9.0)),
        ink,
    );
}

pub fn paint_roll(painter: &Painter, lens: &Lens, scene: &Scene) {
    paint_melee(painter, lens, scene);
    let in_view = scene.roll_in_view().filter(|(roll, ..)| scene.look.spread(scene, roll).is_none());
    let Some((roll, tumble, staging)) = in_view else { return };
    let Some(pose) = scene.pose(roll.target.unwrap_or(roll.unit)) else { return };
    let thrower = scene.pose(roll.unit).unwrap_or(pose);
    let is_shot = matches!(staging.sound, Some(Sound::Muskets | Sound::Bows | Sound::Engine));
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
    let room = vec2(
        block.x.max(if roll.men.is_empty() && roll.needs.is_none() { 60.0 } else { 200.0 }) + 16.0,
        block.y + 56.0,
    );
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
        Thrown::of(scene, roll, index, tumble).paint(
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
            .filter(|_| roll.men.is_empty() && roll.needs.is_none())
            .map(|hits| counted(hits, "hit"))
            .or_else(headline)
            .unwrap_or_default();
        paint_tag(painter, rest.center_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP, &text, BRIGHT_GOLD);
    }
}
