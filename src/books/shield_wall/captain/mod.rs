//! The computer's orders. It keeps no plan: each order follows from the position, and spends something.

mod baseline;
mod counsel;
mod errands;
mod formation;
mod melee;
mod normal;
mod schemes;

use super::ShieldWall;
use super::creature::{Creature, Kind, creature, foes, within};
use super::rules::chain::declaration;
use super::rules::round;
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
            Player::Easy | Player::Swarm | Player::Normal(_) | Player::Hard(_) => normal::order(field, scheme),
        }
    }

    fn actor(&self, field: Field) -> Option<UnitId> {
        let is_the_chains = matches!(field.clock().phase, round::DECLARE | round::REGROUP | Phase::DEPLOY);
        round::actor(field).filter(|_| !is_the_chains).map(|it| it.id)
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
    matches!(*it.profile.kind, Kind::Goblin | Kind::Shaman)
}

fn nearest_foe<'w>(field: Field<'w>, it: &Creature) -> Option<Creature<'w>> {
    let distance = |body: Body| (body.steps_to(it.body), body.centre().distance_squared(it.body.centre()));
    let nearest_within = |steps| {
        let mut enemies: Vec<_> = within(field, steps, it.body).filter(|(piece, _)| piece.side != it.side).collect();
        enemies.sort_by_key(|&(_, body)| distance(body));
        enemies.into_iter().filter_map(|(piece, _)| creature(field, piece.id).ok()).find(Creature::is_conscious)
    };
    // In a large battle there is nearly always one close by.
    [1, 8].into_iter().find_map(nearest_within).or_else(|| foes(field, it.side).min_by_key(|foe| distance(foe.body)))
}
