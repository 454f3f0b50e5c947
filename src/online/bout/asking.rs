//! What a seat or the host may ask of a bout, and when it is too late to.

use super::{Asker, Bout, turns};
use crate::battle::rules::{TURN, UMPIRE};
use crate::battle::{Order, Rejection, RuleId, UnitId};
use crate::online::protocol::Ask;
use crate::online::{Fault, FaultKind, Seconds};
use crate::referee::{Author, Entry, Request};

fn forbidden(rule: RuleId, message: impl ToString) -> Fault {
    Fault { rule: Some(rule), ..FaultKind::Forbidden.because(message) }
}

impl Bout {
    /// `step` is how many entries the asker had seen. Unless the fault is the server's, a refusal changes nothing.
    pub fn ask(&mut self, asker: Asker, step: usize, ask: &Ask, now: Seconds) -> Result<Entry, Fault> {
        self.check_fresh(asker, step, ask)?;
        match asker {
            Asker::Host => self.obey_the_host(ask)?,
            Asker::Seat(place) => {
                self.obey_a_seat(place, ask)?;
                self.standing.lineup.seats[place].name.get_or_insert_default();
            }
        }
        self.conclude(Some(asker), now)
    }

    fn check_fresh(&self, asker: Asker, step: usize, ask: &Ask) -> Result<(), Fault> {
        let earliest = match (asker, ask) {
            // These mean the same whatever has happened on the table.
            (_, Ask::Seat { .. } | Ask::Clock(_) | Ask::Return) => 0,
            (Asker::Seat(place), _) => self.standing.fresh_from[place],
            (Asker::Host, _) => self.step(),
        };
        if (earliest..=self.step()).contains(&step) {
            return Ok(());
        }
        Err(FaultKind::Stale.because("The battle has moved on since that was given."))
    }

    /// Team-mates order at the same time, so one's order leaves the others' as fresh as they were.
    pub(super) fn outdate_orders(&mut self, asker: Option<Asker>, entry: &Entry) {
        let seats = &self.standing.lineup.seats;
        let is_spared = |place: usize| match asker {
            _ if entry.changes_the_question() => false,
            Some(Asker::Seat(own)) => place != own && seats[place].side == seats[own].side,
            Some(Asker::Host) => true,
            None => false,
        };
        for (place, fresh_from) in self.standing.fresh_from.iter_mut().enumerate() {
            if !is_spared(place) {
                *fresh_from = entry.number + 1;
            }
        }
    }

    fn obey_the_host(&mut self, ask: &Ask) -> Result<(), Fault> {
        match ask {
            Ask::Order(_) if self.lineup().campaign.as_ref().is_some_and(|news| news.is_in_camp) => {
                Err(forbidden(UMPIRE, "The armies have gone to camp, so this battle's result stands."))
            }
            Ask::Order(ruling) if ruling.is_ruling() => self.submit(Author::Umpire, Request::Order(ruling.clone())),
            Ask::Seat { seat, player } => self.give_to(self.place_of(seat)?, *player),
            Ask::Clock(seconds) => {
                self.standing.lineup.clock = turns::checked_clock(*seconds)?;
                self.standing.lineup.deadline = None;
                Ok(())
            }
            Ask::Order(_) | Ask::Reface { .. } | Ask::Undo | Ask::Redo | Ask::Return => {
                Err(forbidden(TURN, "The host makes rulings, and only a seat gives orders."))
            }
        }
    }

    fn obey_a_seat(&mut self, place: usize, ask: &Ask) -> Result<(), Fault> {
        let seat = &self.lineup().seats[place];
        let author = Author::Side(self.game().level().sides[seat.side].id);
        match *ask {
            Ask::Seat { .. } | Ask::Clock(_) => Err(forbidden(UMPIRE, "Only the host may do that.")),
            Ask::Order(ref order) if order.is_ruling() => Err(forbidden(UMPIRE, "Only the host may make a ruling.")),
            Ask::Return => {
                self.standing.lineup.seats[place].is_late = false;
                self.reseat()
            }
            _ if !seat.is_a_persons() => Err(forbidden(TURN, "The computer is playing that seat.")),
            Ask::Undo if seat.command.is_some() => self.undo_for_a_command(place, author),
            Ask::Undo => self.submit(author, Request::Undo),
            Ask::Redo if seat.command.is_some() => Err(forbidden(TURN, "A shared side has no redo.")),
            Ask::Redo => self.submit(author, Request::Redo),
            Ask::Order(Order::Retreat) if !self.lineup().is_senior(place) => {
                Err(forbidden(TURN, "Only the first of a side's commanders may sound its retreat."))
            }
            Ask::Reface { unit, facing } => {
                self.check_commands(place, [unit])?;
                self.submit(author, Request::Reface(unit, facing))
            }
            Ask::Order(ref order) => {
                let asked_of = self.game().battle().pending().map(|pending| pending.question.unit);
                self.check_commands(place, order.units().chain(asked_of))?;
                if *order == Order::EndPhase && self.referee.awaits_order() {
                    return self.end_phase(place);
                }
                self.submit(author, Request::Order(order.clone()))
            }
        }
    }

    /// A unit that is nobody's is left for the rules to refuse.
    fn check_commands(&self, place: usize, units: impl IntoIterator<Item = UnitId>) -> Result<(), Fault> {
        let level = self.game().level();
        let is_anothers = |&unit: &UnitId| self.seat_of(unit).is_some_and(|owner| owner != place);
        if let Some(unit) = units.into_iter().find(is_anothers) {
            return Err(forbidden(TURN, format!("That is for whoever commands {} to decide.", level.name_of(unit))));
        }
        if self.lineup().seats[place].has_ended && self.game().battle().pending().is_none() {
            return Err(forbidden(TURN, "You have ended this phase. Undo takes that back."));
        }
        Ok(())
    }

    /// The phase itself ends when the side's last seat has ended it.
    fn end_phase(&mut self, place: usize) -> Result<(), Fault> {
        let field = self.game().battle().field();
        if self.lineup().seats[place].side != field.level.seat(field.clock().side) {
            return Err(forbidden(TURN, "That is for the other side to decide."));
        }
        let checked = field.check(&Order::EndPhase);
        checked.map_err(|refusal| Fault::of_denial(Rejection::from(refusal).into(), field.level))?;
        self.standing.lineup.seats[place].has_ended = true;
        Ok(())
    }

    /// It takes back the seat's own last order, whatever its friends have done since.
    fn undo_for_a_command(&mut self, place: usize, author: Author) -> Result<(), Fault> {
        let seat = &self.lineup().seats[place];
        match self.last_order_of(place) {
            _ if seat.has_ended && self.referee.awaits_order() => self.standing.lineup.seats[place].has_ended = false,
            Some(index) => self.submit(author, Request::Retract(index))?,
            None => return Err(Fault { rule: Some(TURN), ..FaultKind::Refused.because("There is no order to undo.") }),
        }
        Ok(())
    }

    /// The step of a seat's latest order, if that can still be taken back.
    pub(super) fn last_order_of(&self, place: usize) -> Option<usize> {
        let is_its_own = |unit| self.commands[place].has(self.game().level(), unit);
        let found = self.game().open_orders().find(|(_, order)| order.units().any(is_its_own));
        found.map(|(index, _)| index)
    }

    pub(super) fn seat_of(&self, unit: UnitId) -> Option<usize> {
        self.commands.iter().position(|command| command.has(self.game().level(), unit))
    }

    fn submit(&mut self, author: Author, request: Request) -> Result<(), Fault> {
        self.referee.submit(author, &request).map_err(|denial| Fault::of_denial(denial, self.game().level()))
    }
}
