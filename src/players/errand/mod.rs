//! Where a level's terms, or its command's task, would have one unit go.

mod places;
mod seeking;

pub use self::places::A_SIDESHOW;
use self::places::{Wanted, place_worth, wanted_place};
use self::seeking::Seeking;
use super::plan::Duty;
use super::prospects::Surroundings;
use super::route::{Destination, Route, Routes, Trek};
use super::terms::{gates_for, keeps_its_post, stakes, way_out};
use super::{Leanings, Tactics, pace};
use crate::battle::rules::charge::Charge;
use crate::battle::rules::points;
use crate::battle::{Field, Piece, SideId, Status, UnitId, Victory};
use crate::table::{Length, Point, Rect, Shape};

/// The turns to spare with which a unit that has nothing to gain by being early sets out for a place.
const TURNS_IN_HAND: f64 = 2.0;
/// The turns to spare that a unit needs to fight its way off the table, rather than run for it.
const TIME_FOR_A_FIGHT: f64 = 4.0;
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
        let is_bidden_to_stay = duty.is_some_and(|duty| duty.is_bidden && duty.post.is_some());
        if let Some(route) = escape(field, piece, routes).filter(|_| !is_bidden_to_stay) {
            return Self { is_urgent: true, ..Self::along(field, piece, route, 0.6 + lateness(field), 0.4) };
        }
        let is_posted = duty.map_or_else(|| keeps_its_post(field, piece.id), |duty| duty.post.is_some());
        if !is_posted && let Some(wanted) = wanted_place(field, piece, duty.is_some(), routes) {
            return Self::for_a_place(field, piece, wanted, leanings);
        }
        let Seeking { spot, near_enough, pull, caution } = Seeking::of(field, piece, duty, is_posted, leanings);
        let route = routes.to(field, piece, Destination::Spot(spot));
        Self { near_enough, ..Self::along(field, piece, route, pull, caution) }
    }

    fn along(field: Field, piece: &Piece, route: Route, pull: f64, caution: f64) -> Self {
        let pace = pace(field, piece);
        Self { route, near_enough: Length::ZERO, pull, pace, place: None, caution, is_urgent: false }
    }

    fn for_a_place(field: Field, piece: &Piece, wanted: Wanted<'w>, leanings: &Leanings) -> Self {
        let Wanted { shape, worth, route, spare_turns } = wanted;
        let lateness = lateness(field);
        // A route is reckoned as if every move could be made in full, which by an awkward way it cannot.
        let delays = if route.is_straight() { 0.0 } else { route.moves(field, piece) / 2.0 };
        let is_unopposed = field.enemies(piece.side).next().is_none();
        let is_urgent = !shape.contains(piece.base.at) && (spare_turns < TURNS_IN_HAND + delays || is_unopposed);
        let pull = leanings.covetousness * (0.12 + 0.25 * lateness) + if spare_turns < 1.0 { HASTE } else { 0.0 };
        let place = Some((shape, leanings.covetousness * worth * (1.0 + lateness)));
        Self { place, is_urgent, ..Self::along(field, piece, route, pull, 0.65 / leanings.caution.max(1.3)) }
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
