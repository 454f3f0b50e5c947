//! `random`: any legal order, or none.

use std::hash::Hasher;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::holds_ground;
use crate::battle::{Field, Order, OrderKind, Phase, Piece};
use crate::table::{Bearing, Point};

pub fn order(field: Field, piece: &Piece, seed: u64) -> Option<Order> {
    let mut rng = generator(field, piece, seed);
    let mut offers = field.offers(piece.id);
    if holds_ground(field, piece.id) {
        offers.retain(|order| order.kind() != OrderKind::Charge && !order.is_drill());
    } else if let Some(zone) =
        field.level.side(piece.side).deploy.as_ref().filter(|_| field.clock().phase == Phase::DEPLOY)
    {
        let [low, high] = zone.bounds();
        let at = Point::new(rng.random_range(low.x..=high.x), rng.random_range(low.y..=high.y));
        return Some(Order::march(piece.id, at, Bearing::new(rng.random_range(0..360))))
            .filter(|order| field.check(order).is_ok());
    } else if field.may_move(piece.id) && (offers.is_empty() || rng.random()) {
        offers = field.sample_moves(piece, rng.random_range(5..=9)).collect();
    }
    offers.choose(&mut rng).cloned()
}

/// Its choices follow from the seed and the moment, so a saved battle goes on as it would have.
pub(super) fn generator(field: Field, piece: &Piece, seed: u64) -> Xoshiro256PlusPlus {
    generator_for(field, &piece.id.0.spelt(), seed)
}

pub(super) fn generator_for(field: Field, subject: &str, seed: u64) -> Xoshiro256PlusPlus {
    let clock = field.clock();
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&seed.to_le_bytes());
    hasher.write(&clock.turn.to_le_bytes());
    hasher.write(clock.phase.as_str().as_bytes());
    hasher.write(subject.as_bytes());
    Xoshiro256PlusPlus::seed_from_u64(hasher.finish())
}
