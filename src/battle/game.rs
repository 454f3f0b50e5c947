//! A battle with its history: what a record stores, a replay shows and undo walks.

use std::sync::Arc;

use super::rules::UMPIRE;
use super::{Battle, Event, Level, March, Order, Progress, Reason, Refusal, Rejection, State, UnitId, umpire};
use crate::table::Bearing;

/// One order and all that came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub order: Order,
    pub dice: Vec<u8>,
    pub events: Vec<Event>,
    /// The position afterwards, with only the units that changed.
    pub changes: State,
}

pub struct Game {
    battle: Battle,
    seed: u64,
    start: State,
    now: State,
    steps: Vec<Step>,
    undone: Vec<Step>,
}

impl Game {
    /// A game that waits for [`Order::Begin`].
    pub fn new(level: Arc<Level>, seed: u64) -> serde_json::Result<Self> {
        let battle = Battle::new(level, seed)?;
        Ok(Self { start: battle.state(), now: battle.state(), battle, seed, steps: Vec::new(), undone: Vec::new() })
    }

    /// A stored game, taken up where it stopped without running a rule.
    pub fn resume(mut battle: Battle, seed: u64, start: State, steps: Vec<Step>) -> serde_json::Result<Self> {
        let now = start.after(&steps);
        battle.load(&now)?;
        let mut game = Self { battle, seed, start, now, steps, undone: Vec::new() };
        game.reseed(seed);
        Ok(game)
    }

    /// Takes the dice still to come from another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.battle.reseed(seed, self.steps.iter().map(|step| step.dice.len()).sum());
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// For previews and dice settings. An order applied through this is not remembered.
    pub fn battle_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }

    pub fn level(&self) -> &Arc<Level> {
        self.battle.level()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The position after the first `steps` steps.
    pub fn state_after(&self, steps: usize) -> State {
        self.start.after(&self.steps[..steps.min(self.steps.len())])
    }

    pub fn state(&self) -> &State {
        &self.now
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flat_map(|step| &step.events)
    }

    pub fn apply(&mut self, order: &Order) -> Result<Progress, Rejection> {
        if order.is_ruling() {
            return Ok(self.rule(order).map(|()| Progress::Done)?);
        }
        // An answer is no step of its own, but one more face of the order that asked.
        let asker = self.battle.pending().map_or(order, |pending| &pending.order).clone();
        let progress = self.battle.apply(order)?;
        Ok(self.remember(asker, progress))
    }

    /// A ruling is a step like any other, so what it takes back stays in the record.
    fn rule(&mut self, order: &Order) -> Result<(), Refusal> {
        let (ruled, pending) = (umpire::ruled(self, order)?, self.battle.pending().cloned());
        let unreadable = Refusal { rule: UMPIRE, reason: Reason::Battle("The rules cannot take a unit like that.") };
        if let Err(refusal) =
            self.battle.load(&ruled).or(Err(unreadable)).and_then(|()| umpire::check(&self.battle, order))
        {
            self.catch_up();
            pending.into_iter().for_each(|pending| self.battle.await_answer(pending));
            return Err(refusal);
        }
        let before = std::mem::replace(&mut self.now, self.battle.state());
        let events = vec![Event::Ruling { rule: UMPIRE, ruling: order.clone() }];
        self.steps.push(Step { order: order.clone(), dice: Vec::new(), events, changes: self.now.since(&before) });
        self.undone.clear();
        Ok(())
    }

    /// How many steps a `take-back` needs, to go back past the last roll that still stands.
    pub fn steps_past_roll(&self) -> Option<usize> {
        let mut kept = self.steps.len();
        while let Some(step) = self.steps.get(kept.checked_sub(1).filter(|&index| index > 0)?) {
            kept =
                kept.checked_sub(if let Order::TakeBack { steps } = step.order { steps.saturating_add(1) } else { 1 })?;
            if !step.dice.is_empty() {
                break;
            }
        }
        Some(self.steps.len() - kept)
    }

    /// How many steps came before the last run of the other side's, which a player by post has yet to see.
    pub fn steps_before_last_turn(&self) -> usize {
        let is_theirs = |&index: &usize| self.steps[index - 1].changes.clock.side != self.now.clock.side;
        let ours = (1..self.steps.len()).rev().skip_while(|index| !is_theirs(index)).find(|index| !is_theirs(index));
        ours.map_or(0, |index| index + 1)
    }

    /// A game of its own that has had the first `steps` steps of this one.
    pub fn fork(&self, steps: usize) -> serde_json::Result<Self> {
        let battle = Battle::new(self.level().clone(), self.seed)?;
        Self::resume(battle, self.seed, self.start.clone(), self.steps.iter().take(steps).cloned().collect())
    }

    pub fn answer(&mut self, face: u8) -> Result<Progress, Rejection> {
        let order = self.battle.pending().map_or(Order::EndPhase, |pending| pending.order.clone());
        let progress = self.battle.answer(face)?;
        Ok(self.remember(order, progress))
    }

    /// Takes up an order with the faces that it had already thrown.
    pub fn attempt(&mut self, order: Order, tape: Vec<u8>) -> Result<Progress, Rejection> {
        let progress = self.battle.attempt(&order, tape)?;
        Ok(self.remember(order, progress))
    }

    fn remember(&mut self, order: Order, progress: Progress) -> Progress {
        self.undone.clear();
        if progress == Progress::Done {
            let (dice, events) = (self.battle.thrown().to_vec(), self.battle.events().to_vec());
            let before = std::mem::replace(&mut self.now, self.battle.state());
            self.steps.push(Step { order, dice, events, changes: self.now.since(&before) });
        }
        progress
    }

    /// How many steps can be taken back: all those since the last die.
    pub fn undoable(&self) -> usize {
        let free = self.steps.iter().rev().take_while(|step| step.dice.is_empty() && step.order != Order::Begin);
        if self.battle.pending().is_some() { 0 } else { free.count() }
    }

    pub fn undo(&mut self) -> bool {
        let step = if self.undoable() > 0 { self.steps.pop() } else { None };
        step.map(|step| self.undone.push(step)).is_some() && self.catch_up()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn redo(&mut self) -> bool {
        self.undone.pop().map(|step| self.steps.push(step)).is_some() && self.catch_up()
    }

    fn catch_up(&mut self) -> bool {
        self.now = self.start.after(&self.steps);
        self.battle.load(&self.now).is_ok()
    }

    /// The step of this phase in which `unit` made a plain move, if it can still be taken back.
    pub fn move_of(&self, unit: UnitId) -> Option<usize> {
        let recent = self.steps.iter().enumerate().rev().take(self.undoable());
        let mut this_phase = recent.take_while(|(_, step)| step.order != Order::EndPhase && !step.order.is_ruling());
        this_phase.find(|(_, step)| step.order.marches().iter().any(|march| march.unit == unit)).map(|(index, _)| index)
    }

    /// Turns a unit. If it has moved this phase, that move is given again with the new facing, and so is every
    /// order since; if any of them is then refused, nothing changes.
    pub fn reface(&mut self, unit: UnitId, facing: Bearing) -> Result<(), Rejection> {
        let Some(index) = self.move_of(unit) else {
            return self.apply(&Order::march(unit, self.battle.field().base(unit).at, facing)).map(drop);
        };
        let original = self.steps.split_off(index);
        let mut orders: Vec<_> = original.iter().map(|step| step.order.clone()).collect();
        let marches: &mut [March] = match orders.first_mut() {
            Some(Order::Move(march)) => std::slice::from_mut(march),
            Some(Order::MoveGroup { moves }) => moves,
            _ => &mut [],
        };
        marches.iter_mut().filter(|march| march.unit == unit).for_each(|march| march.facing = Some(facing));
        self.catch_up();
        orders.iter().try_for_each(|order| self.apply(order).map(drop)).inspect_err(|_| {
            self.steps.splice(index.., original);
            self.reseed(self.seed);
            self.catch_up();
        })
    }
}
