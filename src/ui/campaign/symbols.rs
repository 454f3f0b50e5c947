//! The ground of a campaign's map, as a surveyor would ink it.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::map::{PARCHMENT, SEPIA, Sheet};
use crate::table::{Feature, Length, Point, Terrain};
use crate::ui::widgets;

const WATER: Color32 = Color32::from_rgb(0xa9, 0xc2, 0xc0);
const SHORE: Color32 = Color32::from_rgb(0x5c, 0x82, 0x8a);
const LEAF: Color32 = Color32::from_rgb(0x8e, 0x9e, 0x62);
const ROOF: Color32 = Color32::from_rgb(0xa8, 0x5c, 0x3c);

/// Draws one symbol with its foot at a place, so many points high.
type Symbol = fn(&Painter, Pos2, f32);

/// No symbol is put in one of the `clearings`, where names are to be written.
pub(super) fn paint(painter: &Painter, sheet: Sheet, feature: &Feature, clearings: &[Rect]) {
    let outline: Vec<_> = feature.shape.points().iter().map(|&at| sheet.place(at)).collect();
    if let Some(width) = feature.shape.width() {
        let width = (width.units() as f32 * sheet.scale * 0.6).max(1.2);
        let is_water = matches!(feature.kind, Terrain::River | Terrain::Stream);
        let course = rounded(&rounded(&outline, false), false);
        painter.line(course.clone(), Stroke::new(width + 1.2, if is_water { SHORE } else { SEPIA }));
        painter.line(course, Stroke::new(width - 0.6, if is_water { WATER } else { PARCHMENT }));
        return;
    }
    let (wash, symbol, spacing): (_, Symbol, _) = match feature.kind {
        Terrain::Area => return,
        Terrain::Lake => (WATER, wave, 7.0),
        Terrain::Woods | Terrain::LightWoods => (PARCHMENT.lerp_to_gamma(LEAF, 0.3), tree, 2.7),
        Terrain::Hill => (PARCHMENT.lerp_to_gamma(SEPIA, 0.07), hill, 4.2),
        Terrain::SteepHill | Terrain::Cliff => (PARCHMENT.lerp_to_gamma(SEPIA, 0.1), peak, 4.2),
        Terrain::Marsh => (PARCHMENT.lerp_to_gamma(WATER, 0.4), tuft, 3.2),
        Terrain::Town | Terrain::Camp => (PARCHMENT, house, 1.9),
        _ => (PARCHMENT.lerp_to_gamma(SEPIA, 0.05), tuft, 4.5),
    };
    let outline = rounded(&outline, true);
    widgets::paint_area(painter, &outline, wash);
    if feature.kind == Terrain::Lake {
        painter.add(Shape::closed_line(outline, Stroke::new(1.5, SHORE)));
    }
    let mut spots = scatter(feature, sheet, Length::from_units(spacing));
    if spots.is_empty() {
        spots.push(feature.shape.heart());
    }
    let size = 2.4 * sheet.scale;
    let is_clear = |foot: &Pos2| {
        let room = Rect::from_center_size(*foot - vec2(0.0, 0.4 * size), vec2(size, 0.6 * size));
        feature.kind == Terrain::Town || clearings.iter().all(|clearing| !clearing.intersects(room))
    };
    for foot in spots.into_iter().map(|spot| sheet.place(spot)).filter(is_clear) {
        symbol(painter, foot, size);
    }
}

/// With each corner cut off, so that a few points make a curve.
fn rounded(points: &[Pos2], is_closed: bool) -> Vec<Pos2> {
    let next = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
    let cut = points.iter().zip(next).flat_map(|(&from, &to)| {
        // A long straight side, such as the sea has along the map's edge, keeps its corners nearly square.
        let share = (14.0 / from.distance(to)).min(0.25);
        [from.lerp(to, share), from.lerp(to, 1.0 - share)]
    });
    let end = |point: Option<&Pos2>| point.copied().filter(|_| !is_closed);
    end(points.first()).into_iter().chain(cut).chain(end(points.last())).collect()
}

/// Spots inside some ground, from north to south so that nearer symbols cover further ones.
fn scatter(feature: &Feature, sheet: Sheet, Length(spacing): Length) -> Vec<Point> {
    let [low, high] = feature.shape.bounds();
    let span = |low: i64, high: i64, side: Length| low.max(0) / spacing..=high.min(side.0) / spacing;
    let cells = span(low.y, high.y, sheet.size[1])
        .rev()
        .flat_map(|row| span(low.x, high.x, sheet.size[0]).map(move |column| (row, column)));
    let spot = |(row, column): (i64, i64)| {
        let wobble = |salt: i64| ((row * 7919 + column * salt) * (row + column + 31) % 100 - 50) * spacing / 220;
        Point::new(column * spacing + row % 2 * spacing / 2 + wobble(104_729), row * spacing + wobble(1_299_709))
    };
    cells.map(spot).filter(|&spot| feature.shape.contains(spot)).collect()
}

fn pen(size: f32) -> Stroke {
    Stroke::new((size / 16.0).clamp(0.6, 1.2), SEPIA)
}

fn tree(painter: &Painter, foot: Pos2, size: f32) {
    painter.line_segment([foot, foot - vec2(0.0, 0.4 * size)], pen(size));
    painter.circle(foot - vec2(0.0, 0.6 * size), 0.32 * size, LEAF, pen(size));
}

fn hill(painter: &Painter, foot: Pos2, size: f32) {
    let brow = [(-0.75, 0.0), (-0.45, -0.35), (-0.15, -0.5), (0.15, -0.5), (0.45, -0.35), (0.75, 0.0)];
    painter.line(brow.map(|(x, y)| foot + vec2(x, y) * size).to_vec(), pen(size));
    painter.line_segment([foot + vec2(0.15, -0.3) * size, foot + vec2(0.4, 0.0) * size], pen(size));
}

fn peak(painter: &Painter, foot: Pos2, size: f32) {
    let [left, top, right, spur] =
        [(-0.85, 0.0), (0.0, -1.3), (0.85, 0.0), (0.15, 0.0)].map(|(x, y)| foot + vec2(x, y) * size);
    painter.add(Shape::convex_polygon(vec![left, top, right], PARCHMENT, Stroke::NONE));
    painter.add(Shape::convex_polygon(vec![spur, top, right], PARCHMENT.lerp_to_gamma(SEPIA, 0.4), Stroke::NONE));
    painter.line(vec![left, top, right], pen(size));
}

fn tuft(painter: &Painter, foot: Pos2, size: f32) {
    painter.line_segment([foot - vec2(0.4 * size, 0.0), foot + vec2(0.4 * size, 0.0)], pen(size));
    for lean in [-0.25, 0.0, 0.25] {
        painter.line_segment([foot + vec2(0.5 * lean * size, 0.0), foot + vec2(lean, -0.35) * size], pen(size));
    }
}

fn wave(painter: &Painter, foot: Pos2, size: f32) {
    let crests = [(-0.5, 0.0), (-0.25, -0.14), (0.0, 0.0), (0.25, -0.14), (0.5, 0.0)];
    painter.line(crests.map(|(x, y)| foot + vec2(x, y) * size).to_vec(), Stroke { color: SHORE, ..pen(size) });
}

fn house(painter: &Painter, foot: Pos2, size: f32) {
    let at = |(x, y)| foot + vec2(x, y) * size;
    let walls = [(-0.28, 0.0), (-0.28, -0.35), (0.28, -0.35), (0.28, 0.0)];
    painter.add(Shape::convex_polygon(walls.map(at).to_vec(), PARCHMENT, pen(size)));
    painter.add(Shape::convex_polygon([(-0.36, -0.35), (0.0, -0.7), (0.36, -0.35)].map(at).to_vec(), ROOF, pen(size)));
}
