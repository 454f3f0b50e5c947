//! The computer's plans, as arrows on the table and in words.

use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{Align2, Color32, Label, Mesh, Painter, Pos2, RichText, Shape, Stroke, Ui, Vec2};

use super::hand::Hand;
use crate::battle::{Piece, SideId};
use crate::players::plan::{self, Brief, Plan};
use crate::players::{Player, Temperament};
use crate::table::Length;
use crate::ui::canvas::Projector;
use crate::ui::{Play, theme, widgets};
use crate::view::{Lens, Scene};

/// An arrow's half width at its tail and at its neck, and the length of its head, as shares of the table on screen.
const TAIL: f32 = 0.016;
const NECK: f32 = 0.008;
const HEAD: f32 = 0.034;
/// In screen points.
const ASIDE: f32 = 11.0;
/// On a narrower table, a command's tag gives only its task.
const NAMES_FIT: f32 = 640.0;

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
    // An army of one command needs no arrow, which would only be taken for the move.
    let advised = hand.counsel.iter().filter_map(|counsel| counsel.plan.clone()).filter(|plan| plan.briefs.len() > 1);
    advised.chain([handed_over]).collect()
}

/// One command of a plan, as it stands on the screen.
struct Standing<'a> {
    brief: &'a Brief,
    course: Vec<Pos2>,
    /// Just behind its rearmost unit, and the way that it faces.
    rear: Pos2,
    ahead: Vec2,
}

/// Those that still have somebody on the table.
fn standing<'a>(plan: &'a Plan, lens: &Lens, scene: &Scene) -> Vec<Standing<'a>> {
    let standing = |brief: &'a Brief| {
        let command = plan::Command::of(scene.field(), &brief.units)?;
        let middle = command.middle();
        let front = brief.front.direction();
        let behind = |piece: &&Piece| piece.rect.extent(front) - Length(front.measure(piece.base.at - middle));
        let rear = middle - front.times(command.pieces.iter().map(behind).max()?);
        let ahead = (lens.pos_of(middle + front.times(Length::whole(1))) - lens.pos_of(middle)).normalized();
        // Each keeps to one side, or two commands that make for each other would share a line.
        let course = brief.course(middle).into_iter().map(|at| lens.pos_of(at) + ahead.rot90() * ASIDE).collect();
        Some(Standing { brief, course, rear: lens.pos_of(rear), ahead })
    };
    plan.briefs.iter().filter_map(standing).collect()
}

pub fn paint_arrows(painter: &Painter, lens: &Lens, scene: &Scene, plans: &[Plan]) {
    let table = &scene.level.table;
    let size = (table.width.max(table.depth).units() as f32 * lens.scale()).min(1100.0);
    for plan in plans {
        let ink = theme::side_colour(&scene.level, scene.level.seat(plan.side));
        for Standing { course, .. } in standing(plan, lens, scene) {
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
        mesh.colored_vertex(corner, theme::veil(ink, 0.38));
    }
    let corners = 2 * shaft.len() as u32;
    for first in (0..corners - 2).chain([corners]) {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
    let outline = left.into_iter().chain(head).chain(right.into_iter().rev()).collect();
    painter.add(Shape::closed_line(outline, Stroke::new(1.3, theme::veil(theme::CREAM, 0.9))));
}

/// Each command's name and task, behind it and clear of its units' names.
pub fn paint_tasks(painter: &Painter, lens: &Lens, scene: &Scene, plans: &[Plan]) {
    let is_narrow = painter.clip_rect().width() < NAMES_FIT;
    for plan in plans {
        let ink = theme::side_tone(&scene.level, scene.level.seat(plan.side));
        for Standing { brief, rear, ahead, .. } in standing(plan, lens, scene) {
            let task = brief.task.title();
            let text = if is_narrow { task.to_owned() } else { format!("{}: {}", brief.name, task.to_lowercase()) };
            let clearance = if is_narrow { 14.0 } else { 32.0 };
            widgets::paint_tag(
                painter,
                rear - ahead * clearance,
                Align2::CENTER_CENTER,
                &text,
                ink.lerp_to_gamma(theme::CREAM, 0.35),
            );
        }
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
            let heading = format!("{}{temperament}: {}", side.name, plan.name().to_lowercase());
            ui.add(Label::new(theme::bold(heading).size(14.0)).wrap());
        });
        let lines: Vec<_> = plan.briefs.iter().map(|brief| format!("{}.", brief.sentence())).collect();
        ui.label(RichText::new(lines.join("\n")).size(13.0));
    }
}
