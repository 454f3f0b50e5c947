//! What can be read from the table without clicking: names, strength, ammunition, places and zones.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::controls::{Controls, controls_of};
use super::hand::Hand;
use super::overlay::outline;
use crate::battle::{Arrival, Phase, Status, UnitId, Victory, narrate};
use crate::table::Feature;
use crate::ui::canvas::Projector;
use crate::ui::theme::{self, BRIGHT_GOLD, CREAM, NIGHT};
use crate::ui::widgets::{self, kept_within};
use crate::view::{Lens, Pose, Scene};

pub fn paint_labels(painter: &Painter, lens: &Lens, scene: &Scene, hand: Option<&Hand>) {
    let bases: Vec<_> = scene.on_table().map(|(_, pose)| Rect::from_points(&outline(lens, pose, 0.0))).collect();
    let mut taken = bases.clone();
    paint_zones(painter, lens, scene, &mut taken);
    let labeller = controls_of(scene.field()).and_then(Controls::labeller);
    for ((unit, pose), base) in scene.on_table().zip(bases) {
        if labeller.is_none() && painter.clip_rect().intersects(base) {
            taken.push(paint_plate(painter, lens, scene, (unit, pose, base), &taken, hand));
        }
    }
    for feature in &scene.level.table.features {
        taken.extend(paint_place(painter, lens, scene, feature, &taken));
    }
    if let Some(paint_units) = labeller {
        paint_units(painter, lens, scene);
    }
}

/// The candidate that covers least of what is already there, earlier ones being preferred.
pub(super) fn clearest(candidates: impl IntoIterator<Item = Rect>, taken: &[Rect]) -> Option<Rect> {
    let covered = |rect: &Rect| {
        taken.iter().filter(|other| other.intersects(*rect)).map(|other| other.intersect(*rect).area()).sum::<f32>()
    };
    let scored = candidates.into_iter().zip(0_u8..).map(|(rect, rank)| (covered(&rect) + 12.0 * f32::from(rank), rect));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rect)| rect)
}

/// A unit's name and strength, behind it if there is room.
fn paint_plate(
    painter: &Painter,
    lens: &Lens,
    scene: &Scene,
    (unit, pose, base): (UnitId, Pose, Rect),
    taken: &[Rect],
    hand: Option<&Hand>,
) -> Rect {
    let card = scene.card(unit);
    // From far enough away, a plate of two lines would hide more than it told.
    let palette = theme::palette(painter.ctx());
    let is_distant = hand.is_some() && lens.scale() * scene.look.inch() < 14.0;
    let type_size = if is_distant { 10.0 } else { (pose.size.x * lens.scale() / 8.0).clamp(11.0, 13.0).round() };
    let mut name = egui::text::LayoutJob::simple_singleline(
        scene.level.name_of(unit).into_owned(),
        theme::bold_font(type_size),
        palette.ink,
    );
    name.wrap = egui::text::TextWrapping::truncate_at_width(type_size * 10.0);
    let name = painter.layout_job(name);
    let count = scene.level.book.rulebook().counts_figures().then(|| card.strength.to_string());
    let status = count.into_iter().chain(card.badge.map(str::to_owned)).collect::<Vec<_>>().join(" · ");
    let status = Some(status)
        .filter(|status| !status.is_empty() && !is_distant)
        .map(|status| painter.layout_no_wrap(status, egui::FontId::proportional(type_size - 1.0), palette.accent));
    let below = status.as_ref().map_or(egui::Vec2::ZERO, |status| status.size());
    let width = (name.size().x + if card.loaded.is_some() { 31.0 } else { 20.0 }).max(below.x + 20.0);
    let size = vec2(width.max(type_size * 5.5), name.size().y + below.y + 12.0);

    let backward = -vec2(pose.ahead().x, -pose.ahead().y);
    let mut ways = [vec2(0.0, 1.0), vec2(0.0, -1.0), vec2(-1.0, 0.0), vec2(1.0, 0.0)];
    ways.sort_by(|a, b| b.dot(backward).total_cmp(&a.dot(backward)));
    let beside = |way: egui::Vec2, slide: f32| {
        base.center() + way * (base.size() + size + vec2(8.0, 8.0)) / 2.0 + way.rot90() * slide * size
    };
    let spots = ways.into_iter().flat_map(|way| [0.0, 0.25, -0.25].map(|slide| beside(way, slide)));
    let rect =
        clearest(spots.map(|centre| kept_within(Rect::from_center_size(centre, size), painter.clip_rect())), taken)
            .unwrap_or(base);

    let is_waiting = hand.is_some_and(|hand| hand.ready.contains(&unit) && !hand.holding.contains(&unit));
    painter.rect(
        rect,
        4,
        palette.paper.gamma_multiply(0.86),
        Stroke::new(1.3, if is_waiting { BRIGHT_GOLD } else { Color32::TRANSPARENT }),
        egui::StrokeKind::Outside,
    );
    let line = rect.top() + 2.0 + name.size().y / 2.0;
    widgets::paint_side(painter, Pos2::new(rect.left() + 8.0, line), 8.0, scene.seat_of(unit));
    if let Some(status) = status {
        painter.galley(rect.left_top() + vec2(15.0, 1.0 + name.size().y), status, CREAM);
    }
    painter.galley(rect.left_top() + vec2(15.0, 2.0), name, CREAM);
    if let Some(loaded) = card.loaded {
        painter.circle(
            Pos2::new(rect.right() - 8.0, line),
            3.2,
            if loaded { BRIGHT_GOLD } else { NIGHT },
            Stroke::new(1.2, BRIGHT_GOLD),
        );
    }
    let bar = Rect::from_min_max(rect.left_bottom() + vec2(4.0, -8.0), rect.right_bottom() - vec2(3.0, 3.5));
    let pips = card.full_strength.clamp(1, 20);
    let lit = (u32::from(card.strength) * u32::from(pips)).div_ceil(card.full_strength.max(1).into());
    for pip in 0..pips {
        let pitch = bar.width() / f32::from(pips);
        let colour = if u32::from(pip) < lit { palette.ink } else { palette.track };
        let pip = Rect::from_min_size(bar.min + vec2(pitch * f32::from(pip), 0.0), vec2(pitch - 1.2, bar.height()));
        // Rounded to whole pixels, the pips would come out uneven.
        painter.add(egui::epaint::RectShape::filled(pip, 0, colour).with_round_to_pixels(false));
    }
    rect
}

/// A named feature, with its holder's flag if victory depends on it.
fn paint_place(painter: &Painter, lens: &Lens, scene: &Scene, feature: &Feature, taken: &[Rect]) -> Option<Rect> {
    let name = feature.name.as_ref()?;
    let holder = scene.state.places.get(name);
    let font = theme::display_font((lens.scale() * scene.look.inch() * 0.8).clamp(15.0, 26.0).round());
    let text = painter.layout_no_wrap(name.clone(), font, CREAM);
    let flag_room = if holder.is_some() { 20.0 } else { 0.0 };
    let size = text.size() + vec2(flag_room, 0.0);
    let heart = lens.pos_of(feature.shape.heart());
    let [low, _] = feature.shape.bounds();
    let drop = if feature.kind.is_path() { 0.0 } else { (lens.pos_of(low).y - heart.y) * 0.68 };
    let rect = clearest(
        [0.0, -0.5, 0.5].into_iter().flat_map(|right| {
            [drop, -drop, 0.0].map(|down| Rect::from_center_size(heart + vec2(right * size.x, down), size))
        }),
        taken,
    )?;
    let rect = kept_within(rect, painter.clip_rect().union(Rect::from_pos(heart)));
    if holder.is_some() {
        painter.rect_filled(rect.expand2(vec2(8.0, 2.0)), 10, NIGHT.gamma_multiply(0.62));
    }
    let corner = rect.min + vec2(flag_room, 0.0);
    for offset in [vec2(1.0, 1.0), vec2(-0.8, 0.0), vec2(0.0, -0.8)] {
        painter.galley_with_override_text_color(corner + offset, text.clone(), NIGHT.gamma_multiply(0.7));
    }
    painter.galley(corner, text, CREAM);
    if let Some(holder) = holder {
        let colour = holder.map_or(Color32::TRANSPARENT, |side| theme::side_colour(scene.level.seat(side)));
        widgets::paint_flag(painter, rect.left_center() + vec2(2.0, 8.0), 16.0, colour);
    }
    Some(rect)
}

/// Deployment zones while they matter, the edge to leave by, and where reserves will come on.
fn paint_zones(painter: &Painter, lens: &Lens, scene: &Scene, taken: &mut Vec<Rect>) {
    let level = &scene.level;
    let clock = scene.state.clock;
    for side in &level.sides {
        let Some(zone) = side
            .deploy
            .as_ref()
            .filter(|_| clock.phase == Phase::MUSTER || clock.phase == Phase::DEPLOY && clock.side == side.id)
        else {
            continue;
        };
        let mut outline: Vec<_> = zone.points().iter().map(|&at| lens.pos_of(at)).collect();
        widgets::paint_area(painter, &outline, theme::veil(CREAM, 0.045));
        outline.extend(outline.first().copied());
        painter.extend(Shape::dashed_line(
            &outline,
            Stroke::new(2.0, theme::side_colour(level.seat(side.id)).lerp_to_gamma(CREAM, 0.55)),
            12.0,
            8.0,
        ));
    }
    if let Victory::Exit { side, edge, .. } = level.victory {
        let at = lens.pos_of(level.table.foot(edge, level.table.middle()));
        widgets::paint_tag(
            painter,
            at,
            Align2::CENTER_CENTER,
            &format!("{} leave by this edge", level.side(side).name),
            BRIGHT_GOLD,
        );
    }
    let is_due = |id| scene.state.units.get(&id).is_some_and(|unit| unit.status == Status::Reserve);
    let due: Vec<_> =
        level.units.iter().filter(|unit| is_due(unit.id)).filter_map(|unit| Some((unit, unit.arrives?))).collect();
    // Single creatures come in waves, and one note does for each.
    let is_one_wave = |(_, a): &(_, Arrival), (_, b): &(_, Arrival)| {
        level.book.rulebook().single_creatures && (a.turn, a.edge) == (b.turn, b.edge)
    };
    for wave in due.chunk_by(is_one_wave) {
        let (unit, arrival) = wave[wave.len() / 2];
        let name =
            if wave.len() > 1 { format!("{} and {} more", wave[0].0.name, wave.len() - 1) } else { unit.name.clone() };
        let at = lens.pos_of(unit.at);
        let text = painter.layout_no_wrap(
            format!("{name}\n{}", narrate::arrival_in_brief(level, arrival)),
            egui::FontId::proportional(11.0),
            CREAM,
        );
        let room = painter.clip_rect().union(Rect::from_pos(at));
        let rect = Rect::from_center_size(at, text.size() + vec2(12.0, 6.0));
        let rows = (0..6_u8).flat_map(|rows| [1.0, -1.0].map(|way| way * f32::from(rows) * (rect.height() + 2.0)));
        let rect = clearest(rows.map(|drop| kept_within(rect.translate(vec2(0.0, drop)), room)), taken).unwrap_or(rect);
        taken.push(rect);
        painter.rect(
            rect,
            4,
            NIGHT.gamma_multiply(0.75),
            Stroke::new(1.5, theme::side_colour(level.seat(unit.side))),
            egui::StrokeKind::Inside,
        );
        painter.galley(rect.center() - text.size() / 2.0, text, CREAM);
    }
}
