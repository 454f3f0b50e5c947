//! Everything that one unit could do, weighed by the game's own odds one turn ahead, by its errand and by its duty.

use super::errand::{self, Errand};
use super::plan::Duty;
use super::prospects::{Surroundings, Weigher};
use super::route::Routes;
use super::{Tactics, moves, pace};
use crate::battle::rules::shooting;
use crate::battle::{Action, Battle, Field, Order, Phase, Piece, Purpose, Victory};
use crate::table::Base;

/// What a move must gain to be worth making, so that units do not fidget.
const RESTLESSNESS: f64 = 0.01;
/// Enough to outweigh anything else that a unit could do.
const DECISIVE: f64 = 10.0;
/// What it costs to stop where the unit that has right of way is going.
const IN_THE_WAY: f64 = 1.0;
/// The most that a spot is expected to offer. One that is worse than another by this much is not looked into.
const BEST_HOPE: f64 = 1.0;
/// The share of a move by which the one that looks furthest ahead is preferred to any other.
const FORESIGHT: f64 = 0.25;

/// Something that a unit might do, where no order is standing still.
#[derive(Clone)]
pub struct Candidate {
    pub worth: f64,
    pub order: Option<Order>,
}

/// Everything but drill, best first.
pub fn of(
    battle: &mut Battle,
    piece: &Piece,
    duty: Option<&Duty>,
    with: &mut Weigher,
    routes: &mut Routes,
) -> Vec<Candidate> {
    let field = battle.field();
    let Some(tactics) = field.provided::<dyn Tactics>() else { return Vec::new() };
    if field.clock().phase != Phase::MOVE || !field.may_move(piece.id) {
        let offers = offers(field, piece, shooting::targets(field, piece).into_iter());
        let priced = offers.into_iter().map(|order| (with.appraisal.worth(battle, &order), order));
        return ranked(-f64::EPSILON, priced.collect());
    }

    let mut near = Surroundings::of(field, piece);
    near.look_to_its_friends(battle, with);

    // Everything that depends on the errand is priced first, while the field is only being read.
    let field = battle.field();
    let errand = Errand::of(field, piece, duty, &with.leanings, routes);
    let leanings = with.leanings;
    let lanes = if duty.is_some_and(|duty| duty.has_right_of_way) { Vec::new() } else { with.lanes.clone() };
    let standing = |base: &Base| {
        let conduct = duty.map_or(0.0, |duty| duty.cost(&piece.base, base, pace(field, piece), &leanings));
        let flanks =
            if near.is_quiet() && duty.is_some() { 0.0 } else { leanings.guarded_flank * near.guarded_flanks(base) };
        let is_in_the_way = lanes.iter().any(|lane| lane.overlaps(&base.rect()));
        tactics.ground_worth(field, piece.id, base) + flanks - conduct - if is_in_the_way { IN_THE_WAY } else { 0.0 }
    };
    let progress = |base: &Base| if duty.is_some_and(Duty::is_in_line) { 0.0 } else { errand.worth(field, base.at) };
    let here = progress(&piece.base);
    let is_wanted_here = field.level.victory == Victory::Points && !errand.is_leaving();
    let leaving = if is_wanted_here { -DECISIVE } else { DECISIVE };

    let mut orders = offers(field, piece, near.enemies());
    let is_travelling = !duty.is_some_and(Duty::is_in_line) && errand.needs_foresight(field, piece, &near);
    let trek = if is_travelling { errand.trek(field, &near, &lanes).of(field, piece) } else { Vec::new() };
    let foreseen = trek.first().and_then(|first| {
        // Where turning is free it can keep its front on the way.
        let front = duty.map(|duty| duty.front).filter(|_| !field.book().wheels(field, piece.id));
        let marches =
            front.into_iter().chain([first.end.facing]).map(|facing| Order::march(piece.id, first.end.at, facing));
        marches.into_iter().find(|order| field.check(order).is_ok())
    });
    let station = duty.and_then(|duty| Some(moves::to_its_station(field, piece, duty, duty.station?)));
    let knows_its_move = foreseen.is_some() || station.iter().flatten().any(|order| field.check(order).is_ok());
    orders.extend(station.into_iter().flatten());
    if !(knows_its_move && near.is_quiet()) {
        orders.extend(moves::all_round(field, piece, &errand, duty, &near));
    }
    orders.extend(foreseen.clone());

    let mut attacks = Vec::new();
    let mut stands = Vec::new();
    let mut furthest = here;
    for order in orders {
        match field.check(&order) {
            Ok(Action::March(ref marches)) if let Some(&march) = marches.first() => {
                let progress = if march.exits { leaving } else { progress(&march.end) };
                furthest = furthest.max(progress);
                stands.push((progress, standing(&march.end), march.end, order));
            }
            Ok(Action::Charge(charge)) => {
                let conduct = duty.map_or(0.0, Duty::cost_of_charging);
                attacks.push((progress(&charge.end).max(here.min(0.0)) - conduct, Some(charge), order));
            }
            Ok(_) => attacks.push((here, None, order)),
            Err(_) => {}
        }
    }
    if let Some(best) = stands.iter_mut().rfind(|(.., order)| Some(order) == foreseen.as_ref()) {
        best.0 = furthest + FORESIGHT * errand.pull;
        // It may have to turn from its front, or go back, to get there.
        best.1 = best.1.max(standing(&piece.base));
    }
    let staying = here + standing(&piece.base) + RESTLESSNESS;
    if duty.is_some_and(|duty| duty.has_right_of_way) && !errand.route.is_straight() {
        with.lanes = trek.iter().skip(1).take(3).flat_map(|march| march.strip).collect();
    }
    let caution = leanings.caution * errand.caution;

    let mut choices = Vec::new();
    for (ground, charge, order) in attacks {
        let mut worth = ground + with.appraisal.worth(battle, &order);
        if let Some(charge) = charge {
            let wins = with.appraisal.wins(battle.field(), &charge);
            worth += errand::prize(battle.field(), &leanings, &charge, wins);
            worth += near.sequel(battle, with, charge.end, charge.target);
        }
        choices.push((worth, order));
    }
    let staying = staying + near.prospects(battle, with, piece.base, caution);
    let mut best = choices.iter().map(|choice| choice.0).fold(staying, f64::max);
    stands.sort_by(|a, b| (b.0 + b.1).total_cmp(&(a.0 + a.1)));
    for (progress, standing, base, order) in stands {
        if progress + standing + BEST_HOPE < best {
            break;
        }
        let worth = progress + standing + near.prospects(battle, with, base, caution);
        best = best.max(worth);
        choices.push((worth, order));
    }
    ranked(staying, choices)
}

/// Its legal orders, other than moves and drill, against some enemies.
fn offers<'a>(field: Field, piece: &Piece, enemies: impl Iterator<Item = &'a Piece>) -> Vec<Order> {
    let mut offers = field.offers_against(piece.id, enemies);
    offers.retain(|order| !order.is_drill() && order.purpose() != Purpose::Watch);
    offers
}

/// Standing still wins a tie, and otherwise the later order does.
fn ranked(staying: f64, orders: Vec<(f64, Order)>) -> Vec<Candidate> {
    let orders = orders.into_iter().rev().map(|(worth, order)| Candidate { worth, order: Some(order) });
    let mut choices: Vec<_> = std::iter::once(Candidate { worth: staying, order: None }).chain(orders).collect();
    choices.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    choices
}

/// How much better the best of some choices is than standing still.
pub fn gain(choices: &[Candidate]) -> f64 {
    let staying = choices.iter().find(|choice| choice.order.is_none());
    choices.first().zip(staying).map_or(0.0, |(best, staying)| best.worth - staying.worth)
}
