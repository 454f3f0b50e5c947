//! A side's choices before a battle: whom to rest, to rebuild and to recruit.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::{Moment, Posting, Regiment, War};
use crate::battle::UnitId;
use crate::battle::narrate::counted;
use crate::players::Player;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CampOrders {
    pub rest: IndexSet<UnitId>,
    /// The supplies to spend on each.
    pub rebuild: IndexMap<UnitId, u8>,
    pub recruit: IndexSet<UnitId>,
}

impl CampOrders {
    pub fn spent_on(&self, unit: UnitId) -> u32 {
        self.rebuild.get(&unit).map_or(0, |&supplies| supplies.into())
    }
}

impl War {
    pub fn orders(&self, seat: usize) -> &CampOrders {
        &self.course.orders[seat]
    }

    /// Takes the place of a side's earlier orders. They may send too many units, which only marching forbids.
    pub fn order(&mut self, seat: usize, orders: CampOrders) -> Result<(), String> {
        match self.moment() {
            Moment::Camp => {}
            Moment::Crossroads => return Err("A road has to be chosen first.".to_owned()),
            Moment::Battle | Moment::Over(_) => return Err("The armies are not in camp.".to_owned()),
        }
        self.check_orders(seat, &orders)?;
        self.course.orders[seat] = orders;
        Ok(())
    }

    /// A person starts with the weakest resting, if not all can come, and with nothing spent.
    pub(super) fn pitch_camp(&mut self) {
        self.course.moment = Moment::Camp;
        self.course.orders = [0, 1].map(|seat| match self.course.players[seat] {
            Player::Human => self.with_the_weakest_resting(seat, CampOrders::default()),
            _ => self.advice(seat),
        });
    }

    /// Those who serve once some orders have been carried out, whether they march or rest.
    pub fn army(&self, seat: usize, orders: &CampOrders) -> Vec<(UnitId, Regiment)> {
        let serving =
            self.regiments(seat).filter(|(unit, it)| it.posting == Posting::Serving || orders.recruit.contains(unit));
        serving
            .map(|(unit, it)| (unit, Regiment { posting: Posting::Serving, ..it.rebuilt(orders.spent_on(unit)) }))
            .collect()
    }

    pub fn marching(&self, seat: usize, orders: &CampOrders) -> Vec<(UnitId, Regiment)> {
        let mut army = self.army(seat, orders);
        army.retain(|(unit, _)| !orders.rest.contains(unit));
        army
    }

    /// How many of a side's units the stage's battle takes.
    pub fn places(&self, seat: usize) -> usize {
        self.scenario_at(self.place()).map_or(usize::MAX, |scenario| scenario.fronts[seat].most)
    }

    pub fn cost(&self, unit: UnitId) -> u32 {
        self.campaign.enrolment(unit).and_then(|enrolment| enrolment.cost).unwrap_or(0)
    }

    fn spent(&self, orders: &CampOrders) -> u32 {
        let on_recruits: u32 = orders.recruit.iter().map(|&unit| self.cost(unit)).sum();
        on_recruits + orders.rebuild.keys().map(|&unit| orders.spent_on(unit)).sum::<u32>()
    }

    pub fn supplies_left(&self, seat: usize, orders: &CampOrders) -> u32 {
        self.supplies(seat).saturating_sub(self.spent(orders))
    }

    pub(super) fn check_orders(&self, seat: usize, orders: &CampOrders) -> Result<(), String> {
        let regiments: IndexMap<_, _> = self.regiments(seat).collect();
        let has = |unit, posting| regiments.get(unit).is_some_and(|regiment: &Regiment| regiment.posting == posting);
        let name = |unit: &UnitId| self.roll().name_of(*unit);
        if let Some(unit) = orders.recruit.iter().find(|unit| !has(*unit, Posting::ForHire)) {
            return Err(format!("{} cannot be recruited.", name(unit)));
        }
        let is_a_stranger = |unit| !has(unit, Posting::Serving) && !orders.recruit.contains(unit);
        if let Some(unit) = orders.rest.iter().chain(orders.rebuild.keys()).find(|unit| is_a_stranger(*unit)) {
            return Err(format!("{} is not with this army.", name(unit)));
        }
        let is_wasted = |unit: &&UnitId| {
            let but_the_last = orders.spent_on(**unit).checked_sub(1);
            but_the_last.is_some_and(|supplies| regiments[*unit].rebuilt(supplies).losses() == 0)
        };
        if let Some(unit) = orders.rebuild.keys().find(is_wasted) {
            return Err(format!("{} would be at full strength without that.", name(unit)));
        }
        if self.spent(orders) > self.supplies(seat) {
            return Err(format!(
                "That takes {} in supplies, and there are {}.",
                self.spent(orders),
                self.supplies(seat)
            ));
        }
        Ok(())
    }

    /// Whether a side's orders send as many units as the battle takes.
    pub fn check_ready(&self, seat: usize) -> Result<(), String> {
        let side = self.roll().sides[seat].in_prose();
        let places = self.places(seat);
        match self.marching(seat, self.orders(seat)).len() {
            0 => Err(format!("Somebody has to march for {side}.")),
            marching if marching <= places => Ok(()),
            marching => Err(format!(
                "This battle takes {} of {side}, so {} more must rest.",
                counted(places, "unit"),
                marching - places
            )),
        }
    }
}
