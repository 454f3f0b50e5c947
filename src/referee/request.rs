//! What a referee may be asked, by whom, and why it may say no.

use serde::{Deserialize, Serialize};

use crate::battle::{Order, Refusal, Rejection, SideId, Task, UnitId};
use crate::players::Players;
use crate::table::Bearing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    /// Whoever holds that side's seat.
    Side(SideId),
    /// Whoever runs the table: the person at a shared screen, or at the command line. They may act for any person.
    Umpire,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// An order, an answer or a ruling.
    Order(Order),
    /// Turns a unit, even one that has just moved.
    Reface(UnitId, Bearing),
    /// The face of the die that is asked for.
    Throw(u8),
    TakeBackDie,
    Undo,
    /// Undoes the order of one step, though others have followed it.
    Retract(usize),
    Redo,
    /// Ends a person's phases for them until something changes.
    FightOn,
    /// Passes the sides to other players.
    Seat(Players),
    /// Gives the computer one command of a side's order of battle, or with no task takes it back.
    HandOver {
        side: SideId,
        command: usize,
        task: Option<Task>,
    },
    ThrowByHand {
        sides: Vec<SideId>,
        every_die: bool,
    },
}

impl Request {
    /// Whether it changes what has happened, rather than adding to it.
    pub fn rewrites_history(&self) -> bool {
        match self {
            Self::Order(order) => order.is_ruling(),
            Self::Reface(..) | Self::TakeBackDie | Self::Undo | Self::Retract(_) | Self::Redo => true,
            Self::Throw(_) | Self::FightOn | Self::Seat(_) | Self::HandOver { .. } | Self::ThrowByHand { .. } => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denial {
    /// It is not for that author to ask.
    Forbidden(Refusal),
    /// The rules would say no to anyone.
    Rejected(Rejection),
}

impl From<Rejection> for Denial {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<Denial> for Rejection {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::Forbidden(refusal) => refusal.into(),
            Denial::Rejected(rejection) => rejection,
        }
    }
}
