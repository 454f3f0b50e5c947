//! One caller's end of a battle on a server: what it has heard, and what it has yet to be answered.
//!
//! Its copy of the battle changes only by the server's entries, so whatever the table shows has been stored.

use std::collections::VecDeque;

use super::protocol::{Ask, Call, Company, Pass, Remark, Reply, Update, Welcome};
use super::{Fault, FaultKind, Lineup, Seat, Seconds};
use crate::battle::Order;
use crate::files::Shelf;
use crate::players::Players;
use crate::referee::{Entry, Passing, Referee};

#[derive(Default)]
pub struct Guest {
    pub lineup: Lineup,
    pub company: Company,
    pub chat: Vec<Remark>,
    pub receipt: Option<Receipt>,
    /// The server's time, when it last said.
    pub now: Seconds,
    /// It has been welcomed, and the line has not dropped since.
    is_joined: bool,
    /// Its copy cannot be trusted, and must be sent whole.
    is_lost: bool,
    /// Only the first is on its way, since the rest may depend on it.
    outbox: VecDeque<Letter>,
}

struct Letter {
    ask: Ask,
    /// Fixed when it is first sent, so that the server knows it if it is sent again.
    step: Option<usize>,
    is_sent: bool,
}

/// What became of the last ask.
#[derive(Clone, Debug, PartialEq)]
pub enum Receipt {
    Taken,
    NotTaken(Ask, Fault),
}

/// What a reply has done to the caller's copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    Nothing,
    /// So many of the game's steps are as they were.
    Steps {
        kept: usize,
    },
    /// The copy no longer follows the server's. Join again.
    Lost,
}

impl Guest {
    /// From the first welcome, with a copy of the battle.
    pub fn arrive(shelf: Shelf, welcome: Welcome) -> Result<(Self, Referee), String> {
        let referee = copy_of(shelf, &welcome)?;
        let Welcome { update: Update { lineup, now, .. }, company, chat, .. } = welcome;
        Ok((Self { lineup, now, company, chat, is_joined: true, ..Self::default() }, referee))
    }

    pub fn rejoin(&self, pass: Pass, referee: &Referee) -> Call {
        Call::Join { pass, since: Some(referee.entries()).filter(|_| !self.is_lost) }
    }

    /// Whatever was on its way may or may not have arrived, so it will be sent again.
    pub fn note_line_dropped(&mut self) {
        self.is_joined = false;
        for letter in &mut self.outbox {
            letter.is_sent = false;
        }
    }

    pub fn is_joined(&self) -> bool {
        self.is_joined
    }

    pub fn seat(&self) -> Option<&Seat> {
        self.lineup.seats.get(self.company.seat?)
    }

    /// Whether the battle waits for this caller, who has not just said something that would change that.
    pub fn is_awaited(&self) -> bool {
        let is_one_of_several = |ask: &Ask| match ask {
            Ask::Order(Order::EndPhase | Order::Answer { .. }) | Ask::Undo | Ask::Redo => false,
            Ask::Order(_) | Ask::Reface { .. } | Ask::Return | Ask::Seat { .. } | Ask::Clock(_) => true,
        };
        self.is_joined && self.seat().is_some_and(|seat| seat.is_awaited) && self.unanswered().all(is_one_of_several)
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Ask> {
        self.outbox.iter().map(|letter| &letter.ask)
    }

    pub fn post(&mut self, ask: Ask, referee: &Referee) {
        let step = self.outbox.is_empty().then(|| referee.entries());
        self.outbox.push_back(Letter { ask, step, is_sent: false });
        self.receipt = None;
    }

    /// The next thing to send, if there is one.
    pub fn next_call(&mut self, referee: &Referee) -> Option<Call> {
        let letter = self.outbox.front_mut().filter(|letter| self.is_joined && !letter.is_sent)?;
        letter.is_sent = true;
        Some(Call::Ask { step: *letter.step.get_or_insert(referee.entries()), ask: letter.ask.clone().written() })
    }

    pub fn hear(&mut self, shelf: Shelf, reply: Reply, referee: &mut Referee) -> Heard {
        match reply {
            Reply::Welcome(welcome) => return self.return_to(shelf, welcome, referee),
            Reply::Update(update) => return self.follow(shelf, update, referee),
            Reply::Company(company) => self.company = company,
            Reply::Said(remark) => self.chat.push(remark),
            Reply::Beat(now) => self.now = now,
            Reply::Taken => {
                self.outbox.pop_front();
                self.receipt.get_or_insert(Receipt::Taken);
            }
            Reply::NotTaken(fault) => {
                self.receipt = self.outbox.pop_front().map(|letter| Receipt::NotTaken(letter.ask, fault));
                self.outbox.clear();
            }
            _ => {}
        }
        Heard::Nothing
    }

    fn return_to(&mut self, shelf: Shelf, welcome: Welcome, referee: &mut Referee) -> Heard {
        let mut kept = usize::MAX;
        if welcome.record.is_some() {
            let Ok(copy) = copy_of(shelf, &welcome) else { return self.lose_track() };
            kept = referee.game().steps().iter().zip(copy.game().steps()).take_while(|(old, new)| old == new).count();
            *referee = copy;
            self.withdraw_the_unsent();
        }
        self.company = welcome.company;
        self.chat = welcome.chat;
        self.is_joined = true;
        self.is_lost = false;
        match self.follow(shelf, welcome.update, referee) {
            Heard::Steps { kept: followed } => Heard::Steps { kept: kept.min(followed) },
            other => other,
        }
    }

    fn follow(&mut self, shelf: Shelf, update: Update, referee: &mut Referee) -> Heard {
        let mut kept = referee.game().steps().len();
        for json in &update.entries {
            let Ok(entry) = Entry::read(shelf, referee.game().level().book, json.get()) else {
                return self.lose_track();
            };
            kept = kept.min(referee.game().steps().len().saturating_sub(entry.undone));
            if referee.follow(&entry).is_err() {
                return self.lose_track();
            }
            if entry.changes_the_question() {
                self.withdraw_the_unsent();
            }
        }
        if referee.entries() != update.step || referee.game().state().hash() != update.hash {
            return self.lose_track();
        }
        self.lineup = update.lineup;
        self.now = update.now;
        Heard::Steps { kept }
    }

    /// They were meant for a moment that has passed. An end of the phase has had its wish, so is not missed.
    fn withdraw_the_unsent(&mut self) {
        while let Some(Letter { ask, .. }) = self.outbox.pop_back_if(|letter| letter.step.is_none()) {
            if ask != Ask::Order(Order::EndPhase) {
                let fault = FaultKind::Stale.because("The battle moved on before that could be sent.");
                self.receipt = Some(Receipt::NotTaken(ask, fault));
            }
        }
    }

    fn lose_track(&mut self) -> Heard {
        self.is_lost = true;
        self.note_line_dropped();
        Heard::Lost
    }
}

fn copy_of(shelf: Shelf, welcome: &Welcome) -> Result<Referee, String> {
    let text = welcome.record.as_deref().ok_or("The server did not send the battle.")?;
    let record = shelf.record("The server's battle", text).map_err(|error| error.to_string())?;
    let referee = Referee::new(record.game, Players::recorded(&record.players), Passing::Never);
    Ok(referee.after_entries(welcome.update.step))
}
