//! The orders that only this book has.

use serde::{Deserialize, Serialize};

use super::stands::Stand;
use crate::battle::{BookOrder, Needs, OrderKind, OwnKind, Parties, Purpose, UnitId};

pub const ARRANGE: OrderKind =
    OrderKind::Own(&OwnKind { name: "arrange", purpose: Purpose::Drill, needs: Needs::ItsMove, deploys: true });
pub const EXCHANGE: OrderKind =
    OrderKind::Own(&OwnKind { name: "exchange", purpose: Purpose::Drill, needs: Needs::ItsMove, deploys: true });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
pub enum DivisionOrder {
    Arrange { unit: UnitId, front: Vec<Stand>, rear: Vec<Stand> },
    Exchange { unit: UnitId },
}

impl BookOrder for DivisionOrder {
    fn kind(&self) -> OrderKind {
        match self {
            Self::Arrange { .. } => ARRANGE,
            Self::Exchange { .. } => EXCHANGE,
        }
    }

    fn parties(&self) -> Parties<'_> {
        let (Self::Arrange { unit, .. } | Self::Exchange { unit }) = self;
        Parties::one(unit)
    }
}
