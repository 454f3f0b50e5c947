//! `fight.engines`: the ballista and the catapult.

use bevy_ecs::prelude::*;

use super::attack::Attacks;
use crate::battle::{Effect, Field, Refusal, RuleId, UnitId, Units};
use crate::books::formations::kit::{Kind, Kit};
use crate::books::formations::numbers::Numbers;
use crate::books::formations::troop::Troop;
use crate::table::Length;

pub const ENGINES: RuleId = RuleId::new("fight.engines");

pub fn is_engine(field: Field, unit: UnitId) -> bool {
    field.get::<Kit>(unit).is_some_and(Kit::is_engine)
}

pub fn check_charge(field: Field, unit: UnitId) -> Result<(), Refusal> {
    Refusal::new(ENGINES, unit, "can pivot, but cannot move or charge").when(is_engine(field, unit))
}

pub fn check_least_range(numbers: &Numbers, troop: &Troop, target: UnitId, distance: Length) -> Result<(), Refusal> {
    Refusal::between(ENGINES, *troop.id, "cannot drop a stone as near as", target)
        .when(troop.kit.kind == Kind::Catapult && distance < numbers.catapult_least_range)
}

/// The crew shoots once between them, and armour is nothing to what they throw.
pub(super) fn lay(numbers: Res<Numbers>, kits: Units<&Kit>, mut attacks: ResMut<Attacks>) {
    for attack in &mut attacks.0 {
        let armour_class = match kits.get(attack.blow.striker).map(|kit| kit.kind) {
            Some(Kind::Ballista) => 10,
            Some(Kind::Catapult) => 0,
            _ => continue,
        };
        attack.base = numbers.engine_thac0 - i32::from(armour_class);
        attack.pierces = true;
        attack.pairs.truncate(1);
        attack.blow.favour_target(ENGINES, Effect::Replace(armour_class));
    }
}
