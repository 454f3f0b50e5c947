//! What the table shows of command: who has yet to move, and where the standing marches lead.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::hand::Hand;
use super::overlay::outline;
use super::plan::Plan;
use crate::battle::narrate::counted;
use crate::battle::{Field, March};
use crate::ui::canvas::Projector;
use crate::ui::theme::{BRIGHT_GOLD, CREAM, NIGHT};
use crate::ui::{Play, widgets};
use crate::view::{Lens, Pose, Scene};

pub fn paint(painter: &Painter, lens: &Lens, scene: &Scene, play: &Play, hand: &Hand) {
    if !hand.is_live || scene.is_busy() {
        return;
    }
    let field = play.field();
    for &unit in hand.ready.iter().filter(|unit| !hand.holding.contains(unit) && !hand.selected.contains(unit)) {
        if let Some(pose) = scene.pose(unit) {
            paint_readiness(painter, lens, lens.footprint(scene, pose));
        }
    }
    for standing in play.notes.marches.iter().filter(|standing| standing.side == field.clock().side) {
        paint_goals(painter, lens, field, &standing.journey.goals, CREAM);
    }
    if let Some(Plan::Journey(journey)) = &hand.plan {
        paint_goals(painter, lens, field, &journey.goals, BRIGHT_GOLD);
    }
    for pose in hand.pointed_at.iter().filter_map(|&unit| scene.pose(unit)) {
        painter.add(Shape::closed_line(outline(lens, lens.footprint(scene, pose), 3.0), Stroke::new(2.0, CREAM)));
    }
}

/// How long the march that is being planned would take.
pub fn paint_over_labels(painter: &Painter, lens: &Lens, field: Field, hand: &Hand) {
    if let Some(Plan::Journey(journey)) = &hand.plan {
        let goals: Vec<_> = journey.goals.iter().map(|goal| lens.pos_of(goal.to)).collect();
        let turns = counted(journey.turns(field), field.book().rulebook().turn());
        let above = Rect::from_points(&goals).center_top() - vec2(0.0, 26.0);
        widgets::paint_tag(painter, above, Align2::CENTER_BOTTOM, &format!("{turns} over open ground"), CREAM);
    }
}

/// A gold diamond on its front corner.
fn paint_readiness(painter: &Painter, lens: &Lens, pose: Pose) {
    let size = (pose.size.min_element() * lens.scale() * 0.2).clamp(3.5, 7.0);
    paint_diamond(painter, lens.pos(pose.spot(-1.0, 0.6)), size);
}

pub fn paint_diamond(painter: &Painter, at: Pos2, size: f32) {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)].map(|way| at + way * size);
    painter.add(Shape::convex_polygon(corners.to_vec(), BRIGHT_GOLD, Stroke::new(1.0, NIGHT)));
}

fn paint_goals(painter: &Painter, lens: &Lens, field: Field, goals: &[March], ink: Color32) {
    for goal in goals {
        let Ok(piece) = field.piece(goal.unit) else { continue };
        let way = [piece.base.at, goal.to].map(|at| lens.pos_of(at));
        painter.extend(Shape::dashed_line(&way, Stroke::new(1.5, ink), 6.0, 7.0));
        painter.add(Shape::closed_line(outline(lens, Pose::of(&goal.end(field)), 0.0), Stroke::new(1.2, ink)));
    }
}
