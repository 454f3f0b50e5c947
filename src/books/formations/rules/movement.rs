//! `fight.allowance`: how far a unit goes.

use super::engines::ENGINES;
use super::{phalanx, skirmish, tortoise};
use crate::battle::rules::TURN_TO_FACE;
use crate::battle::rules::march::Way;
use crate::battle::{Allowance, Field, Formation, Refusal, RuleId, UnitId};
use crate::books::formations::kit::Kit;
use crate::books::formations::numbers::Numbers;
use crate::books::formations::troop::Troop;
use crate::table::{Length, Terrain};

pub const ALLOWANCE: RuleId = RuleId::new("fight.allowance");

/// Over open ground.
pub fn pace(numbers: &Numbers, kit: &Kit, formation: Formation) -> Allowance {
    let usual = numbers.feet_a_point * kit.movement.into();
    let (length, rule) = match formation {
        _ if kit.is_engine() => (Length::ZERO, ENGINES),
        Formation::Phalanx => (phalanx::pace(kit, usual), phalanx::PACE),
        Formation::Tortoise => (tortoise::pace(numbers, phalanx::pace(kit, usual)), tortoise::PACE),
        _ => (usual, ALLOWANCE),
    };
    Allowance { length, rule }
}

pub fn allowance(field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
    let formation = field.read(unit);
    let open = field
        .get(unit)
        .map_or(Allowance { length: Length::ZERO, rule: ALLOWANCE }, |kit| pace(field.resource(), kit, formation));
    let slows = |kind: Terrain| {
        (kind.is_cover() || kind.is_broken()) && !(formation == Formation::Skirmish && skirmish::slips_through(kind))
    };
    if open.rule != ENGINES && way.is_some_and(|way| way.crosses(field.table(), slows)) {
        Allowance { length: open.length / 2, rule: ALLOWANCE }
    } else {
        open
    }
}

/// `table.turn-to-face`, as this book limits it.
pub fn check_turn(troop: &Troop) -> Result<(), Refusal> {
    troop
        .refuse(TURN_TO_FACE, "is too tightly formed to turn in a melee")
        .when(troop.is_engaged() && troop.formation.is_close())?;
    troop
        .refuse(TURN_TO_FACE, "must fight one turn before it can turn")
        .when(troop.bouts.melees.iter().any(|bout| bout.turns == 0))
}
