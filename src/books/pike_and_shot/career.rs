//! From one battle to the next: a unit keeps its hits, and earns a bonus.

use serde_json::json;

use super::PikeAndShot;
use super::troops::{Bonus, Hits, Troops, profile};
use crate::battle::narrate::titled;
use crate::battle::{Career, Field, Keys, Ladder, Row, Seasoning, UnitId, keys_of};

/// Any more, and the die would hardly matter.
const BEST_EARNED: i8 = 2;

impl Career for PikeAndShot {
    fn ladder(&self) -> &'static Ladder {
        &Ladder {
            ranks: &[("Regular", 0), ("Veteran", 3), ("Elite", 7)],
            reward: "+1 on its shooting and melee dice",
            boxes: "strength",
            remedy: "Rebuild",
        }
    }

    fn summary(&self, field: Field, unit: UnitId) -> String {
        let Bonus(bonus) = field.read(unit);
        let profile = profile(field, unit);
        let die = |plus: i8| match plus + bonus {
            0 => "d6".to_owned(),
            plus => format!("d6{plus:+}").replace('-', "−"),
        };
        let kind = titled(&field.read::<Row<Troops>>(unit).name(field.level));
        let volley = if profile.shoots { format!(", shoots {}", die(profile.shooting)) } else { String::new() };
        format!("{kind}: moves {}{volley}, fights {}", field.level.measure(profile.pace), die(profile.melee))
    }

    fn seasoned(&self, field: Field, unit: UnitId, Seasoning { ranks, losses }: Seasoning) -> Keys {
        let Bonus(bonus) = field.read(unit);
        let Hits(hits) = field.read(unit);
        let earned = bonus.saturating_add_unsigned(ranks).min(BEST_EARNED);
        keys_of(&json!({"bonus": bonus.max(earned), "hits": u32::from(hits) + losses}))
    }
}
