//! An army's commands: those that its level lists, or else those that its deployment suggests.

use serde::{Deserialize, Serialize};

use super::{Level, Muster, SideId, UnitId, choose};
use crate::table::Direction;

/// An army with fewer units is not worth dividing.
const FEWEST_TO_DIVIDE: usize = 8;

/// A `[[command]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wing {
    pub id: String,
    pub side: SideId,
    pub name: String,
    /// The unit that its general rides with.
    pub general: Option<UnitId>,
    pub break_point: Option<u8>,
    pub plan: Option<Task>,
}

/// What the computer is to do with a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Task {
    Attack,
    /// Keep to its ground.
    Hold,
    /// Hang back, while others attack.
    Refuse,
    /// Keep in front of the enemy and shoot, but avoid a melee.
    Screen,
    /// Go round the end of the enemy's line.
    Flank,
    /// Follow, and go in where a line is failing.
    Reserve,
}

impl Wing {
    /// The id of the command that `typed` names, if a unit of `side` may join it.
    pub fn joined(wings: &[Self], side: SideId, typed: &str) -> Result<String, String> {
        let wing = choose("command", typed, wings.iter().map(|wing| (&wing.id, wing)))?;
        if wing.side != side {
            return Err(format!("command {:?} is on side \"{}\", and this unit is on \"{side}\"", wing.id, wing.side));
        }
        Ok(wing.id.clone())
    }
}

/// One heading of an order of battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub name: String,
    /// As the level lists them. A unit that splits off belongs with its parent.
    pub units: Vec<UnitId>,
}

impl Grouping {
    fn of<'a>(name: &str, units: impl IntoIterator<Item = &'a Muster>) -> Self {
        Self { name: name.to_owned(), units: units.into_iter().map(|unit| unit.id).collect() }
    }

    pub fn has(&self, level: &Level, unit: UnitId) -> bool {
        level.origin(unit).is_some_and(|origin| self.units.contains(&origin.id))
    }
}

impl Level {
    /// Every unit of a side, each under one heading.
    pub fn order_of_battle(&self, side: SideId) -> Vec<Grouping> {
        let army: Vec<_> = self.units.iter().filter(|unit| unit.side == side).collect();
        let under = |wing: Option<&str>| -> Vec<_> {
            army.iter().copied().filter(|unit| unit.wing.as_deref() == wing).collect()
        };
        let mut groupings = Vec::new();
        if army.iter().any(|unit| unit.wing.is_some()) {
            for wing in &self.wings {
                groupings.push(Grouping::of(&wing.name, under(Some(&wing.id))));
            }
            groupings.push(Grouping::of("Unattached", under(None)));
        } else if army.len() >= FEWEST_TO_DIVIDE && !self.book.rulebook().single_creatures {
            groupings = by_deployment(&army);
        } else {
            groupings.push(Grouping::of(&self.side(side).name, army.iter().copied()));
        }
        groupings.retain(|grouping| !grouping.units.is_empty());
        groupings
    }

    /// What to call some units of one side: by their command if they are most of one, and otherwise by their number.
    pub fn name_of_party(&self, units: &[UnitId]) -> String {
        if let [unit] = *units {
            return self.name_of(unit).into_owned();
        }
        let side = units.first().and_then(|&unit| self.origin(unit)).map(|origin| origin.side);
        let mut groupings = side.into_iter().flat_map(|side| self.order_of_battle(side));
        match groupings.find(|grouping| units.iter().all(|&unit| grouping.has(self, unit))) {
            Some(grouping) if 3 * units.len() > 2 * grouping.units.len() => grouping.name,
            Some(grouping) => format!("{} of {}", units.len(), grouping.name),
            None => format!("{} units", units.len()),
        }
    }
}

/// Cuts the line at a wide gap toward each end.
fn by_deployment(army: &[&Muster]) -> Vec<Grouping> {
    let (mut line, reserves): (Vec<&Muster>, Vec<&Muster>) = army.iter().partition(|unit| unit.arrives.is_none());
    let rightward: Option<Direction> = line.first().map(|unit| unit.facing.direction().right());
    let across = |unit: &Muster| rightward.map_or(0, |rightward| rightward.measure(unit.at));
    line.sort_by_key(|unit| across(unit));
    let count = line.len();
    let widest_gap = |from: usize, to: usize| {
        let cuts = from.max(1)..=to.min(count.saturating_sub(1));
        cuts.max_by_key(|&cut| across(line[cut]) - across(line[cut - 1])).unwrap_or(count)
    };
    let first_cut = widest_gap(count.div_ceil(5), 2 * count / 5);
    let second_cut = widest_gap(count - 2 * count / 5, count - count.div_ceil(5)).max(first_cut);
    vec![
        Grouping::of("Left wing", line[..first_cut].iter().copied()),
        Grouping::of("Centre", line[first_cut..second_cut].iter().copied()),
        Grouping::of("Right wing", line[second_cut..].iter().copied()),
        Grouping::of("Reserve", reserves),
    ]
}
