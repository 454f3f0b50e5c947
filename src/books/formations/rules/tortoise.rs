//! The tortoise: all but proof against arrows and fire, and good for nothing else.

use bevy_ecs::prelude::*;

use super::attack::Attacks;
use super::phalanx;
use crate::battle::{Action, Die, Effect, Events, Field, Formation, Ordered, Refusal, RuleId, UnitId, Units};
use crate::books::formations::events::FightEvent;
use crate::books::formations::kit::Shield;
use crate::books::formations::men::Men;
use crate::books::formations::numbers::Numbers;
use crate::books::formations::troop::Troop;
use crate::table::Length;

pub const SHIELDS: RuleId = RuleId::new("tortoise.shields");
pub const FORM: RuleId = RuleId::new("tortoise.form");
pub const COVER: RuleId = RuleId::new("tortoise.cover");
pub const ROOF: RuleId = RuleId::new("tortoise.roof");
pub const BLAST: RuleId = RuleId::new("tortoise.blast");
pub const PIERCED: RuleId = RuleId::new("tortoise.pierced");
pub const PACE: RuleId = RuleId::new("tortoise.pace");
pub const REVERT: RuleId = RuleId::new("tortoise.revert");

/// `tortoise.blast`
pub const SAVE_BONUS: i8 = 4;

/// `tortoise.shields`
pub fn check_needs(numbers: &Numbers, troop: &Troop) -> Result<(), Refusal> {
    troop.refuse(SHIELDS, "needs body shields for a tortoise").when(troop.kit.shield != Shield::Body)?;
    phalanx::check_needs(numbers, troop)
}

/// `tortoise.pace`
pub fn pace(numbers: &Numbers, as_a_phalanx: Length) -> Length {
    as_a_phalanx.min(numbers.feet_a_point * numbers.tortoise_movement)
}

/// `tortoise.revert`
pub fn check_charge(field: Field, unit: UnitId) -> Result<(), Refusal> {
    Refusal::new(REVERT, unit, "must become a phalanx before it charges")
        .when(field.read::<Formation>(unit) == Formation::Tortoise)
}

/// `tortoise.revert`: it happens by itself when the unit is charged.
pub(super) fn lower_shields(
    ordered: Res<Ordered>,
    mut units: Units<(&mut Formation, &Men)>,
    mut events: ResMut<Events>,
) {
    if let Action::Charge(charge) = ordered.0
        && let Some((mut formation, men)) = units.get_mut(charge.target)
        && *formation == Formation::Tortoise
    {
        *formation = Formation::Phalanx;
        events.push(FightEvent::Form {
            rule: REVERT,
            unit: charge.target,
            formation: *formation,
            ranks: men.ranks() as u16,
        });
    }
}

/// `tortoise.cover` and `tortoise.pierced`
pub(super) fn take_cover(numbers: Res<Numbers>, formations: Units<&Formation>, mut attacks: ResMut<Attacks>) {
    for attack in attacks.0.iter_mut().filter(|attack| formations.get(attack.blow.target) == Some(&Formation::Tortoise))
    {
        if attack.pierces {
            attack.blow.favour_target(PIERCED, Effect::Cancel);
        } else {
            attack.shelter(COVER, -numbers.tortoise_cover);
        }
    }
}

/// `tortoise.roof`
pub(super) fn roof_turns_hits(formations: Units<&Formation>, mut attacks: ResMut<Attacks>) {
    for attack in attacks.0.iter_mut().filter(|attack| !attack.pierces) {
        if formations.get(attack.blow.target) == Some(&Formation::Tortoise) {
            attack.deflection = Some(Die::D10);
            attack.blow.favour_target(ROOF, Effect::Divide(Die::D10.highest()));
        }
    }
}
