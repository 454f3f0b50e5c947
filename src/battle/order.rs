use serde::{Deserialize, Serialize};

use super::{Choice, Feat, Formation, Habit, Reaction, Spell, Stand, UnitId};
use crate::table::{Bearing, Length, Point};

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
    /// Whatever is left out stays as it is.
    Form {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        formation: Option<Formation>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ranks: Option<u16>,
    },
    Split {
        unit: UnitId,
    },
    Join {
        unit: UnitId,
        squad: UnitId,
    },
    Cover {
        unit: UnitId,
    },
    Cast {
        unit: UnitId,
        spell: Spell,
        at: Point,
    },
    /// Whatever is left out stays as it is.
    Space {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        spacing: Option<Length>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ranks: Option<u16>,
        /// The end of its front that stays put, instead of the middle.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        anchor: Option<End>,
    },
    Arrange {
        unit: UnitId,
        front: Vec<Stand>,
        rear: Vec<Stand>,
    },
    Exchange {
        unit: UnitId,
    },
    Declare {
        units: Vec<UnitId>,
    },
    Attack {
        unit: UnitId,
        target: UnitId,
    },
    Act {
        unit: UnitId,
        action: Feat,
    },
    /// `unit` leads its formation.
    Dash {
        unit: UnitId,
        moves: Vec<March>,
    },
    Regroup {
        moves: Vec<March>,
    },
    BreakRanks,
    React {
        reaction: Reaction,
        when: Habit,
    },
    /// To the question that another order has stopped to ask.
    Answer {
        choice: Choice,
    },
    EndPhase,
    /// This and those below are an umpire's.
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

/// One end of a unit's front, as its men see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Left,
    Right,
}

impl End {
    /// 1 to the right, and -1 to the left.
    pub fn sign(self) -> i64 {
        if self == Self::Right { 1 } else { -1 }
    }
}

impl OrderKind {
    pub fn is_for_deployment(self) -> bool {
        matches!(self, Self::Move | Self::MoveGroup | Self::Form | Self::Space | Self::Arrange | Self::Exchange)
    }
}

impl Order {
    pub fn march(unit: UnitId, to: Point, facing: Bearing) -> Self {
        Self::Move(March { unit, to, facing: Some(facing) })
    }

    pub fn form(unit: UnitId, formation: Formation) -> Self {
        Self::Form { unit, formation: Some(formation), ranks: None }
    }

    /// Whether it is a charge, a shot or a spell.
    pub fn is_attack(&self) -> bool {
        matches!(self, Self::Charge { .. } | Self::Attack { .. } | Self::Shoot { .. } | Self::Cast { .. })
    }

    /// Whether it changes how a unit's men are drawn up.
    pub fn is_drill(&self) -> bool {
        use OrderKind::{Arrange, Exchange, Form, Join, Space, Split};
        matches!(self.kind(), Form | Split | Join | Space | Arrange | Exchange)
    }

    pub fn is_ruling(&self) -> bool {
        matches!(self, Self::Place { .. } | Self::Set { .. } | Self::TakeBack { .. })
    }

    pub fn kind(&self) -> OrderKind {
        self.into()
    }

    pub fn marches(&self) -> &[March] {
        match self {
            Self::Move(march) => std::slice::from_ref(march),
            Self::MoveGroup { moves } | Self::Dash { moves, .. } | Self::Regroup { moves } => moves,
            _ => &[],
        }
    }

    /// The units that are being told to do something.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        let single = match *self {
            Self::Charge { unit, .. }
            | Self::Shoot { unit, .. }
            | Self::TurnToFace { unit }
            | Self::Reload { unit }
            | Self::Form { unit, .. }
            | Self::Split { unit }
            | Self::Join { unit, .. }
            | Self::Cover { unit }
            | Self::Space { unit, .. }
            | Self::Arrange { unit, .. }
            | Self::Exchange { unit }
            | Self::Attack { unit, .. }
            | Self::Act { unit, .. }
            | Self::Dash { unit, .. }
            | Self::Place { unit, .. }
            | Self::Set { unit, .. }
            | Self::Cast { unit, .. } => Some(unit),
            _ => None,
        };
        let listed = if let Self::Declare { units } = self { units.as_slice() } else { &[] };
        single.into_iter().chain(listed.iter().copied()).chain(self.marches().iter().map(|march| march.unit))
    }

    pub fn target(&self) -> Option<UnitId> {
        match *self {
            Self::Charge { target, .. } | Self::Attack { target, .. } | Self::Shoot { target, .. } => Some(target),
            _ => None,
        }
    }
}
