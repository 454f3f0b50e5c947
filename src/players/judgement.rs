//! Rules of thumb that hold in any book of long lines, as shares of a unit's own worth.

use crate::battle::rules::obstacle;
use crate::battle::rules::victory::{Holders, Losses, leader};
use crate::battle::{Field, SideId, UnitId, Victory, Winner};
use crate::table::{Base, Bearing};

/// What it costs to have its back to the nearest enemy, rather than its front.
const LOOKING_AWAY: f64 = 0.16;
/// For each turn of the battle after the first few.
const DESPERATION: f64 = 0.17;
const PATIENT_TURNS: u16 = 3;
const AN_OBSTACLE: f64 = 0.08;

/// A side that will not win by waiting takes worse odds as the day goes on.
pub fn impatience(field: Field, side: SideId) -> f64 {
    let is_winning = match field.level.victory {
        Victory::Exit { side: leaving, .. } => leaving != side,
        Victory::Survive { side: lasting } => lasting == side,
        Victory::Hold { .. } => {
            let holders = field.resource::<Holders>().0.iter().flatten();
            holders.map(|&holder| if holder == side { 1 } else { -1 }).sum::<i32>() > 0
        }
        Victory::Points => leader(field) == Winner::Side(side),
        Victory::MostKills => Losses::of(field, side).compare(Losses::of(field, field.level.enemy_of(side).id)).is_gt(),
    };
    if is_winning { 0.0 } else { DESPERATION * f64::from(field.clock().turn.saturating_sub(PATIENT_TURNS).min(10)) }
}

/// What a charge is worth for its own sake, while nobody is fighting.
pub fn desperation(field: Field, unit: UnitId) -> f64 {
    let side = field.clock().side;
    let is_stalemate = field.get(unit) == Some(&side) && !field.pieces.iter().any(|piece| piece.engaged);
    if is_stalemate { impatience(field, side) } else { 0.0 }
}

/// What it costs a unit at `base` to be turned from the nearest enemy.
pub fn looks_away(field: Field, unit: UnitId, base: &Base) -> f64 {
    let enemies = field.get(unit).into_iter().flat_map(|&side| field.enemies(side));
    let nearest = enemies.min_by_key(|enemy| enemy.rect.distance_to(base.at));
    let way = nearest.and_then(|enemy| Bearing::between(base.at, enemy.base.at));
    LOOKING_AWAY * f64::from((way.map_or(0, |way| base.facing.turn_to(way).abs()) - 30).max(0)) / 150.0
}

/// What it is worth to have an obstacle along the front of `base`.
pub fn lines_an_obstacle(field: Field, base: &Base) -> f64 {
    AN_OBSTACLE * f64::from(obstacle::lined(field.table(), base).is_some())
}
