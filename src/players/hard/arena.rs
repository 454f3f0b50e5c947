//! The scratch battle, and how one trial is played out on it.

use std::hash::Hasher;

use super::stand_in::StandIn;
use super::watch::{Temper, stands_fast};
use super::{Effort, score};
use crate::battle::{Battle, Clock, Order, OrderKind, Phase, Snapshot};
use crate::players::appraisal::Appraisal;
use crate::players::plan::{self, Design, Plan};
use crate::players::route::Routes;
use crate::players::staff::Staff;
use crate::players::{Captain, Computer, OrdersLeft, Player, Players, Scheme, Tactics};

/// What it costs `normal` to weigh one unit's choices.
const STEPS_A_DECISION: u32 = 25;
/// A book's effort is for a battle of so many units. A larger one has more, up to so many times as much.
const A_SMALL_BATTLE: u32 = 10;
const MOST_EFFORT: u32 = 4;

/// One thing to try: a turn's orders, a plan for the army, or in a book with a captain a scheme.
#[derive(Clone, Default)]
pub struct Trial {
    pub orders: Vec<Order>,
    pub plan: Option<Plan>,
    pub scheme: Option<Scheme>,
    /// What it is thought to lose against the first, before any is played out.
    pub doubt: f64,
    /// How `normal` would answer it, once that has been worked out.
    pub reply: Option<Vec<Order>>,
    /// For each unit that departs from `normal`'s orders, its place in the menu and the course that it takes.
    pub changes: Vec<(usize, usize)>,
}

pub struct Arena {
    pub(super) battle: Battle,
    start: Snapshot,
    clock: Clock,
    pub(super) effort: Effort,
    /// The one that the side has, when its orders are being tried.
    pub(super) plan: Option<Plan>,
    /// What the enemy is taken to have.
    enemy_plan: Option<Plan>,
    pub(super) appraisal: Appraisal,
    /// A book with a captain has `normal` in its place.
    stand_in: Option<StandIn>,
    normal: Computer,
    /// How the enemy is taken to play, in even trials and in odd ones.
    tempers: [Temper; 2],
    /// Its dice have nothing to do with the battle's.
    seed: u64,
}

impl Arena {
    pub fn new(real: &Battle, tempers: [Temper; 2], seed: u64) -> Option<Self> {
        let field = real.field();
        let clock = real.clock();
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(format!("hard {seed} {clock:?}").as_bytes());
        let tactics = field.provided::<dyn Tactics>();
        let for_its_size = |Effort { steps, turns }| {
            let units = (field.pieces.len() as u32).clamp(A_SMALL_BATTLE, MOST_EFFORT * A_SMALL_BATTLE);
            Effort { steps: steps * units / A_SMALL_BATTLE, turns }
        };
        let effort =
            field.provided::<dyn Captain>().map(Captain::effort).or(tactics.map(Tactics::effort).map(for_its_size))?;
        let mut arena = Self {
            battle: Battle::new(real.level().clone(), 0).ok()?,
            start: real.snapshot(),
            clock,
            effort,
            plan: None,
            enemy_plan: None,
            appraisal: Appraisal::default(),
            stand_in: tactics.map(StandIn::new),
            normal: Computer::new(Players([Player::NORMAL; 2]), 0),
            tempers,
            seed: hasher.finish(),
        };
        arena.rewind(0);
        Some(arena)
    }

    /// Puts the scratch battle where the real one is, with the dice of one trial.
    pub(super) fn rewind(&mut self, number: u64) {
        self.battle.restore(&self.start);
        self.normal.forget_the_phase();
        self.battle.take_dice_for_each_unit(self.seed.wrapping_add(number));
    }

    /// The orders that `normal` would give in this phase, which is left as it was.
    fn reply(&mut self, routes: &mut Routes) -> Vec<Order> {
        let battle = &mut self.battle;
        let field = battle.field();
        let side = field.clock().side;
        let Some(tactics) = field.provided::<dyn Tactics>() else { return Vec::new() };
        let plan = self.enemy_plan.get_or_insert_with(|| plan::draw_up(field, side, Design::ALL_IN, routes));
        let mut staff = Staff::new(battle, Some(plan.clone()), tactics.leanings());
        std::mem::swap(staff.appraisal(), &mut self.appraisal);
        let before = battle.snapshot();
        let mut orders = Vec::new();
        while let Some(order) = staff.next_order(battle, routes).filter(|order| battle.apply(order).is_ok()) {
            orders.push(order);
        }
        battle.restore(&before);
        std::mem::swap(staff.appraisal(), &mut self.appraisal);
        orders.push(Order::EndPhase);
        orders
    }

    /// What a trial came to for its side, and how many orders that took.
    pub(super) fn play_out(&mut self, trial: &mut Trial, number: u64, routes: &mut Routes) -> (f64, u32) {
        self.rewind(number);
        let clock = self.clock;
        let mut steps = 0;
        let mut script = OrdersLeft(trial.orders.clone());
        self.normal.adopt(&self.battle, clock.side, trial.scheme.unwrap_or_default());
        let enemy = self.battle.level().enemy_of(clock.side).id;
        let stands_fast = stands_fast(self.battle.field(), enemy);
        let temper = self.tempers[number as usize % 2];
        // A plan is judged against an enemy who does something about it, and one turn's orders against his best answer.
        let temper = if trial.plan.is_some() && temper == Temper::Patient { Temper::Bold } else { temper };
        let mut awaits_reply = self.stand_in.is_some() && trial.plan.is_none() && temper == Temper::Patient;
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.start_again(enemy, temper, trial.plan.as_ref().or(self.plan.as_ref()));
        }
        let last_turn = clock.turn.saturating_add(self.effort.turns);
        while self.battle.clock().turn < last_turn || self.battle.clock().side != clock.side {
            if awaits_reply && (self.battle.clock().side, self.battle.clock().phase) == (enemy, Phase::MOVE) {
                awaits_reply = false;
                script.0.clone_from(trial.reply.get_or_insert_with(|| {
                    steps += STEPS_A_DECISION * self.battle.field().army(enemy).count() as u32;
                    let mut reply = self.reply(routes);
                    reply.retain(|order| !stands_fast || order.kind() != OrderKind::Move);
                    reply
                }));
            }
            let battle = &mut self.battle;
            let order = if battle.pending().is_none() { script.next(battle.field()) } else { None };
            let order = order.or_else(|| match &mut self.stand_in {
                Some(stand_in) if battle.winner().is_none() => {
                    Some(stand_in.order(battle, &mut self.appraisal, routes))
                }
                _ => self.normal.order(battle),
            });
            let Some(order) = order.filter(|order| battle.apply(order).is_ok()) else { break };
            if order == Order::EndPhase {
                script.0.clear();
            }
            steps += 1;
        }
        (score::of(self.battle.field(), clock.side), steps.max(1))
    }
}
