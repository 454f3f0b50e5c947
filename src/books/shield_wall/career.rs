//! From one battle to the next: a creature keeps its wounds, and gains levels.

use serde_json::json;

use super::ShieldWall;
use super::creature::{Health, Profile, Style};
use crate::battle::narrate::titled;
use crate::battle::{Career, Field, Keys, Ladder, Seasoning, UnitId, keys_of};

const HIT_POINTS_A_LEVEL: u16 = 5;
const MOST_HIT_POINTS: u16 = 1000;
const BEST_ATTACK: i8 = 30;

fn most_hit_points(profile: &Profile, levels: u8) -> u16 {
    (profile.most_hit_points + HIT_POINTS_A_LEVEL * u16::from(levels)).min(MOST_HIT_POINTS)
}

fn wounds(field: Field, unit: UnitId) -> u16 {
    field.read::<Profile>(unit).most_hit_points.saturating_sub(field.read::<Health>(unit).hit_points)
}

impl Career for ShieldWall {
    fn ladder(&self) -> &'static Ladder {
        &Ladder {
            ranks: &[("Level 1", 0), ("Level 2", 2), ("Level 3", 4), ("Level 4", 7)],
            reward: "5 more hit points, and +1 to attack",
            boxes: "hit points",
            remedy: "Heal",
        }
    }

    fn whole(&self, field: Field, unit: UnitId, ranks: u8) -> u32 {
        (most_hit_points(&field.read(unit), ranks) - wounds(field, unit)).into()
    }

    fn summary(&self, field: Field, unit: UnitId) -> String {
        let Profile { kind, style, armour_class, attack, damage, .. } = field.read(unit);
        let style = match style {
            Style::None => "",
            Style::Protection => ", protects",
            Style::Interception => ", intercepts",
        };
        format!("{}{style}: armour class {armour_class}, {attack:+} for {damage}", titled(&kind.name(field.level)))
    }

    fn seasoned(&self, field: Field, unit: UnitId, Seasoning { ranks, losses }: Seasoning) -> Keys {
        let profile: Profile = field.read(unit);
        keys_of(&json!({
            "hit-points": most_hit_points(&profile, ranks),
            "attack": profile.attack.saturating_add_unsigned(ranks).min(BEST_ATTACK),
            "wounds": u32::from(wounds(field, unit)) + losses,
        }))
    }
}
