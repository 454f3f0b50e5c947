//! How a unit would stand among its neighbours, as far as a glance can tell without asking any odds.

use super::{Reach, Surroundings};
use crate::players::Leanings;
use crate::table::{Base, Face, Segment};

/// Hundredths of a move within which one unit could soon be on another's flank.
const A_FLANK_MARCH: i64 = 160;
/// Hundredths of its reach within which a friend needs a clear way to the enemy.
const SOON_IN_REACH: i64 = 125;

impl Surroundings {
    /// What it is worth to have friends on the flanks of `base`, looking the same way.
    pub fn guarded_flanks(&self, base: &Base) -> f64 {
        let guards = |face| {
            self.friends.iter().map(|friend| &friend.piece).any(|friend| {
                friend.base.facing.turn_to(base.facing).abs() <= 45
                    && friend.base.at.is_within(base.width + friend.rect.spread(), base.at)
                    && base.face_toward(friend.base.at) == face
            })
        };
        match [Face::Left, Face::Right].map(guards) {
            [true, true] => 1.5,
            [false, false] => 0.0,
            _ => 1.0,
        }
    }

    /// What the turn after next may bring to a unit at `base`.
    pub(super) fn posture(&self, base: &Base, leanings: &Leanings) -> f64 {
        let weighed =
            |weight: f64, is_so: fn(&Self, &Base) -> bool| if weight > 0.0 && is_so(self, base) { weight } else { 0.0 };
        weighed(leanings.menace, Self::menaces_a_flank)
            - weighed(leanings.open_flank, Self::has_an_open_flank)
            - weighed(leanings.masking, Self::masks_a_friend)
    }

    /// It looks at the flank or rear of an enemy who is held in a melee.
    fn menaces_a_flank(&self, base: &Base) -> bool {
        self.enemies().filter(|enemy| enemy.engaged).any(|enemy| {
            base.face_toward(enemy.base.at) == Face::Front
                && enemy.base.face_toward(base.at) != Face::Front
                && enemy.rect.distance_to(base.at) <= self.own.pace * A_FLANK_MARCH / 100
        })
    }

    fn has_an_open_flank(&self, base: &Base) -> bool {
        self.enemies.iter().filter(|enemy| !enemy.piece.engaged).any(|Reach { piece, pace, .. }| {
            base.face_toward(piece.base.at) != Face::Front
                && piece.rect.distance_to(base.at) <= *pace * A_FLANK_MARCH / 100
        })
    }

    /// It stands between a friend and the enemy whom he would strike.
    fn masks_a_friend(&self, base: &Base) -> bool {
        let rect = base.rect();
        self.friends.iter().filter(|friend| !friend.piece.engaged).any(|friend| {
            let from = friend.piece.base.at;
            self.enemies().min_by_key(|enemy| enemy.base.at.distance_squared(from)).is_some_and(|enemy| {
                enemy.rect.distance_to(from) <= friend.furthest() * SOON_IN_REACH / 100
                    && rect.is_cut_by(Segment { from, to: enemy.base.at })
            })
        })
    }
}
