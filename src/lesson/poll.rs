//! The odds of each choice that a step puts to the room, counted a battle at a time.

use super::{Rehearsal, SlideKind, script};
use crate::battle::{Game, Order};
use crate::lab::{Range, Tally};
use crate::players::Players;

const BATTLES: u64 = 400;
/// Fewer tell nothing of which choice is best.
const FEWEST: u64 = 50;
/// A choice whose chances are so near the best's is as good.
const AS_GOOD: f64 = 0.05;

pub struct Poll {
    choices: Vec<Sequel>,
    pub tallies: Vec<Tally>,
    /// The side whose chances are wanted.
    pub seat: usize,
    melees: Option<u64>,
    counts_figures: bool,
    /// How many of each choice are to be fought.
    wanted: u64,
}

/// What one choice does, from the moment that it is made.
struct Sequel {
    /// Its orders up to its last ruling, which only a game with a history can make.
    ruled: Vec<Order>,
    history: Game,
    range: Range,
    orders: Vec<Order>,
    players: Players,
}

impl Sequel {
    fn fight(&mut self, seed: u64) -> Option<Tally> {
        if !self.ruled.is_empty() {
            let mut game = self.history.fork(usize::MAX).ok()?;
            game.reseed(!seed);
            for order in &self.ruled {
                // These dice may not allow an order that the lesson's did.
                _ = game.apply(order);
            }
            self.range.start_from(game.state()).ok()?;
        }
        self.range.fight_after(&self.orders, self.players, seed).ok()
    }
}

impl Poll {
    pub fn of(rehearsal: &Rehearsal, index: usize) -> Option<Self> {
        let level = &rehearsal.lesson.level;
        let step = rehearsal.lesson.steps.get(index)?;
        let answers =
            rehearsal.slides.iter().filter(|slide| slide.step == index && matches!(slide.kind, SlideKind::Answer(_)));
        let choices = answers.zip(&step.choices).map(|(slide, choice)| {
            let history = rehearsal.games[slide.game].fork(slide.plays.start).ok()?;
            let range =
                Range::from(history.level().clone(), Some(history.state())).ok()?.called_at(step.melees.map(|_| 1));
            let mut ruled: Vec<_> = choice.script.orders.iter().map(|(_, order)| order.clone()).collect();
            let orders = ruled.split_off(ruled.iter().rposition(Order::is_ruling).map_or(0, |last| last + 1));
            Some(Sequel { ruled, history, range, orders, players: script::players(&choice.script).ok()? })
        });
        let choices: Vec<_> = choices.collect::<Option<_>>()?;
        Some(Self {
            tallies: vec![Tally::default(); choices.len()],
            choices,
            seat: level.seat(step.odds_for),
            melees: step.melees,
            wanted: step.melees.unwrap_or(BATTLES),
            counts_figures: level.book.rulebook().counts_figures(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.tallies.iter().all(|tally| tally.battles >= self.wanted)
    }

    /// Settles for as few as will give an answer.
    pub fn hurry(&mut self) {
        self.wanted = self.wanted.min(FEWEST);
    }

    /// The choices that do best, with a draw as half a win.
    pub fn best(&self) -> Vec<usize> {
        let worth = |tally: &Tally| tally.mean(tally.wins[self.seat]) + tally.mean(tally.draws()) / 2.0;
        let best = self.tallies.iter().map(worth).fold(0.0, f64::max);
        (0..self.tallies.len()).filter(|&choice| worth(&self.tallies[choice]) > best - AS_GOOD).collect()
    }

    /// Fights each choice once more: its orders with fresh dice, and then its players to the end.
    pub fn count_one(&mut self) {
        for (course, tally) in self.choices.iter_mut().zip(&mut self.tallies) {
            let fought = course.fight(tally.battles);
            *tally = tally.plus(fought.unwrap_or(Tally { battles: 1, ..Tally::default() }));
        }
    }

    /// "62% won of 400 · 11 fall".
    pub fn describe(&self, choice: usize) -> String {
        let tally = self.tallies.get(choice).copied().unwrap_or_default();
        let [won, lost] = [self.seat, 1 - self.seat].map(|seat| 100.0 * tally.mean(tally.wins[seat]));
        let battles = tally.battles;
        let drawn = 100.0 - won - lost;
        let fallen = tally.mean(tally.fallen[self.seat]);
        match self.melees {
            Some(_) => format!("{won:.0}% won, {lost:.0}% lost of {battles}"),
            None if battles > 0 && drawn >= 10.0 => format!("{won:.0}% won, {drawn:.0}% drawn of {battles}"),
            None if self.counts_figures => format!("{won:.0}% won of {battles} · {fallen:.0} fall"),
            None => format!("{won:.0}% won of {battles}"),
        }
    }
}
