//! `division.allowance`: how far troops go, and where they will not.

use crate::battle::rules::march::Way;
use crate::battle::{Allowance, Field, Refusal, RuleId, UnitId};
use crate::books::divisions::numbers::Numbers;
use crate::books::divisions::stands::Troops;
use crate::table::{Rect, Terrain};

pub const ALLOWANCE: RuleId = RuleId::new("division.allowance");

pub fn allowance(field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
    let troops: Troops = field.read(unit);
    let is_slowed =
        !troops.is_light() && way.is_some_and(|way| way.crosses(field.table(), |kind| kind == Terrain::Rough));
    Allowance { length: field.resource::<Numbers>().of(troops).pace / if is_slowed { 2 } else { 1 }, rule: ALLOWANCE }
}

pub fn check_ground(field: Field, unit: UnitId, rect: &Rect) -> Result<(), Refusal> {
    Refusal::new(ALLOWANCE, unit, "is a division, and may not enter woods or towns")
        .when(field.table().has_under(rect, Terrain::is_cover) && !field.read::<Troops>(unit).is_light())
}
