//! `[[side]]`, `[[command]]` and `[[unit]]`.

use serde_json::Value;

use std::collections::HashSet;

use super::{duties, ground};
use crate::battle::{Colour, Flag, Key, Keys, Muster, Side, SideId, Spelling, UnitId, Wing, choose};
use crate::files::Mistake;
use crate::files::node::{Node, Section};
use crate::table::Table;

const MAX_UNITS: usize = 400;
const MAX_WINGS: usize = 100;
const MAX_FIGURES: u64 = 20_000;

/// The keys that a unit has in any book.
const UNIT_KEYS: &[&str] =
    &["id", "side", "name", "command", "colour", "at", "facing", "arrives", "released", "tether", "stance"];

/// What a unit is read against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub keys: &'a [Key],
    /// The name of each terrain feature that has one.
    pub places: &'a [String],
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
    let deploy = section
        .only(&["id", "name", "colour", "flag", "deploy", "briefing", "break-point", "activations"])
        .optional("deploy", ground::area);
    let briefing = section.optional("briefing", Node::text).unwrap_or_default().to_owned();
    let break_point = section.optional("break-point", break_point);
    let activations = section.optional("activations", |count| count.whole(1, MAX_UNITS as i64));
    let flag = section.optional("flag", Node::keyword).unwrap_or(usual_flag);
    let id = section.required("id", |node| match node.name()? {
        id if id.eq_ignore_ascii_case("draw") => {
            Err(node.mistake("a side may have any id but \"draw\", which is a result"))
        }
        id => Ok(id),
    })?;
    Some(Side {
        id: id.into(),
        spelling: Spelling::of(id),
        name: name(section, id),
        colour,
        flag,
        deploy,
        briefing,
        break_point,
        activations,
    })
}

/// A percentage, which people also write with its sign.
fn break_point(node: Node) -> Result<u8, Mistake> {
    let typed = node.text().ok().and_then(|text| text.strip_suffix('%')?.trim().parse().ok());
    typed
        .filter(|percent| (1..=100).contains(percent))
        .map_or_else(|| node.whole(1, 100).or(Err(node.wanted("a percentage, as a whole number from 1 to 100"))), Ok)
}

/// None if any has a mistake.
pub fn wings(root: Section, sides: &[Side; 2]) -> Option<Vec<Wing>> {
    root.flawless(|root| {
        let mut wings: Vec<Wing> = Vec::new();
        for section in root.sections("command", MAX_WINGS) {
            let id =
                section.only(&["id", "side", "name", "general", "break-point", "plan"]).required(
                    "id",
                    |node| match node.name()? {
                        id if wings.iter().any(|wing| wing.id == id) => {
                            Err(node.mistake(format!("there is already a command with the id {id:?}")))
                        }
                        id => Ok(id),
                    },
                );
            let side = section.required("side", |side| side_id(side, sides));
            let general = section.optional("general", |unit| unit_id(unit, root));
            let break_point = section.optional("break-point", break_point);
            let plan = section.optional("plan", Node::keyword);
            if let Some((id, side)) = id.zip(side) {
                wings.push(Wing { id: id.to_owned(), side, name: name(section, id), general, break_point, plan });
            }
        }
        Some(wings)
    })
}

pub fn side_id(node: Node, sides: &[Side; 2]) -> Result<SideId, Mistake> {
    node.choice(sides.iter().map(|side| (side.id.to_string(), side.id)))
}

/// One of the units that the file lists, whatever else is wrong with it.
pub fn unit_id(node: Node, root: Section) -> Result<UnitId, Mistake> {
    let ids = root.written("unit", "id");
    choose("unit", node.text()?, ids.iter().map(|id| (id, id.as_str().into()))).map_err(|cause| node.mistake(cause))
}

/// The given name, or the id made fit to print: `red-infantry-1` is "Red Infantry 1".
pub fn name(section: Section, id: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let from_id = || id.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ");
    section.optional("name", Node::name).map_or_else(from_id, str::to_owned)
}

/// The units that have no mistake, each with its place in the file.
pub fn units<'a>(root: Section<'a>, context: Context) -> Vec<(Muster, Section<'a>)> {
    let Context { keys, sides, .. } = context;
    let book_keys = keys.iter().map(|key| key.name.as_str());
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
        match check_figures(units.iter().map(|(earlier, _)| earlier).chain([&unit]), context.turns) {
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

pub fn check_figures<'a>(units: impl Iterator<Item = &'a Muster>, turns: u16) -> Result<(), String> {
    let mut figures = 0;
    let mut returning = None;
    for unit in units {
        let own = unit.keys.get("figures").and_then(Value::as_u64).unwrap_or(0);
        let first_turn = unit.arrives.as_ref().filter(|arrival| arrival.returns).map(|arrival| arrival.turn);
        let lives = first_turn.map_or(1, |first| u64::from(turns.saturating_sub(first)) + 1);
        figures += own * lives;
        returning = returning.max((lives > 1 && own > 0).then_some((own * lives, lives, &unit.name)));
    }
    match returning {
        _ if figures <= MAX_FIGURES => Ok(()),
        Some((_, lives, name)) => Err(format!(
            "the limit is 20,000 figures in a level, and with {name} coming on as many as {lives} times this could make {figures}"
        )),
        None => Err(format!("the limit is 20,000 figures in a level, and this makes {figures}")),
    }
}

fn unit(section: Section, Context { keys: known, places, table, sides, wings, turns }: Context) -> Option<Muster> {
    let id = section.required("id", Node::name);
    let side = section.required("side", |side| side_id(side, sides));
    let mut keys = Keys::new();
    for key in known {
        let accept = |node: Node| key.accept(&node.json()).map_err(|cause| node.mistake(cause));
        let given =
            if key.required { section.required(&key.name, accept) } else { section.optional(&key.name, accept) };
        keys.extend(given.or(key.default.clone()).map(|value| (key.name.clone(), value)));
    }
    let place = if section.get("arrives").is_some() {
        let reserve =
            section.optional("arrives", |node| duties::arrival(node.section()?, section.get("at"), table, turns));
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
    let released = section.optional("released", |node| duties::release(node.section()?, turns));
    let tether = section.optional("tether", |node| duties::tether(node.section()?, places));
    let (at, arrives) = place?;
    let inward = arrives.as_ref().map(|arrival| arrival.edge.outward().turned(180));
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
        released,
        tether,
        keys,
    })
}
