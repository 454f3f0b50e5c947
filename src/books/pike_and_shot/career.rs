//! From one battle to the next: a unit keeps its hits, and earns a bonus.

use serde_json::json;

use super::PikeAndShot;
use super::troops::{Bonus, Hits};
use crate::battle::{Career, Field, Keys, Ladder, Seasoning, UnitId, keys_of};

/// Any more, and the die would hardly matter.
const BEST_EARNED: i8 = 2;

impl Career for PikeAndShot {
    fn ladder(&self) -> &'static Ladder {
        &Ladder {
            ranks: &[("Regular", 0), ("Veteran", 3), ("Elite", 7)],
            reward: "+1 on its shooting and melee dice",
            boxes: "strength",
        }
    }

    fn seasoned(&self, field: Field, unit: UnitId, Seasoning { ranks, losses }: Seasoning) -> Keys {
        let Bonus(bonus) = field.read(unit);
        let Hits(hits) = field.read(unit);
        let earned = bonus.saturating_add_unsigned(ranks).min(BEST_EARNED);
        keys_of(&json!({"bonus": bonus.max(earned), "hits": u32::from(hits) + losses}))
    }
}
