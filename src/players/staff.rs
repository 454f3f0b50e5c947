//! One side's work in one phase: what each unit's duty is, and in what order the units are thought of.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::appraisal::Appraisal;
use super::choices::{self, Candidate};
use super::errand::Errand;
use super::plan::{self, Duty, Plan};
use super::prospects::{Surroundings, Weigher};
use super::route::Routes;
use super::{Leanings, Tactics, rearmost_first, volleys};
use crate::battle::rules::activations;
use crate::battle::{Battle, Clock, Order, Phase, Piece, Purpose, UnitId};

/// How many of the nearest are asked whether they could really get there.
const RIVALS_FOR_THE_WAY: usize = 3;

/// What a moment's work has come to.
pub enum Progress {
    /// Ask again.
    Unfinished,
    /// A change of formation, before anyone moves.
    Drill(Piece, Order),
    /// That unit is next.
    Unit(Piece),
    Done,
}

enum Stage {
    /// An army with a plan changes its formations first, so that a line knows who can march.
    Drilling,
    /// So many commands have had their duties.
    Briefing(usize),
    /// Where few may move, each unit's gain by moving is found first.
    Ranking(Vec<(f64, UnitId)>),
    /// Those who would charge do so first, so that the rest can make use of it.
    Charging,
    Ordering,
    /// Those who stood still are asked again, now that the rest have moved.
    SecondThoughts,
}

pub struct Staff {
    clock: Clock,
    /// None for an army in which each unit is for itself.
    plan: Option<Plan>,
    weigher: Weigher,
    duties: FxHashMap<UnitId, Duty>,
    stage: Stage,
    /// Who has yet to be thought of, last first.
    agenda: Vec<UnitId>,
    /// The choices of the unit that has just been named, if they are known already.
    weighed: Option<(UnitId, Vec<Candidate>)>,
}

impl Staff {
    /// With a plan, it leads only the units that the plan has a task for.
    pub fn new(battle: &Battle, plan: Option<Plan>, leanings: Leanings) -> Self {
        let drills_first =
            plan.is_some() && !battle.field().provided::<dyn Tactics>().is_some_and(Tactics::rations_moves);
        let mut staff = Self {
            clock: battle.clock(),
            plan,
            weigher: Weigher { appraisal: Appraisal::default(), leanings, lanes: Vec::new() },
            duties: FxHashMap::default(),
            stage: if drills_first { Stage::Drilling } else { Stage::Briefing(0) },
            agenda: Vec::new(),
            weighed: None,
        };
        staff.agenda = staff.roll_call(battle);
        staff
    }

    fn roll_call(&self, battle: &Battle) -> Vec<UnitId> {
        let field = battle.field();
        let mut units = rearmost_first(field);
        units.retain(|&unit| self.plan.as_ref().is_none_or(|plan| plan.brief_of(field.level, unit).is_some()));
        units.sort_by_key(|&unit| self.has_right_of_way(unit));
        if self.clock.phase == Phase::SHOOT && self.weigher.leanings.massed_fire > 0.0 {
            // Those with the most targets wait to see who needs finishing.
            let targets = |unit| field.piece(unit).map_or(0, |piece| volleys::open_to(field, piece).len());
            units.sort_by_cached_key(|&unit| Reverse(targets(unit)));
        }
        units
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The side's next order, however long that takes, unless it has no more.
    pub fn next_order(&mut self, battle: &mut Battle, routes: &mut Routes) -> Option<Order> {
        loop {
            match self.step(battle, routes) {
                Progress::Drill(_, order) => return Some(order),
                Progress::Unit(piece) if let Some(order) = self.order(battle, &piece, routes) => return Some(order),
                Progress::Unit(_) | Progress::Unfinished => {}
                Progress::Done => return None,
            }
        }
    }

    pub fn appraisal(&mut self) -> &mut Appraisal {
        &mut self.weigher.appraisal
    }

    pub fn duty(&self, unit: UnitId) -> Option<&Duty> {
        self.duties.get(&unit)
    }

    /// Briefs one command, ranks one unit, or names the next to be given its orders.
    pub fn step(&mut self, battle: &mut Battle, routes: &mut Routes) -> Progress {
        let is_moving = self.clock.phase == Phase::MOVE;
        match &mut self.stage {
            Stage::Drilling => {
                while let Some(unit) = self.agenda.pop() {
                    if let Ok(piece) = battle.field().piece(unit)
                        && let Some(drill) = self.drill(battle, piece)
                    {
                        return Progress::Drill(*piece, drill);
                    }
                }
                self.agenda = self.roll_call(battle);
                self.stage = Stage::Briefing(0);
            }
            Stage::Briefing(done) => {
                if let Some((plan, brief)) = self.plan.as_ref().and_then(|plan| Some((plan, plan.briefs.get(*done)?)))
                    && is_moving
                {
                    self.duties.extend(plan::duties(battle, plan, brief, &mut self.weigher, routes));
                    *done += 1;
                } else {
                    self.give_right_of_way(battle, routes);
                    self.agenda = self.roll_call(battle);
                    self.stage = match self.plan {
                        _ if self.is_rationed(battle) => Stage::Ranking(Vec::new()),
                        Some(_) if is_moving => Stage::Charging,
                        _ => Stage::Ordering,
                    };
                }
            }
            Stage::Ranking(ranked) if self.agenda.is_empty() => {
                // Those who were ranked first go first among equals.
                ranked.reverse();
                ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.agenda = ranked.iter().map(|&(_, unit)| unit).collect();
                self.stage = Stage::Ordering;
            }
            Stage::Ranking(_) => {
                let piece = self.agenda.pop().and_then(|unit| battle.field().piece(unit).ok().copied());
                let gain = piece.map(|piece| {
                    let gain = choices::gain(&self.choices(battle, &piece, routes));
                    (if self.has_right_of_way(piece.id) { f64::MAX } else { gain }, piece.id)
                });
                if let Stage::Ranking(ranked) = &mut self.stage {
                    ranked.extend(gain);
                }
            }
            Stage::Charging => match self.agenda.pop().map(|unit| battle.field().piece(unit).copied()) {
                Some(Ok(piece)) if self.would_charge(battle, &piece, routes) => return Progress::Unit(piece),
                Some(_) => {}
                None => {
                    self.agenda = self.roll_call(battle);
                    self.stage = Stage::Ordering;
                }
            },
            Stage::Ordering | Stage::SecondThoughts if let Some(unit) = self.agenda.pop() => {
                return battle.field().piece(unit).map_or(Progress::Unfinished, |&piece| Progress::Unit(piece));
            }
            Stage::Ordering if is_moving && self.plan.is_some() => {
                self.agenda = self.roll_call(battle);
                self.agenda.retain(|&unit| battle.field().may_move(unit));
                self.stage = Stage::SecondThoughts;
            }
            Stage::Ordering | Stage::SecondThoughts => return Progress::Done,
        }
        Progress::Unfinished
    }

    /// Of those who must hurry and are left in peace, the first who can be there in time is not held up.
    fn give_right_of_way(&mut self, battle: &Battle, routes: &mut Routes) {
        let field = battle.field();
        let hurrying = field.army(self.clock.side).filter_map(|piece| {
            let duty = self.duties.get(&piece.id).filter(|duty| duty.hurries)?;
            let near = Some(Surroundings::of(field, piece)).filter(Surroundings::is_quiet)?;
            let errand = Errand::of(field, piece, Some(duty), &self.weigher.leanings, routes);
            Some((errand.route.moves(field, piece), piece, errand, near))
        });
        let mut hurrying: Vec<_> = hurrying.collect();
        hurrying.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rivals = if hurrying.len() > 1 { RIVALS_FOR_THE_WAY } else { 0 };
        let in_time = hurrying.iter().take(rivals).find(|(_, piece, errand, near)| {
            let trek = errand.trek(field, near, &[]);
            trek.is_in_time(&trek.of(field, piece))
        });
        if let Some((_, first, ..)) = in_time.or(hurrying.first()) {
            self.duties.entry(first.id).and_modify(|duty| duty.has_right_of_way = true);
        }
    }

    fn has_right_of_way(&self, unit: UnitId) -> bool {
        self.duty(unit).is_some_and(|duty| duty.has_right_of_way)
    }

    fn would_charge(&mut self, battle: &mut Battle, piece: &Piece, routes: &mut Routes) -> bool {
        let field = battle.field();
        let near = Surroundings::of(field, piece);
        if !near.enemies().any(|enemy| field.check(&Order::Charge { unit: piece.id, target: enemy.id }).is_ok()) {
            return false;
        }
        let choices = self.choices(battle, piece, routes);
        let would_charge = choices.first().is_some_and(|best| best.order.as_ref().is_some_and(Order::is_attack));
        self.weighed = would_charge.then_some((piece.id, choices));
        would_charge
    }

    fn is_rationed(&self, battle: &Battle) -> bool {
        let field = battle.field();
        let by_the_book = self.plan.is_some() && field.provided::<dyn Tactics>().is_some_and(Tactics::rations_moves);
        by_the_book && self.clock.phase != Phase::DEPLOY
            || self.clock.phase == Phase::MOVE && activations::left(field, self.clock.side).is_some()
    }

    /// Everything but drill that a unit could do, best first.
    pub fn choices(&mut self, battle: &mut Battle, piece: &Piece, routes: &mut Routes) -> Vec<Candidate> {
        if let Some((_, choices)) = self.weighed.take().filter(|(unit, _)| *unit == piece.id) {
            return choices;
        }
        let parent = battle.field().muster(piece.id).map_or(piece.id, |muster| muster.id);
        // A squad that has just split off has its parent's duty, but not its place.
        let inherited = self.duties.get(&parent).map(|duty| Duty { station: None, has_right_of_way: false, ..*duty });
        let duty = self.duties.get(&piece.id).copied().or(inherited);
        choices::of(battle, piece, duty.as_ref(), &mut self.weigher, routes)
    }

    /// A change of formation that a unit should make first. It may leave the unit, or both its halves, still to move.
    pub fn drill(&mut self, battle: &Battle, piece: &Piece) -> Option<Order> {
        let field = battle.field();
        if self.clock.phase == Phase::SHOOT || self.has_right_of_way(piece.id) {
            return None;
        }
        let drill = field.provided::<dyn Tactics>()?.drill(field, piece)?;
        if drill.purpose() == Purpose::Split {
            self.agenda.push(field.next_id(piece.id));
        }
        self.agenda.push(piece.id);
        self.weighed = None;
        Some(drill)
    }

    /// The best that a unit can do, where no order is standing still.
    pub fn order(&mut self, battle: &mut Battle, piece: &Piece, routes: &mut Routes) -> Option<Order> {
        self.drill(battle, piece).or_else(|| self.choices(battle, piece, routes).into_iter().next()?.order)
    }
}
