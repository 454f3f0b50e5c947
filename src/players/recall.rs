//! Thinking a half-played phase through again, so that a battle goes on after a load as it would have without one.

use std::collections::VecDeque;

use crate::battle::{Battle, Game, Order, State, Step};

pub struct Recall {
    /// As it stood before the next of the orders.
    pub battle: Battle,
    state: State,
    /// Each order, with what it changed. One that waits for a die has changed nothing yet.
    orders: VecDeque<(Order, Option<State>)>,
}

impl Recall {
    /// None if no order has been given in the present phase.
    pub fn of(game: &Game) -> Option<Self> {
        let steps = game.steps();
        let clock = game.battle().clock();
        let is_of_this_phase =
            |step: &&Step| step.changes.clock == clock && !matches!(step.order, Order::Begin | Order::EndPhase);
        let first = steps.len() - steps.iter().rev().take_while(is_of_this_phase).count();
        let given = steps[first..].iter().map(|step| (step.order.clone(), Some(step.changes.clone())));
        let waiting = game.battle().pending().map(|pending| (pending.order.clone(), None));
        let orders: VecDeque<_> = given.chain(waiting).collect();
        if orders.is_empty() {
            return None;
        }
        let state = game.state_after(first);
        let mut battle = Battle::new(game.level().clone(), 0).ok()?;
        battle.load(&state).ok()?;
        Some(Self { battle, state, orders })
    }

    /// Moves on past an order. False if it is not the one that was given.
    pub fn follow(&mut self, order: &Order) -> bool {
        match self.orders.pop_front() {
            Some((given, Some(changes))) if given == *order => {
                self.state.update(&changes);
                self.battle.load(&self.state).is_ok()
            }
            Some((given, _)) => given == *order,
            None => false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.orders.is_empty()
    }
}
