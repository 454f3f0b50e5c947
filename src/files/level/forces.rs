//! `[[side]]` and `[[unit]]`.

use strum::IntoEnumIterator;

use super::ground;
use crate::battle::{Arrival, Book, Keys, Muster, Side, SideId};
use crate::files::Mistake;
use crate::files::node::{Node, Section};
use crate::table::{Edge, Point, Table};

const MAX_UNITS: usize = 400;
const MAX_FIGURES: u64 = 20_000;

/// The keys that a unit has in any book.
const UNIT_KEYS: &[&str] = &["id", "side", "name", "at", "facing", "arrives", "stance"];

pub fn sides(root: Section) -> Result<[Side; 2], Mistake> {
    let [first, second] = root.sections("side", 2)?[..] else {
        return Err(root.get("side").map_or(root.mistake(TWO_SIDES), |sides| sides.mistake(TWO_SIDES)));
    };
    let sides = [side(first)?, side(second)?];
    if sides[0].id == sides[1].id {
        return Err(second.need("id")?.mistake(format!("both sides have the id {:?}", sides[0].id.as_str())));
    }
    Ok(sides)
}

const TWO_SIDES: &str = "a level needs two [[side]] tables";

fn side(section: Section) -> Result<Side, Mistake> {
    let node = section.only(&["id", "name", "deploy"])?.need("id")?;
    let id = node.name()?;
    if id.eq_ignore_ascii_case("draw") {
        return Err(node.mistake("a side may have any id but \"draw\", which is a result"));
    }
    Ok(Side { id: id.into(), name: name(section, id)?, deploy: section.optional("deploy", ground::area)? })
}

pub fn side_id(node: Node, sides: &[Side; 2]) -> Result<SideId, Mistake> {
    node.choice(sides.iter().map(|side| (side.id.as_str(), side.id)))
}

/// The given name, or the id made fit to print: `red-infantry-1` is "Red Infantry 1".
fn name(section: Section, id: &str) -> Result<String, Mistake> {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let from_id = || id.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ");
    Ok(section.optional("name", Node::name)?.map_or_else(from_id, str::to_owned))
}

pub fn units(
    root: Section,
    book: &dyn Book,
    table: &Table,
    sides: &[Side; 2],
    turns: u16,
) -> Result<Vec<Muster>, Mistake> {
    let book_keys = book.rulebook().unit_keys.iter().map(|key| key.name.as_str());
    let known: Vec<_> = UNIT_KEYS.iter().copied().chain(book_keys).collect();
    let mut units: Vec<Muster> = Vec::new();
    for section in root.sections("unit", MAX_UNITS)? {
        let unit = unit(section.only(&known)?, book, table, sides, turns)?;
        if units.iter().any(|earlier| earlier.id == unit.id) {
            return Err(section
                .need("id")?
                .mistake(format!("there is already a unit with the id {:?}", unit.id.as_str())));
        }
        units.push(unit);
        check_figures(&units).map_err(|cause| section.mistake(cause))?;
    }
    for (side, section) in sides.iter().zip(root.sections("side", 2)?) {
        if units.iter().all(|unit| unit.side != side.id) {
            return Err(section.mistake(format!("side {:?} has no [[unit]]", side.id.as_str())));
        }
    }
    Ok(units)
}

pub fn check_figures(units: &[Muster]) -> Result<(), String> {
    let figures: u64 = units.iter().filter_map(|unit| unit.keys.get("figures")?.as_u64()).sum();
    if figures > MAX_FIGURES {
        Err(format!("the limit is 20,000 figures in a level, and this makes {figures}"))
    } else {
        Ok(())
    }
}

fn unit(section: Section, book: &dyn Book, table: &Table, sides: &[Side; 2], turns: u16) -> Result<Muster, Mistake> {
    let id = section.need("id")?.name()?;
    let mut keys = Keys::new();
    for key in &book.rulebook().unit_keys {
        let node = if key.required { Some(section.need(&key.name)?) } else { section.get(&key.name) };
        let given = node.map(|node| key.accept(&node.json()).map_err(|cause| node.mistake(cause))).transpose()?;
        keys.extend(given.or(key.default.clone()).map(|value| (key.name.clone(), value)));
    }
    let (at, arrives) = match section.get("arrives") {
        Some(node) => {
            arrival(node.section()?, section.get("at"), table, turns).map(|(at, arrival)| (at, Some(arrival)))?
        }
        None => (section.need("at")?.point()?, None),
    };
    let inward = arrives.map(|arrival| arrival.edge.outward().turned(180));
    Ok(Muster {
        id: id.into(),
        side: side_id(section.need("side")?, sides)?,
        name: name(section, id)?,
        facing: section.optional("facing", Node::bearing)?.or(inward).unwrap_or_default(),
        stance: section.optional("stance", Node::keyword)?.unwrap_or_default(),
        at,
        arrives,
        keys,
    })
}

/// A reserve names an edge, a point or both, and the point may stand in either table.
fn arrival(section: Section, unit_at: Option<Node>, table: &Table, turns: u16) -> Result<(Point, Arrival), Mistake> {
    let at = section.only(&["turn", "roll", "edge", "at"])?.get("at").or(unit_at);
    let point = at.map(Node::point).transpose()?;
    if let Some((node, point)) = at.zip(point)
        && Edge::iter().any(|edge| table.margin(edge, point).0 < 0)
    {
        return Err(node.mistake(format!("{point} is off the table")));
    }
    let nearest_edge = point.and_then(|point| Edge::iter().min_by_key(|&edge| table.margin(edge, point)));
    let edge = section.optional("edge", Node::keyword)?.or(nearest_edge);
    let edge = edge.ok_or_else(|| section.mistake("arrives needs an \"edge\" or an \"at\" to come on at"))?;
    let turn = section.optional("turn", |turn| turn.whole(1, turns.into()))?.unwrap_or(1);
    let roll = section.optional("roll", |roll| roll.whole(1, 6))?;
    Ok((point.unwrap_or(table.foot(edge, table.middle())), Arrival { turn, roll, edge }))
}
