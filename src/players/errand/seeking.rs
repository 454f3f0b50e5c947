//! Where a unit goes that has no place to take and no edge to leave by: to its post, or to the enemy.

use super::lateness;
use crate::battle::rules::victory::leader;
use crate::battle::{Field, Piece, Victory, Winner};
use crate::players::plan::Duty;
use crate::players::terms::{bounty, is_to_attack};
use crate::players::{Leanings, Tactics, impatience, pace};
use crate::table::{Length, Point};

/// How quickly a side that gains nothing by waiting tires of facing an enemy who will not come.
const A_STAND_OFF: f64 = 3.0;
/// Until then, the armies may only be coming up.
const TURNS_TO_CLOSE: u16 = 5;
const ENEMIES_THOUGHT_OF: usize = 12;

/// Its fields are those of an [`Errand`](super::Errand).
pub struct Seeking {
    pub spot: Point,
    pub near_enough: Length,
    pub pull: f64,
    pub caution: f64,
}

impl Seeking {
    pub fn of(field: Field, piece: &Piece, duty: Option<&Duty>, is_posted: bool, leanings: &Leanings) -> Self {
        let table = field.table();
        let listed = field.muster(piece.id).map_or(piece.base.at, |muster| muster.at);
        let post = duty.and_then(|duty| duty.post).unwrap_or(listed);
        let enemy = || quarry(field, piece, leanings).map_or(table.middle(), |enemy| enemy.base.at);
        let to_the_enemy = |pull: f64, caution| {
            let stand_off = field.provided::<dyn Tactics>().map(|tactics| tactics.stand_off(field, piece.id));
            Self { spot: enemy(), near_enough: stand_off.unwrap_or_default(), pull: leanings.eagerness * pull, caution }
        };
        match field.level.victory {
            Victory::Survive { side } if side == piece.side && (is_posted || duty.is_none()) => {
                Self { spot: post, near_enough: piece.base.depth, pull: 0.4, caution: 1.5 }
            }
            _ if is_posted => Self { spot: post, near_enough: pace(field, piece) / 3, pull: 0.25, caution: 0.8 },
            Victory::Exit { side, .. } if side == piece.side => to_the_enemy(0.2 * (1.0 + lateness(field)), 0.5),
            // It bars the way: as far from the edge as it is, or as the enemy is if he has got past, and in front of him.
            Victory::Exit { edge, .. } if !duty.is_some_and(|duty| duty.is_bidden) => {
                let enemy = enemy();
                let depth = table.margin(edge, piece.base.at).min(table.margin(edge, enemy));
                let spot = table.foot(edge, enemy) - edge.outward().direction().times(depth);
                Self { spot, near_enough: piece.base.width / 2, pull: 0.1, caution: 0.4 }
            }
            // Nothing but the death of every defender will do, and there is only so long.
            Victory::Survive { side } if side != piece.side => to_the_enemy(0.25 * (1.0 + lateness(field)), 0.2),
            _ => {
                let urgency = urgency(field, piece, duty);
                to_the_enemy(0.1 * urgency, 0.8 / urgency.max(1.0))
            }
        }
    }
}

fn urgency(field: Field, piece: &Piece, duty: Option<&Duty>) -> f64 {
    // A side that is ahead can afford to let the enemy come.
    let can_wait = matches!(field.level.victory, Victory::MostKills | Victory::Points)
        && leader(field) == Winner::Side(piece.side);
    let is_to_attack = duty.map_or_else(|| is_to_attack(field, piece.id), |duty| duty.presses);
    let usual = match (is_to_attack, can_wait) {
        (true, _) => 2.0 + lateness(field),
        (false, true) => 0.5,
        (false, false) => 1.0 + 2.0 * lateness(field),
    };
    let is_a_stand_off = field.clock().turn > TURNS_TO_CLOSE && field.pieces.iter().all(|piece| !piece.engaged);
    usual + if is_a_stand_off && duty.is_some() { A_STAND_OFF * impatience(field, piece.side) } else { 0.0 }
}

/// The enemy that a unit makes for: the nearest, unless another is worth the further march.
fn quarry<'w>(field: Field<'w>, piece: &Piece, leanings: &Leanings) -> Option<&'w Piece> {
    let tactics = field.provided::<dyn Tactics>()?;
    let pace = pace(field, piece).units();
    let moves = |enemy: &Piece| {
        enemy.base.at.distance(piece.base.at).units() / pace
            - tactics.detour(field, piece.id, enemy.id)
            - leanings.rallying * f64::from(enemy.engaged)
            - if field.level.objectives.is_empty() { 0.0 } else { bounty(field, enemy.id) }
    };
    let mut enemies: Vec<_> = field.enemies(piece.side).collect();
    enemies.sort_by_key(|enemy| enemy.base.at.distance_squared(piece.base.at));
    let weighed = enemies.into_iter().take(ENEMIES_THOUGHT_OF).map(|enemy| (moves(enemy), enemy));
    weighed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}
