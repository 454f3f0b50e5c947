//! Which of the places that a side wants, if any, one unit should make for.

use super::{TURNS_IN_HAND, turns_left};
use crate::battle::rules::tether;
use crate::battle::{Field, Goal, Piece, SideId};
use crate::players::plan::is_a_handful;
use crate::players::route::{Destination, Route, Routes};
use crate::players::{Stake, Tactics, pace, stakes};
use crate::table::Shape;

/// An enemy within this many moves of a place threatens it.
const THREAT: f64 = 1.5;
/// A place that is worth less than this share of the points does not decide a battle.
pub const A_SIDESHOW: f64 = 0.25;
/// How many race for a place that the enemy might reach first.
const RACERS: usize = 2;

pub struct Wanted<'w> {
    pub shape: &'w Shape,
    /// Of standing in it.
    pub worth: f64,
    pub route: Route,
    /// How many turns it could wait before setting out, if the place is still to be taken.
    pub spare_turns: f64,
}

/// One place, as one unit sees it.
struct Prospect<'a> {
    field: Field<'a>,
    piece: &'a Piece,
    stake: &'a Stake<'a>,
    /// By its route.
    moves: f64,
    has_a_plan: bool,
}

/// The first unit in a place is worth more than the rest.
pub fn place_worth(field: Field, piece: &Piece, stake: &Stake) -> f64 {
    let is_first = !field.army(piece.side).any(|it| it.id != piece.id && stake.shape.contains(it.base.at));
    stake.weight * if is_first { 0.4 } else { 0.2 }
}

/// The nearest that needs it, or failing that the nearest, unless it has better things to do.
pub fn wanted_place<'w>(field: Field<'w>, piece: &Piece, has_a_plan: bool, routes: &mut Routes) -> Option<Wanted<'w>> {
    let garrisons = field.provided::<dyn Tactics>()?.garrisons();
    let turns_left = turns_left(field);
    let mut places = Vec::new();
    for stake in stakes(field, piece.side) {
        if tether::check(field, piece.id, stake.shape.nearest(piece.base.at)).is_err() {
            continue;
        }
        let route = routes.to(field, piece, Destination::Place(stake.number));
        let moves = route.moves(field, piece);
        let prospect = Prospect { field, piece, stake: &stake, moves, has_a_plan };
        let is_needless = prospect.is_safe() || prospect.has_enough_going() || moves > turns_left + 0.5;
        // A large army can spare the units to be first in a place, and to stay in it.
        let garrisons = garrisons || has_a_plan && stake.share >= A_SIDESHOW && !is_a_handful(field, piece.side);
        let is_for_now = garrisons && !prospect.is_behind_the_enemy() || prospect.is_due();
        if !is_for_now || is_needless && prospect.has_other_work() {
            continue;
        }
        let deadline = if garrisons && prospect.is_a_race() { prospect.rival_moves() } else { turns_left };
        let spare_turns = if stake.is_ours || is_needless { turns_left + TURNS_IN_HAND } else { deadline - moves };
        let remoteness = (moves + 0.5) / stake.weight.max(0.01);
        let worth = place_worth(field, piece, &stake);
        places.push((is_needless, remoteness, Wanted { shape: stake.shape, worth, route, spare_turns }));
    }
    places.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., wanted)| wanted)
}

impl Prospect<'_> {
    fn is_inside(&self) -> bool {
        self.stake.shape.contains(self.piece.base.at)
    }

    fn has_another_of(&self, side: SideId) -> bool {
        self.field.army(side).any(|it| it.id != self.piece.id && self.stake.shape.contains(it.base.at))
    }

    /// As the crow flies.
    fn moves_of(&self, piece: &Piece) -> f64 {
        self.stake.shape.distance_to(piece.base.at).units() / pace(self.field, piece).units()
    }

    /// The fewest in which any enemy could be there.
    fn rival_moves(&self) -> f64 {
        let moves = self.field.enemies(self.piece.side).map(|enemy| self.moves_of(enemy).ceil());
        moves.fold(turns_left(self.field), f64::min)
    }

    fn friends_nearer(&self) -> usize {
        let own = self.moves_of(self.piece);
        self.field.army(self.piece.side).filter(|friend| self.moves_of(friend) < own).count()
    }

    /// Under points there may be better things to do than to stand about.
    fn has_other_work(&self) -> bool {
        let level = self.field.level;
        level.objectives.iter().any(|it| it.goal == Goal::Destroy && it.is_for(level, self.piece.side))
    }

    /// It will stay ours without this unit. A place that is held stays so when it is left.
    fn is_safe(&self) -> bool {
        let side = self.piece.side;
        let threat = turns_left(self.field).min(THREAT);
        let is_threatened = self.field.enemies(side).any(|enemy| self.moves_of(enemy) <= threat);
        let is_contested = self.has_another_of(self.field.level.enemy_of(side).id);
        let is_guarded = self.has_another_of(side) && !is_contested && !self.is_inside();
        let may_be_left = self.stake.is_held || !self.is_inside();
        self.stake.is_ours && (is_guarded || !is_threatened && may_be_left)
    }

    /// An army with a plan sends no more to a place than it is worth.
    fn has_enough_going(&self) -> bool {
        let quota = (self.stake.share * self.field.army(self.piece.side).count() as f64).ceil();
        self.has_a_plan && self.has_other_work() && self.friends_nearer() as f64 >= quota
    }

    /// A place that is empty is kept by whoever is first in it.
    fn is_a_race(&self) -> bool {
        let rival = self.rival_moves();
        self.has_a_plan && self.stake.is_held && rival > 0.0 && self.moves <= rival && self.friends_nearer() < RACERS
    }

    /// Such a place can wait, while there is a battle to be fought in front of it.
    fn is_behind_the_enemy(&self) -> bool {
        let rival = self.rival_moves();
        let is_a_sideshow = self.has_a_plan && self.has_other_work() && self.stake.share < A_SIDESHOW;
        is_a_sideshow && rival > 0.0 && rival + 1.0 < self.moves
    }

    fn is_due(&self) -> bool {
        let is_unopposed = self.field.enemies(self.piece.side).next().is_none();
        self.is_inside() || turns_left(self.field) - self.moves <= TURNS_IN_HAND + 1.0 || is_unopposed
    }
}
