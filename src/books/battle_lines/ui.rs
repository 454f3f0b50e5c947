//! Stretching and closing a line: by its ends on the table, or from the panel.

use bevy_egui::egui::{self, Align2, CursorIcon, Painter, Pos2, RichText, Sense, Shape, Stroke, Ui, Vec2};

use super::BattleLines;
use super::line::{Creature, Line};
use super::orders::{End, LineOrder};
use super::rules::spacing::{rebased, redrawn};
use super::view::{places, warning};
use crate::battle::{Field, Order, UnitId};
use crate::table::{Base, Face, Length};
use crate::ui::battle::{Controls, Desk, outline};
use crate::ui::input::{Drag, DragStage};
use crate::ui::theme::{self, BRIGHT_GOLD, CREAM, NIGHT};
use crate::ui::widgets::{self, button, paint_tag};
use crate::ui::{Projector, probe};
use crate::view::{Lens, Pose};

/// How far outside a line's end its handle is, in screen points.
const HANDLE_GAP: f32 = 15.0;
/// A dragged end this near to a mark takes the mark's spacing, and otherwise a multiple of the step.
const SNAP: f32 = 9.0;
const STEP: Length = Length(250);

fn marks(creature: &Creature) -> [(&'static str, Length); 3] {
    [("Closest", creature.closest()), ("Natural", creature.height), ("Widest", creature.widest())]
}

/// The line as the player has pencilled it.
fn drafted(desk: &Desk, unit: UnitId) -> Line {
    match desk.draft().and_then(Order::own) {
        Some(&LineOrder::Space { spacing, ranks, .. }) => redrawn(&desk.field.read(unit), spacing, ranks),
        _ => desk.field.read(unit),
    }
}

/// The end that the pencilled order keeps still.
fn anchor(desk: &Desk) -> Option<End> {
    if let Some(&LineOrder::Space { anchor, .. }) = desk.draft().and_then(Order::own) { anchor } else { None }
}

fn pencil(desk: &mut Desk, unit: UnitId, spacing: Length, ranks: u16, anchor: Option<End>) {
    let now: Line = desk.field.read(unit);
    if (spacing, ranks) == (now.spacing, now.ranks()) {
        desk.rub_out();
    } else {
        desk.pencil(LineOrder::Space { unit, spacing: Some(spacing), ranks: Some(ranks), anchor }.into());
    }
}

impl Controls for BattleLines {
    fn unit_ui(&self, ui: &mut Ui, desk: &mut Desk, unit: UnitId) {
        let field = desk.field;
        let line = drafted(desk, unit);
        let creature = field.read(unit);
        if field.may_move(unit) {
            let width = widgets::share(ui, 3);
            ui.horizontal(|ui| {
                for (name, spacing) in marks(&creature) {
                    let choice = format!("{name} {spacing}");
                    if button(&choice).named(name).width(width).primary(spacing == line.spacing).pressed(ui) {
                        pencil(desk, unit, spacing, line.ranks(), None);
                    }
                }
            });
            if let Some(step) = widgets::stepper(ui, "Ranks", &format!("{} wide, {} deep", line.files, line.ranks())) {
                // Some depths come to the same thing, since every rank but the last is full.
                let depths = (1..=8).map(|count| (i64::from(line.ranks()) + step * count).clamp(1, 1000) as u16);
                let mut lines = depths.map(|ranks| Line::new(line.figures, ranks, line.spacing));
                if let Some(new) = lines.find(|new| new.files != line.files) {
                    pencil(desk, unit, new.spacing, new.ranks(), None);
                }
            }
        }
        let refusal =
            desk.draft().and_then(|order| field.check(order).err()).map(|refusal| refusal.explain(field.level));
        if let Some(complaint) = refusal.or(warning(&creature, &line).map(str::to_owned)) {
            ui.label(RichText::new(complaint).size(13.0).color(theme::GOLD));
        }
    }

    fn table_ui(&self, ui: &Ui, _: &egui::Response, painter: &Painter, lens: &Lens, desk: &mut Desk) {
        let is_free = desk.hand.plan.is_none() || desk.draft().is_some();
        let Some(unit) = desk.commanded().filter(|&unit| is_free && desk.field.may_move(unit)) else { return };
        let field = desk.field;
        let line = drafted(desk, unit);
        let creature = field.read(unit);
        let base = rebased(&line, &creature, &field.base(unit), anchor(desk));
        let ends =
            [("left end", End::Left, End::Right), ("right end", End::Right, End::Left)].map(|(name, end, other)| {
                let pose = Pose::of(&base);
                let way = end.sign() as f32;
                let outward = (lens.pos(pose.spot(way, 0.0)) - lens.pos(pose.at)).normalized();
                let at = lens.pos(pose.spot(way, 0.0)) + outward * HANDLE_GAP;
                let grasp = egui::Rect::from_center_size(at, Vec2::splat(28.0)).intersect(painter.clip_rect());
                probe::mark(ui.ctx(), name, at);
                let handle = ui
                    .interact(grasp, ui.id().with(name), Sense::CLICK | Sense::DRAG)
                    .on_hover_cursor(CursorIcon::Grab);
                (handle, at, outward, other)
            });
        if let Some(order) = desk.draft() {
            paint_line(painter, lens, field, order, &creature, &line, &base);
        }
        let in_hand = ends.iter().find(|(handle, ..)| handle.hovered() || handle.dragged()).map(|&(.., other)| other);
        if desk.draft().is_some() || in_hand.is_some() {
            paint_marks(painter, lens, &creature, &line, &field.base(unit), in_hand.or(anchor(desk)));
        }
        for (handle, at, outward, still) in ends {
            paint_handle(painter, at, outward);
            let Some(drag) = Drag::of(&handle) else { continue };
            let from_middle = field.base(unit).along(Face::Front, lens.under(drag.to - outward * HANDLE_GAP));
            let frontage = field.base(unit).width / 2 - from_middle * still.sign();
            pencil(desk, unit, spacing_for(frontage, lens, &creature, &line), line.ranks(), Some(still));
            match (drag.stage, desk.draft().cloned()) {
                (DragStage::Dropped, Some(order)) => desk.give(order),
                (DragStage::Abandoned, _) => desk.rub_out(),
                _ => {}
            }
        }
    }
}

/// The spacing that gives a line about this frontage.
fn spacing_for(frontage: Length, lens: &Lens, creature: &Creature, line: &Line) -> Length {
    let off = |spacing: Length| (spacing * line.files.into() - frontage).abs().units() as f32 * lens.scale();
    let mark = marks(creature).map(|(_, spacing)| spacing).into_iter().find(|&spacing| off(spacing) <= SNAP);
    let free = STEP * ((frontage / line.files.into() + STEP / 2).0 / STEP.0);
    mark.unwrap_or(free).max(creature.closest())
}

/// A double arrow along the line.
fn paint_handle(painter: &Painter, at: Pos2, along: Vec2) {
    painter.circle(at, 10.0, BRIGHT_GOLD, Stroke::new(2.0, NIGHT));
    for way in [along, -along] {
        let head = vec![at + way * 7.5, at + way * 1.5 + way.rot90() * 4.0, at + way * 1.5 - way.rot90() * 4.0];
        painter.add(Shape::convex_polygon(head, NIGHT, Stroke::NONE));
    }
}

/// Where its ends would be at its closest, natural and widest spacing: both, or the one that is not the `anchor`.
fn paint_marks(painter: &Painter, lens: &Lens, creature: &Creature, line: &Line, base: &Base, anchor: Option<End>) {
    let ahead = (lens.pos_of(base.front()) - lens.pos_of(base.at)).normalized();
    let corner = |spacing: Length, end: End| {
        let stretched = rebased(&Line { spacing, ..*line }, creature, base, anchor);
        lens.pos_of(stretched.rect().world(stretched.width / 2 * end.sign(), stretched.depth / 2))
    };
    let rule = [End::Left, End::Right].map(|end| corner(creature.widest(), end));
    painter.extend(Shape::dashed_line(&rule, Stroke::new(1.5, CREAM), 6.0, 4.0));
    for ((name, spacing), row) in marks(creature).into_iter().zip([0.0, 1.0, 0.0]) {
        let ink = if spacing == line.spacing { BRIGHT_GOLD } else { CREAM };
        for end in [End::Left, End::Right].into_iter().filter(|&end| Some(end) != anchor) {
            let end = corner(spacing, end);
            let tip = end + ahead * (14.0 + 26.0 * row);
            painter
                .extend([(4.0, NIGHT), (2.0, ink)].map(|stroke| Shape::line_segment([end - ahead * 8.0, tip], stroke)));
            if painter.clip_rect().contains(tip) {
                paint_tag(painter, tip + ahead * 12.0, Align2::CENTER_CENTER, name, ink);
            }
        }
    }
}

/// The ground that it would take, with a dot for each soldier.
fn paint_line(
    painter: &Painter,
    lens: &Lens,
    field: Field,
    order: &Order,
    creature: &Creature,
    line: &Line,
    base: &Base,
) {
    let pose = Pose::of(base);
    let refusal = field.check(order).err();
    let corners = outline(lens, pose, 0.0);
    let ink = if refusal.is_none() { CREAM } else { theme::MUTED };
    painter.add(Shape::convex_polygon(corners.clone(), NIGHT.gamma_multiply(0.6), Stroke::new(2.0, ink)));
    let dot = (creature.closest().units() as f32 * lens.scale() * 0.36).max(1.2);
    for at in places(creature, line).take(600) {
        painter.circle_filled(lens.pos(pose.at + bevy::math::Vec2::from_angle(pose.angle).rotate(at)), dot, ink);
    }
    let facts = format!("{} apart, {} wide", field.level.measure(line.spacing), field.level.measure(line.frontage()));
    let complaint = refusal.map(|refusal| refusal.explain(field.level)).or(warning(creature, line).map(str::to_owned));
    let behind = (lens.pos(pose.spot(0.0, -1.0)) - lens.pos(pose.at)).normalized();
    let (text, ink) =
        complaint.map_or((facts.clone(), CREAM), |complaint| (format!("{facts}\n{complaint}"), BRIGHT_GOLD));
    paint_tag(painter, lens.pos(pose.spot(0.0, -1.0)) + behind * 34.0, Align2::CENTER_CENTER, &text, ink);
}
