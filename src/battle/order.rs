//! What a player may tell the engine, in the one form that the window, files and command line share.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::own::{Own, Payload};
use super::{Choice, Field, OrderKind, Purpose, Spell, UnitId};
use crate::table::{Base, Bearing, Point};

/// Serde alone reads only the shared kinds. A [`Shelf`](crate::files::Shelf) reads any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Order {
    /// Starts the battle. It is an order because the first turn may open with dice.
    Begin,
    Move(March),
    MoveGroup {
        moves: Vec<March>,
    },
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Shoot {
        unit: UnitId,
        target: UnitId,
    },
    TurnToFace {
        unit: UnitId,
    },
    Cast {
        unit: UnitId,
        spell: Spell,
        at: Point,
    },
    /// To the question that another order has stopped to ask.
    Answer {
        choice: Choice,
    },
    EndPhase,
    /// Gives up the battle.
    Retreat,
    /// This and the next two are an umpire's.
    Place {
        unit: UnitId,
        to: Point,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facing: Option<Bearing>,
    },
    Set {
        unit: UnitId,
        key: String,
        value: serde_json::Value,
    },
    /// Goes back to the position so many steps of the record ago.
    TakeBack {
        steps: usize,
    },
    #[serde(skip)]
    Own(Own<dyn BookOrder>),
}

/// A book's own orders: an enum that serde tags with `order`.
pub trait BookOrder: Payload {
    fn kind(&self) -> OrderKind;

    fn parties(&self) -> Parties<'_>;
}

/// Every unit that an order names.
#[derive(Clone, Copy)]
pub struct Parties<'a> {
    /// Those that it tells to do something, apart from the marches.
    pub units: &'a [UnitId],
    pub marches: &'a [March],
    /// The one that it is done to.
    pub target: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct March {
    pub unit: UnitId,
    pub to: Point,
    /// Without it the unit ends facing the way it went.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Bearing>,
}

impl March {
    /// Where it leaves its unit. With no facing of its own, it is shown as the unit faces now.
    pub fn end(&self, field: Field) -> Base {
        let base = field.base(self.unit);
        base.placed(self.to, self.facing.unwrap_or(base.facing))
    }
}

impl<'a> Parties<'a> {
    pub const NOBODY: Self = Self { units: &[], marches: &[], target: None };

    pub fn one(unit: &'a UnitId) -> Self {
        Self { units: std::slice::from_ref(unit), ..Self::NOBODY }
    }

    pub fn pair(unit: &'a UnitId, target: UnitId) -> Self {
        Self { target: Some(target), ..Self::one(unit) }
    }

    pub fn marching(marches: &'a [March]) -> Self {
        Self { marches, ..Self::NOBODY }
    }
}

impl Order {
    pub fn march(unit: UnitId, to: Point, facing: Bearing) -> Self {
        Self::Move(March { unit, to, facing: Some(facing) })
    }

    /// Reads one of a book's own.
    pub fn read<'a, T: BookOrder + Deserialize<'a>>(json: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<T>(json).map(Self::from)
    }

    /// The order, if it is one of that book's own.
    pub fn own<T: BookOrder>(&self) -> Option<&T> {
        if let Self::Own(own) = self { own.downcast() } else { None }
    }

    pub fn kind(&self) -> OrderKind {
        match self {
            Self::Begin => OrderKind::Begin,
            Self::Move(_) => OrderKind::Move,
            Self::MoveGroup { .. } => OrderKind::MoveGroup,
            Self::Charge { .. } => OrderKind::Charge,
            Self::Shoot { .. } => OrderKind::Shoot,
            Self::TurnToFace { .. } => OrderKind::TurnToFace,
            Self::Cast { .. } => OrderKind::Cast,
            Self::Answer { .. } => OrderKind::Answer,
            Self::EndPhase => OrderKind::EndPhase,
            Self::Retreat => OrderKind::Retreat,
            Self::Place { .. } => OrderKind::Place,
            Self::Set { .. } => OrderKind::Set,
            Self::TakeBack { .. } => OrderKind::TakeBack,
            Self::Own(own) => own.kind(),
        }
    }

    fn parties(&self) -> Parties<'_> {
        match self {
            Self::Begin | Self::Answer { .. } | Self::EndPhase | Self::Retreat | Self::TakeBack { .. } => {
                Parties::NOBODY
            }
            Self::Move(march) => Parties::marching(std::slice::from_ref(march)),
            Self::MoveGroup { moves } => Parties::marching(moves),
            Self::Charge { unit, target } | Self::Shoot { unit, target } => Parties::pair(unit, *target),
            Self::TurnToFace { unit } | Self::Cast { unit, .. } | Self::Place { unit, .. } | Self::Set { unit, .. } => {
                Parties::one(unit)
            }
            Self::Own(own) => own.parties(),
        }
    }

    /// The units that are being told to do something.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        let Parties { units, marches, .. } = self.parties();
        units.iter().copied().chain(marches.iter().map(|march| march.unit))
    }

    /// The units that it tells to move or charge.
    pub fn movers(&self) -> impl Iterator<Item = UnitId> {
        let charger = if let Self::Charge { unit, .. } = *self { Some(unit) } else { None };
        self.marches().iter().map(|march| march.unit).chain(charger)
    }

    pub fn marches(&self) -> &[March] {
        self.parties().marches
    }

    pub fn target(&self) -> Option<UnitId> {
        self.parties().target
    }

    pub fn purpose(&self) -> Purpose {
        self.kind().purpose()
    }

    pub fn is_attack(&self) -> bool {
        self.purpose() == Purpose::Attack
    }

    pub fn is_drill(&self) -> bool {
        matches!(self.purpose(), Purpose::Drill | Purpose::Split)
    }

    pub fn is_ruling(&self) -> bool {
        self.purpose() == Purpose::Ruling
    }
}

impl<T: BookOrder> From<T> for Order {
    fn from(order: T) -> Self {
        Self::Own(Own(Arc::new(order)))
    }
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Own(own) => own.serialize(serializer),
            shared => Self::serialize(shared, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}
