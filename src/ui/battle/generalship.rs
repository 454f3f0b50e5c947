//! The computer's plans, as arrows on the table and in words.

use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{Align2, Color32, Label, Mesh, Painter, Pos2, Rect, RichText, Shape, Stroke, Ui, Vec2};

use super::hand::Hand;
use crate::battle::{SideId, Task};
use crate::players::plan::{Brief, Plan};
use crate::players::{Player, Temperament};
use crate::ui::canvas::Projector;
use crate::ui::{Play, theme, widgets};
use crate::view::{Lens, Scene};

/// An arrow's half width at its tail and at its neck, and the length of its head, as shares of the table on screen.
const TAIL: f32 = 0.016;
const NECK: f32 = 0.008;
const HEAD: f32 = 0.034;

/// A hint's; a person's own, for what they have handed over; and everyone's, in the replay of a battle that is over.
pub fn on_show(play: &Play, scene: &Scene, hand: &Hand) -> Vec<Plan> {
    let clock = scene.state.clock;
    let memory = play.referee.memory();
    if play.review.is_some() {
        let sides = scene.level.sides.iter().filter(|_| play.game().state().winner.is_some());
        return sides.filter_map(|side| memory.plan_on(side.id, clock.turn)).cloned().collect();
    }
    let briefs = memory.handed_over(clock.side).filter(|_| hand.is_live).cloned().collect();
    let handed_over = Plan { side: clock.side, turn: clock.turn, briefs };
    hand.counsel.iter().filter_map(|counsel| counsel.plan.clone()).chain([handed_over]).collect()
}

/// Those of a plan's commands that still have somebody on the table, each with where it now is.
fn standing<'a>(plan: &'a Plan, lens: &Lens, scene: &Scene) -> Vec<(&'a Brief, Pos2)> {
    let middle = |brief: &Brief| {
        let members = scene
            .on_table()
            .filter(|(unit, _)| scene.level.origin(*unit).is_some_and(|it| brief.units.contains(&it.id)));
        let spots: Vec<_> = members.map(|(_, pose)| lens.pos(pose.at)).collect();
        (!spots.is_empty()).then(|| Rect::from_points(&spots).center())
    };
    plan.briefs.iter().filter_map(|brief| Some((brief, middle(brief)?))).collect()
}

pub fn paint_arrows(painter: &Painter, lens: &Lens, scene: &Scene, plans: &[Plan]) {
    let table = &scene.level.table;
    let size = (table.width.max(table.depth).units() as f32 * lens.scale()).min(1100.0);
    for plan in plans {
        let ink = theme::side_colour(&scene.level, scene.level.seat(plan.side));
        for (brief, _) in standing(plan, lens, scene) {
            let course: Vec<_> = brief.course().into_iter().map(|at| lens.pos_of(at)).collect();
            let line = match course[..] {
                [from, via, to] => {
                    let handle = via + (via - from.lerp(to, 0.5));
                    let curve = QuadraticBezierShape::from_points_stroke([from, handle, to], false, ink, Stroke::NONE);
                    (0..=24).map(|step| curve.sample(step as f32 / 24.0)).collect()
                }
                [from, to] => (0..=24).map(|step| from.lerp(to, step as f32 / 24.0)).collect(),
                _ => Vec::new(),
            };
            paint_arrow(painter, &line, size, ink);
        }
    }
}

/// Broad and tapering, as on a map in a history.
fn paint_arrow(painter: &Painter, line: &[Pos2], size: f32, ink: Color32) {
    let Some(&tip) = line.last() else { return };
    let shaft: Vec<_> = line.iter().copied().take_while(|at| at.distance(tip) >= HEAD * size).collect();
    let Some(&neck) = shaft.last().filter(|_| shaft.len() > 1) else { return };
    let across = |index: usize| -> Vec2 {
        let way = if index + 1 == shaft.len() { tip - neck } else { shaft[index + 1] - shaft[index] };
        let share = index as f32 / (shaft.len() - 1) as f32;
        way.normalized().rot90() * size * (TAIL + (NECK - TAIL) * share)
    };
    let left: Vec<_> = shaft.iter().enumerate().map(|(index, &at)| at + across(index)).collect();
    let right: Vec<_> = shaft.iter().enumerate().map(|(index, &at)| at - across(index)).collect();
    let barb = (tip - neck).normalized().rot90() * size * HEAD * 0.65;
    let head = [neck + barb, tip, neck - barb];

    let mut mesh = Mesh::default();
    for corner in left.iter().zip(&right).flat_map(|(&left, &right)| [left, right]).chain(head) {
        mesh.colored_vertex(corner, theme::veil(ink, 0.6));
    }
    let corners = 2 * shaft.len() as u32;
    for first in (0..corners - 2).chain([corners]) {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
    let outline = left.into_iter().chain(head).chain(right.into_iter().rev()).collect();
    painter.add(Shape::closed_line(outline, Stroke::new(1.3, theme::veil(theme::CREAM, 0.9))));
}

/// Each command's task, behind it.
pub fn paint_tasks(painter: &Painter, lens: &Lens, scene: &Scene, plans: &[Plan]) {
    for (brief, middle) in plans.iter().flat_map(|plan| standing(plan, lens, scene)) {
        let course = brief.course();
        let has_an_arrow = course.len() > 1 && !matches!(brief.task, Task::Hold | Task::Reserve);
        let at = if has_an_arrow { lens.pos_of(course[0]).lerp(lens.pos_of(course[1]), 0.5) } else { middle };
        widgets::paint_tag(painter, at, Align2::CENTER_CENTER, brief.task.title(), theme::BRIGHT_GOLD);
    }
}

/// What each side's plan was on a turn, for the sides that the computer led.
pub fn plans_ui(ui: &mut Ui, play: &Play, turn: u16) {
    let level = play.game().level();
    let plan_of = |side: SideId| play.referee.memory().plan_on(side, turn).filter(|plan| !plan.briefs.is_empty());
    for (seat, side) in level.sides.iter().enumerate() {
        let Some(plan) = plan_of(side.id) else { continue };
        let temperament = Player::temperament(play.players().0[seat]).filter(|&it| it != Temperament::Steady);
        let temperament = temperament.map(|it| format!(", {}", <&str>::from(it))).unwrap_or_default();
        ui.horizontal(|ui| {
            widgets::side_mark(ui, level, seat);
            ui.add(Label::new(theme::bold(format!("{}{temperament}", side.name))).truncate());
        });
        ui.label(RichText::new(plan.summary()).size(13.0));
    }
}
