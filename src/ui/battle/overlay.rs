//! What is drawn over the table while an order is given: reach, arcs, targets, footprints and the tape.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::duties;
use super::hand::{Grip, Hand};
use super::picker::places;
use super::plan::Plan;
use super::steering::Course;
use crate::battle::rules::march::Way;
use crate::battle::rules::obstacle::OBSTACLE;
use crate::battle::rules::{march, release, wheel};
use crate::battle::{Action, Blast, Field, March, Phase, UnitId};
use crate::table::sight::ARC_DEGREES;
use crate::table::{Base, Bearing, Length, Point, Segment};
use crate::ui::canvas::Projector;
use crate::ui::theme::{self, BRIGHT_GOLD, CREAM, NIGHT, veil};
use crate::ui::widgets::paint_tag;
use crate::ui::{Play, probe};
use crate::view::{Lens, Offer, Pose, Scene};

/// Where the facing handle of a base is.
pub fn handle_of(lens: &Lens, base: &Base) -> Pos2 {
    let pose = Pose::of(base);
    lens.pos(pose.spot(0.0, 1.0) + pose.ahead() * ((pose.size.y * 0.3 * lens.scale()).min(24.0) + 24.0) / lens.scale())
}

/// A base's corners on the screen, `margin` points outside it.
pub fn outline(lens: &Lens, pose: Pose, margin: f32) -> Vec<Pos2> {
    let grown = Pose { size: pose.size + 2.0 * margin / lens.scale(), ..pose };
    grown.corners().map(|corner| lens.pos(corner)).to_vec()
}

pub fn paint_under_labels(painter: &Painter, lens: &Lens, scene: &Scene, play: &Play, hand: &Hand) {
    let field = play.field();
    let cloth = Rect::from_two_pos(lens.pos(Default::default()), lens.pos(scene.size()));
    let on_cloth = &painter.with_clip_rect(cloth);
    if hand.is_live && !scene.is_busy() && hand.picker.is_none() {
        if let Some(unit) = hand.lone() {
            let spells = scene.look.spells(field, unit).into_iter();
            for (_, range) in spells.filter(|&(spell, _)| !matches!(hand.grip, Grip::Aiming(aimed) if aimed != spell)) {
                let radius = range.units() as f32 * lens.scale();
                on_cloth.circle_stroke(lens.pos_of(field.base(unit).at), radius, Stroke::new(1.6, BRIGHT_GOLD));
            }
            paint_reach(on_cloth, lens, field, unit, hand);
            duties::paint_bounds(on_cloth, lens, field, unit);
            let planned = hand.planned_bases(field).first().map(|&(_, base)| base);
            if let Some(range) = field.book().range(field, unit).filter(|_| {
                field.check_unengaged(unit).is_ok() && !matches!(hand.plan, Some(Plan::Attack(..)) if planned.is_some())
            }) {
                let base = planned.unwrap_or(field.base(unit));
                if field.book().rulebook().shoots_all_round {
                    let radius = (range + base.depth / 2).units() as f32 * lens.scale();
                    on_cloth.circle(
                        lens.pos_of(base.at),
                        radius,
                        veil(BRIGHT_GOLD, 0.04),
                        Stroke::new(1.6, BRIGHT_GOLD),
                    );
                } else {
                    paint_arc(on_cloth, lens, &base, range);
                }
            }
        }
        if !matches!(hand.plan, Some(Plan::March(..))) {
            for (order, _) in hand.prospect.attacks.iter() {
                if let Some(pose) = order.target().and_then(|target| scene.pose(target)) {
                    paint_brackets(painter, lens, pose);
                }
            }
        }
    }
    let is_covering = |unit: &UnitId| scene.card(*unit).is_watching && !scene.is_busy() && play.review.is_none();
    for unit in scene.on_table().map(|(unit, _)| unit).filter(is_covering) {
        let mut faint = on_cloth.clone();
        faint.set_opacity(0.45);
        if let Some(range) = field.book().range(field, unit) {
            paint_arc(&faint, lens, &field.base(unit), range);
        }
    }
    let throwing = play.game().battle().pending().map(|pending| pending.question.unit);
    for pose in hand.selected.iter().copied().chain(throwing).filter_map(|unit| scene.pose(unit)) {
        // The dark edge shows it on an army that is itself yellow.
        let ring = outline(lens, lens.footprint(scene, pose), 3.0);
        painter.add(Shape::closed_line(ring.clone(), Stroke::new(5.5, NIGHT)));
        painter.add(Shape::closed_line(ring, Stroke::new(2.5, BRIGHT_GOLD)));
    }
    if let Grip::Box(from, to) = hand.grip {
        let rect = Rect::from_two_pos(lens.pos_of(from), lens.pos_of(to));
        painter.rect(rect, 2, veil(CREAM, 0.08), Stroke::new(1.5, CREAM), egui::StrokeKind::Middle);
    }
}

pub fn paint_over_labels(painter: &Painter, lens: &Lens, scene: &Scene, play: &Play, hand: &Hand) {
    let field = play.field();
    for (_, base) in hand.planned_bases(field) {
        painter.add(Shape::closed_line(outline(lens, Pose::of(&base), 0.0), Stroke::new(1.5, CREAM)));
    }
    match &hand.plan {
        Some(Plan::March(course, shot)) => {
            let targets = shot.iter().flat_map(|odds| &odds.strikes).filter_map(|strike| scene.pose(strike.target));
            for pose in targets {
                paint_brackets(painter, lens, pose);
            }
            paint_course(painter, lens, scene, field, course, hand);
        }
        Some(Plan::Turn(_, base, refusal)) => {
            let text =
                refusal.map_or(format!("Facing {}°", base.facing.degrees()), |refusal| refusal.explain(field.level));
            paint_tag(painter, handle_of(lens, base) + vec2(16.0, 0.0), Align2::LEFT_CENTER, &text, CREAM);
        }
        Some(Plan::Attack(_, Ok(odds))) if let Some(blast) = &odds.blast => paint_blast(painter, lens, blast),
        Some(Plan::Attack(order, Ok(_))) => match field.check(order) {
            Ok(Action::Charge(charge)) => {
                paint_tape(painter, lens, Segment::new(field.base(charge.unit).at, charge.touch.at))
            }
            Ok(Action::Shoot { unit, aim, .. }) => {
                let line = [lens.pos_of(field.base(unit).front()), lens.pos_of(aim)];
                painter.extend(Shape::dashed_line(&line, Stroke::new(2.5, CREAM), 9.0, 6.0));
            }
            _ => {}
        },
        _ => {}
    }
    if let Some(base) = hand
        .handle_base(play)
        .filter(|_| !scene.is_busy() && !matches!(hand.grip, Grip::Unit(..) | Grip::Leading | Grip::Sending))
    {
        let handle = handle_of(lens, &base);
        painter.line_segment([lens.pos_of(base.front()), handle], Stroke::new(1.5, BRIGHT_GOLD));
        painter.circle(handle, if hand.uses_touch { 13.0 } else { 9.0 }, BRIGHT_GOLD, Stroke::new(2.0, NIGHT));
        probe::mark(painter.ctx(), "facing handle", handle);
    }
    if let Some(offer) = hand.formation_in_view() {
        paint_footprint(painter, lens, offer);
    }
}

/// The ground that a formation would take, with a dot for each man.
fn paint_footprint(painter: &Painter, lens: &Lens, offer: &Offer) {
    let pose = Pose::of(&offer.base);
    let ink = if offer.refusal.is_none() { CREAM } else { theme::MUTED };
    painter.add(Shape::convex_polygon(outline(lens, pose, 0.0), NIGHT.gamma_multiply(0.55), Stroke::new(2.0, ink)));
    let dot = (pose.size.x * lens.scale() / offer.files.max(1) as f32 * 0.35).min(5.0);
    for share in places(offer) {
        painter.circle_filled(lens.pos(pose.spot(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y)), dot, ink);
    }
}

/// A spell's area, with a ring on each man inside it.
fn paint_blast(painter: &Painter, lens: &Lens, blast: &Blast) {
    let on_screen = |points: &[Point]| points.iter().map(|&at| lens.pos_of(at)).collect::<Vec<_>>();
    painter.add(Shape::convex_polygon(
        on_screen(&blast.outline),
        veil(BRIGHT_GOLD, 0.16),
        Stroke::new(2.5, BRIGHT_GOLD),
    ));
    let radius = (1.4 * lens.scale()).clamp(2.0, 16.0);
    for at in on_screen(&blast.men) {
        painter.circle_stroke(at, radius, Stroke::new(1.5, Color32::WHITE));
    }
}

fn paint_reach(painter: &Painter, lens: &Lens, field: Field, unit: UnitId, hand: &Hand) {
    let centre = lens.pos_of(field.base(unit).at);
    let mut fan = egui::Mesh::default();
    let points = hand.prospect.reach.len() as u32;
    for (&at, index) in hand.prospect.reach.iter().zip(0..) {
        fan.colored_vertex(lens.pos_of(at), veil(CREAM, 0.13));
        fan.add_triangle(index, (index + 1) % points, points);
    }
    fan.colored_vertex(centre, veil(CREAM, 0.02));
    painter.add(fan);
    // An enemy's ring shows how near is too near. One that is not released cannot move.
    let is_enemy = field.piece(unit).is_ok_and(|piece| piece.side != field.clock().side && !piece.engaged);
    let is_threat = is_enemy && release::awaited(field, unit).is_none();
    if points > 0 && field.book().wheels(field, unit) {
        // Wheeling and slow ground eat into a move, so its edge is no circle.
        let edge: Vec<_> =
            hand.prospect.reach.iter().chain(hand.prospect.reach.first()).map(|&at| lens.pos_of(at)).collect();
        painter.extend(Shape::dotted_line(&edge, CREAM, 9.0, 1.4));
    } else if points > 0 || is_threat {
        let radius = field.book().allowance(field, unit, None).length.units() as f32 * lens.scale();
        let dots = (radius * 0.6).clamp(24.0, 400.0) as u16;
        for dot in 0..dots {
            painter.circle_filled(
                centre + egui::Vec2::angled(f32::from(dot) * std::f32::consts::TAU / f32::from(dots)) * radius,
                1.4,
                CREAM,
            );
        }
    }
}

fn paint_arc(painter: &Painter, lens: &Lens, base: &Base, range: Length) {
    let rim = (-ARC_DEGREES..=ARC_DEGREES)
        .step_by(3)
        .map(|degrees| base.front() + base.facing.turned(degrees).direction().times(range));
    let wedge: Vec<_> = std::iter::once(base.front()).chain(rim).map(|at| lens.pos_of(at)).collect();
    painter.add(Shape::convex_polygon(wedge, veil(BRIGHT_GOLD, 0.05), Stroke::new(1.6, BRIGHT_GOLD)));
}

/// Corner marks round a unit that can be attacked.
fn paint_brackets(painter: &Painter, lens: &Lens, pose: Pose) {
    let corners = outline(lens, pose, 5.0);
    for (index, &corner) in corners.iter().enumerate() {
        let [before, after] = [3, 1].map(|step| corner + (corners[(index + step) % 4] - corner).normalized() * 12.0);
        painter.add(Shape::line(vec![before, corner, after], Stroke::new(5.5, NIGHT.gamma_multiply(0.7))));
        painter.add(Shape::line(vec![before, corner, after], Stroke::new(3.0, Color32::WHITE)));
    }
}

fn paint_course(painter: &Painter, lens: &Lens, scene: &Scene, field: Field, course: &Course, hand: &Hand) {
    let Some(unit) = course.marches.first().map(|march| march.unit).or(hand.selected.first().copied()) else { return };
    let from = field.base(unit).at;
    let path = Segment::new(from, course.marches.first().map_or(from, |march| march.to));
    if field.clock().phase != Phase::DEPLOY && !course.marches.is_empty() {
        paint_tape(painter, lens, path);
        let way = Way::of(&field.base(unit), path.to);
        let allowance = march::allowance(field, unit, &way);
        let usual = field.book().allowance(field, unit, None);
        let reason = match field.book().rulebook().rule(allowance.rule) {
            _ if allowance.rule == OBSTACLE => " · over an obstacle".to_owned(),
            _ if allowance.length < usual.length => " · slow ground".to_owned(),
            Some(rule) if allowance.rule != usual.rule => format!(" · {}", rule.title),
            _ => String::new(),
        };
        let tenths = |length: Length| Length((length.0 + 50) / 100 * 100);
        let wheel = field
            .piece(unit)
            .ok()
            .zip(course.marches[0].facing)
            .map(|(piece, facing)| wheel::cost(field, piece, Bearing::between(from, path.to), facing));
        let wheel = wheel
            .filter(|&wheel| wheel > Length::ZERO)
            .map_or(String::new(), |wheel| format!(" + {} to wheel", tenths(wheel)));
        let gone = field.level.measure(tenths(path.length()));
        let limit = field.level.measure(allowance.length);
        paint_tag(
            painter,
            lens.pos_of(path.at(1, 2)) + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            &format!("{gone}{wheel} of {limit}{reason}"),
            CREAM,
        );
    }
    let hazard = |march: &March| scene.look.hazard(field, march.unit, &Way::of(&field.base(march.unit), march.to));
    let hazard = course.marches.iter().filter(|_| field.clock().phase != Phase::DEPLOY).find_map(hazard);
    if let Some(warning) = hazard.or(course.obstacle.map(|obstacle| obstacle.explain(field.level))) {
        let ghost = Rect::from_points(&outline(lens, Pose::of(&Base { at: path.to, ..field.base(unit) }), 8.0));
        paint_tag(painter, ghost.center_top(), Align2::CENTER_BOTTOM, &warning, BRIGHT_GOLD);
    }
}

fn paint_tape(painter: &Painter, lens: &Lens, path: Segment) {
    let from = lens.pos_of(path.from);
    let to = lens.pos_of(path.to);
    let along = (to - from).normalized();
    let length = from.distance(to);
    painter.line_segment([from, to], Stroke::new(10.0, NIGHT.gamma_multiply(0.5)));
    painter.line_segment([from, to], Stroke::new(8.0, Color32::from_rgb(0xf6, 0xe3, 0x9a)));
    // A mark at every half unit, or at every five where those would run together.
    let pitch = std::iter::successors(Some(lens.scale() / 2.0), |pitch| Some(pitch * 10.0))
        .find(|&pitch| pitch >= 5.0)
        .unwrap_or(length);
    for mark in 1..=(length / pitch).min(400.0) as u16 {
        let at = from + along * pitch * f32::from(mark);
        let across = along.rot90() * 4.0;
        painter.line_segment([at + across, if mark % 2 == 0 { at - across } else { at }], Stroke::new(1.0, theme::INK));
    }
}

/// Where a hint would have its units go.
pub fn paint_advice(painter: &Painter, lens: &Lens, play: &Play, hand: &Hand) {
    let stroke = Stroke::new(2.5, theme::BRIGHT_GOLD);
    if hand.counsel.is_some() {
        for (unit, base) in hand.planned_bases(play.field()) {
            painter.line_segment([play.field().base(unit).at, base.at].map(|at| lens.pos_of(at)), stroke);
            painter.add(Shape::closed_line(outline(lens, Pose::of(&base), 0.0), stroke));
        }
    }
}
