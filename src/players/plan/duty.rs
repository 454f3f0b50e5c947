//! What a plan asks of one unit in one turn, and what it costs the unit to do otherwise.

use crate::players::Leanings;
use crate::table::{Base, Bearing, Length, Point};

/// How far a unit may face off its front for nothing, and how much further before that costs all that it can.
const LEEWAY: i32 = 20;
const ASKEW: i32 = 15;
/// What breaking ranks costs, beyond a book's leanings, before a command is committed.
const DISCIPLINE: f64 = 0.14;

#[derive(Clone, Copy, Debug, Default)]
pub struct Duty {
    pub front: Bearing,
    /// Its place in the line when this turn's advance is done.
    pub station: Option<Point>,
    /// The ground that it is to keep.
    pub post: Option<Point>,
    /// Its command has come to blows, so it may look about it.
    pub is_committed: bool,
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
        let discipline = if self.is_committed { 0.0 } else { DISCIPLINE };
        let off = self.front.turn_to(to.facing).abs();
        let askew = f64::from((off - LEEWAY).clamp(0, ASKEW)) / f64::from(ASKEW) + f64::from(off) / 180.0;
        let retires = self.front.direction().measure(to.at - from.at) < 0;
        let is_let_off = self.skirmishes && self.is_committed
            || self.post.is_some_and(|post| post.distance(to.at) < post.distance(from.at));
        let giving_ground = if retires && !is_let_off { leanings.giving_ground + discipline } else { 0.0 };
        let astray = self.station.map_or(0.0, |station| station.distance(to.at).units() / pace.units());
        (leanings.facing + discipline) * askew + giving_ground + leanings.dressing * astray
    }

    pub fn cost_of_charging(&self, leanings: &Leanings) -> f64 {
        let skirmishing = if self.skirmishes { 0.1 } else { 0.0 };
        skirmishing + if self.is_in_line() { leanings.dressing / 3.0 } else { 0.0 }
    }
}
