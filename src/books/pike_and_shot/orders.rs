//! The orders that only this book has.

use serde::{Deserialize, Serialize};

use crate::battle::{BookOrder, Needs, OrderKind, OwnKind, Parties, Purpose, UnitId};

pub const RELOAD: OrderKind =
    OrderKind::Own(&OwnKind { name: "reload", purpose: Purpose::Other, needs: Needs::ItsMove, deploys: false });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
pub enum ShotOrder {
    Reload { unit: UnitId },
}

impl BookOrder for ShotOrder {
    fn kind(&self) -> OrderKind {
        RELOAD
    }

    fn parties(&self) -> Parties<'_> {
        let Self::Reload { unit } = self;
        Parties::one(unit)
    }
}
