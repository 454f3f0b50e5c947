//! Where a level's terms, or its command's task, would have one unit go.

mod places;

pub use self::places::A_SIDESHOW;
use self::places::{Wanted, place_worth, wanted_place};
use super::plan::Duty;
use super::prospects::Surroundings;
use super::route::{Destination, Route, Routes, Trek};
use super::terms::{bounty, gates_for, is_to_attack, keeps_its_post, stakes, way_out};
use super::{Leanings, Tactics, impatience, pace};
use crate::battle::rules::charge::Charge;
use crate::battle::rules::points;
use crate::battle::rules::victory::leader;
use crate::battle::{Field, Piece, SideId, Status, UnitId, Victory, Winner};
use crate::table::{Length, Point, Rect, Shape};

/// The turns to spare with which a unit that has nothing to gain by being early sets out for a place.
const TURNS_IN_HAND: f64 = 2.0;
/// The turns to spare that a unit needs to fight its way off the table, rather than run for it.
const TIME_FOR_A_FIGHT: f64 = 4.0;
/// How many moves a unit goes out of its way to join a melee.
const TO_THE_SOUND_OF_BATTLE: f64 = 1.0;
/// How quickly a side that gains nothing by waiting tires of facing an enemy who will not come.
const A_STAND_OFF: f64 = 3.0;
/// What a move toward a place is worth to a unit that has no turn to spare.
const HASTE: f64 = 0.8;

/// How many places a unit looks on from, in search of its way: at the least, and shared among all on the table.
const LEAST_PATIENCE: usize = 8;
const MOST_PATIENCE: usize = 4000;

pub struct Errand<'w> {
    pub route: Route,
    /// Nearer the goal than this is no better.
    near_enough: Length,
    /// The worth of being one move nearer.
    pub pull: f64,
    pace: Length,
    /// A place, and the worth of standing in it.
    place: Option<(&'w Shape, f64)>,
    /// How much the enemy's threats weigh.
    pub caution: f64,
    /// It has no time to wait for anyone.
    pub is_urgent: bool,
}

/// Counting this one.
pub fn turns_left(field: Field) -> f64 {
    f64::from(field.level.turns.saturating_sub(field.clock().turn.max(1))) + 1.0
}

pub fn lateness(field: Field) -> f64 {
    f64::from(field.clock().turn) / f64::from(field.level.turns)
}

impl<'w> Errand<'w> {
    pub fn of(field: Field<'w>, piece: &Piece, duty: Option<&Duty>, leanings: &Leanings, routes: &mut Routes) -> Self {
        let level = field.level;
        let table = field.table();
        let at = piece.base.at;
        let pace = pace(field, piece);
        let lateness = lateness(field);
        let along = |route, near_enough, pull, caution| Self {
            route,
            near_enough,
            pull,
            pace,
            place: None,
            caution,
            is_urgent: false,
        };
        let is_bidden = duty.is_some_and(|duty| duty.is_bidden && duty.post.is_some());
        if let Some(route) = escape(field, piece, routes).filter(|_| !is_bidden) {
            return Self { is_urgent: true, ..along(route, Length::ZERO, 0.6 + lateness, 0.4) };
        }
        let is_posted = duty.map_or_else(|| keeps_its_post(field, piece.id), |duty| duty.post.is_some());
        let wanted = (!is_posted).then(|| wanted_place(field, piece, duty.is_some(), routes)).flatten();
        if let Some(Wanted { shape, worth, route, spare_turns }) = wanted {
            // A route is reckoned as if every move could be made in full, which by an awkward way it cannot.
            let delays = if route.is_straight() { 0.0 } else { route.moves(field, piece) / 2.0 };
            let is_unopposed = field.enemies(piece.side).next().is_none();
            let is_urgent = !shape.contains(at) && (spare_turns < TURNS_IN_HAND + delays || is_unopposed);
            let pull = leanings.covetousness * (0.12 + 0.25 * lateness) + if spare_turns < 1.0 { HASTE } else { 0.0 };
            let place = Some((shape, leanings.covetousness * worth * (1.0 + lateness)));
            return Self { place, is_urgent, ..along(route, Length::ZERO, pull, 0.65 / leanings.caution.max(1.3)) };
        }

        let mut toward = |goal, near_enough, pull, caution| {
            along(routes.to(field, piece, Destination::Spot(goal)), near_enough, pull, caution)
        };
        let tactics = field.provided::<dyn Tactics>();
        let stand_off = tactics.map_or(Length::ZERO, |tactics| tactics.stand_off(field, piece.id));
        let enemy = || quarry(field, piece).map_or(table.middle(), |enemy| enemy.base.at);
        let listed = field.muster(piece.id).map_or(at, |muster| muster.at);
        let post = duty.and_then(|duty| duty.post).unwrap_or(listed);
        match level.victory {
            Victory::Survive { side } if side == piece.side && (is_posted || duty.is_none()) => {
                toward(post, piece.base.depth, 0.4, 1.5)
            }
            _ if is_posted => toward(post, pace / 3, 0.25, 0.8),
            Victory::Exit { side, .. } if side == piece.side => {
                toward(enemy(), stand_off, leanings.eagerness * 0.2 * (1.0 + lateness), 0.5)
            }
            // It bars the way: as far from the edge as it is, or as the enemy is if he has got past, and in front of him.
            Victory::Exit { edge, .. } if !duty.is_some_and(|duty| duty.is_bidden) => {
                let enemy = enemy();
                let depth = table.margin(edge, at).min(table.margin(edge, enemy));
                toward(
                    table.foot(edge, enemy) - edge.outward().direction().times(depth),
                    piece.base.width / 2,
                    0.1,
                    0.4,
                )
            }
            // Nothing but the death of every defender will do, and there is only so long.
            Victory::Survive { side } if side != piece.side => {
                toward(enemy(), stand_off, leanings.eagerness * 0.25 * (1.0 + lateness), 0.2)
            }
            _ => {
                // A side that is ahead can afford to let the enemy come.
                let can_wait = matches!(level.victory, Victory::MostKills | Victory::Points)
                    && leader(field) == Winner::Side(piece.side);
                let is_to_attack = duty.map_or_else(|| is_to_attack(field, piece.id), |duty| duty.presses);
                let urgency = match (is_to_attack, can_wait) {
                    (true, _) => 2.0 + lateness,
                    (false, true) => 0.5,
                    (false, false) => 1.0 + 2.0 * lateness,
                };
                let urgency = urgency + if duty.is_some() { A_STAND_OFF * impatience(field, piece.side) } else { 0.0 };
                toward(enemy(), stand_off, leanings.eagerness * 0.1 * urgency, 0.8 / urgency.max(1.0))
            }
        }
    }

    pub fn is_leaving(&self) -> bool {
        matches!(self.route.destination, Destination::Gate(_))
    }

    pub fn is_for_a_place(&self) -> bool {
        self.place.is_some()
    }

    /// Where it ends, as the crow flies from `from`.
    pub fn goal(&self, field: Field, from: Point) -> Point {
        self.place.map_or_else(|| self.route.destination.nearest(field.table(), from), |(shape, _)| shape.heart())
    }

    /// Whether the way is awkward enough, or time short enough, to be worth looking several moves ahead.
    pub fn needs_foresight(&self, field: Field, piece: &Piece, near: &Surroundings) -> bool {
        let is_there = self.route.distance(field.table(), piece.base.at) <= self.near_enough;
        let is_a_long_way = near.is_quiet() || self.place.is_some() || self.route.moves(field, piece) > 2.0;
        !is_there && (self.is_urgent || !self.route.is_straight() && is_a_long_way)
    }

    /// It looks hardest for a way that must be found, when it has leisure to follow one.
    pub fn trek<'a>(&'a self, field: Field, near: &Surroundings, lanes: &'a [Rect]) -> Trek<'a> {
        let patience = match (self.is_urgent, near.is_quiet()) {
            (true, true) => (MOST_PATIENCE / field.pieces.len().max(4)).max(LEAST_PATIENCE),
            _ => LEAST_PATIENCE,
        };
        Trek { route: &self.route, deadline: turns_left(field) as usize, patience, lanes }
    }

    /// What it is worth to stand at `at`.
    pub fn worth(&self, field: Field, at: Point) -> f64 {
        match self.place {
            Some((shape, worth)) if shape.contains(at) => worth,
            _ => {
                let to_go = (self.route.distance(field.table(), at) - self.near_enough).max(Length::ZERO);
                -self.pull * to_go.units() / self.pace.units()
            }
        }
    }
}

/// The enemy that a unit makes for: the nearest, unless another is worth the further march.
fn quarry<'w>(field: Field<'w>, piece: &Piece) -> Option<&'w Piece> {
    const THOUGHT_OF: usize = 12;
    let tactics = field.provided::<dyn Tactics>()?;
    let pace = pace(field, piece).units();
    let moves = |enemy: &Piece| {
        enemy.base.at.distance(piece.base.at).units() / pace
            - tactics.detour(field, piece.id, enemy.id)
            - TO_THE_SOUND_OF_BATTLE * f64::from(enemy.engaged)
            - if field.level.objectives.is_empty() { 0.0 } else { bounty(field, enemy.id) }
    };
    let mut enemies: Vec<_> = field.enemies(piece.side).collect();
    enemies.sort_by_key(|enemy| enemy.base.at.distance_squared(piece.base.at));
    let weighed = enemies.into_iter().take(THOUGHT_OF).map(|enemy| (moves(enemy), enemy));
    weighed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// Whether a side loses if nothing happens.
pub fn has_the_burden(field: Field, side: SideId) -> bool {
    match field.level.victory {
        Victory::Exit { side: leaving, .. } => leaving == side,
        Victory::Survive { side: lasting } => lasting != side,
        Victory::Points => points::missed(field, side).next().is_some(),
        Victory::MostKills | Victory::Hold { .. } => false,
    }
}

/// Whether enough of a side are left for it to win by leaving the table.
pub fn can_get_away(field: Field, leaving: SideId, count: usize) -> bool {
    let is_left =
        |&unit: &UnitId| field.get(unit) == Some(&leaving) && field.read::<Status>(unit) != Status::Eliminated;
    field.ids().filter(is_left).count() >= count
}

/// A unit's quickest way off the table, if it is to take it now. While there is time, it first fights whoever is in the way.
pub fn escape(field: Field, piece: &Piece, routes: &mut Routes) -> Option<Route> {
    let side = piece.side;
    if matches!(field.level.victory, Victory::Exit { count, .. } if !can_get_away(field, side, count)) {
        return None;
    }
    let ways = gates_for(field, piece.id).map(|gate| routes.to(field, piece, Destination::Gate(gate)));
    let route = ways.min_by_key(|route| route.distance(field.table(), piece.base.at))?;
    let spare_turns = turns_left(field) - route.moves(field, piece);
    if field.level.victory == Victory::Points && spare_turns < 0.0 {
        return None;
    }
    let to_go = |piece: &Piece| route.destination.nearest(field.table(), piece.base.at).distance(piece.base.at);
    let is_past_them = || field.enemies(side).all(|enemy| to_go(enemy) >= to_go(piece) + pace(field, piece) / 2);
    (spare_turns - 1.0 < TIME_FOR_A_FIGHT || is_past_them()).then_some(route)
}

/// What the victory makes a charge worth beyond the blows, given its chance of winning.
pub fn prize(field: Field, leanings: &Leanings, charge: &Charge, wins: f64) -> f64 {
    let (Ok(ours), Ok(theirs)) = (field.piece(charge.unit), field.piece(charge.target)) else { return 0.0 };
    let value = field.provided::<dyn Tactics>().map_or(0.0, |tactics| tactics.value(field, ours.id));
    let lateness = lateness(field);
    match field.level.victory {
        _ if !theirs.engaged && way_out(field, theirs.id).is_some() => leanings.pinning,
        Victory::Survive { side } if side == theirs.side => value * (4.0 * lateness).min(1.0),
        Victory::Survive { .. } => -0.5 * value,
        Victory::Hold { .. } | Victory::Points => {
            let held = stakes(field, ours.side).into_iter().find(|stake| stake.shape.contains(theirs.base.at));
            // Only a charge that wins takes the place, though late in the day any chance must be taken.
            let hope = (2.0 * wins).min(1.0).max(lateness);
            held.map_or(0.0, |stake| leanings.covetousness * place_worth(field, ours, &stake) * (1.0 + lateness) * hope)
        }
        _ => 0.0,
    }
}
