//! What a level's terms make a place, a unit or an order worth, in any book.

use crate::battle::rules::morale::Strain;
use crate::battle::rules::victory::{Losses, holder};
use crate::battle::rules::{points, tether};
use crate::battle::{Field, Gate, Goal, Objective, Party, SideId, Status, Task, UnitId, Victory};
use crate::table::{Edge, Point, Shape};

/// What all the points of a level are worth together, in fresh units.
const ALL_THE_POINTS: f64 = 3.0;
/// What a required objective counts for, as a share of all the points, until it is met.
const A_REQUIREMENT: f64 = 0.5;
/// A reserve waits until its army has lost this share, or for this share of the day.
const RESERVE_LOSSES: f64 = 0.2;
const RESERVE_PATIENCE: f64 = 0.5;
/// What the loss that breaks an army is worth, beyond the unit.
const THE_LAST_STRAW: f64 = 0.6;

/// A place that a side wants.
pub struct Stake<'w> {
    pub shape: &'w Shape,
    /// Among the table's features.
    pub number: usize,
    /// Of all that there is to win.
    pub share: f64,
    pub is_ours: bool,
    /// Against 1 for an ordinary place.
    pub weight: f64,
    /// Standing in it is enough. Otherwise it only has to be kept clear.
    pub is_held: bool,
}

pub fn stakes(field: Field<'_>, side: SideId) -> Vec<Stake<'_>> {
    let level = field.level;
    let held = |name: &str| holder(field, name) == Some(side);
    let named = |name: &str| level.table.features.iter().enumerate().find(|(_, it)| it.name.as_deref() == Some(name));
    let stake_in = |name: &str| {
        let (number, place) = named(name)?;
        Some(Stake { shape: &place.shape, number, share: 1.0, is_ours: held(name), weight: 1.0, is_held: true })
    };
    if level.victory != Victory::Points {
        return level.places().filter_map(|(name, _)| stake_in(name)).collect();
    }
    let stake = |objective: &Objective| {
        let place = stake_in(objective.goal.place().filter(|_| !objective.goal.counts_units())?)?;
        let worth = worth(field, objective);
        let place = Stake { weight: 2.0 * worth.min(1.0), share: worth / ALL_THE_POINTS, ..place };
        // A place that only the enemy scores for is worth denying him.
        let is_clear = match objective.goal {
            Goal::Clear(_) if objective.is_for(level, side) => points::tally(field, objective, side) > 0,
            Goal::Clear(_) => field.army(side).any(|piece| place.shape.contains(piece.base.at)),
            _ if objective.is_for(level, side) => return Some(place),
            _ => {
                return Some(Stake { is_ours: points::tally(field, objective, level.enemy_of(side).id) == 0, ..place });
            }
        };
        Some(Stake { is_ours: is_clear, is_held: false, ..place })
    };
    level.objectives.iter().filter_map(stake).collect()
}

/// What scoring an objective once is worth, in fresh units.
pub fn worth(field: Field, objective: &Objective) -> f64 {
    let level = field.level;
    let most = |objective: &Objective| {
        let units = level
            .sides
            .iter()
            .filter(|side| objective.is_for(level, side.id))
            .map(|side| objective.units(level, side.id).count());
        // Nobody expects to account for more than half of a large party.
        let times = if objective.goal.counts_units() { units.max().unwrap_or(0).div_ceil(2) } else { 1 };
        f64::from(objective.points) * times as f64
    };
    let share = f64::from(objective.points) / level.objectives.iter().map(most).sum::<f64>().max(1.0);
    ALL_THE_POINTS * (share + if objective.required { A_REQUIREMENT / f64::from(objective.count) } else { 0.0 })
}

/// How the points stand for a side, in fresh units. What is not yet safe counts for more as the day goes on.
pub fn standing(field: Field, side: SideId) -> f64 {
    let lateness = f64::from(field.clock().turn) / f64::from(field.level.turns);
    let scored = |objective: &Objective| {
        let safety = if objective.goal.counts_units() { 1.0 } else { lateness };
        safety * worth(field, objective) * f64::from(points::tally(field, objective, side))
    };
    field.level.objectives.iter().map(scored).sum()
}

/// Each way by which a unit would do its side good by leaving the table.
pub fn gates_for(field: Field, unit: UnitId) -> impl Iterator<Item = Gate> {
    let is_in_reach = move |gate: &Gate| {
        gate.nearest(field.table(), field.base(unit).at)
            .is_some_and(|(_, spot)| tether::check(field, unit, spot).is_ok())
    };
    field.level.gates(unit).filter(move |gate| is_in_reach(gate) && is_worth_leaving_by(field, unit, gate))
}

/// The nearest spot of any of them, as the crow flies.
pub fn way_out(field: Field, unit: UnitId) -> Option<(Edge, Point)> {
    let at = field.base(unit).at;
    let ways = gates_for(field, unit).filter_map(|gate| gate.nearest(field.table(), at));
    ways.min_by_key(|(_, spot)| spot.distance_squared(at))
}

/// Where any unit may go for points and there are places to hold as well, only the nearer half of the army does.
fn is_worth_leaving_by(field: Field, unit: UnitId, gate: &Gate) -> bool {
    let (Victory::Points, Some(muster)) = (&field.level.victory, field.muster(unit)) else { return true };
    let mut exits = field
        .level
        .objectives
        .iter()
        .filter(|it| it.goal == Goal::Exit(gate.clone()) && it.counts(muster, muster.side));
    let has_other_work = !stakes(field, muster.side).is_empty();
    let moves = |unit: UnitId| {
        let at = field.base(unit).at;
        let pace = field.book().allowance(field, unit, None).length.0.max(1);
        gate.nearest(field.table(), at).map(|(_, spot)| spot.distance(at).0 * 1000 / pace)
    };
    exits.any(|objective| {
        let party: Vec<_> = objective.units(field.level, muster.side).map(|unit| unit.id).collect();
        let is_the_whole_army = field.level.units.iter().filter(|unit| unit.side == muster.side).count() == party.len();
        let is_ahead = |&&other: &&UnitId| match field.read(other) {
            Status::Exited => true,
            Status::Active => moves(other) < moves(unit),
            Status::Reserve | Status::Eliminated => false,
        };
        let wanted = if has_other_work && is_the_whole_army {
            (party.len() / 2).max(objective.count as usize)
        } else {
            party.len()
        };
        party.iter().filter(is_ahead).count() < wanted
    })
}

/// What destroying a unit is worth to its enemy under the level's terms, beyond the unit itself.
pub fn bounty(field: Field, unit: UnitId) -> f64 {
    let level = field.level;
    let Some(muster) = field.muster(unit) else { return 0.0 };
    let enemy = level.enemy_of(muster.side).id;
    let priced = level.objectives.iter().filter(|objective| match objective.goal {
        Goal::Destroy => objective.is_for(level, enemy) && objective.counts(muster, enemy),
        Goal::Exit(_) => objective.party != Party::Anyone && objective.counts(muster, muster.side),
        Goal::Hold(_) | Goal::Clear(_) => false,
    });
    let points: f64 = priced.map(|objective| worth(field, objective)).sum();
    let wing = level.wing_of(muster).and_then(|wing| Strain::of_wing(field, wing));
    let strains = [Strain::of_side(field, muster.side), wing].into_iter().flatten();
    let weight = if level.led_by(unit).is_some() { 2.0 } else { 1.0 };
    let nearness = |strain: Strain| {
        let toll = weight * f64::from(field.book().strength(field, unit).left);
        (toll / f64::from(strain.limit.saturating_sub(strain.lost).max(1))).min(1.0)
    };
    points + THE_LAST_STRAW * strains.map(nearness).fold(0.0, f64::max)
}

/// Whether a level's terms could make any unit worth more than itself.
pub fn has_bounties(field: Field) -> bool {
    let level = field.level;
    !level.objectives.is_empty()
        || level.sides.iter().any(|side| side.break_point.is_some())
        || level.wings.iter().any(|wing| wing.break_point.is_some())
}

/// Whether the plan for a unit's command is that it keeps to its ground for now.
pub fn keeps_its_post(field: Field, unit: UnitId) -> bool {
    let Some(muster) = field.muster(unit).filter(|muster| muster.arrives.is_none()) else { return false };
    let lateness = f64::from(field.clock().turn) / f64::from(field.level.turns);
    match field.level.wing_of(muster).and_then(|wing| wing.plan) {
        Some(Task::Hold) => true,
        Some(Task::Reserve) => lateness <= RESERVE_PATIENCE && Losses::of(field, muster.side).share() < RESERVE_LOSSES,
        Some(Task::Attack | Task::Refuse | Task::Screen | Task::Flank) | None => false,
    }
}

pub fn is_to_attack(field: Field, unit: UnitId) -> bool {
    field.muster(unit).and_then(|muster| field.level.wing_of(muster)?.plan) == Some(Task::Attack)
}
