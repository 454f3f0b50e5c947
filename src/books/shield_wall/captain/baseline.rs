//! `random` and `rush`.

use std::hash::Hasher;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{declaration, formation, legal, march, melee, nearest_foe, walk};
use crate::battle::{Field, Order, OrderKind};
use crate::books::shield_wall::creature::{Creature, Kind};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::paths::Going;
use crate::books::shield_wall::regroups;
use crate::books::shield_wall::rules::round::{DECLARE, REGROUP};
use crate::books::shield_wall::rules::{chain, movement, prone, round, spells};
use crate::books::shield_wall::squares::WAYS;
use crate::players::holds_ground;

/// Its choices follow from the seed and the position, so a saved battle goes on as it would have.
fn generator(field: Field, seed: u64) -> Xoshiro256PlusPlus {
    let clock = field.clock();
    let mut hasher = fnv::FnvHasher::default();
    let moment = round::actor(field).map(|it| format!("{} {:?}", it.id, it.turn)).unwrap_or_default();
    let places = field.pieces.iter().flat_map(|piece| [piece.base.at.x, piece.base.at.y]);
    for figure in places.chain([seed.cast_signed(), clock.turn.into()]) {
        hasher.write(&figure.to_le_bytes());
    }
    hasher.write(format!("{} {} {moment}", clock.side, clock.phase).as_bytes());
    Xoshiro256PlusPlus::seed_from_u64(hasher.finish())
}

/// Whether `easy` gives this turn no thought.
pub fn is_careless(field: Field, seed: u64) -> bool {
    let place = round::actor(field).and_then(|it| field.ids().position(|unit| unit == it.id));
    place.is_none_or(|place| seed.wrapping_add(place as u64 + u64::from(field.clock().turn)).is_multiple_of(2))
}

pub fn random(field: Field, seed: u64) -> Option<Order> {
    let mut rng = generator(field, seed);
    let clock = field.clock();
    let orders: Vec<_> = match (clock.phase, round::actor(field)) {
        (DECLARE, _) => return declaration(field).filter(|_| rng.random_ratio(3, 4)),
        (REGROUP, _) if rng.random() => regroups::of(field, clock.side)
            .into_iter()
            .map(|it| it.order)
            .chain([WallOrder::BreakRanks.into()])
            .collect(),
        (_, Some(_)) if rng.random_ratio(1, 6) => return None,
        (_, Some(it)) if holds_ground(field, it.id) => {
            field.offers(it.id).into_iter().filter(|order| order.kind() != OrderKind::Charge).collect()
        }
        (_, Some(it)) if rng.random() => field.offers(it.id),
        (_, Some(it)) if it.turn.is_member && rng.random() => {
            let members = chain::members(field, it.side);
            let way = *WAYS.choose(&mut rng)?;
            let moves: Vec<_> = members.iter().map(|member| march(member, member.body.corner + way)).collect();
            vec![WallOrder::Dash { unit: it.id, moves: moves.clone() }.into(), Order::MoveGroup { moves }]
        }
        (_, Some(it)) => {
            let stops = Going::of(field, &it, &[]).within(movement::budgets(&it)[0]).stops;
            vec![Order::Move(march(&it, *stops.choose(&mut rng)?))]
        }
        _ => Vec::new(),
    };
    legal(field, orders.choose(&mut rng)?.clone())
}

pub fn rush(field: Field) -> Option<Order> {
    if field.clock().phase == DECLARE {
        return declaration(field);
    }
    let it = round::actor(field).filter(Creature::is_conscious)?;
    let unit = it.id;
    let foe = nearest_foe(field, &it)?;
    if it.health.prone {
        return legal(field, WallOrder::Act { unit, action: Feat::STAND }.into());
    }
    if it.turn.actions == 0 {
        return None;
    }
    let is_harmless = |order: &Order| match *order {
        Order::Cast { spell, at, .. } => {
            spell != spells::HEAL && spells::caught(field, spell, &it, at).iter().all(|hit| hit.id != unit)
        }
        _ => true,
    };
    let spell = spells::propose(field, &it).into_iter().filter(is_harmless).find_map(|order| legal(field, order));
    let shot =
        || (it.profile.kind == Kind::Goblin).then(|| legal(field, Order::Shoot { unit, target: foe.id })).flatten();
    if spell.is_some() {
        spell
    } else if foe.body.is_beside(it.body) {
        legal(field, WallOrder::Attack { unit, target: foe.id }.into())
    } else if holds_ground(field, unit) {
        shot()
    } else if it.turn.is_member {
        formation::close_on(field, it.side, foe.body)
            .or_else(|| melee::attacks(field, &it).into_iter().next()?.next_order(field, &it))
            .or_else(shot)
    } else {
        legal(field, Order::Charge { unit, target: foe.id }).or_else(|| {
            let budget = Some(movement::budgets(&it)[1])
                .filter(|_| it.turn.walked <= prone::cost_to_stand(&it) && it.turn.dashed == 0);
            budget
                .and_then(|budget| walk(field, &it, Going::of(field, &it, &[]).toward(foe.body, budget)))
                .or_else(shot)
        })
    }
}
