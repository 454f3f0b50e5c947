//! The computer's orders in camp.

use super::{CampOrders, Posting, Regiment, War};
use crate::battle::UnitId;

/// What each rank adds to a unit's value, and what a unit in camp is worth beside one that marches.
const A_RANK: f64 = 0.2;
const IN_CAMP: f64 = 0.3;

impl War {
    /// It spends each supply where it adds most to the army, and sends its best.
    pub fn advice(&self, seat: usize) -> CampOrders {
        let mut orders = CampOrders::default();
        while let Some(better) = self.best_purchase(seat, &orders) {
            orders = better;
        }
        self.with_the_weakest_resting(seat, orders)
    }

    pub(super) fn with_the_weakest_resting(&self, seat: usize, orders: CampOrders) -> CampOrders {
        let weakest = self.best_first(seat, &orders).into_iter().skip(self.places(seat));
        CampOrders { rest: weakest.map(|(unit, _)| unit).collect(), ..orders }
    }

    fn best_purchase(&self, seat: usize, orders: &CampOrders) -> Option<CampOrders> {
        // A supply that would be mostly wasted is kept, unless there is no battle to keep it for.
        let is_worth_one = |&(unit, regiment): &(UnitId, Regiment)| {
            let is_short = 6 * regiment.rebuilt(orders.spent_on(unit)).losses() >= regiment.whole;
            is_short || regiment.posting == Posting::ForHire || self.decides(self.place())
        };
        let purchases = self.regiments(seat).filter(is_worth_one).map(|(unit, regiment)| {
            let mut more = orders.clone();
            if regiment.posting == Posting::ForHire {
                more.recruit.insert(unit);
            } else {
                *more.rebuild.entry(unit).or_default() += 1;
            }
            more
        });
        let value = self.value_of_army(seat, orders);
        let gain_a_supply = |more: &CampOrders| {
            let price = self.supplies_left(seat, orders) - self.supplies_left(seat, more);
            (self.value_of_army(seat, more) - value) / f64::from(price.max(1))
        };
        let possible = purchases.filter(|more| self.check_orders(seat, more).is_ok());
        let gains = possible.map(|more| (gain_a_supply(&more), more)).filter(|(gain, _)| *gain > 0.0);
        gains.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, more)| more)
    }

    fn value_of_army(&self, seat: usize, orders: &CampOrders) -> f64 {
        let army = self.best_first(seat, orders);
        let (marching, resting) = army.split_at(self.places(seat).min(army.len()));
        let marching: f64 = marching.iter().map(|&(unit, regiment)| self.value(unit, regiment)).sum();
        let resting: f64 = resting.iter().map(|&(unit, regiment)| self.value(unit, regiment.rested())).sum();
        marching + IN_CAMP * resting
    }

    fn best_first(&self, seat: usize, orders: &CampOrders) -> Vec<(UnitId, Regiment)> {
        let mut army = self.army(seat, orders);
        army.sort_by(|a, b| self.value(b.0, b.1).total_cmp(&self.value(a.0, a.1)));
        army
    }

    fn value(&self, unit: UnitId, regiment: Regiment) -> f64 {
        let worth = self.campaign.enrolment(unit).map_or(0, |enrolment| enrolment.worth);
        let rank = self.ladder().rank(regiment.experience);
        f64::from(worth) * regiment.share() * (1.0 + A_RANK * f64::from(rank))
    }
}
