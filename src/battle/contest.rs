//! A charge's melee as its odds follow it: the fight for the target, with everyone who is already in it.

use super::rules::charge::Charge;
use super::rules::melee::fray_of;
use super::{Battle, Contacts, Edition, Field, Order, Phase, SideId, Status, UnitId};

pub struct Contest {
    charger: UnitId,
    target: UnitId,
    /// The charger, and its friends who are fighting the target.
    attackers: Vec<UnitId>,
    /// Everyone in the melee, however far removed from the two.
    fray: Vec<UnitId>,
}

impl Contest {
    /// Whether others are fighting a charge's target, so that its odds are more than a sum about two units.
    pub fn is_crowded(field: Field, charge: &Charge) -> bool {
        field.edition() >= Edition::Second && field.piece(charge.target).is_ok_and(|target| target.engaged)
    }

    /// `field` is as it stands before the charge.
    pub fn of(field: Field, charge: &Charge) -> Self {
        let Charge { unit: charger, target, .. } = *charge;
        let mut contest = Self { charger, target, attackers: vec![charger], fray: vec![target] };
        if Self::is_crowded(field, charge) {
            contest.attackers.extend(field.read::<Contacts>(target).engaged.iter().map(|contact| contact.enemy));
            contest.fray = fray_of(field, target);
        }
        contest
    }

    pub fn goes_on(&self, field: Field) -> bool {
        let fights = |contacts: &Contacts| self.attackers.iter().any(|&unit| contacts.face_of(unit).is_some());
        field.get(self.target).is_some_and(fights)
    }

    /// Whoever can turn to face does so, on one side or on both.
    pub fn turn_to_face(&self, scratch: &mut Battle, side: Option<SideId>) {
        for &unit in &self.fray {
            let is_due = side.is_none_or(|side| scratch.field().get(unit) == Some(&side));
            if is_due && let Ok(turn) = scratch.field().judge(&Order::TurnToFace { unit }) {
                scratch.perform(Phase::MOVE, turn);
            }
        }
    }

    /// The target is gone, and someone who fought it is not.
    pub fn is_won(&self, field: Field) -> bool {
        !stands(field, self.target) && self.attackers.iter().any(|&unit| stands(field, unit))
    }

    /// The target has outlasted the charger.
    pub fn is_lost(&self, field: Field) -> bool {
        stands(field, self.target) && !stands(field, self.charger)
    }

    /// The charger's friends in the melee.
    pub fn allies(&self) -> &[UnitId] {
        &self.attackers[1..]
    }
}

fn stands(field: Field, unit: UnitId) -> bool {
    field.read::<Status>(unit) == Status::Active
}
