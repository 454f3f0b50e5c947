//! Who plays both sides once a plan has been made: nearly as quick as `rush`, but it picks its fights and minds the
//! objective.

use rustc_hash::FxHashMap;

use super::watch::Temper;
use crate::battle::{Acted, Action, Battle, Clock, Field, Order, Phase, Piece, SideId, Task, UnitId, Victory};
use crate::players::appraisal::Appraisal;
use crate::players::errand::{self, Errand};
use crate::players::plan::{Duty, Plan};
use crate::players::route::{Destination, Route, Routes};
use crate::players::terms::keeps_its_post;
use crate::players::{Leanings, Tactics, holds_ground, nearest_enemy, pace, rearmost_first, rush};
use crate::table::{Bearing, Face, Length, Point};

/// Two charges are taken to be alike while each unit's worth stays within one of this many steps to a fresh unit.
const GRADES: f64 = 3.0;

/// The charger and its target, each with its grade; the face struck; and whether the target is already fighting,
/// and whether it has moved.
type Likeness = ([(UnitId, u8); 2], u8, [bool; 2]);

pub struct StandIn {
    tactics: &'static dyn Tactics,
    charges: FxHashMap<Likeness, f64>,
    /// To a place or an edge, if a unit was bound for one when it first asked.
    routes: FxHashMap<UnitId, Option<Route>>,
    agenda: (Option<Clock>, Vec<UnitId>),
    /// The side that is not the planner's, and how it is taken to play.
    enemy: Option<(SideId, Temper)>,
    /// For each of the planner's units that is not simply to attack: its task, and where it is to go by way of.
    tasks: FxHashMap<UnitId, (Task, Option<(Bearing, Point)>)>,
}

impl StandIn {
    pub fn new(tactics: &'static dyn Tactics) -> Self {
        let (charges, routes, agenda, tasks) = Default::default();
        Self { tactics, charges, routes, agenda, enemy: None, tasks }
    }

    pub fn start_again(&mut self, enemy: SideId, temper: Temper, plan: Option<&Plan>) {
        self.agenda.0 = None;
        self.enemy = Some((enemy, temper));
        self.tasks.clear();
        for brief in plan.into_iter().flat_map(|plan| &plan.briefs) {
            let task = (brief.task, brief.via.map(|via| (brief.front, via)));
            self.tasks.extend(brief.units.iter().map(|&unit| (unit, task)));
        }
    }

    pub fn order(&mut self, battle: &mut Battle, appraisal: &mut Appraisal, ground: &mut Routes) -> Order {
        if self.agenda.0 != Some(battle.clock()) {
            self.agenda = (Some(battle.clock()), rearmost_first(battle.field()));
        }
        while let Some(unit) = self.agenda.1.pop() {
            let Ok(&piece) = battle.field().piece(unit) else { continue };
            let order = match battle.clock().phase {
                Phase::MOVE if !piece.engaged && self.enemy != Some((piece.side, Temper::Headlong)) => {
                    self.manoeuvre(battle, &piece, appraisal, ground)
                }
                _ => battle.choose(|field| rush::order(field, &piece)),
            };
            if let Some(order) = order {
                return order;
            }
        }
        Order::EndPhase
    }

    /// Whether a unit's task keeps it where it is for now.
    fn waits(&self, field: Field, piece: &Piece) -> bool {
        match self.tasks.get(&piece.id) {
            Some((Task::Hold, _)) => true,
            Some((Task::Refuse | Task::Reserve, _)) => !field.pieces.iter().any(|piece| piece.engaged),
            Some(_) => holds_ground(field, piece.id),
            None => holds_ground(field, piece.id) || keeps_its_post(field, piece.id),
        }
    }

    fn manoeuvre(
        &mut self,
        battle: &mut Battle,
        piece: &Piece,
        with: &mut Appraisal,
        ground: &mut Routes,
    ) -> Option<Order> {
        let field = battle.field();
        let unit = piece.id;
        if !field.may_move(unit) {
            return None;
        }
        let pace = pace(field, piece);
        let is_near = |enemy: &&Piece| {
            enemy.base.at.is_within(pace + piece.rect.spread() + enemy.rect.spread(), piece.base.at)
                && piece.base.face_toward(enemy.base.at) != Face::Rear
        };
        let targets: Vec<_> = field.enemies(piece.side).filter(is_near).map(|enemy| enemy.id).collect();
        let charges = targets.into_iter().filter_map(|target| Some((self.worth(battle, with, unit, target)?, target)));
        let best = charges.max_by(|a, b| a.0.total_cmp(&b.0));

        let field = battle.field();
        let enemy = nearest_enemy(field, piece);
        let route = self.routes.entry(unit).or_insert_with(|| {
            let errand =
                Errand::of(field, piece, Some(&Duty::free(piece.base.facing)), &self.tactics.leanings(), ground);
            Some(errand.route).filter(|route| !matches!(route.destination, Destination::Spot(_)))
        });
        let route = route.clone();
        let is_leaving = route.as_ref().is_some_and(|route| matches!(route.destination, Destination::Gate(_)));
        let via = self.tasks.get(&unit).and_then(|task| task.1);
        let via = via.filter(|(front, via)| front.direction().measure(*via - piece.base.at) > pace.0 / 2);
        match (&field.level.victory, best) {
            _ if is_leaving && let Some(order) = press_on(field, piece, route.as_ref()?) => Some(order),
            (_, Some((worth, target))) if worth > 0.0 => Some(Order::Charge { unit, target }),
            _ if self.waits(field, piece) || self.tactics.stands_to_shoot(field, unit) => None,
            (_, None) if let Some((_, via)) = via => press_on(field, piece, &Route::straight(field, via)),
            _ if let Some(route) = &route => press_on(field, piece, route),
            (Victory::Survive { side }, _) if *side == piece.side => None,
            (Victory::Survive { .. }, None) => {
                rush::closing_moves(field, piece, enemy?).find(|order| field.check(order).is_ok())
            }
            _ if best.is_some() || self.enemy == Some((piece.side, Temper::Patient)) => None,
            _ if field.judge(&Order::Shoot { unit, target: enemy?.id }).is_ok() => None,
            _ => rush::closing_moves(field, piece, enemy?).find(|order| field.check(order).is_ok()),
        }
    }

    /// What a charge is worth, if it may be made.
    fn worth(&mut self, battle: &mut Battle, appraisal: &mut Appraisal, unit: UnitId, target: UnitId) -> Option<f64> {
        let field = battle.field();
        let order = Order::Charge { unit, target };
        let Ok(Action::Charge(charge)) = field.check(&order) else { return None };
        let graded = [unit, target].map(|unit| (unit, (GRADES * self.tactics.value(field, unit)) as u8));
        let likeness =
            (graded, charge.face as u8, [field.check_unengaged(target).is_err(), field.read::<Acted>(target).moved]);
        let prize = errand::prize(field, &Leanings::SWARM, &charge, 0.5);
        let appraise = || appraisal.foresee(battle, &order).unwrap_or(0.0);
        Some(prize + *self.charges.entry(likeness).or_insert_with(appraise))
    }
}

fn press_on(field: Field, piece: &Piece, route: &Route) -> Option<Order> {
    let table = field.table();
    let from = piece.base.at;
    let pace = pace(field, piece) - Length(2);
    let mut stops = route.waypoints(table, from, pace);
    // The way out, or into a place, is a little beyond its edge.
    let over =
        route.heading(table, from, pace).map(|way| [pace, pace / 2].map(|far| from + way.direction().times(far)));
    stops.extend(over.into_iter().flatten());
    let left = |stop: Point| {
        if route.destination.is_reached(table, stop) { Length::ZERO } else { route.distance(table, stop) }
    };
    stops.retain(|&stop| left(stop) < left(from));
    stops.sort_by_cached_key(|&stop| left(stop));
    let marches = stops.into_iter().filter_map(|to| Some(Order::march(piece.id, to, Bearing::between(from, to)?)));
    marches.into_iter().find(|order| field.check(order).is_ok())
}
