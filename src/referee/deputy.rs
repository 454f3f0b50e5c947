//! Commands that a person has handed to the computer. They take their turn when the person ends the phase.

use super::seats::forbidden;
use super::{Denial, Referee};
use crate::battle::rules::TURN;
use crate::battle::{Phase, SideId, Task, UnitId};
use crate::players::Captain;

impl Referee {
    /// `command` counts through the side's order of battle.
    pub(super) fn hand_over(&mut self, side: SideId, command: usize, task: Option<Task>) -> Result<(), Denial> {
        let field = self.game.battle().field();
        let commands = field.level.order_of_battle(side);
        let command = commands.get(command).ok_or(forbidden(TURN, "That side has no such command."))?;
        self.computer.take_over(field, side, command, task);
        Ok(())
    }

    /// The task that a unit's command has, if a person has handed that over.
    pub fn task_handed_over(&self, unit: UnitId) -> Option<Task> {
        let field = self.game.battle().field();
        let brief = self.memory().brief_handed_over(field, unit)?;
        self.is_human(*field.get(unit)?).then_some(brief.task)
    }

    /// Whether the latest order was for a unit that has been handed over.
    pub(super) fn was_the_deputy_last(&self) -> bool {
        let unit = self.game.steps().last().and_then(|step| step.order.units().next());
        unit.is_some_and(|unit| self.task_handed_over(unit).is_some())
    }

    pub fn is_deputising(&self) -> bool {
        self.is_deputising
    }

    pub(super) fn has_work_for_the_deputy(&self) -> bool {
        let field = self.game.battle().field();
        let clock = field.clock();
        if clock.phase == Phase::DEPLOY || !self.is_open() || self.memory().handed_over(clock.side).next().is_none() {
            return false;
        }
        let is_handed_over = |unit| self.task_handed_over(unit).is_some();
        match field.provided::<dyn Captain>() {
            Some(captain) => captain.actor(field).is_some_and(is_handed_over),
            None => field.army(clock.side).any(|piece| is_handed_over(piece.id) && field.may_act(piece.id)),
        }
    }

    /// Whether the deciding person has more to do than to end the phase. A move phase waits for them even if all
    /// who could move are handed over, so that they may think again.
    pub(super) fn has_choices_of_their_own(&self) -> bool {
        let field = self.game.battle().field();
        let clock = field.clock();
        if !self.has_work_for_the_deputy() || clock.phase == Phase::MOVE && field.provided::<dyn Captain>().is_none() {
            return field.has_choices();
        }
        let is_their_own = |unit| self.task_handed_over(unit).is_none() && field.may_act(unit);
        field.provided::<dyn Captain>().is_none() && field.army(clock.side).any(|piece| is_their_own(piece.id))
    }
}
