//! The orders that only this book has.

use serde::{Deserialize, Serialize};

use crate::battle::{BookOrder, Formation, Needs, Order, OrderKind, OwnKind, Parties, Purpose, UnitId};

pub const FORM: OrderKind =
    OrderKind::Own(&OwnKind { name: "form", purpose: Purpose::Drill, needs: Needs::Nothing, deploys: true });
pub const SPLIT: OrderKind =
    OrderKind::Own(&OwnKind { name: "split", purpose: Purpose::Split, needs: Needs::ItsMove, deploys: false });
pub const JOIN: OrderKind =
    OrderKind::Own(&OwnKind { name: "join", purpose: Purpose::Drill, needs: Needs::Nothing, deploys: false });
pub const COVER: OrderKind =
    OrderKind::Own(&OwnKind { name: "cover", purpose: Purpose::Watch, needs: Needs::ItsMove, deploys: false });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
pub enum FightOrder {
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
}

pub fn form(unit: UnitId, formation: Formation) -> Order {
    FightOrder::Form { unit, formation: Some(formation), ranks: None }.into()
}

impl BookOrder for FightOrder {
    fn kind(&self) -> OrderKind {
        match self {
            Self::Form { .. } => FORM,
            Self::Split { .. } => SPLIT,
            Self::Join { .. } => JOIN,
            Self::Cover { .. } => COVER,
        }
    }

    fn parties(&self) -> Parties<'_> {
        match self {
            Self::Form { unit, .. } | Self::Split { unit } | Self::Cover { unit } => Parties::one(unit),
            Self::Join { unit, squad } => Parties::pair(unit, *squad),
        }
    }
}
