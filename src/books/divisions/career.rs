//! From one battle to the next: a division keeps its losses in stands, and earns heavy ones.

use serde_json::json;

use super::Divisions;
use super::stands::{Stands, Troops, Weight};
use crate::battle::narrate::{counted, titled};
use crate::battle::{Career, Field, Keys, Ladder, Row, Seasoning, UnitId, keys_of};

impl Career for Divisions {
    fn ladder(&self) -> &'static Ladder {
        &Ladder {
            ranks: &[("Regular", 0), ("Blooded", 2), ("Veteran", 4), ("Elite", 7)],
            reward: "a heavy stand in place of a medium one",
            boxes: "strength",
            remedy: "Rebuild",
        }
    }

    fn summary(&self, field: Field, unit: UnitId) -> String {
        let stands: Stands = field.read(unit);
        let heavies = stands.all().filter(|stand| *stand == Weight::Heavy).count();
        let kind = titled(&field.read::<Troops>(unit).name(field.level));
        format!("{kind}: {}, {heavies} heavy", counted(stands.count(), "stand"))
    }

    fn seasoned(&self, field: Field, unit: UnitId, Seasoning { ranks, losses }: Seasoning) -> Keys {
        let mut stands: Stands = field.read(unit);
        let files = stands.front.len();
        stands.suffer(losses as u8);
        if field.read::<Troops>(unit).is_light() {
            return keys_of(&json!({"hits": stands.hits}));
        }
        let mut stands = stands.stepped_up(files);
        let mediums = stands.front.iter_mut().chain(&mut stands.rear).filter(|stand| **stand == Weight::Medium);
        for stand in mediums.take(ranks.into()) {
            *stand = Row::of(Weight::Heavy);
        }
        keys_of(&json!({"front": stands.front, "rear": stands.rear, "hits": stands.hits}))
    }
}
