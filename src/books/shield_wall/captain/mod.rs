//! The computer's orders. It keeps no plan: each order follows from the position, and spends something.

mod baseline;
mod formation;
mod melee;
mod normal;

use super::ShieldWall;
use super::creature::{Creature, foes};
use super::rules::chain;
use super::squares::Square;
use crate::battle::{Field, March, Order, Phase};
use crate::players::{Captain, Player};

impl Captain for ShieldWall {
    fn order(&self, field: Field, player: Player, seed: u64) -> Option<Order> {
        match player {
            _ if field.clock().phase == Phase::DEPLOY => None,
            Player::Human | Player::Idle => None,
            Player::Random => baseline::random(field, seed),
            Player::Rush => baseline::rush(field),
            Player::Normal => normal::order(field),
        }
    }
}

fn legal(field: Field, order: Order) -> Option<Order> {
    field.check(&order).is_ok().then_some(order)
}

fn march(it: &Creature, to: Square) -> March {
    March { unit: it.id, to: it.body.on(to).centre(), facing: None }
}

fn walk(field: Field, it: &Creature, to: Square) -> Option<Order> {
    (to != it.body.corner).then(|| legal(field, Order::Move(march(it, to)))).flatten()
}

fn nearest_foe<'w>(field: Field<'w>, it: &Creature) -> Option<Creature<'w>> {
    foes(field, it.side)
        .min_by_key(|foe| (foe.body.steps_to(it.body), foe.body.centre().distance_squared(it.body.centre())))
}

fn declaration(field: Field) -> Option<Order> {
    let side = field.clock().side;
    chain::members(field, side)
        .is_empty()
        .then(|| legal(field, Order::Declare { units: chain::largest(field, side)? }))
        .flatten()
}
