//! From one battle to the next: a unit keeps its losses in men, and earns drill and morale.

use serde_json::json;

use super::Formations;
use super::kit::{Armour, Kind, Missile};
use super::numbers::Numbers;
use super::troop::troop;
use crate::battle::narrate::titled;
use crate::battle::{Career, Field, Formation, Keys, Ladder, Row, Seasoning, UnitId, keys_of};

const WEEKS_A_RANK: u8 = 2;
const MORALE_A_RANK: u8 = 2;
const MOST_WEEKS: u8 = 200;
const MOST_MORALE: u8 = 30;

impl Career for Formations {
    fn ladder(&self) -> &'static Ladder {
        &Ladder {
            ranks: &[("Regular", 0), ("Blooded", 2), ("Veteran", 4), ("Elite", 7)],
            reward: "2 more weeks of drill, and 2 more morale",
            boxes: "men",
            remedy: "Rebuild",
        }
    }

    fn summary(&self, field: Field, unit: UnitId) -> String {
        let Ok(troop) = troop(field, unit) else { return String::new() };
        let (kit, level) = (troop.kit, field.level);
        let kind = if kit.kind == Kind::Troops { Row::of(*troop.formation).name(level) } else { kit.kind.to_string() };
        let missile = (*kit.missile != Missile::None).then(|| kit.missile.name(level));
        let armour = (*kit.armour != Armour::None).then(|| kit.armour.name(level));
        let arms: Vec<_> = [Some(kind), armour, Some(kit.weapon.name(level)), missile].into_iter().flatten().collect();
        format!("{}: {} weeks of drill, morale {}", titled(&arms.join(", ")), kit.weeks, kit.morale)
    }

    fn seasoned(&self, field: Field, unit: UnitId, Seasoning { ranks, losses }: Seasoning) -> Keys {
        let Ok(troop) = troop(field, unit) else { return Keys::new() };
        let men = u32::from(troop.men.standing()).saturating_sub(losses);
        let weeks = troop.kit.weeks.saturating_add(WEEKS_A_RANK * ranks).min(MOST_WEEKS);
        let morale = troop.kit.morale.saturating_add(MORALE_A_RANK * ranks).min(MOST_MORALE);
        // It keeps its front, and loses depth.
        let depth = men.div_ceil(troop.men.files.len().max(1) as u32).max(1);
        let mut keys = keys_of(&json!({"figures": men, "ranks": depth, "weeks": weeks, "morale": morale}));
        let locks_shields = matches!(*troop.formation, Formation::Phalanx | Formation::Tortoise);
        if locks_shields && men < field.resource::<Numbers>().phalanx_minimum.into() {
            keys.insert("formation".to_owned(), json!(Formation::Loose));
        }
        keys
    }
}
