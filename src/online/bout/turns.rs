//! Whom a bout waits for, and what it does when that is nobody, or when they take too long.

use std::ops::RangeInclusive;

use super::Bout;
use crate::battle::{Choice, Order, Step, Task};
use crate::online::{Fault, FaultKind, Seat, Seconds};
use crate::referee::{Author, Entry, Request, Work};

const CLOCKS: RangeInclusive<u32> = 10..=30 * 24 * 60 * 60;

pub(super) fn checked_clock(seconds: Option<u32>) -> Result<Option<u32>, Fault> {
    if seconds.is_none_or(|seconds| CLOCKS.contains(&seconds)) {
        return Ok(seconds);
    }
    Err(FaultKind::Malformed.because(format!("A clock is from {} to {} seconds.", CLOCKS.start(), CLOCKS.end())))
}

/// How many of some steps come before their last phase.
pub(super) fn phase_beginning(steps: &[Step]) -> usize {
    let opens_a_phase = |step: &Step| matches!(step.order, Order::EndPhase | Order::TakeBack { .. });
    steps.iter().rposition(opens_a_phase).map_or(0, |index| index + 1)
}

impl Bout {
    /// When it next has something to do unasked. While the computer has to think, that is long ago.
    pub fn due(&self) -> Option<Seconds> {
        let is_waiting = self.game().state().winner.is_some() || self.lineup().awaited().is_some();
        if is_waiting { self.lineup().deadline } else { Some(0) }
    }

    /// Lets the computer think for as long as there `is_time`, for its own seats and any whose time has run out.
    pub fn go_on(&mut self, now: Seconds, mut is_time: impl FnMut() -> bool) -> Result<Option<Entry>, Fault> {
        if self.lineup().deadline.is_some_and(|deadline| deadline <= now) {
            for seat in self.standing.lineup.seats.iter_mut().filter(|seat| seat.is_awaited) {
                seat.is_late = true;
            }
            self.reseat()?;
        }
        self.settle()?;
        while self.is_for_the_computer() && is_time() {
            self.referee.work().map_err(|rejection| self.broken(&rejection))?;
            self.settle()?;
        }
        if self.referee.log().is_empty() { Ok(None) } else { self.conclude(None, now).map(Some) }
    }

    fn is_for_the_computer(&self) -> bool {
        let battle = self.game().battle();
        let is_deputising = self.referee.is_deputising() && battle.pending().is_none();
        battle.winner().is_none() && (is_deputising || !self.referee.is_human(self.game().decider()))
    }

    /// Goes on until a person has to decide, or the computer to think.
    pub(super) fn settle(&mut self) -> Result<(), Fault> {
        loop {
            self.note_the_moment()?;
            if self.is_for_the_computer() {
                return Ok(());
            }
            if let Some(order) = self.formality() {
                self.insist(Request::Order(order))?;
            } else if self.referee.work().map_err(|rejection| self.broken(&rejection))? == Work::Waiting {
                return Ok(());
            }
        }
    }

    /// What a person's side has to say when none of its people is waited for.
    fn formality(&self) -> Option<Order> {
        match self.game().battle().pending() {
            _ if (0..self.commands.len()).any(|place| self.awaits(place)) => None,
            Some(_) => Some(Order::Answer { choice: Choice::Always }),
            None => self.referee.awaits_order().then_some(Order::EndPhase),
        }
    }

    fn awaits(&self, place: usize) -> bool {
        let field = self.game().battle().field();
        let seat = &self.lineup().seats[place];
        if !seat.is_a_persons() || seat.side != field.level.seat(self.game().decider()) {
            return false;
        }
        if let Some(pending) = self.game().battle().pending() {
            return seat.command.is_none() || self.seat_of(pending.question.unit) == Some(place);
        }
        let has_choices = || {
            let mut own = field.pieces.iter().filter(|piece| self.commands[place].has(field.level, piece.id));
            own.any(|piece| field.may_act(piece.id)) || self.last_order_of(place).is_some()
        };
        let may_be_passed = self.standing.passing && seat.command.is_some();
        !seat.has_ended && self.referee.awaits_order() && (!may_be_passed || has_choices())
    }

    pub(super) fn note_who_is_awaited(&mut self) {
        let undoer = self.referee.side_that_can_undo().map(|side| self.game().level().seat(side));
        for place in 0..self.commands.len() {
            let seat = &self.lineup().seats[place];
            let is_awaited = self.awaits(place);
            let has_its_own_to_undo = seat.has_ended || self.last_order_of(place).is_some();
            let may_undo = match seat.command {
                _ if !seat.is_a_persons() => false,
                Some(_) => has_its_own_to_undo && self.referee.awaits_order(),
                None => undoer == Some(seat.side),
            };
            let may_redo = is_awaited && seat.command.is_none() && self.game().can_redo();
            self.standing.lineup.seats[place] = Seat { is_awaited, may_undo, may_redo, ..seat.clone() };
        }
    }

    /// A new phase is there for everyone to end, and a new turn gives the late their seats back.
    fn note_the_moment(&mut self) -> Result<(), Fault> {
        let game = self.referee.game();
        let phase_began = self.forgotten + phase_beginning(game.steps());
        let turn = (game.state().clock.turn, game.level().seat(game.decider()));
        let standing = &mut self.standing;
        if std::mem::replace(&mut standing.phase_began, phase_began) != phase_began {
            for seat in &mut standing.lineup.seats {
                seat.has_ended = false;
            }
        }
        let earlier = std::mem::replace(&mut standing.turn, turn);
        if earlier != turn {
            standing.lineup.deadline = None;
        }
        if earlier.0 != turn.0 && standing.lineup.seats.iter().any(|seat| seat.is_late) {
            for seat in &mut standing.lineup.seats {
                seat.is_late = false;
            }
            self.reseat()?;
        }
        Ok(())
    }

    /// The clock runs only against those who have come, and only while another person is kept waiting.
    pub(super) fn wind_the_clock(&mut self, now: Seconds) {
        let lineup = &mut self.standing.lineup;
        let is_seated = |seat: &Seat| seat.is_a_persons() && !seat.is_open();
        let (awaited, others): (Vec<_>, Vec<_>) = lineup.seats.iter().partition(|seat| seat.is_awaited);
        let runs = !awaited.is_empty() && awaited.into_iter().all(is_seated) && others.into_iter().any(is_seated);
        let afresh = lineup.clock.map(|seconds| now + Seconds::from(seconds));
        lineup.deadline = lineup.deadline.or(afresh).filter(|_| runs);
    }

    /// Tells the referee which sides are the computer's, and which commands of a person's side.
    pub(super) fn reseat(&mut self) -> Result<(), Fault> {
        let level = self.game().level().clone();
        self.insist(Request::Seat(self.lineup().players()))?;
        for place in 0..self.commands.len() {
            let seat = &self.lineup().seats[place];
            let side = level.sides[seat.side].id;
            let Some((command, &first)) = seat.command.zip(self.commands[place].units.first()) else { continue };
            let planned = level.unit(first).and_then(|unit| level.wing_of(unit)?.plan);
            let task = (!seat.is_a_persons()).then_some(planned.unwrap_or(Task::Attack));
            if self.referee.is_human(side) && task.is_some() != self.referee.task_handed_over(first).is_some() {
                self.insist(Request::HandOver { side, command, task })?;
            }
        }
        Ok(())
    }

    fn insist(&mut self, request: Request) -> Result<(), Fault> {
        self.referee.submit(Author::Umpire, &request).map_err(|denial| self.broken(&denial.into()))
    }
}
