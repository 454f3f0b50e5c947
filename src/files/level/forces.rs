//! `[[side]]`, `[[command]]` and `[[unit]]`.

use std::collections::HashSet;

use strum::IntoEnumIterator;

use super::ground;
use crate::battle::{Arrival, Book, Colour, Flag, Keys, Muster, Side, SideId, Spelling, Wing};
use crate::files::Mistake;
use crate::files::node::{Node, Section};
use crate::table::{Edge, Point, Table};

const MAX_UNITS: usize = 400;
const MAX_WINGS: usize = 100;
const MAX_FIGURES: u64 = 20_000;

/// The keys that a unit has in any book.
const UNIT_KEYS: &[&str] = &["id", "side", "name", "command", "colour", "at", "facing", "arrives", "stance"];

/// What a unit is read against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub book: &'a dyn Book,
    pub table: &'a Table,
    pub sides: &'a [Side; 2],
    /// None if they have mistakes of their own, which would only be echoed by each unit.
    pub wings: Option<&'a [Wing]>,
    pub turns: u16,
}

pub fn sides(root: Section) -> Option<[Side; 2]> {
    let sections = root.flawless(|root| Some(root.sections("side", 2)))?;
    let [first, second] = sections[..] else {
        root.findings.note(root.get("side").map_or(root.mistake(TWO_SIDES), |sides| sides.mistake(TWO_SIDES)));
        return None;
    };
    let colours = Colour::of_sides([first, second].map(|side| side.optional("colour", Node::colour)));
    let sides = <[Side; 2]>::from(side(first, colours[0], Flag::Cross).zip(side(second, colours[1], Flag::Stripes))?);
    if sides[0].id == sides[1].id {
        second.get("id")?.object(format!("both sides have the id {:?}", sides[0].id.to_string()));
        return None;
    }
    Some(sides)
}

const TWO_SIDES: &str = "a level needs two [[side]] tables";

fn side(section: Section, colour: Colour, usual_flag: Flag) -> Option<Side> {
    let deploy = section.only(&["id", "name", "colour", "flag", "deploy"]).optional("deploy", ground::area);
    let flag = section.optional("flag", Node::keyword).unwrap_or(usual_flag);
    let id = section.required("id", |node| match node.name()? {
        id if id.eq_ignore_ascii_case("draw") => {
            Err(node.mistake("a side may have any id but \"draw\", which is a result"))
        }
        id => Ok(id),
    })?;
    Some(Side { id: id.into(), spelling: Spelling::of(id), name: name(section, id), colour, flag, deploy })
}

/// None if any has a mistake.
pub fn wings(root: Section, sides: &[Side; 2]) -> Option<Vec<Wing>> {
    root.flawless(|root| {
        let mut wings: Vec<Wing> = Vec::new();
        for section in root.sections("command", MAX_WINGS) {
            let id = section.only(&["id", "side", "name"]).required("id", |node| match node.name()? {
                id if wings.iter().any(|wing| wing.id == id) => {
                    Err(node.mistake(format!("there is already a command with the id {id:?}")))
                }
                id => Ok(id),
            });
            let side = section.required("side", |side| side_id(side, sides));
            if let Some((id, side)) = id.zip(side) {
                wings.push(Wing { id: id.to_owned(), side, name: name(section, id) });
            }
        }
        Some(wings)
    })
}

pub fn side_id(node: Node, sides: &[Side; 2]) -> Result<SideId, Mistake> {
    node.choice(sides.iter().map(|side| (side.id.to_string(), side.id)))
}

/// The given name, or the id made fit to print: `red-infantry-1` is "Red Infantry 1".
fn name(section: Section, id: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let from_id = || id.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ");
    section.optional("name", Node::name).map_or_else(from_id, str::to_owned)
}

/// The units that have no mistake, each with its place in the file.
pub fn units<'a>(root: Section<'a>, context: Context) -> Vec<(Muster, Section<'a>)> {
    let Context { book, sides, .. } = context;
    let book_keys = book.rulebook().unit_keys.iter().map(|key| key.name.as_str());
    let known: Vec<_> = UNIT_KEYS.iter().copied().chain(book_keys).collect();
    let before = root.findings.count();
    let mut units: Vec<(Muster, Section)> = Vec::new();
    let mut ids = HashSet::new();
    for section in root.sections("unit", MAX_UNITS) {
        let read = |section: Section| {
            if let Some((node, id)) = section.get("id").and_then(|node| Some((node, node.name().ok()?)))
                && !ids.insert(id.to_owned())
            {
                node.object(format!("there is already a unit with the id {id:?}"));
            }
            unit(section.only(&known), context)
        };
        let Some(unit) = section.flawless(read) else { continue };
        match check_figures(units.iter().map(|(earlier, _)| earlier).chain([&unit])) {
            Ok(()) => units.push((unit, section)),
            Err(cause) => section.object(cause),
        }
    }
    let is_whole = root.findings.count() == before;
    for (side, section) in sides.iter().zip(root.sections("side", 2)) {
        if is_whole && units.iter().all(|(unit, _)| unit.side != side.id) {
            section.object(format!("side {:?} has no [[unit]]", side.id.to_string()));
        }
    }
    units
}

pub fn check_figures<'a>(units: impl Iterator<Item = &'a Muster>) -> Result<(), String> {
    let figures: u64 = units.filter_map(|unit| unit.keys.get("figures")?.as_u64()).sum();
    if figures > MAX_FIGURES {
        Err(format!("the limit is 20,000 figures in a level, and this makes {figures}"))
    } else {
        Ok(())
    }
}

fn unit(section: Section, Context { book, table, sides, wings, turns }: Context) -> Option<Muster> {
    let id = section.required("id", Node::name);
    let side = section.required("side", |side| side_id(side, sides));
    let mut keys = Keys::new();
    for key in &book.rulebook().unit_keys {
        let accept = |node: Node| key.accept(&node.json()).map_err(|cause| node.mistake(cause));
        let given =
            if key.required { section.required(&key.name, accept) } else { section.optional(&key.name, accept) };
        keys.extend(given.or(key.default.clone()).map(|value| (key.name.clone(), value)));
    }
    let place = if section.get("arrives").is_some() {
        let reserve = section.optional("arrives", |node| arrival(node.section()?, section.get("at"), table, turns));
        reserve.map(|(at, arrival)| (at, Some(arrival)))
    } else {
        section.required("at", Node::point).map(|at| (at, None))
    };
    let facing = section.optional("facing", Node::bearing);
    let stance = section.optional("stance", Node::keyword).unwrap_or_default();
    let name = name(section, id.unwrap_or_default());
    let colour = section.optional("colour", Node::colour);
    let wing = side.zip(wings).and_then(|(side, wings)| {
        section.optional("command", |node| Wing::joined(wings, side, node.text()?).map_err(|cause| node.mistake(cause)))
    });
    let (at, arrives) = place?;
    let inward = arrives.map(|arrival| arrival.edge.outward().turned(180));
    Some(Muster {
        id: id?.into(),
        spelling: Spelling::of(id?),
        side: side?,
        name,
        wing,
        colour,
        facing: facing.or(inward).unwrap_or_default(),
        stance,
        at,
        arrives,
        keys,
    })
}

/// A reserve names an edge, a point or both, and the point may stand in either table.
fn arrival(section: Section, unit_at: Option<Node>, table: &Table, turns: u16) -> Result<(Point, Arrival), Mistake> {
    let at = section.only(&["turn", "roll", "edge", "at"]).get("at").or(unit_at);
    let turn = section.optional("turn", |turn| turn.whole(1, turns.into())).unwrap_or(1);
    let roll = section.optional("roll", |roll| roll.whole(1, 6));
    let point = at.map(Node::point).transpose()?;
    if let Some((node, point)) = at.zip(point)
        && Edge::iter().any(|edge| table.margin(edge, point).0 < 0)
    {
        return Err(node.mistake(format!("{point} is off the table")));
    }
    let nearest_edge = point.and_then(|point| Edge::iter().min_by_key(|&edge| table.margin(edge, point)));
    let edge = section.get("edge").map(Node::keyword).transpose()?.or(nearest_edge);
    let edge = edge.ok_or_else(|| section.mistake("arrives needs an \"edge\" or an \"at\" to come on at"))?;

    Ok((point.unwrap_or(table.foot(edge, table.middle())), Arrival { turn, roll, edge }))
}
