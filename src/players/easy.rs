//! `easy`: knows what it is after, but does not see what the enemy could do to it, and often settles for second best.

use rand::RngExt;

use super::random::generator;
use super::route::Routes;
use super::{Tactics, normal};
use crate::battle::{Battle, Order, Phase, Piece};

/// It picks among so many of its best choices.
const SHORTLIST: usize = 6;

pub fn order(battle: &mut Battle, piece: &Piece, routes: &mut Routes, seed: u64) -> Option<Order> {
    let field = battle.field();
    let mut rng = generator(battle.field(), piece, seed);
    let remembers_its_drill = field.clock().phase == Phase::MOVE && rng.random();
    if let Some(drill) = field.provided::<dyn Tactics>()?.drill(field, piece).filter(|_| remembers_its_drill) {
        return Some(drill);
    }
    let mut choices = normal::choices(battle, piece, routes, 0.0);
    // Standing still is chosen only when it is best, or the unit would never get anywhere.
    let worthwhile = choices.iter().position(|choice| choice.order.is_none()).unwrap_or(choices.len());
    let pick = if rng.random() { 0 } else { rng.random_range(0..worthwhile.clamp(1, SHORTLIST)) };
    choices.get_mut(pick)?.order.take()
}
