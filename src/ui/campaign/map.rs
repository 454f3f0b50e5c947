//! A campaign's map: where it has been, where it is, and where it may yet go.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2,
};

use super::road::prospect_ui;
use super::symbols;
use crate::campaign::{Moment, War};
use crate::table::{Feature, Length, Point, Table, Terrain};
use crate::ui::{probe, theme, widgets};

pub(super) const PARCHMENT: Color32 = Color32::from_rgb(0xe9, 0xdb, 0xb6);
pub(super) const SEPIA: Color32 = Color32::from_rgb(0x5e, 0x48, 0x2e);

/// Where on the screen the map is.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    rect: Rect,
    pub size: [Length; 2],
    pub scale: f32,
}

impl Sheet {
    fn within(room: Rect, map: &Table) -> Self {
        let size = vec2(map.width.units() as f32, map.depth.units() as f32);
        let scale = (room.size() / size).min_elem().max(0.1);
        Self { rect: Rect::from_center_size(room.center(), size * scale), size: [map.width, map.depth], scale }
    }

    pub fn place(self, at: Point) -> Pos2 {
        self.rect.left_bottom() + vec2(Length(at.x).units() as f32, -Length(at.y).units() as f32) * self.scale
    }

    fn type_size(self, in_map_units: f32) -> f32 {
        (in_map_units * self.scale).round().max(10.0)
    }

    fn mark_radius(self) -> f32 {
        (1.7 * self.scale).max(6.5)
    }
}

/// Returns an open road whose end has been pressed.
pub(super) fn map_ui(ui: &mut Ui, room: Rect, war: &War, picked: Option<usize>) -> Option<usize> {
    paint(ui.painter(), room, war, picked);
    let sheet = Sheet::within(room, &war.campaign.map);
    let mut pressed = None;
    for (place, stage) in war.campaign.stages.iter().enumerate() {
        let Some(at) = stage.at.map(|at| sheet.place(at)) else { continue };
        let road = war.open_roads().into_iter().find(|(_, road)| road.to == place);
        let spot = Rect::from_center_size(at, egui::Vec2::splat(theme::TOUCH));
        let response = ui.interact(spot, ui.id().with(("stage", place)), Sense::CLICK);
        let response = response.on_hover_ui(|ui| prospect_ui(ui, war, place, 130.0));
        if let Some((road, _)) = road {
            probe::mark(ui.ctx(), &stage.name, at);
            pressed = pressed.or(response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked().then_some(road));
        }
    }
    pressed
}

pub(super) fn paint(painter: &Painter, room: Rect, war: &War, picked: Option<usize>) {
    let map = &war.campaign.map;
    let sheet = Sheet::within(room, map);
    let painter = &painter.with_clip_rect(sheet.rect.intersect(painter.clip_rect()));
    painter.rect_filled(sheet.rect, 0, PARCHMENT);
    let mut features: Vec<_> = map.features.iter().collect();
    features
        .sort_by_key(|feature| (feature.kind == Terrain::Town, feature.kind == Terrain::Lake, feature.kind.is_path()));
    // A small map has room only for the stages' names.
    let names = if sheet.scale > 5.0 { names(painter, sheet, map) } else { Vec::new() };
    let stages =
        war.campaign.stages.iter().filter_map(|stage| Some(stage_name(painter, sheet, stage.at?, &stage.name)));
    let clearings: Vec<_> = names.iter().map(|name| name.rect).chain(stages.map(|name| name.rect)).collect();
    for feature in features {
        symbols::paint(painter, sheet, feature, &clearings);
    }
    paint_roads(painter, sheet, war, picked);
    for name in names {
        name.paint(painter, SEPIA);
    }
    paint_stages(painter, sheet, war);
    painter.rect_stroke(sheet.rect, 0, Stroke::new(0.9 * sheet.scale, PARCHMENT), StrokeKind::Inside);
    painter.rect_stroke(sheet.rect.shrink(0.9 * sheet.scale), 0, Stroke::new(1.5, SEPIA), StrokeKind::Inside);
}

/// Some words, and where on the map they go.
struct Lettering {
    text: Arc<Galley>,
    rect: Rect,
}

impl Lettering {
    fn new(painter: &Painter, sheet: Sheet, at: Pos2, words: String, font: FontId) -> Self {
        let text = painter.layout_no_wrap(words, font, Color32::PLACEHOLDER);
        let rect = widgets::kept_within(Rect::from_center_size(at, text.size()), sheet.rect.shrink(1.6 * sheet.scale));
        Self { text, rect }
    }

    fn paint(self, painter: &Painter, ink: Color32) {
        painter.galley(self.rect.min, self.text, ink);
    }
}

fn names(painter: &Painter, sheet: Sheet, map: &Table) -> Vec<Lettering> {
    let lettering = |feature: &Feature| {
        let name = feature.name.clone()?;
        let (words, size, below) = match feature.kind {
            Terrain::Area => (name.to_uppercase(), 2.0, 0.0),
            Terrain::Town => (name, 1.9, 2.8),
            kind if kind.is_path() => (name, 1.9, 2.4),
            _ => (name, 1.9, 0.0),
        };
        let at = sheet.place(feature.shape.heart()) + vec2(0.0, below * sheet.scale);
        Some(Lettering::new(painter, sheet, at, words, theme::display_font(sheet.type_size(size))))
    };
    map.features.iter().filter_map(lettering).collect()
}

fn stage_name(painter: &Painter, sheet: Sheet, at: Point, name: &str) -> Lettering {
    let size = sheet.type_size(2.0);
    let below = sheet.place(at) + vec2(0.0, sheet.mark_radius() + 0.85 * size);
    Lettering::new(painter, sheet, below, name.to_owned(), theme::bold_font(size))
}

/// A slight bow, so that a road looks like one.
fn course(from: Pos2, to: Pos2) -> Vec<Pos2> {
    let bow = from.lerp(to, 0.5) + 0.12 * (to - from).rot90();
    let at = |step: u8| {
        let along = f32::from(step) / 16.0;
        from.lerp(bow, along).lerp(bow.lerp(to, along), along)
    };
    (0..=16).map(at).collect()
}

fn paint_roads(painter: &Painter, sheet: Sheet, war: &War, picked: Option<usize>) {
    let stages = &war.campaign.stages;
    let between = |from: usize, to: usize| Some(course(sheet.place(stages[from].at?), sheet.place(stages[to].at?)));
    let width = (0.4 * sheet.scale).max(2.0);
    let ahead = war.stages_ahead();
    let mut to_come: Vec<_> =
        ahead.iter().flat_map(|&from| stages[from].roads.iter().map(move |road| (from, road.to))).collect();
    to_come.retain(|(_, to)| ahead.contains(to));
    to_come.sort_unstable();
    to_come.dedup();
    for way in to_come.into_iter().filter_map(|(from, to)| between(from, to)) {
        painter.extend(Shape::dashed_line(&way, Stroke::new(0.45 * width, SEPIA), 1.6 * width, 1.6 * width));
    }
    let taken = war.battles().iter().filter_map(|battle| between(battle.stage, war.road_after(battle)?.to));
    for way in taken {
        painter.line(way, Stroke::new(width, theme::RUST));
    }
    // Two may lead to one place, and the one that is picked must be on top.
    let mut open = war.open_roads();
    open.sort_by_key(|&(place, _)| picked == Some(place));
    for (place, road) in open {
        let Some(way) = between(war.place(), road.to) else { continue };
        let (boldness, fill) = if picked == Some(place) { (1.8, theme::BRIGHT_GOLD) } else { (1.0, PARCHMENT) };
        painter.line(way.clone(), Stroke::new(boldness * width + 2.5, theme::RUST));
        painter.line(way, Stroke::new(boldness * width, fill));
    }
}

fn paint_stages(painter: &Painter, sheet: Sheet, war: &War) {
    let radius = sheet.mark_radius();
    let ahead = war.stages_ahead();
    for (place, stage) in war.campaign.stages.iter().enumerate() {
        let Some(spot) = stage.at else { continue };
        let at = sheet.place(spot);
        let fought = war.battles().iter().zip(1..).find(|(battle, _)| battle.stage == place);
        let is_passed_by = fought.is_none() && !ahead.contains(&place);
        let ink = if is_passed_by { SEPIA.lerp_to_gamma(PARCHMENT, 0.45) } else { theme::INK };
        match fought {
            Some((battle, number)) => {
                let victor = battle.result.victor().map(|side| war.roll().seat(side));
                let fill = victor.map_or(theme::MUTED, |seat| theme::side_colour(war.roll(), seat));
                painter.circle(at, radius, fill, Stroke::new(1.5, ink));
                painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    number,
                    theme::bold_font(sheet.type_size(2.1)),
                    theme::ink_on(fill),
                );
            }
            None if place == war.place() && matches!(war.moment(), Moment::Camp | Moment::Battle) => {
                painter.circle(at, radius, theme::BRIGHT_GOLD, Stroke::new(2.0, theme::RUST));
                paint_swords(painter, at, radius, ink);
            }
            None => {
                let radius = if is_passed_by { 0.4 * radius } else { 0.65 * radius };
                painter.circle(at, radius, PARCHMENT, Stroke::new(1.5, ink));
            }
        }
        let name = stage_name(painter, sheet, spot, &stage.name);
        painter.rect_filled(name.rect.expand2(vec2(3.0, 0.0)), 4, PARCHMENT);
        name.paint(painter, ink);
    }
}

fn paint_swords(painter: &Painter, at: Pos2, radius: f32, ink: Color32) {
    let pen = Stroke::new((radius / 7.0).max(1.2), ink);
    for blade in [vec2(0.5, -0.5), vec2(-0.5, -0.5)].map(|way| way * radius) {
        let hilt = at - 0.5 * blade;
        painter.line_segment([at - blade, at + blade], pen);
        painter.line_segment([hilt - 0.35 * blade.rot90(), hilt + 0.35 * blade.rot90()], pen);
    }
}
