//! The computer's orders. It keeps no plan: each order follows from the position, and spends something.

mod baseline;
mod counsel;
mod formation;
mod melee;
mod normal;
mod schemes;

use super::ShieldWall;
use super::creature::{Creature, Kind, creature};
use super::rules::chain::declaration;
use super::squares::{Body, Square};
use crate::battle::{Field, March, Order, Phase, UnitId};
use crate::players::{Captain, Effort, Player, Scheme};

impl Captain for ShieldWall {
    fn order(&self, field: Field, player: Player, scheme: Scheme, seed: u64) -> Option<Order> {
        match player {
            _ if field.clock().phase == Phase::DEPLOY => None,
            Player::Human | Player::Idle => None,
            Player::Random => baseline::random(field, seed),
            Player::Rush => baseline::rush(field),
            // It plays like `rush` for every other creature, and never regroups.
            Player::Easy if baseline::is_careless(field, seed) => baseline::rush(field),
            Player::Easy | Player::Normal | Player::Hard => normal::order(field, scheme),
        }
    }

    fn schemes(&self, field: Field) -> Vec<Scheme> {
        schemes::worth_trying(field)
    }

    fn value(&self, field: Field, unit: UnitId) -> f64 {
        counsel::value(field, unit)
    }

    /// What a scheme costs shows at once, and what it gains only much later.
    fn effort(&self) -> Effort {
        Effort { steps: 9_000, turns: 12 }
    }

    fn explain(&self, field: Field, order: &Order) -> String {
        counsel::explain(field, order)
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

fn keeps_its_distance(it: &Creature) -> bool {
    matches!(it.profile.kind, Kind::Goblin | Kind::Shaman)
}

fn nearest_foe<'w>(field: Field<'w>, it: &Creature) -> Option<Creature<'w>> {
    let mut nearest = None;
    for piece in field.enemies(it.side) {
        let body = Body::of(&piece.base);
        let distance = (body.steps_to(it.body), body.centre().distance_squared(it.body.centre()));
        // Only one who is nearer is worth looking up.
        if nearest.as_ref().is_none_or(|&(least, _)| distance < least)
            && let Ok(foe) = creature(field, piece.id)
            && foe.is_conscious()
        {
            nearest = Some((distance, foe));
        }
    }
    nearest.map(|(_, foe)| foe)
}
