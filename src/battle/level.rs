//! A battle as it is set up, before any order.

use std::borrow::Cow;

use super::{
    Arrival, Book, Cloth, Colour, Flag, History, Keys, NewRow, Objective, OrderKind, Phase, Release, RuleId, SideId,
    Spelling, Tether, UnitId, Victory, Wing,
};
use crate::table::{Bearing, Length, Point, Shape, Table};

#[derive(Clone)]
pub struct Level {
    /// The text that it was read from, which a record carries whole.
    pub source: String,
    pub title: String,
    pub briefing: String,
    pub book: &'static dyn Book,
    pub turns: u16,
    pub table: Table,
    pub cloth: Cloth,
    /// Every house rule by its dotted name, whether or not the level changed it.
    pub rules: Keys,
    pub rows: Vec<NewRow>,
    pub victory: Victory,
    pub objectives: Vec<Objective>,
    pub history: Option<History>,
    /// The first moves first.
    pub sides: [Side; 2],
    pub wings: Vec<Wing>,
    pub units: Vec<Muster>,
    pub hints: Vec<Hint>,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
pub struct Side {
    pub id: SideId,
    pub spelling: Spelling,
    pub name: String,
    pub colour: Colour,
    pub flag: Flag,
    pub deploy: Option<Shape>,
    /// For its own eyes.
    pub briefing: String,
    /// The percentage of its strength that it can lose.
    pub break_point: Option<u8>,
    /// How many of its units may move in a turn.
    pub activations: Option<u16>,
}

/// A unit as its level lists it.
#[derive(Clone, Debug)]
pub struct Muster {
    pub id: UnitId,
    pub spelling: Spelling,
    pub side: SideId,
    pub name: String,
    /// The id of its command.
    pub wing: Option<String>,
    /// Its own coats, if they are not its side's.
    pub colour: Option<Colour>,
    /// Where it starts, or where it comes on.
    pub at: Point,
    pub facing: Bearing,
    pub arrives: Option<Arrival>,
    pub released: Option<Release>,
    pub tether: Option<Tether>,
    pub stance: Stance,
    /// The book's own keys.
    pub keys: Keys,
}

/// What the baseline players do with a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Stance {
    #[default]
    Advance,
    Hold,
}

/// Advice shown while all of its conditions hold.
#[derive(Clone, Debug)]
pub struct Hint {
    pub text: String,
    /// The side that it is meant for, if not both.
    pub side: Option<SideId>,
    pub turn: Option<u16>,
    pub phase: Option<Phase>,
    /// The player could give an order of this kind.
    pub can: Option<OrderKind>,
    /// This rule has come into play.
    pub after: Option<RuleId>,
    /// This rule has not.
    pub before: Option<RuleId>,
}

/// A change to the level for the lab to fight.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub name: Option<String>,
    /// Values by `UNIT.KEY` or `house-rules.KEY`.
    pub set: Keys,
}

impl Side {
    /// Its name in the middle of a sentence: "the Scots".
    pub fn in_prose(&self) -> String {
        self.name.strip_prefix("The ").map_or_else(|| self.name.clone(), |rest| format!("the {rest}"))
    }
}

impl Muster {
    pub fn returns(&self) -> bool {
        self.arrives.as_ref().is_some_and(|arrival| arrival.returns)
    }
}

impl Level {
    /// 0 for the side that moves first, otherwise 1.
    pub fn seat(&self, side: SideId) -> usize {
        usize::from(self.sides[0].id != side)
    }

    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[self.seat(id)]
    }

    pub fn enemy_of(&self, side: SideId) -> &Side {
        &self.sides[1 - self.seat(side)]
    }

    pub fn unit(&self, id: UnitId) -> Option<&Muster> {
        self.units.iter().find(|unit| unit.id == id)
    }

    /// A side's listed units.
    pub fn army(&self, side: SideId) -> impl Iterator<Item = UnitId> {
        self.units.iter().filter(move |unit| unit.side == side).map(|unit| unit.id)
    }

    /// The listed unit that `id` is, or that it split from: a new unit takes the old id with `-2`, `-3` and so on.
    pub fn origin(&self, id: UnitId) -> Option<&Muster> {
        if let Some(listed) = self.unit(id) {
            return Some(listed);
        }
        let text = id.to_string();
        let (stem, number) = text.rsplit_once('-')?;
        number.parse::<u16>().ok()?;
        self.unit(stem.into())
    }

    pub fn name_of(&self, id: UnitId) -> Cow<'_, str> {
        match self.origin(id) {
            Some(unit) if unit.id == id => Cow::from(&unit.name),
            Some(unit) => id.to_string().replacen(&format!("{}-", unit.id), &format!("{} ", unit.name), 1).into(),
            None => id.to_string().into(),
        }
    }

    /// The same, or nothing for no unit.
    pub fn name_of_any(&self, id: Option<UnitId>) -> Cow<'_, str> {
        id.map(|id| self.name_of(id)).unwrap_or_default()
    }

    /// The colour that a unit's men wear.
    pub fn coats(&self, id: UnitId) -> Colour {
        self.origin(id).map_or(Colour::RED, |unit| unit.colour.unwrap_or(self.side(unit.side).colour))
    }

    pub fn wing_of(&self, unit: &Muster) -> Option<&Wing> {
        self.wings.iter().find(|wing| Some(&wing.id) == unit.wing.as_ref())
    }

    /// The command that a general with this unit leads.
    pub fn led_by(&self, unit: UnitId) -> Option<&Wing> {
        self.wings.iter().find(|wing| wing.general == Some(unit))
    }

    /// A length in the book's unit, such as `4.5″`.
    pub fn measure(&self, length: Length) -> String {
        format!("{length}{}", self.book.rulebook().length_mark)
    }
}
