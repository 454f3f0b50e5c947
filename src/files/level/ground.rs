//! `[table]` and `[[terrain]]`.

use crate::files::Mistake;
use crate::files::node::{Node, Section};
use crate::table::{Feature, Length, Point, Segment, Shape, Table, Terrain};

const MAX_SIDE: Length = Length::whole(10_000);
const MAX_FEATURES: usize = 500;
const MAX_POINTS: usize = 500;

pub fn table(root: Section) -> Result<Table, Mistake> {
    let size = root.need("table")?.section()?.only(&["width", "depth"])?;
    let (width, depth) = (size.need("width")?.length(MAX_SIDE)?, size.need("depth")?.length(MAX_SIDE)?);
    let mut features = Vec::new();
    for section in root.sections("terrain", MAX_FEATURES)? {
        let feature = feature(section)?;
        let [low, high] = feature.shape.bounds();
        if low.x > width.0 || low.y > depth.0 || high.x < 0 || high.y < 0 {
            return Err(section
                .need("points")?
                .mistake(format!("this {} is wholly off the {width} by {depth} table", feature.kind)));
        }
        features.push(feature);
    }
    Ok(Table { width, depth, features })
}

fn feature(section: Section) -> Result<Feature, Mistake> {
    let kind: Terrain = section.only(&["kind", "name", "points", "width"])?.need("kind")?.keyword()?;
    let shape = match section.get("width") {
        _ if kind.is_path() => {
            Shape::path(points(section.need("points")?, 2)?, section.need("width")?.length(MAX_SIDE)?)
        }
        Some(width) => {
            return Err(width.mistake(format!("{kind} is an outline; only a road, river, ford or bridge has a width")));
        }
        None => area(section.need("points")?)?,
    };
    Ok(Feature { kind, shape, name: section.optional("name", Node::name)?.map(str::to_owned) })
}

pub fn area(node: Node) -> Result<Shape, Mistake> {
    let mut outline = points(node, 3)?;
    // Some people close the outline by repeating its first point.
    if outline.first() == outline.last() {
        outline.pop();
    }
    let is_straight = |side: Segment| outline.iter().all(|&point| (side.to - side.from).cross(point - side.from) == 0);
    if Segment::around(&outline).all(is_straight) {
        return Err(node.mistake(format!("{} must enclose some ground, but they are all in a line", node.key)));
    }
    Ok(Shape::area(outline))
}

fn points(node: Node, fewest: usize) -> Result<Vec<Point>, Mistake> {
    let items = node.items()?;
    if items.len() > MAX_POINTS {
        return Err(node.mistake(format!("the limit is {MAX_POINTS} points, and there are {}", items.len())));
    }
    let mut points = items.into_iter().map(Node::point).collect::<Result<Vec<_>, _>>()?;
    points.dedup();
    if points.len() < fewest {
        return Err(node.mistake(format!("{} needs at least {fewest} different points", node.key)));
    }
    Ok(points)
}
