//! A position as a measured map, which needs no colour to be read.

use super::text;
use crate::battle::{Field, Piece, UnitId};
use crate::lesson::Pointer;
use crate::table::{Feature, Length, Point, Shape, Table, Terrain};

/// The table's longer side, in the drawing's own units.
const SPAN: f64 = 1000.0;
const MARGIN: f64 = 44.0;

pub(super) const PATTERNS: &str = r#"<defs>
<pattern id="trees" width="16" height="16" patternUnits="userSpaceOnUse"><circle cx="8" cy="8" r="4" fill="none" stroke="black"/></pattern>
<pattern id="houses" width="16" height="16" patternUnits="userSpaceOnUse"><rect x="4" y="5" width="8" height="6" fill="gray"/></pattern>
<pattern id="stones" width="10" height="10" patternUnits="userSpaceOnUse"><circle cx="2" cy="3" r="1.1"/><circle cx="7" cy="8" r="0.8"/></pattern>
<pattern id="water" width="14" height="7" patternUnits="userSpaceOnUse"><path d="M0 4q3.5-4 7 0t7 0" fill="none" stroke="black" stroke-width="0.8"/></pattern>
<pattern id="crags" width="7" height="7" patternUnits="userSpaceOnUse"><path d="M0 7L7 0M0 0L7 7" stroke="black" stroke-width="0.8"/></pattern>
<pattern id="furrows" width="9" height="9" patternUnits="userSpaceOnUse"><path d="M0 4H9" stroke="silver" stroke-width="0.8"/></pattern>
<pattern id="tents" width="20" height="18" patternUnits="userSpaceOnUse"><path d="M4 13L10 4L16 13z" fill="none" stroke="black" stroke-width="0.8"/></pattern>
<marker id="head" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L6 3L0 6z"/></marker>
</defs>"#;

/// What a unit is called on maps and cards.
pub(super) fn number(field: Field, unit: UnitId) -> usize {
    field.ids().position(|id| id == unit).map_or(0, |index| index + 1)
}

pub(super) struct Paper {
    scale: f64,
    depth: Length,
}

impl Paper {
    pub fn of(table: &Table) -> Self {
        Self { scale: SPAN / table.width.max(table.depth).units(), depth: table.depth }
    }

    pub fn place(&self, at: Point) -> (f64, f64) {
        (Length(at.x).units() * self.scale, (self.depth - Length(at.y)).units() * self.scale)
    }

    /// Left, top, right and bottom.
    fn bounds(&self, points: &[Point]) -> [f64; 4] {
        let grown = |[left, top, right, bottom]: [f64; 4], (x, y): (f64, f64)| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        points.iter().map(|&at| self.place(at)).fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], grown)
    }

    pub fn points(&self, points: &[Point]) -> String {
        points.iter().map(|&at| self.place(at)).map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
    }

    /// Writing with a white edge, so that it can be read over a pattern.
    pub fn label(&self, (x, y): (f64, f64), size: u8, style: &str, words: &str) -> String {
        format!(
            r#"<text x="{x:.1}" y="{:.1}" font-size="{size}" {style} stroke="white" stroke-width="5" stroke-linejoin="round" paint-order="stroke">{}</text>"#,
            y + f64::from(size) / 3.0,
            text(words)
        ) + "\n"
    }
}

pub fn svg(field: Field, arrows: &[Pointer]) -> String {
    let level = field.level;
    let table = field.table();
    let paper = Paper::of(table);
    let (width, height) = paper.place(Point::new(table.width.0, 0));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-{MARGIN} -14 {:.0} {:.0}\" font-family=\"Arial, Helvetica, sans-serif\" text-anchor=\"middle\">\n\
         <title>{}</title>\n{PATTERNS}\n<rect x=\"-{MARGIN}\" y=\"-14\" width=\"100%\" height=\"100%\" fill=\"white\"/>\n<svg width=\"{width:.1}\" height=\"{height:.1}\">\n",
        width + MARGIN + 26.0,
        height + MARGIN + 4.0,
        text(&level.title),
    );
    let mut features: Vec<_> = table.features.iter().collect();
    features.sort_by_key(|feature| (!feature.kind.is_hill(), feature.kind.is_crossing(), feature.kind.is_closed()));
    svg.extend(features.iter().map(|feature| ground(&paper, feature)));
    let zones = level.sides.iter().filter_map(|side| side.deploy.as_ref()).filter(|_| field.clock().turn == 0);
    svg.extend(zones.map(|zone| {
        format!(
            "<polygon points=\"{}\" fill=\"none\" stroke=\"black\" stroke-width=\"2\" stroke-dasharray=\"14 8\"/>\n",
            paper.points(zone.points())
        )
    }));
    svg += "</svg>\n";
    svg += &grid(&paper, field, width, height);
    svg += &place_names(&paper, field, [width, height]);
    svg.extend(arrows.iter().map(|Pointer { way, .. }| format!("<polyline points=\"{}\" stroke=\"black\" stroke-width=\"2\" stroke-dasharray=\"5 4\" marker-end=\"url(#head)\"/>\n", paper.points(&[way.from, way.to]))));
    svg.extend(field.pieces.iter().map(|piece| block(&paper, field, piece)));
    svg.extend(field.pieces.iter().map(|piece| numeral(&paper, field, piece)));
    for arrow in arrows.iter().filter(|arrow| !arrow.label.is_empty()) {
        svg += &paper.label(
            paper.place(arrow.way.middle()),
            22,
            r#"font-weight="bold" font-style="italic""#,
            &arrow.label,
        );
    }
    svg + "</svg>\n"
}

/// Each is as near the middle of its ground as it can be without lying under a unit or another name.
fn place_names(paper: &Paper, field: Field, [width, height]: [f64; 2]) -> String {
    const LINE: f64 = 18.0;
    let mut taken: Vec<_> = field.pieces.iter().map(|piece| paper.bounds(&piece.rect.corners())).collect();
    let mut svg = String::new();
    for feature in field.table().features.iter().filter(|feature| feature.name.is_some() || !feature.kind.is_path()) {
        let kind = feature.kind.to_string().replace('-', " ");
        let name = match &feature.name {
            Some(name) if feature.kind == Terrain::Area => name.clone(),
            Some(name) => format!("{name} ({kind})"),
            None => kind,
        };
        let half = (name.chars().count() as f64 * 4.2).min(width / 2.0);
        let (x, y) = paper.place(feature.shape.heart());
        let x = x.clamp(half, width - half);
        let room = |y: f64| [x - half, y - LINE / 2.0, x + half, y + LINE / 2.0];
        let is_free = |&y: &f64| {
            let [left, top, right, bottom] = room(y);
            taken.iter().all(|other| other[2] < left || right < other[0] || other[3] < top || bottom < other[1])
        };
        let lines = (0..8).flat_map(|step| [step, -step]).map(|step| y + LINE / 2.0 * f64::from(step));
        let y = lines.map(|y| y.max(LINE / 2.0).min(height - LINE / 2.0)).find(is_free).unwrap_or(y.clamp(0.0, height));
        taken.push(room(y));
        svg += &paper.label((x, y), 16, r#"font-style="italic""#, &name);
    }
    svg
}

fn grid(paper: &Paper, field: Field, width: f64, height: f64) -> String {
    let table = field.table();
    let steps = std::iter::successors(Some(1), |power: &i64| power.checked_mul(10))
        .flat_map(|power| [power, 2 * power, 3 * power, 6 * power]);
    let step = steps.map(Length).find(|step| table.width.max(table.depth).0 / step.0 <= 12).unwrap_or(table.width);
    let marks = |side: Length| (0..=side.0 / step.0).map(move |count| step * count);
    let mut svg = String::new();
    for at in marks(table.width) {
        let x = at.units() * paper.scale;
        svg += &format!("<path d=\"M{x:.1} 0V{:.1}\" stroke=\"gray\" stroke-width=\"0.5\"/>", height + 6.0);
        svg += &paper.label(
            (x, height + 18.0),
            16,
            "",
            &if at == step { field.level.measure(at) } else { at.to_string() },
        );
    }
    for at in marks(table.depth).skip(1) {
        let y = height - at.units() * paper.scale;
        svg += &format!("<path d=\"M-6 {y:.1}H{width:.1}\" stroke=\"gray\" stroke-width=\"0.5\"/>");
        svg += &paper.label((-9.0, y), 16, r#"text-anchor="end""#, &at.to_string());
    }
    svg + &format!(
        "<rect width=\"{width:.1}\" height=\"{height:.1}\" fill=\"none\" stroke=\"black\" stroke-width=\"2\"/>\n"
    ) + &paper.label((width + 14.0, 10.0), 16, "", "N↑")
}

pub(super) fn ground(paper: &Paper, Feature { kind, shape, .. }: &Feature) -> String {
    let points = paper.points(Shape::points(shape));
    if let Some(width) = shape.width().map(|width| width.units() * paper.scale) {
        let line = |paint: &str, width: f64, dashes| {
            format!(
                "<polyline points=\"{points}\" fill=\"none\" stroke=\"{paint}\" stroke-width=\"{width:.1}\" stroke-linejoin=\"round\" stroke-dasharray=\"{dashes}\"/>\n"
            )
        };
        match kind {
            Terrain::Hedge => return line("black", 2.0, "none") + &line("black", 9.0, "4 5"),
            Terrain::Earthwork => return line("black", 9.0, "none") + &line("white", 5.0, "14 4"),
            Terrain::Stream => return line("black", 6.0, "none") + &line("white", 3.0, "none"),
            _ => {}
        }
        let (edge, dashes) = if *kind == Terrain::Bridge {
            (7.0, "none")
        } else if *kind == Terrain::Ford {
            (3.0, "4 4")
        } else {
            (2.0, "none")
        };
        let water = if *kind == Terrain::River { line("url(#water)", width, "none") } else { String::new() };
        return line("black", width + edge, dashes) + &line("white", width, "none") + &water;
    }
    let (fill, edge, dashes) = match kind {
        Terrain::Woods => ("url(#trees)", 2.5, "none"),
        Terrain::LightWoods => ("url(#trees)", 1.0, "3 4"),
        Terrain::Town => ("url(#houses)", 1.5, "none"),
        Terrain::Rough => ("url(#stones)", 1.0, "3 4"),
        Terrain::Cliff => ("url(#crags)", 2.5, "none"),
        Terrain::Marsh => ("url(#water)", 1.0, "3 4"),
        Terrain::Lake => ("url(#water)", 2.5, "none"),
        Terrain::SteepHill => ("none", 14.0, "2 3"),
        Terrain::Field => ("url(#furrows)", 0.6, "none"),
        Terrain::Camp => ("url(#tents)", 1.0, "none"),
        Terrain::Area => ("none", 1.2, "10 4 2 4"),
        _ => ("none", 9.0, "1.2 6"),
    };
    format!(
        "<polygon points=\"{points}\" fill=\"{fill}\" stroke=\"black\" stroke-width=\"{edge}\" stroke-dasharray=\"{dashes}\"/>\n"
    )
}

/// A base, with a point on its front.
fn block(paper: &Paper, field: Field, piece: &Piece) -> String {
    let rect = piece.rect;
    let point = Length::from_units(8.0 / paper.scale).min(piece.rect.half_width);
    let [front_left, front_right, rear_right, rear_left] = rect.corners();
    let beak = [(-point, Length::ZERO), (Length::ZERO, point), (point, Length::ZERO)]
        .map(|(right, ahead)| rect.world(right, rect.half_depth + ahead));
    let outline = [&[front_left][..], &beak, &[front_right, rear_right, rear_left]].concat();
    let (fill, edge) = if field.level.seat(piece.side) == 0 { ("black", "white") } else { ("white", "black") };
    format!("<polygon points=\"{}\" fill=\"{fill}\" stroke=\"{edge}\" stroke-width=\"2\"/>\n", paper.points(&outline))
}

/// On the base if it fits, and otherwise behind it.
fn numeral(paper: &Paper, field: Field, piece: &Piece) -> String {
    let rect = piece.rect;
    let number = number(field, piece.id).to_string();
    let fits = rect.half_depth.min(rect.half_width).units() * paper.scale >= 13.0;
    let behind = rect.world(Length::ZERO, -rect.half_depth - Length::from_units(14.0 / paper.scale));
    paper.label(paper.place(if fits { rect.centre } else { behind }), 21, r#"font-weight="bold""#, &number)
}
