//! `line.ground`: how far a line goes.

use crate::battle::rules::MOVE;
use crate::battle::rules::march::Way;
use crate::battle::{Allowance, Field, RuleId, UnitId};
use crate::books::battle_lines::line::Creature;
use crate::table::Length;

pub const GROUND: RuleId = RuleId::new("line.ground");

pub fn allowance(field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
    let pace = field.get::<Creature>(unit).map_or(Length::ZERO, |creature| creature.pace);
    if way.is_some_and(|way| way.crosses(field.table(), |kind| kind.is_cover() || kind.is_broken())) {
        Allowance { length: pace / 2, rule: GROUND }
    } else {
        Allowance { length: pace, rule: MOVE }
    }
}
