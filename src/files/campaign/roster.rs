//! A campaign's `[[unit]]`, and reading any part of a campaign as the level that it makes with them.

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Campaign;
use crate::battle::Level;
use crate::files::Shelf;
use crate::files::level::{self, Standard};
use crate::files::node::{Node, Section};

/// What a unit has in a roster, and not in a level.
const OWN_KEYS: [&str; 3] = ["story", "cost", "worth"];
/// What only a battle can say of a unit.
const PLACING: [&str; 6] = ["at", "facing", "command", "arrives", "released", "tether"];
const MOST_UNITS: usize = 120;

/// What a campaign says of a unit, beside what a level would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enrolment {
    pub story: String,
    /// In supplies, for one that has to be recruited.
    pub cost: Option<u32>,
    /// How much the computer values it beside the others.
    pub worth: u32,
    pub offset: usize,
}

pub(super) fn enrolments(root: Section) -> Vec<Enrolment> {
    let enrolment = |unit: Section| {
        for node in unit.entries().filter(|node| PLACING.contains(&node.key)) {
            node.object(format!("a roster's unit has no {:?}, since each battle draws it up afresh", node.key));
        }
        Enrolment {
            story: unit.optional("story", Node::text).unwrap_or_default().to_owned(),
            cost: unit.optional("cost", super::supplies),
            worth: unit.optional("worth", |worth| worth.whole(1, 100)).unwrap_or(10),
            offset: unit.offset,
        }
    };
    root.sections("unit", MOST_UNITS).into_iter().map(enrolment).collect()
}

pub(super) fn check_each_side_starts(root: Section, campaign: &Campaign) {
    for (side, section) in campaign.roll.sides.iter().zip(root.sections("side", 2)) {
        let mut units = campaign.roll.units.iter().zip(&campaign.enrolments);
        if !units.any(|(unit, it)| unit.side == side.id && it.cost.is_none() && !campaign.is_sent_for(unit.id)) {
            section.object(format!("side {:?} starts with no unit", side.id.to_string()));
        }
    }
}

/// Both rosters on a bare table.
pub(super) fn roll(shelf: Shelf, root: Section) -> Option<Level> {
    let mut table = only(root, &["format", "title", "book", "briefing", "house-rules", "side"]);
    table.extend(written("table = { width = 100, depth = 100 }"));
    set_list(&mut table, "unit", units(root));
    as_a_level(shelf, root, &table)
}

/// The rosters' units as a level would list them, all at its corner.
pub(super) fn units(root: Section<'_>) -> Vec<Spanned<DeValue<'_>>> {
    let mut units = Vec::new();
    for unit in root.sections("unit", MOST_UNITS) {
        let mut table = those(unit, |key| !OWN_KEYS.contains(&key) && !PLACING.contains(&key));
        table.extend(written("at = [0, 0]"));
        units.push(placed_at(unit, table));
    }
    units
}

/// Some of a section's keys, which still know where they were written.
pub(super) fn only<'a>(section: Section<'a>, keys: &[&str]) -> DeTable<'a> {
    those(section, |key| keys.contains(&key))
}

fn those(section: Section<'_>, is_wanted: impl Fn(&str) -> bool) -> DeTable<'_> {
    let kept = section.table.iter().filter(|(key, _)| is_wanted(key.get_ref()));
    kept.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn written(toml: &str) -> DeTable<'_> {
    DeTable::parse_recoverable(toml).0.into_inner()
}

/// A table whose mistakes are to be blamed on `section`.
pub(super) fn placed_at<'a>(section: Section, table: DeTable<'a>) -> Spanned<DeValue<'a>> {
    Spanned::new(section.offset..section.offset, DeValue::Table(table))
}

pub(super) fn set<'a>(table: &mut DeTable<'a>, key: &'a str, value: Spanned<DeValue<'a>>) {
    table.insert(Spanned::new(value.span(), key.into()), value);
}

pub(super) fn set_list<'a>(table: &mut DeTable<'a>, key: &'a str, items: Vec<Spanned<DeValue<'a>>>) {
    let span = items.first().map(Spanned::span).unwrap_or_default();
    set(table, key, Spanned::new(span, DeValue::Array(items.into_iter().collect())));
}

/// Reads a table that has been put together from a campaign, with each mistake noted where it was written.
pub(super) fn as_a_level(shelf: Shelf, blamed: Section, table: &DeTable) -> Option<Level> {
    let section = Section { table, ..blamed };
    let level = section.flawless(|section| level::read(shelf, "", section, Standard::WellFormed))?;
    let keys: Value = section.entries().map(|node| (node.key, node.json())).collect();
    let source = section.noted(toml::to_string(&keys).map_err(|error| section.mistake(error)))?;
    Some(Level { source, ..level })
}
