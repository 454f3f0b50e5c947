//! Changing an order of this phase after others have followed it.

use super::rules::TURN;
use super::{Game, March, Order, Progress, Reason, Refusal, Rejection, UnitId};
use crate::table::Bearing;

fn refusal(sentence: &'static str) -> Rejection {
    Refusal { rule: TURN, reason: Reason::Battle(sentence) }.into()
}

impl Game {
    /// The orders of this phase that can still be taken back, latest first, each with the index of its step.
    pub fn open_orders(&self) -> impl Iterator<Item = (usize, &Order)> {
        let recent = self.steps().iter().map(|step| &step.order).enumerate().rev().take(self.undoable());
        recent.take_while(|(_, order)| **order != Order::EndPhase)
    }

    /// Takes one of the [open orders](Game::open_orders) back, and gives those after it again.
    pub fn retract(&mut self, index: usize) -> Result<(), Rejection> {
        if self.open_orders().all(|(open, _)| open != index) {
            return Err(refusal("There is no order to undo."));
        }
        let later: Vec<_> = self.steps()[index + 1..].iter().map(|step| step.order.clone()).collect();
        self.rewrite(index, |game| {
            let stands = |order| game.apply(order) == Ok(Progress::Done) && game.battle().thrown().is_empty();
            if later.iter().all(stands) { Ok(()) } else { Err(refusal("A later order depends on that one.")) }
        })
    }

    /// The step of this phase in which `unit` made a plain move, if it can still be taken back.
    pub fn move_of(&self, unit: UnitId) -> Option<usize> {
        let found = self.open_orders().find(|(_, order)| order.marches().iter().any(|march| march.unit == unit));
        found.map(|(index, _)| index)
    }

    /// Turns a unit. If it has moved this phase, that move is given again with the new facing, and so is every
    /// order since; if any of them is then refused, nothing changes.
    pub fn reface(&mut self, unit: UnitId, facing: Bearing) -> Result<(), Rejection> {
        let Some(index) = self.move_of(unit) else {
            return self.apply(&Order::march(unit, self.battle().field().base(unit).at, facing)).map(drop);
        };
        let mut orders: Vec<_> = self.steps()[index..].iter().map(|step| step.order.clone()).collect();
        let marches: &mut [March] = match orders.first_mut() {
            Some(Order::Move(march)) => std::slice::from_mut(march),
            Some(Order::MoveGroup { moves }) => moves,
            _ => &mut [],
        };
        for march in marches.iter_mut().filter(|march| march.unit == unit) {
            march.facing = Some(facing);
        }
        self.rewrite(index, |game| orders.iter().try_for_each(|order| game.apply(order).map(drop)))
    }
}
