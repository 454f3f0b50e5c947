//! Playing online: the screens that lead to a battle on a server, and the line to it.

mod alarm;
mod chat;
mod connection;
mod joining;
mod lobby;
mod seats;
mod setup;
pub(super) mod strip;
mod ticket;
mod visit;
mod wire;

use std::sync::Arc;

use bevy::prelude::*;

pub(super) use self::alarm::Alarm;
pub(super) use self::chat::chat_ui;
pub(super) use self::joining::{hosting_ui, name_ui};
pub(super) use self::lobby::usual_server;
pub(super) use self::seats::seats_ui;
pub use self::ticket::Ticket;
pub use self::visit::Visit;
pub(super) use self::wire::{Dialler, Signal, Wire};
use super::Intent;
use crate::battle::Level;
use crate::campaign::War;
use crate::online::protocol::{Ask, CampAsk};
use crate::online::{Invitation, Terms};
use crate::table::Point;

/// What a panel may ask that concerns a server.
#[derive(Clone)]
pub enum Wish {
    /// Goes on to choose the seats.
    SetUp(Arc<Level>),
    /// The same for a campaign that has not begun, with the side that the host has in mind.
    SetUpCampaign(Box<War>, usize),
    /// With the id of the host's own seat.
    Create(Terms, Option<String>),
    Accept(Invitation),
    Open(Ticket),
    /// Starts the server inside this program, or stops it.
    Serve(bool),
    Ask(Ask),
    /// The host takes the empty seat that has this token.
    Sit(String),
    Name(String),
    Say(String),
    Point(Point),
    /// Goes to the battle that follows, and asks for a rematch if there is none.
    Rematch,
    FightOn,
    Camp(CampAsk),
}

impl From<Wish> for Intent {
    fn from(wish: Wish) -> Self {
        Self::Online(wish)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((alarm::plugin, connection::plugin, joining::plugin, lobby::plugin, setup::plugin));
}

fn wishes<'a>(intents: &'a mut MessageReader<Intent>) -> impl Iterator<Item = &'a Wish> {
    intents.read().filter_map(|intent| if let Intent::Online(wish) = intent { Some(wish) } else { None })
}

/// By the wall clock, which unlike the others goes on while a phone sleeps.
pub(super) fn milliseconds() -> i64 {
    chrono::Utc::now().timestamp_millis()
}
