//! `army.points`: scoring a level's objectives, and how well a battle was won.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::morale::has_broken;
use super::victory::{Losses, Verdict, holder, is_wiped_out};
use crate::battle::{Field, Goal, Objective, RuleId, Service, SideId, Status, UnitId, Victory, Winner};

pub const POINTS: RuleId = RuleId::new("army.points");

/// The leads that make a win clear, and decisive: in points as a share of those at stake, and in the share of an army left.
const LEAD_IN_POINTS: [f64; 2] = [1.0 / 3.0, 2.0 / 3.0];
const LEAD_IN_STRENGTH: [f64; 2] = [0.15, 0.35];

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Degree {
    Marginal,
    Clear,
    Decisive,
}

/// How many times over a side would score an objective, if the battle ended now.
pub fn tally(field: Field, objective: &Objective, side: SideId) -> u32 {
    if !objective.is_for(field.level, side) {
        return 0;
    }
    let counted = || objective.units(field.level, side).map(|unit| unit.id);
    match &objective.goal {
        Goal::Hold(place) => (holder(field, place) == Some(side)).into(),
        Goal::Clear(place) => {
            let is_in_it = |at| field.table().named(place).is_some_and(|place| place.shape.contains(at));
            (!field.enemies(side).any(|enemy| is_in_it(enemy.base.at))).into()
        }
        Goal::Exit(gate) => {
            let has_left = |unit| field.read::<Status>(unit) == Status::Exited;
            // A creature on squares is taken off from the last of them, short of the edge.
            let is_through = |unit: UnitId| {
                let base = field.base(unit);
                let table = field.table();
                let foot = gate
                    .nearest(table, base.at)
                    .map(|(edge, _)| (table.margin(edge, base.at), table.foot(edge, base.at)));
                foot.is_some_and(|(margin, foot)| margin <= base.depth && gate.is_passed(table, foot))
            };
            counted().filter(|&unit| field.family(unit).any(|unit| has_left(unit) && is_through(unit))).count() as u32
        }
        Goal::Destroy => counted().map(|unit| times_destroyed(field, unit)).sum(),
    }
}

fn times_destroyed(field: Field, unit: UnitId) -> u32 {
    let is_gone = field.family(unit).all(|unit| field.read::<Status>(unit) == Status::Eliminated);
    u32::from(is_gone) + field.get::<Service>(unit).map_or(0, |service| service.returns.into())
}

pub fn score(field: Field, side: SideId) -> u32 {
    field.level.objectives.iter().map(|objective| objective.points * tally(field, objective, side)).sum()
}

/// The required objectives that a side has yet to meet.
pub fn missed(field: Field<'_>, side: SideId) -> impl Iterator<Item = &Objective> {
    let required = field.level.objectives.iter().filter(move |it| it.required && it.is_for(field.level, side));
    required.filter(move |objective| tally(field, objective, side) < objective.count)
}

/// `Greater` if the first side would win as things stand.
pub fn compare(field: Field) -> Ordering {
    let [first, second] = field.level.sides.each_ref().map(|side| side.id);
    match [first, second].map(|side| missed(field, side).next().is_none()) {
        [true, true] => score(field, first).cmp(&score(field, second)),
        [first_may_win, second_may_win] => first_may_win.cmp(&second_may_win),
    }
}

impl Degree {
    /// For those who have to judge it at a real table.
    pub fn guide() -> String {
        let [clear, decisive] = LEAD_IN_STRENGTH.map(|lead| 100.0 * lead);
        format!(
            "Judge it as you like. The game calls a win clear if the loser has lost {clear:.0}% more of his army than the \
             winner has, and decisive at {decisive:.0}% more."
        )
    }

    /// Of the battle's result, if it has a winner.
    pub fn of(field: Field) -> Option<Self> {
        let Winner::Side(winner) = field.resource::<Verdict>().0? else { return None };
        let loser = field.level.enemy_of(winner).id;
        if has_broken(field, winner) {
            return Some(Self::Marginal);
        }
        let is_routed = is_wiped_out(field, loser) || has_broken(field, loser);
        let (lead, [clear, decisive]) = if field.level.victory == Victory::Points && !is_routed {
            (lead_in_points(field, winner, loser), LEAD_IN_POINTS)
        } else {
            (Losses::of(field, loser).share() - Losses::of(field, winner).share(), LEAD_IN_STRENGTH)
        };
        Some(match lead {
            _ if lead >= decisive => Self::Decisive,
            _ if lead >= clear => Self::Clear,
            _ => Self::Marginal,
        })
    }
}

fn lead_in_points(field: Field, winner: SideId, loser: SideId) -> f64 {
    let places = field.level.objectives.iter().filter(|it| !it.goal.counts_units() && it.is_for(field.level, winner));
    let at_stake = places.map(|objective| objective.points).sum::<u32>().max(score(field, winner)).max(1);
    (f64::from(score(field, winner)) - f64::from(score(field, loser))) / f64::from(at_stake)
}
