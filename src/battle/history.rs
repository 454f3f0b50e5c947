//! Reading a game's steps: which of them still stand, and where its turns begin.

use super::{Event, Game, Order, SideId, Step};

impl Game {
    /// For each step, whether it is part of the battle as it now is, rather than taken back.
    pub fn standing(&self) -> Vec<bool> {
        let mut standing = vec![false; self.steps().len()];
        for index in self.standing_from_last() {
            standing[index] = true;
        }
        standing
    }

    /// The steps that have not been taken back.
    pub fn standing_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps().iter().zip(self.standing()).filter(|&(_, stands)| stands).map(|(step, _)| step)
    }

    /// What has happened, without what was taken back.
    pub fn standing_events(&self) -> impl Iterator<Item = &Event> {
        self.standing_steps().flat_map(|step| &step.events)
    }

    fn standing_from_last(&self) -> impl Iterator<Item = usize> {
        let earlier = |&index: &usize| match self.steps()[index].order {
            Order::TakeBack { steps } => index.checked_sub(steps)?.checked_sub(1),
            _ => index.checked_sub(1),
        };
        std::iter::successors(self.steps().len().checked_sub(1), earlier)
    }

    /// The index of the last step that threw dice and still stands. The opening of the battle is not one.
    pub fn last_roll(&self) -> Option<usize> {
        self.standing_from_last().find(|&index| index > 0 && !self.steps()[index].dice.is_empty())
    }

    /// How many steps a `take-back` needs, to go back past [`Game::last_roll`].
    pub fn steps_past_roll(&self) -> Option<usize> {
        self.last_roll().map(|index| self.steps().len() - index)
    }

    /// The side that the battle waits for.
    pub fn decider(&self) -> SideId {
        self.battle().pending().map_or(self.state().clock.side, |pending| pending.question.side)
    }

    /// Whether the deciding side has begun its turn, and not ended it.
    pub fn is_mid_turn(&self) -> bool {
        let [.., before, _] = self.steps() else { return false };
        self.battle().pending().is_none() && before.changes.clock.side == self.decider()
    }

    /// How many steps came before the last run of the other side's, which a player by post has yet to see.
    pub fn steps_before_last_turn(&self) -> usize {
        let steps = self.steps();
        let is_theirs = |&index: &usize| steps[index - 1].changes.clock.side != self.state().clock.side;
        let ours = (1..steps.len()).rev().skip_while(|index| !is_theirs(index)).find(|index| !is_theirs(index));
        ours.map_or(0, |index| index + 1)
    }
}
