//! Everything that one unit could do, weighed by the game's own odds one turn ahead, by its errand and by its duty.

use super::errand::{self, Errand};
use super::plan::Duty;
use super::prospects::{Surroundings, Weigher};
use super::route::Routes;
use super::{Leanings, Tactics, moves, pace, volleys};
use crate::battle::rules::charge::Charge;
use crate::battle::rules::march::Marched;
use crate::battle::{Action, Battle, Field, Order, Phase, Piece, Purpose, Victory};
use crate::table::{Base, Bearing, Rect};

/// What a move must gain to be worth making, so that units do not fidget.
const RESTLESSNESS: f64 = 0.01;
/// Enough to outweigh anything else that a unit could do.
const DECISIVE: f64 = 10.0;
/// What it costs to stop where the unit that has right of way is going.
const IN_THE_WAY: f64 = 1.0;
const MOVES_KEPT_CLEAR: usize = 4;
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

/// A legal move, with what is known of its worth before any odds are asked.
struct Stand {
    order: Order,
    end: Base,
    /// Toward its errand's goal.
    progress: f64,
    /// For the ground, its neighbours and its duty.
    footing: f64,
}

/// One unit's move phase, while the field is only being read.
struct Outlook<'a> {
    field: Field<'a>,
    piece: &'a Piece,
    duty: Option<&'a Duty>,
    errand: Errand<'a>,
    near: &'a Surroundings,
    leanings: Leanings,
    /// Ground that it is to keep off.
    lanes: Vec<Rect>,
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
    if field.clock().phase != Phase::MOVE || !field.may_move(piece.id) {
        return ranked(-f64::EPSILON, volleys::priced(battle, piece, with));
    }
    let mut near = Surroundings::of(field, piece);
    near.look_to_its_friends(battle, with);

    let field = battle.field();
    let leanings = with.leanings;
    let has_right_of_way = duty.is_some_and(|duty| duty.has_right_of_way);
    let lanes = if has_right_of_way { Vec::new() } else { with.lanes.clone() };
    let errand = Errand::of(field, piece, duty, &leanings, routes);
    let outlook = Outlook { field, piece, duty, errand, near: &near, leanings, lanes };
    let trek = outlook.trek();
    if has_right_of_way {
        let ground = |march: &Marched| march.strip.into_iter().chain([march.end.rect()]);
        with.lanes = trek.iter().skip(1).take(MOVES_KEPT_CLEAR).flat_map(ground).collect();
    }
    let attacks = outlook.attacks();
    let stands = outlook.stands(trek.first());
    let staying = outlook.progress(&piece.base) + outlook.footing(&piece.base) + RESTLESSNESS;
    let caution = leanings.caution * outlook.errand.caution;

    let mut choices = Vec::new();
    for (ground, charge, order) in attacks {
        let weight = if charge.is_some() { leanings.blows } else { 1.0 };
        let mut worth = ground + weight * with.appraisal.worth(battle, &order);
        if let Some(charge) = charge {
            let wins = with.appraisal.wins(battle.field(), &charge);
            worth += errand::prize(battle.field(), &leanings, &charge, wins);
            worth += near.sequel(battle, with, charge.end, charge.target);
        }
        choices.push((worth, order));
    }
    let staying = staying + near.prospects(battle, with, piece.base, caution);
    let mut best = choices.iter().map(|choice| choice.0).fold(staying, f64::max);
    for Stand { order, end, progress, footing } in stands {
        if progress + footing + BEST_HOPE < best {
            break;
        }
        let worth = progress + footing + near.prospects(battle, with, end, caution);
        best = best.max(worth);
        choices.push((worth, order));
    }
    ranked(staying, choices)
}

impl Outlook<'_> {
    /// A unit in line leaves it to its command to get anywhere.
    fn is_in_line(&self) -> bool {
        self.duty.is_some_and(Duty::is_in_line)
    }

    fn progress(&self, base: &Base) -> f64 {
        if self.is_in_line() { 0.0 } else { self.errand.worth(self.field, base.at) }
    }

    fn footing(&self, base: &Base) -> f64 {
        let Self { field, piece, duty, near, leanings, .. } = *self;
        let ground = field.provided::<dyn Tactics>().map_or(0.0, |tactics| tactics.ground_worth(field, piece.id, base));
        // With nobody near, to value a neighbour would only keep a unit from coming up.
        let flanks = if near.is_quiet() && duty.is_some() { 0.0 } else { near.guarded_flanks(base) };
        let conduct = duty.map_or(0.0, |duty| duty.cost(&piece.base, base, pace(field, piece), &leanings));
        ground + leanings.guarded_flank * flanks - conduct - if self.is_in_the_way(base) { IN_THE_WAY } else { 0.0 }
    }

    fn is_in_the_way(&self, base: &Base) -> bool {
        self.lanes.iter().any(|lane| lane.overlaps(&base.rect()))
    }

    /// Its next few moves, if it needs to look so far ahead.
    fn trek(&self) -> Vec<Marched> {
        if self.is_in_line() || !self.errand.needs_foresight(self.field, self.piece, self.near) {
            return Vec::new();
        }
        self.errand.trek(self.field, self.near, &self.lanes).of(self.field, self.piece).marches
    }

    /// Its orders other than moves, each with the worth of the ground that it would end on.
    fn attacks(&self) -> Vec<(f64, Option<Charge>, Order)> {
        let here = self.progress(&self.piece.base);
        let conduct = self.duty.map_or(0.0, Duty::cost_of_charging);
        let attack = |order| match self.field.check(&order) {
            Ok(Action::Charge(charge)) => {
                (self.progress(&charge.end).max(here.min(0.0)) - conduct, Some(charge), order)
            }
            _ => (here, None, order),
        };
        offers(self.field, self.piece, self.near.enemies()).into_iter().map(attack).collect()
    }

    /// The first move of a trek. Where turning is free, it keeps its front on the way.
    fn setting_out(&self, first: &Marched) -> Option<Order> {
        let Self { field, piece, duty, .. } = *self;
        let is_clear = |&front: &Bearing| !self.is_in_the_way(&first.end.placed(first.end.at, front));
        let front = duty.map(|duty| duty.front).filter(|_| !field.book().wheels(field, piece.id)).filter(is_clear);
        let facings = front.into_iter().chain([first.end.facing]);
        facings.map(|facing| Order::march(piece.id, first.end.at, facing)).find(|order| field.check(order).is_ok())
    }

    /// Its legal moves, the most promising first.
    fn stands(&self, trek: Option<&Marched>) -> Vec<Stand> {
        let Self { field, piece, duty, near, ref errand, .. } = *self;
        let foreseen = trek.and_then(|first| self.setting_out(first));
        let to_its_station = duty.and_then(|duty| Some(moves::to_its_station(field, piece, duty, duty.station?)));
        let mut orders = to_its_station.unwrap_or_default();
        let knows_its_move = foreseen.is_some() || orders.iter().any(|order| field.check(order).is_ok());
        if !(knows_its_move && near.is_quiet()) {
            orders.extend(moves::all_round(field, piece, errand, duty, near));
        }
        orders.extend(foreseen.clone());

        let is_wanted_here = field.level.victory == Victory::Points && !errand.is_leaving();
        let leaving = if is_wanted_here { -DECISIVE } else { DECISIVE };
        let stand = |order| {
            let Ok(Action::March(marches)) = field.check(&order) else { return None };
            let Marched { end, exits, .. } = *marches.first()?;
            Some(Stand {
                order,
                end,
                progress: if exits { leaving } else { self.progress(&end) },
                footing: self.footing(&end),
            })
        };
        let mut stands: Vec<_> = orders.into_iter().filter_map(stand).collect();
        let furthest = stands.iter().map(|stand| stand.progress).fold(self.progress(&piece.base), f64::max);
        if let Some(best) = stands.iter_mut().rfind(|stand| Some(&stand.order) == foreseen.as_ref()) {
            best.progress = furthest + FORESIGHT * errand.pull;
            // It may have to turn from its front, or go back, to get there.
            best.footing = best.footing.max(self.footing(&piece.base));
        }
        stands.sort_by(|a, b| (b.progress + b.footing).total_cmp(&(a.progress + a.footing)));
        stands
    }
}

/// Its legal orders, other than moves and drill, against some enemies.
pub fn offers<'a>(field: Field, piece: &Piece, enemies: impl Iterator<Item = &'a Piece>) -> Vec<Order> {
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
