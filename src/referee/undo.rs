//! Taking orders back as far as the last die, and giving them again.

use super::{Author, Denial, Referee};
use crate::battle::rules::TURN;
use crate::battle::{Die, Order, Phase, Reason, Refusal, Rejection, SideId, Step};

fn nothing(sentence: &'static str) -> Denial {
    Rejection::from(Refusal { rule: TURN, reason: Reason::Battle(sentence) }).into()
}

impl Referee {
    pub(super) fn undoable(&self) -> usize {
        self.game.undoable().min(self.game.steps().len().saturating_sub(self.sealed))
    }

    /// Whether a person's own order waits for its first die.
    pub fn can_withdraw(&self) -> bool {
        let battle = self.game.battle();
        let Some(pending) = battle.pending() else { return false };
        let was_chosen = match pending.order {
            Order::Begin => false,
            Order::EndPhase => battle.field().has_choices(),
            _ => true,
        };
        let is_unthrown = pending.tape.is_empty() && pending.question.die != Die::Choice;
        was_chosen && is_unthrown && self.is_human(battle.clock().side)
    }

    /// Whether a person has given an order since the last die.
    pub fn can_undo(&self) -> bool {
        let was_chosen = |[before, step]: &[Step; 2]| {
            let clock = before.changes.clock;
            self.is_human(clock.side) && (step.order != Order::EndPhase || clock.phase != Phase::SHOOT)
        };
        self.awaits_order() && self.game.steps().array_windows().rev().take(self.undoable()).any(was_chosen)
    }

    /// Whose order an undo would take back. Past phases that were ended for people, only going back can tell.
    pub fn side_that_can_undo(&mut self) -> Option<SideId> {
        if !self.can_undo() {
            return None;
        }
        let steps = self.game.steps().len();
        if self.game.steps().last().is_some_and(|step| step.order != Order::EndPhase) {
            return Some(self.game.decider());
        }
        self.go_back_to_a_decision();
        let side = self.awaits_order().then(|| self.game.decider());
        self.go_forward_to(steps);
        side
    }

    fn go_back_to_a_decision(&mut self) {
        while self.undoable() > 0 && self.game.undo() && !self.awaits_order() {}
    }

    fn go_forward_to(&mut self, steps: usize) {
        while self.game.steps().len() < steps && self.game.redo() {}
    }

    /// Goes back to the last thing that a person had to decide, if it was `author`'s.
    pub(super) fn undo(&mut self, author: Author) -> Result<(), Denial> {
        if self.can_withdraw() {
            self.check_speaks_for(author, self.game.battle().clock().side)?;
            self.game.battle_mut().withdraw();
            return Ok(());
        }
        if !self.can_undo() {
            return Err(nothing("There is no order to undo."));
        }
        let steps = self.game.steps().len();
        let had_ended = self.game.steps().last().is_some_and(|step| step.order == Order::EndPhase);
        self.go_back_to_a_decision();
        // One press ended the phase and set the deputy to work, so one takes it all back.
        while had_ended && self.undoable() > 0 && self.was_the_deputy_last() && self.game.undo() {}
        let verdict = self.check_speaks_for(author, self.game.decider());
        if verdict.is_err() {
            self.go_forward_to(steps);
        }
        verdict
    }

    pub(super) fn redo(&mut self) -> Result<(), Denial> {
        if !self.awaits_order() || !self.game.can_redo() {
            return Err(nothing("There is no order to redo."));
        }
        while self.game.redo() && !self.awaits_order() {}
        Ok(())
    }
}
