//! The Hint button: what `hard` would do in the player's place.

use crate::battle::Order;
use crate::players::plan::Plan;
use crate::players::{self, Computer, Memory, Thought};
use crate::referee::Referee;

pub struct Advice {
    pub order: Order,
    pub counsel: Counsel,
}

/// What is said with a hint.
#[derive(Clone, Debug, PartialEq)]
pub struct Counsel {
    /// The army's, which the order is a part of.
    pub plan: Option<Plan>,
    /// That in a line, with the task of the command that is to act.
    pub gist: Option<String>,
    pub reason: String,
    pub risk: Option<String>,
}

#[derive(Default)]
pub struct Adviser {
    /// Kept for as long as its advice is followed, so that one hint after another makes one plan.
    computer: Option<Computer>,
    /// Its plan for the army outlasts its plan for the turn.
    memory: Memory,
    /// What it last advised, and after how many of the game's steps.
    last: Option<(usize, Order)>,
    is_asked: bool,
    /// Waiting to be shown.
    pub advice: Option<Advice>,
}

impl Adviser {
    pub fn ask(&mut self, referee: &mut Referee) {
        match self.last.take() {
            Some((steps, order)) if steps == referee.game().steps().len() => return self.advise(referee, order),
            Some((steps, order))
                if referee.game().steps().get(steps..).is_some_and(|it| it.len() == 1 && it[0].order == order) => {}
            _ => self.computer = None,
        }
        self.is_asked = true;
    }

    pub fn is_thinking(&self) -> bool {
        self.is_asked
    }

    /// The player has gone ahead without waiting.
    pub fn interrupt(&mut self) {
        self.is_asked = false;
        self.advice = None;
    }

    /// Thinks for a moment, if it has been asked to.
    pub fn think(&mut self, referee: &mut Referee) {
        let computer = self.computer.get_or_insert_with(|| {
            let units = referee.game().level().units.iter().map(|unit| unit.id);
            let handed_over = units.filter(|&unit| referee.task_handed_over(unit).is_some()).collect();
            Computer::adviser(referee.game(), self.memory.clone(), handed_over)
        });
        match computer.think(referee.previews()) {
            Thought::Order(order) => self.advise(referee, order),
            Thought::Unfinished => {}
            Thought::Nothing => self.is_asked = false,
        }
    }

    fn advise(&mut self, referee: &mut Referee, order: Order) {
        if let Some(computer) = &self.computer {
            self.memory.clone_from(computer.memory());
        }
        let level = referee.game().level().clone();
        let mut plan = self.memory.plan(referee.game().battle().clock().side).cloned();
        if let Some(plan) = &mut plan {
            plan.briefs.retain(|brief| brief.units.iter().any(|&unit| referee.task_handed_over(unit).is_none()));
        }
        let plan = plan.filter(|plan| !plan.briefs.is_empty());
        let gist = plan.as_ref().map(|plan| match order.units().next().and_then(|unit| plan.brief_of(&level, unit)) {
            Some(brief) if plan.briefs.len() > 1 => format!("{}, with {}.", plan.name(), brief.sentence()),
            _ => format!("{}.", plan.name()),
        });
        let reason = players::explain(referee.previews(), &order);
        let counsel = Counsel { plan, gist, reason, risk: players::risk(referee.previews(), &order) };
        self.advice = Some(Advice { order: order.clone(), counsel });
        self.last = Some((referee.game().steps().len(), order));
        self.is_asked = false;
    }
}
