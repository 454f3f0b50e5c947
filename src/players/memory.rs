//! What the computer remembers of a battle from one turn to the next. It is kept in the battle's record.

use serde::{Deserialize, Serialize};

use super::Scheme;
use super::hard::Watch;
use super::plan::{Authority, Brief, Plan};
use crate::battle::{Field, Keys, SideId, UnitId};

const NOTE: &str = "computer";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Memory {
    /// Every plan that either side has had, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    plans: Vec<Plan>,
    /// For a book with a captain: each scheme that a side has chosen, and on what turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    schemes: Vec<(SideId, u16, Scheme)>,
    /// What `hard` has seen of each seat's play.
    watches: [Watch; 2],
}

impl Memory {
    /// From a record's notes. They are no part of the battle, so what cannot be read is done without.
    pub fn read(notes: &Keys) -> Self {
        notes.get(NOTE).and_then(|note| Self::deserialize(note).ok()).unwrap_or_default()
    }

    /// Adds it to a record's notes, if there is anything to remember.
    pub fn write(&self, notes: &mut Keys) {
        if *self != Self::default() {
            notes.insert(NOTE.to_owned(), serde_json::json!(self));
        }
    }

    /// The one that a side has now.
    pub fn plan(&self, side: SideId) -> Option<&Plan> {
        self.plans.iter().rfind(|plan| plan.side == side)
    }

    /// The one that a side had on a turn, or else its first.
    pub fn plan_on(&self, side: SideId, turn: u16) -> Option<&Plan> {
        let mut plans = self.plans.iter().filter(|plan| plan.side == side);
        plans.clone().rfind(|plan| plan.turn <= turn).or(plans.next().filter(|first| first.turn <= 1))
    }

    pub(super) fn adopt(&mut self, plan: Plan) {
        self.plans.retain(|old| old.side != plan.side || old.turn < plan.turn);
        self.plans.push(plan);
    }

    /// The commands that a person on that side has handed to the computer.
    pub fn handed_over(&self, side: SideId) -> impl Iterator<Item = &Brief> {
        self.plan(side).into_iter().flat_map(|plan| &plan.briefs).filter(|brief| brief.set_by == Authority::Person)
    }

    /// The brief of a unit's command, if a person has handed that to the computer.
    pub fn brief_handed_over(&self, field: Field, unit: UnitId) -> Option<&Brief> {
        let muster = field.muster(unit)?;
        self.handed_over(muster.side).find(|brief| brief.units.contains(&muster.id))
    }

    pub(super) fn watch(&mut self, seat: usize) -> &mut Watch {
        &mut self.watches[seat]
    }

    /// A side's scheme, and the turn on which it was chosen.
    pub(super) fn scheme(&self, side: SideId) -> Option<(u16, Scheme)> {
        self.schemes.iter().find(|it| it.0 == side).map(|&(_, turn, scheme)| (turn, scheme))
    }

    pub(super) fn adopt_scheme(&mut self, side: SideId, turn: u16, scheme: Scheme) {
        self.schemes.retain(|it| it.0 != side);
        self.schemes.push((side, turn, scheme));
    }

    /// Forgets what has not yet happened, in a battle that has been wound back. What a person has handed over stays so.
    pub(super) fn wind_back(&mut self, field: Field) {
        let clock = field.clock();
        let is_to_come = |side, turn| (turn, field.level.seat(side)) > (clock.turn, field.level.seat(clock.side));
        let is_handed_over = |side: &SideId| {
            self.handed_over(*side).next().is_some() || self.plan(*side).is_some_and(|it| it.briefs.is_empty())
        };
        let sides = field.level.sides.iter().map(|side| side.id).filter(is_handed_over);
        let kept: Vec<_> = sides.filter_map(|side| self.plan(side).cloned()).collect();
        self.plans.retain(|plan| !is_to_come(plan.side, plan.turn));
        self.schemes.retain(|&(side, turn, _)| !is_to_come(side, turn));
        for plan in kept {
            self.adopt(Plan { turn: plan.turn.min(clock.turn), ..plan });
        }
    }
}
