//! The orders that only this book has.

use serde::{Deserialize, Serialize};

use crate::battle::{BookOrder, Needs, OrderKind, OwnKind, Parties, Purpose, UnitId};
use crate::table::Length;

pub const SPACE: OrderKind =
    OrderKind::Own(&OwnKind { name: "space", purpose: Purpose::Drill, needs: Needs::ItsMove, deploys: true });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
pub enum LineOrder {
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

impl BookOrder for LineOrder {
    fn kind(&self) -> OrderKind {
        SPACE
    }

    fn parties(&self) -> Parties<'_> {
        let Self::Space { unit, .. } = self;
        Parties::one(unit)
    }
}
