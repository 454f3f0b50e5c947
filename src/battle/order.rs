use serde::{Deserialize, Serialize};

use super::UnitId;
use crate::table::{Bearing, Point};

/// What a player may tell the engine, in the one form that the window, files and command line share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
#[strum_discriminants(name(OrderKind), derive(strum::EnumIter, strum::IntoStaticStr))]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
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
    Reload {
        unit: UnitId,
    },
    EndPhase,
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

impl Order {
    pub fn march(unit: UnitId, to: Point, facing: Bearing) -> Self {
        Self::Move(March { unit, to, facing: Some(facing) })
    }

    pub fn kind(&self) -> OrderKind {
        self.into()
    }

    pub fn marches(&self) -> &[March] {
        match self {
            Self::Move(march) => std::slice::from_ref(march),
            Self::MoveGroup { moves } => moves,
            _ => &[],
        }
    }

    /// The units that are being told to do something.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        let single = match *self {
            Self::Charge { unit, .. }
            | Self::Shoot { unit, .. }
            | Self::TurnToFace { unit }
            | Self::Reload { unit } => Some(unit),
            _ => None,
        };
        single.into_iter().chain(self.marches().iter().map(|march| march.unit))
    }

    pub fn target(&self) -> Option<UnitId> {
        match *self {
            Self::Charge { target, .. } | Self::Shoot { target, .. } => Some(target),
            _ => None,
        }
    }
}
