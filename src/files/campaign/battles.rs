//! `[[battle]]`: a level that lacks its armies, and says where they are to stand.

use std::sync::Arc;

use super::roster::{self, as_a_level, only, placed_at, set, set_list};
use crate::battle::{Level, SideId};
use crate::files::level::forces;
use crate::files::node::{Node, Section};
use crate::files::{Mistake, Shelf};
use crate::table::Segment;

const MOST_BATTLES: usize = 100;
/// The keys that mean what they do in a level, and the same for one of its sides.
const AS_IN_A_LEVEL: [&str; 8] = ["title", "briefing", "turns", "table", "terrain", "victory", "objective", "hint"];
const AS_IN_A_SIDE: [&str; 4] = ["deploy", "briefing", "break-point", "activations"];

pub struct Scenario {
    /// With both rosters at its corner, and then its own units in their places.
    pub level: Arc<Level>,
    /// In the order of the campaign's sides.
    pub fronts: [Front; 2],
    pub offset: usize,
}

/// Where a roster stands in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Front {
    pub side: SideId,
    /// From its left to its right.
    pub line: Segment,
    /// How many of its units may come.
    pub most: usize,
    pub offset: usize,
}

pub(super) fn read(shelf: Shelf, root: Section, roll: &Level) -> Vec<Scenario> {
    let mut ids = Vec::new();
    let mut battles = Vec::new();
    for section in root.sections("battle", MOST_BATTLES) {
        section.only(&[&AS_IN_A_LEVEL[..], &["id", "house-rules", "side", "unit"]].concat());
        let id = section.required("id", |id| super::stages::fresh_id(id, &ids));
        ids.extend(id);
        battles.extend(scenario(shelf, root, roll, section));
    }
    battles
}

fn scenario(shelf: Shelf, root: Section, roll: &Level, battle: Section) -> Option<Scenario> {
    let sections = battle.flawless(|battle| Some(battle.sections("side", 2)))?;
    let fronts: Vec<_> = sections.iter().map(|&side| front(side, roll)).collect();
    let fronts: Vec<_> = fronts.into_iter().collect::<Option<_>>()?;
    let of = |side: SideId| {
        let found = fronts.iter().copied().find(|front| front.side == side);
        battle.noted(found.ok_or_else(|| battle.mistake(format!("this battle needs a [[battle.side]] for \"{side}\""))))
    };
    let by_seat = [of(roll.sides[0].id)?, of(roll.sides[1].id)?];

    let mut table = only(root, &["format", "book"]);
    table.extend(only(battle, &AS_IN_A_LEVEL));
    let mut rules = toml::de::DeTable::new();
    for section in [root, battle].into_iter().filter_map(|it| it.optional("house-rules", Node::section)) {
        rules.extend(section.table.clone());
    }
    set(&mut table, "house-rules", placed_at(battle, rules));
    let listed = root.sections("side", 2);
    let sides = sections.iter().zip(&fronts).map(|(&section, front)| {
        let seat = roll.seat(front.side);
        let mut side = only(listed[seat], &["id", "name", "break-point", "activations"]);
        side.extend(only(section, &AS_IN_A_SIDE));
        // Unless they are written, these follow from which side moves first.
        let dress =
            [("colour", roll.sides[seat].colour.to_string()), ("flag", <&str>::from(roll.sides[seat].flag).into())];
        for (key, value) in dress {
            set(&mut side, key, toml::Spanned::new(0..0, toml::de::DeValue::String(value.into())));
        }
        placed_at(section, side)
    });
    set_list(&mut table, "side", sides.collect());
    let locals = battle.sections("unit", usize::MAX).into_iter().map(|unit| placed_at(unit, unit.table.clone()));
    set_list(&mut table, "unit", roster::units(root).into_iter().chain(locals).collect());
    let level = as_a_level(shelf, battle, &table)?;
    Some(Scenario { level: level.into(), fronts: by_seat, offset: battle.offset })
}

fn front(section: Section, roll: &Level) -> Option<Front> {
    let section = Section { name: "battle.side", ..section };
    section.only(&[&AS_IN_A_SIDE[..], &["id", "line", "units"]].concat());
    let side = section.required("id", |id| forces::side_id(id, &roll.sides));
    let line = section.required("line", |node| Ok((line(node)?, node.offset())));
    let most = section.optional("units", |units| units.whole(1, 400)).unwrap_or(usize::MAX);
    let (line, offset) = line?;
    Some(Front { side: side?, line, most, offset })
}

fn line(node: Node) -> Result<Segment, Mistake> {
    let points = node.items()?.into_iter().map(Node::point).collect::<Result<Vec<_>, _>>()?;
    match points[..] {
        [left, right] if left != right => Ok(Segment::new(left, right)),
        _ => Err(node.mistake("line must be two different points: the left of the army's front, and then its right")),
    }
}
