//! What a plan asks of one unit in one turn, and what it costs the unit to do otherwise.

use crate::players::Leanings;
use crate::table::{Base, Bearing, Length, Point};

/// How far a unit may face off its front for nothing, and how much further before that costs all that it can.
const LEEWAY: i32 = 20;
const ASKEW: i32 = 15;
/// Until its command is committed, what it costs a unit beyond its book's leanings to face away, to give ground, and
/// to stir from a post.
const FACING_AWAY: f64 = 0.35;
const GIVING_GROUND: f64 = 1.3;
const DESERTING: f64 = 2.0;
/// What it costs at any time to stir from a post.
const A_POST: f64 = 0.4;
/// What it costs to charge, for one who is there to shoot, or to keep a post or a line; and what more it costs the first
/// two until their command is committed.
const A_SALLY: f64 = 0.1;
const A_RASH_SALLY: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Duty {
    pub front: Bearing,
    /// Its place in the line when this turn's advance is done.
    pub station: Option<Point>,
    /// The ground that it is to keep.
    pub post: Option<Point>,
    /// Its command has come to blows, so it may look about it.
    pub is_committed: bool,
    /// What the unit is worth. A small one has less to lose by keeping its place, so it must take less to move it.
    pub stake: f64,
    /// It is to keep out of melee, and may give ground.
    pub skirmishes: bool,
    /// It is to close with the enemy, even if waiting would do.
    pub presses: bool,
    /// Its task is a person's wish, which comes before the level's terms.
    pub is_bidden: bool,
    /// It has no time to keep step, and perhaps others are to keep out of its way.
    pub hurries: bool,
    pub has_right_of_way: bool,
}

impl Duty {
    pub fn free(front: Bearing) -> Self {
        Self { front, is_committed: true, ..Self::default() }
    }

    pub fn is_in_line(&self) -> bool {
        self.station.is_some()
    }

    /// What it costs a unit that has so much pace to go from one base to another.
    pub fn cost(&self, from: &Base, to: &Base, pace: Length, leanings: &Leanings) -> f64 {
        let strictly = f64::from(!self.is_committed);
        let off = self.front.turn_to(to.facing).abs();
        let askew = f64::from((off - LEEWAY).clamp(0, ASKEW)) / f64::from(ASKEW) + f64::from(off) / 180.0;
        let astray = self.station.map_or(0.0, |station| station.distance(to.at).units() / pace.units());
        let mut cost = (leanings.facing + strictly * FACING_AWAY * self.stake) * askew + leanings.dressing * astray;

        let returns = self.post.is_some_and(|post| post.distance(to.at) < post.distance(from.at));
        if returns || to.at == from.at || self.skirmishes && self.is_committed {
            return cost;
        }
        if self.front.direction().measure(to.at - from.at) < 0 {
            cost += leanings.giving_ground + strictly * GIVING_GROUND;
        }
        if self.post.is_some() {
            cost += A_POST + strictly * DESERTING;
        }
        cost
    }

    pub fn cost_of_charging(&self) -> f64 {
        let is_a_sally = self.skirmishes || self.post.is_some();
        let is_rash = is_a_sally && !self.is_committed;
        self.stake * (A_SALLY * f64::from(is_a_sally || self.is_in_line()) + A_RASH_SALLY * f64::from(is_rash))
    }
}
