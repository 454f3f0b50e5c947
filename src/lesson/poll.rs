//! The odds of each choice that a step puts to the room, counted a battle at a time.

use super::{Rehearsal, SlideKind, script};
use crate::battle::Order;
use crate::lab::{Range, Tally};
use crate::players::Players;

pub struct Poll {
    choices: Vec<(Range, Vec<Order>, Players)>,
    pub tallies: Vec<Tally>,
}

impl Poll {
    pub const BATTLES: u64 = 400;

    pub fn of(rehearsal: &Rehearsal, step: usize) -> Option<Self> {
        let answers =
            rehearsal.slides.iter().filter(|slide| slide.step == step && matches!(slide.kind, SlideKind::Answer(_)));
        let choices = answers.zip(&rehearsal.lesson.steps.get(step)?.choices).map(|(slide, choice)| {
            let game = &rehearsal.games[slide.game];
            let range = Range::from(game.level().clone(), &game.state_after(slide.plays.start)).ok()?;
            Some((
                range,
                choice.script.orders.iter().map(|(_, order)| order.clone()).collect(),
                script::players(&choice.script).ok()?,
            ))
        });
        let choices: Vec<_> = choices.collect::<Option<_>>()?;
        Some(Self { tallies: vec![Tally::default(); choices.len()], choices })
    }

    pub fn is_done(&self) -> bool {
        self.tallies.iter().all(|tally| tally.battles >= Self::BATTLES)
    }

    /// Fights each choice once more: its orders with fresh dice, and then its players to the end.
    pub fn count_one(&mut self) {
        for ((range, orders, players), tally) in self.choices.iter_mut().zip(&mut self.tallies) {
            let fought = range.fight_after(orders, *players, tally.battles);
            *tally = tally.plus(fought.unwrap_or(Tally { battles: 1, ..Tally::default() }));
        }
    }
}
