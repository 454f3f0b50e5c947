//! Playing a charge out among only those whom it concerns, so that a trial costs no more in a large battle.

use crate::battle::rules::melee::fray_of;
use crate::battle::{Action, Battle, Field, Odds, Order, UnitId};

#[derive(Default)]
pub struct Sandbox(Option<Box<Battle>>);

impl Sandbox {
    /// As [`Battle::sample`] does.
    pub fn sample(&mut self, battle: &Battle, order: &Order, odds: &mut Odds, trials: u32) {
        if self.0.is_none() {
            self.0 = Battle::new(battle.level().clone(), 0).ok().map(Box::new);
        }
        let Some(scratch) = &mut self.0 else { return };
        scratch.set_edition(battle.field().edition());
        scratch.restore(&battle.snapshot_of(&concerned(battle.field(), order)));
        scratch.sample(order, odds, trials);
    }
}

/// The charger, the melee that it would join, and those who stand near enough to hem it in or to lend a hand.
fn concerned(field: Field, order: &Order) -> Vec<UnitId> {
    let Ok(Action::Charge(charge)) = field.judge(order) else { return Vec::new() };
    let contact = charge.end.rect();
    let neighbours = field.near(|| contact.bounds().grown(charge.end.depth));
    let neighbours = neighbours.filter(|other| other.rect.gap(&contact) <= charge.end.depth).map(|other| other.id);
    let units = neighbours.chain([charge.unit, charge.target]);
    units.flat_map(|unit| fray_of(field, unit)).collect()
}
