//! The battle on the table, when the real one is on a server.

use super::{Ticket, milliseconds};
use crate::battle::{Choice, Grouping, Level, March, Order, SideId, UnitId, narrate};
use crate::online::protocol::{Ask, Remark};
use crate::online::{Guest, Seat};
use crate::referee::Request;
use crate::table::Point;

/// For how many milliseconds a remark stays over the table, and word that an order was taken.
const REMARK_TIME: i64 = 7000;
const RECEIPT_TIME: i64 = 4000;
const MOST_BUBBLES: usize = 6;

pub struct Visit {
    pub guest: Guest,
    pub ticket: Ticket,
    /// The units of this device's seat.
    command: Option<Grouping>,
    pub(super) bubbles: Vec<Bubble>,
    /// The next click on the table points at it.
    pub is_pointing: bool,
    /// Why the server will not have this device back.
    pub(super) farewell: Option<String>,
    pub(super) taken_at: Option<i64>,
    /// The server's time less this device's, in seconds.
    skew: i64,
}

/// Something that has just been said, or pointed at.
pub(super) struct Bubble {
    pub remark: Remark,
    pub at: Option<Point>,
    since: i64,
}

impl Visit {
    pub fn new(guest: Guest, ticket: Ticket, level: &Level) -> Self {
        let (command, bubbles, is_pointing, farewell, taken_at, skew) = Default::default();
        let mut visit = Self { guest, ticket, command, bubbles, is_pointing, farewell, taken_at, skew };
        visit.take_stock(level);
        visit.set_the_clock();
        visit
    }

    /// After the company may have changed.
    pub(super) fn take_stock(&mut self, level: &Level) {
        let seat = self.guest.seat();
        self.command = seat.map(|seat| seat.units(level));
        let campaign = self.guest.lineup.campaign.as_ref().map(|news| format!("{}: ", news.title));
        self.ticket.title = campaign.unwrap_or_default() + &level.title;
        let otherwise = if self.guest.company.is_host { "Hosting" } else { "Watching" };
        self.ticket.part = seat.map_or(otherwise.to_owned(), |seat| seat.full_title(level));
    }

    pub(super) fn set_the_clock(&mut self) {
        self.skew = self.guest.now - milliseconds() / 1000;
    }

    pub fn side(&self, level: &Level) -> Option<SideId> {
        Some(level.sides.get(self.guest.seat()?.side)?.id)
    }

    /// Whether a unit is this seat's, and has no order on its way.
    pub fn leads(&self, level: &Level, unit: UnitId) -> bool {
        let is_ordered = self.orders_on_their_way().any(|order| order.units().any(|ordered| ordered == unit));
        !is_ordered && self.command.as_ref().is_some_and(|command| command.has(level, unit))
    }

    /// Who has a command, where its side is shared.
    pub fn leader_of(&self, level: &Level, command: &Grouping) -> Option<&str> {
        let mut shared = self.guest.lineup.seats.iter().filter(|seat| seat.command.is_some());
        let seat = shared.find(|seat| seat.title == command.name && seat.units(level) == *command)?;
        let unnamed = if seat.is_open() { "nobody yet" } else { "someone" };
        Some(if seat.is_a_persons() { seat.holders_name().unwrap_or(unnamed) } else { "computer" })
    }

    fn orders_on_their_way(&self) -> impl Iterator<Item = &Order> {
        self.guest.unanswered().filter_map(|ask| if let Ask::Order(order) = ask { Some(order) } else { None })
    }

    pub fn marches_on_their_way(&self) -> impl Iterator<Item = &March> {
        self.orders_on_their_way().flat_map(Order::marches)
    }

    /// Connected, with nothing on its way.
    pub fn is_settled(&self) -> bool {
        self.guest.is_joined() && self.guest.unanswered().next().is_none()
    }

    pub fn may(&self, ask: impl FnOnce(&Seat) -> bool) -> bool {
        self.is_settled() && self.guest.seat().is_some_and(ask)
    }

    /// Whether this seat has given its orders for a campaign's next battle.
    pub fn has_marched(&self) -> bool {
        let ready = self.guest.lineup.campaign.as_ref().map(|news| news.ready).unwrap_or_default();
        self.guest.company.seat.is_some_and(|seat| ready.get(seat) == Some(&true))
    }

    pub fn may_speak(&self) -> bool {
        self.guest.company.seat.is_some() || self.guest.company.is_host
    }

    /// What the server is asked in place of a referee. There is no asking for what only a shared screen has.
    pub fn ask_for(request: &Request) -> Option<Ask> {
        match *request {
            Request::Order(ref order) => Some(Ask::Order(order.clone())),
            Request::Reface(unit, facing) => Some(Ask::Reface { unit, facing }),
            // A server throws every die, so only a choice is ever wanted.
            Request::Throw(face) => Some(Ask::Order(Order::Answer { choice: Choice::of(face) })),
            Request::Undo => Some(Ask::Undo),
            Request::Redo => Some(Ask::Redo),
            Request::TakeBackDie
            | Request::Retract(_)
            | Request::FightOn
            | Request::Seat(_)
            | Request::HandOver { .. }
            | Request::ThrowByHand { .. } => None,
        }
    }

    pub(super) fn show(&mut self, remark: Remark, at: Option<Point>) {
        // One finger each.
        self.bubbles.retain(|old| at.is_none() || old.at.is_none() || old.remark.name != remark.name);
        self.bubbles.push(Bubble { remark, at, since: milliseconds() });
        self.bubbles.drain(..self.bubbles.len().saturating_sub(MOST_BUBBLES));
    }

    /// Lets go of what has had its time. True if anything is left that time will change.
    pub(super) fn age(&mut self) -> bool {
        let now = milliseconds();
        self.bubbles.retain(|bubble| now - bubble.since < REMARK_TIME);
        self.taken_at.take_if(|since| now - *since >= RECEIPT_TIME);
        !self.bubbles.is_empty() || self.taken_at.is_some() || self.seconds_left().is_some_and(|left| left < 3700)
    }

    pub(super) fn seconds_left(&self) -> Option<i64> {
        Some((self.guest.lineup.deadline? - milliseconds() / 1000 - self.skew).max(0))
    }

    pub fn unread(&self) -> usize {
        self.guest.chat.iter().rev().take_while(|&remark| Some(remark) != self.ticket.last_read.as_ref()).count()
    }

    /// "Waiting for Ann".
    fn waiting(&self) -> String {
        let awaited = self.guest.lineup.seats.iter().enumerate().filter(|(_, seat)| seat.is_awaited);
        let whereabouts = |(place, seat): (usize, &Seat)| match self.guest.company.present.contains(&place) {
            true => seat.who().to_owned(),
            false => format!("{} ({})", seat.who(), if seat.is_open() { "empty seat" } else { "not here" }),
        };
        let names: Vec<_> = awaited.map(whereabouts).collect();
        match self.guest.seat() {
            Some(seat) if seat.is_awaited => "One moment".to_owned(),
            _ if names.is_empty() => "The computer is thinking".to_owned(),
            _ => format!("Waiting for {}", narrate::listed(names)),
        }
    }

    /// The truth about the line and the last order, and then whose turn it is.
    pub fn status(&self, is_over: bool) -> String {
        let guest = &self.guest;
        let is_sending = guest.unanswered().next().is_some();
        let friends = guest.lineup.seats.iter().filter(|&seat| seat.is_awaited && Some(seat) != guest.seat());
        let friends: Vec<_> = friends.map(Seat::who).collect();
        let turn = match guest.seat() {
            _ if let Some(farewell) = &self.farewell => return farewell.clone(),
            _ if !guest.is_joined() && is_sending => {
                return "No connection. Your order is not confirmed, and will be sent again.".to_owned();
            }
            _ if !guest.is_joined() => return "No connection. Trying again…".to_owned(),
            _ if is_sending => return "Sending…".to_owned(),
            _ if is_over => "The battle is over".to_owned(),
            Some(seat) if seat.is_late => "Your time ran out, so the computer has this turn".to_owned(),
            Some(seat) if seat.is_awaited && friends.is_empty() => "Your turn".to_owned(),
            Some(seat) if seat.is_awaited => format!("Your turn, with {}", narrate::listed(friends)),
            Some(_) => self.waiting(),
            None => format!("{} · {}", self.ticket.part, self.waiting()),
        };
        if self.taken_at.is_some() { format!("✓ Taken · {turn}") } else { turn }
    }
}
