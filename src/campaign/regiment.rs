//! One unit of a roster, as it stands between battles.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Regiment {
    pub posting: Posting,
    /// In its book's boxes.
    pub left: u32,
    pub whole: u32,
    pub experience: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Posting {
    Serving,
    ForHire,
    /// It waits on a road that has not been taken.
    Awaited,
    Lost,
}

impl Regiment {
    pub(super) fn raised(posting: Posting, whole: u32) -> Self {
        Self { posting, left: whole, whole, experience: 0 }
    }

    pub fn losses(self) -> u32 {
        self.whole - self.left
    }

    pub fn share(self) -> f64 {
        f64::from(self.left) / f64::from(self.whole.max(1))
    }

    /// Each supply brings back a third of it.
    pub fn rebuilt(self, supplies: u32) -> Self {
        self.restored(self.whole.div_ceil(3).saturating_mul(supplies))
    }

    /// Sitting out a battle brings back half of it.
    pub fn rested(self) -> Self {
        self.restored(self.whole.div_ceil(2))
    }

    fn restored(self, boxes: u32) -> Self {
        Self { left: self.left.saturating_add(boxes).min(self.whole), ..self }
    }
}
