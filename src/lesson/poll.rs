//! The odds of each choice that a step puts to the room, counted a battle at a time.

use super::{Rehearsal, SlideKind, script};
use crate::battle::Order;
use crate::lab::{Range, Tally};
use crate::players::Players;

const BATTLES: u64 = 400;

pub struct Poll {
    choices: Vec<(Range, Vec<Order>, Players)>,
    pub tallies: Vec<Tally>,
    /// The side whose chances are wanted.
    pub seat: usize,
    melees: Option<u64>,
    counts_figures: bool,
}

impl Poll {
    pub fn of(rehearsal: &Rehearsal, index: usize) -> Option<Self> {
        let (level, step) = (&rehearsal.lesson.level, rehearsal.lesson.steps.get(index)?);
        let answers =
            rehearsal.slides.iter().filter(|slide| slide.step == index && matches!(slide.kind, SlideKind::Answer(_)));
        let choices = answers.zip(&step.choices).map(|(slide, choice)| {
            let game = &rehearsal.games[slide.game];
            let range = Range::from(game.level().clone(), Some(&game.state_after(slide.plays.start)))
                .ok()?
                .called_at(step.melees.map(|_| 1));
            let orders = choice.script.orders.iter().map(|(_, order)| order.clone()).collect();
            Some((range, orders, script::players(&choice.script).ok()?))
        });
        let choices: Vec<_> = choices.collect::<Option<_>>()?;
        Some(Self {
            tallies: vec![Tally::default(); choices.len()],
            choices,
            seat: level.seat(step.odds_for),
            melees: step.melees,
            counts_figures: level.book.rulebook().counts_figures(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.tallies.iter().all(|tally| tally.battles >= self.melees.unwrap_or(BATTLES))
    }

    /// Fights each choice once more: its orders with fresh dice, and then its players to the end.
    pub fn count_one(&mut self) {
        for ((range, orders, players), tally) in self.choices.iter_mut().zip(&mut self.tallies) {
            let fought = range.fight_after(orders, *players, tally.battles);
            *tally = tally.plus(fought.unwrap_or(Tally { battles: 1, ..Tally::default() }));
        }
    }

    /// "62% won of 400 · 11 fall".
    pub fn describe(&self, choice: usize) -> String {
        let tally = self.tallies.get(choice).copied().unwrap_or_default();
        let [won, lost] = [self.seat, 1 - self.seat].map(|seat| 100.0 * tally.mean(tally.wins[seat]));
        let (battles, fallen) = (tally.battles, tally.mean(tally.fallen[self.seat]));
        match self.melees {
            Some(_) => format!("{won:.0}% won, {lost:.0}% lost of {battles}"),
            None if self.counts_figures => format!("{won:.0}% won of {battles} · {fallen:.0} fall"),
            None => format!("{won:.0}% won of {battles}"),
        }
    }
}
