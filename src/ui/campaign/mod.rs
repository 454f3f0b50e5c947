//! Campaigns: the list of them, and the screen between one's battles.

mod army;
mod battles;
mod footer;
mod honours;
mod keeping;
mod list;
mod map;
mod obeying;
mod real_table;
mod road;
mod screen;
mod symbols;

use bevy::prelude::*;
use indexmap::IndexMap;

pub(super) use self::footer::briefing_ui;
pub(super) use self::list::Prospectus;
use self::real_table::Entry;
pub(super) use self::road::aftermath_ui;
use super::online::Ticket;
use super::{Intent, Play};
use crate::battle::{Game, UnitId};
use crate::campaign::{CampOrders, Dispatch, Moment, War};
use crate::players::{Player, Players};

/// The campaign in hand.
#[derive(Resource)]
pub struct Campaigning {
    pub war: War,
    pub home: Home,
    pub page: Page,
    /// The side whose army is on show.
    seat: usize,
    /// The road that has been picked out, and not yet taken.
    road: Option<usize>,
    /// The result of a battle on a real table, while it is being entered.
    entry: Option<Entry>,
    /// How things stood before the last such result, and that result, until anything else is done.
    mistakable: Option<(War, Dispatch)>,
    summaries: IndexMap<UnitId, String>,
}

#[derive(Clone, PartialEq)]
pub enum Home {
    /// It has not begun, and its players are being chosen.
    Nowhere,
    Stored {
        key: String,
        /// Of the text that this window last read or wrote there.
        own: Option<u64>,
        /// It is nowhere but in this window.
        has_failed: bool,
    },
    /// With this device's side, unless it only watches.
    Server(Box<Ticket>, Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum Page {
    Road,
    Army,
    Honours,
    Battles,
    Rules,
}

/// What the battle on the table is to the campaign in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Episode {
    Present,
    Past,
}

/// What a panel may ask that concerns a campaign.
#[derive(Clone)]
pub enum Bidding {
    /// Shows one that has not begun.
    Consider(Box<War>),
    /// Stores one that is new, or has come from a file, and shows it.
    TakeUp(Box<War>),
    /// A stored one, by its key, and straight into any battle that is under way if that is wanted.
    Open {
        key: String,
        resumes: bool,
    },
    Seat(Players),
    Order(usize, CampOrders),
    TakeRoad(usize),
    Brief,
    /// Begins the stage's battle, or goes on with it. On a server, says that this side is ready to.
    Fight,
    /// Starts on the result of a battle on a real table, gives it, and takes it back to be put right.
    BeginEntry,
    Enter(Dispatch),
    Correct,
    /// From a battle back to the map. One that is over is counted.
    Return,
    Replay(usize),
    /// A save from the server.
    Heard(String),
}

impl From<Bidding> for Intent {
    fn from(bidding: Bidding) -> Self {
        Self::Campaign(bidding)
    }
}

impl Bidding {
    /// A new campaign waits for its players to be chosen, unless they are given. In a save that the computer has been
    /// fighting by itself, a person takes the first side.
    pub fn of_file(mut war: War, is_a_save: bool, players: Option<Players>) -> Self {
        if !is_a_save && players.is_none() {
            return Self::Consider(war.into());
        }
        let Players([first, second]) = war.players();
        let is_unattended = first != Player::Human && second != Player::Human;
        war.seat(players.unwrap_or(Players([if is_unattended { Player::Human } else { first }, second])));
        Self::TakeUp(war.into())
    }

    pub fn ends_the_battle(&self) -> bool {
        matches!(self, Self::Consider(_) | Self::TakeUp(_) | Self::Open { .. } | Self::Fight | Self::Replay(_))
    }
}

impl Campaigning {
    fn new(war: War, home: Home) -> Self {
        let mut new = Self {
            war,
            home,
            page: Page::Road,
            seat: 0,
            road: None,
            entry: None,
            mistakable: None,
            summaries: IndexMap::new(),
        };
        new.turn_to_the_news();
        new
    }

    /// After a battle, or a road.
    fn turn_to_the_news(&mut self) {
        self.page = Page::Road;
        self.seat = (0..2).find(|&seat| self.speaks_for(seat)).unwrap_or(0);
        self.road = None;
        self.entry = None;
        self.summaries = self.war.summaries().unwrap_or_default();
    }

    /// Whether a side's choices are made at this screen.
    fn speaks_for(&self, seat: usize) -> bool {
        match self.home {
            Home::Nowhere => false,
            Home::Stored { .. } => self.war.players().0[seat] == Player::Human,
            Home::Server(_, own) => own == Some(seat),
        }
    }

    fn gives_orders(&self, seat: usize) -> bool {
        self.speaks_for(seat) && self.war.moment() == Moment::Camp
    }

    /// How things would stand if the battle on the table, being this campaign's present one, ended as `game` has.
    pub fn forecast(&self, play: &Play, game: &Game) -> Option<War> {
        (play.episode == Some(Episode::Present)).then(|| self.war.forecast(game).ok())?
    }

    pub fn is_online(&self) -> bool {
        matches!(self.home, Home::Server(..))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((obeying::plugin, list::plugin, screen::plugin));
}
