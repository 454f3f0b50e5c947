//! Standing orders: marches that go on by themselves each turn, and halt to ask when an enemy is near.

use serde::{Deserialize, Serialize};

use crate::battle::{Clock, Field, Level, Order, Phase, SideId, UnitId};
use crate::players::{Journey, Leg};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StandingOrders(Vec<Standing>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Standing {
    pub side: SideId,
    pub journey: Journey,
    /// The last turn in which it marched or halted.
    turn: u16,
    /// The enemies that it has halted for, nearest first.
    pub sighted: Vec<UnitId>,
    /// Those that it has been told to march on in spite of.
    known: Vec<UnitId>,
}

/// What came of a standing order's turn.
pub enum Upshot {
    Marches(Order),
    Halts,
    /// It is over, for a reason worth telling if it has not arrived.
    Ends(Option<String>),
}

impl StandingOrders {
    pub fn iter(&self) -> impl Iterator<Item = &Standing> {
        self.0.iter()
    }

    pub fn of(&self, unit: UnitId) -> Option<&Standing> {
        self.iter().find(|standing| standing.units().any(|marching| marching == unit))
    }

    /// Those that are waiting to be told whether to go on.
    pub fn halted(&self, clock: Clock) -> impl Iterator<Item = &Standing> {
        self.iter().filter(move |it| clock.phase == Phase::MOVE && it.side == clock.side && !it.sighted.is_empty())
    }

    /// For a journey whose first leg has just been marched.
    pub fn add(&mut self, field: Field, mut journey: Journey) {
        let clock = field.clock();
        if journey.goes_on(field) {
            self.0.push(Standing {
                side: clock.side,
                journey,
                turn: clock.turn,
                sighted: Vec::new(),
                known: Vec::new(),
            });
        }
    }

    pub fn release(&mut self, units: impl IntoIterator<Item = UnitId>) {
        let units: Vec<_> = units.into_iter().collect();
        for standing in &mut self.0 {
            standing.journey.goals.retain(|goal| !units.contains(&goal.unit));
        }
        self.0.retain(|standing| !standing.journey.goals.is_empty());
    }

    /// Sets going again the march that `unit` is part of.
    pub fn press_on(&mut self, unit: UnitId) {
        for standing in self.0.iter_mut().filter(|standing| standing.units().any(|marching| marching == unit)) {
            standing.known.append(&mut standing.sighted);
            standing.turn = 0;
        }
    }

    /// Drops those that have arrived, or have nobody left to march.
    pub fn tidy(&mut self, field: Field) {
        self.0.retain_mut(|standing| standing.journey.goes_on(field));
    }

    /// Gives the next that is due its turn.
    pub fn next(&mut self, field: Field) -> Option<Upshot> {
        let clock = field.clock();
        let is_due = |it: &Standing| clock.phase == Phase::MOVE && it.side == clock.side && it.turn != clock.turn;
        let index = self.0.iter().position(is_due)?;
        let standing = &mut self.0[index];
        standing.turn = clock.turn;
        if !standing.journey.goes_on(field) {
            self.0.remove(index);
            return Some(Upshot::Ends(None));
        }
        let leg = standing.journey.leg(field);
        standing.sighted = leg.threats(field, &standing.known);
        Some(match leg.order() {
            _ if !standing.sighted.is_empty() => Upshot::Halts,
            Some(order) => Upshot::Marches(order),
            // It has no move to spend this turn, as may happen where a side has only so many.
            None if standing.units().all(|unit| !field.may_move(unit)) => Upshot::Halts,
            None => Upshot::Ends(Some(self.0.remove(index).stuck(field.level, &leg))),
        })
    }
}

impl Standing {
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.journey.goals.iter().map(|goal| goal.unit)
    }

    pub fn name(&self, level: &Level) -> String {
        level.name_of_party(&self.units().collect::<Vec<_>>())
    }

    fn stuck(&self, level: &Level, leg: &Leg) -> String {
        let reason = leg.hindrance.map(|refusal| refusal.explain(level)).unwrap_or_default();
        format!("{} can get no nearer, and the march is over. {reason}", self.name(level))
    }
}
