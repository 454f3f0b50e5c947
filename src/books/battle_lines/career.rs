//! From one battle to the next: a unit keeps its losses in soldiers, and earns training.

use serde_json::json;

use super::BattleLines;
use super::line::{Creature, Line, Training};
use crate::battle::narrate::titled;
use crate::battle::{Career, Field, Keys, Ladder, Seasoning, UnitId, keys_of};

impl Career for BattleLines {
    fn ladder(&self) -> &'static Ladder {
        &Ladder {
            ranks: &[("Regular", 0), ("Veteran", 3), ("Elite", 7)],
            reward: "the next step of training, up to professional",
            boxes: "soldiers",
            remedy: "Rebuild",
        }
    }

    fn summary(&self, field: Field, unit: UnitId) -> String {
        let creature: Creature = field.read(unit);
        let kind = titled(&creature.kind.name(field.level));
        let training = creature.training.name(field.level);
        format!("{kind}, {training}: hit dice {}, armour class {}", creature.hit_dice, creature.armour_class)
    }

    fn seasoned(&self, field: Field, unit: UnitId, Seasoning { ranks, losses }: Seasoning) -> Keys {
        let line: Line = field.read(unit);
        let soldiers = u32::from(line.figures).saturating_sub(losses);
        let depth = soldiers.div_ceil(line.files.max(1).into()).max(1);
        let mut keys = keys_of(&json!({"figures": soldiers, "ranks": depth}));
        let training = field.read::<Creature>(unit).training;
        let earned = match (*training, ranks) {
            (Training::Untrained, 1) => Training::Trained,
            _ => Training::Professional,
        };
        // A level's own row of training has figures that no step could keep.
        if ranks > 0 && !training.is_new() {
            keys.insert("training".to_owned(), json!(earned));
        }
        keys
    }
}
