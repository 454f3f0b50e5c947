//! `easy`: knows what it is after, but does not see what the enemy could do to it, and often settles for second best.

use rand::RngExt;

use super::random::generator;
use super::route::Routes;
use super::staff::Staff;
use crate::battle::{Battle, Order, Phase, Piece};

/// It picks among so many of its best choices.
const SHORTLIST: usize = 6;

pub fn order(battle: &mut Battle, piece: &Piece, staff: &mut Staff, routes: &mut Routes, seed: u64) -> Option<Order> {
    let mut rng = generator(battle.field(), piece, seed);
    let remembers_its_drill = battle.clock().phase == Phase::MOVE && rng.random();
    if remembers_its_drill && let Some(drill) = staff.drill(battle, piece) {
        return Some(drill);
    }
    let mut choices = staff.choices(battle, piece, routes);
    // Standing still is chosen only when it is best, or the unit would never get anywhere.
    let worthwhile = choices.iter().position(|choice| choice.order.is_none()).unwrap_or(choices.len());
    let pick = if rng.random() { 0 } else { rng.random_range(0..worthwhile.clamp(1, SHORTLIST)) };
    choices.get_mut(pick)?.order.take()
}
