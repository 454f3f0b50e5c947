//! What is said over the live channel: one JSON value to a message.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::room::{Count, Pocket, Slate};
use super::{Fault, FaultKind, Lineup, Seconds, Terms};
use crate::battle::{Book, Edition, Order, UnitId};
use crate::campaign::CampOrders;
use crate::files::Shelf;
use crate::players::Player;
use crate::table::{Bearing, Point};

/// To be raised with any change to a message.
const PROTOCOL: u32 = 2;
/// The most seconds for which a server is silent.
pub const HEARTBEAT: u64 = 15;

/// Each copy plays every order through its own rules, so both ends must have the same.
pub fn version() -> String {
    format!("{}-{PROTOCOL}.{}", env!("CARGO_PKG_VERSION"), Edition::default() as u8 + 1)
}

/// Something that makes an entry, if it is granted. An order comes as plain JSON, since only its book can read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ask<O = Order> {
    Order(O),
    Reface {
        unit: UnitId,
        facing: Bearing,
    },
    Undo,
    Redo,
    /// Takes a seat back from the computer, after its time has run out.
    Return,
    /// Empties a seat, for another person or for the computer.
    Seat {
        seat: String,
        player: Player,
    },
    Clock(Option<u32>),
}

impl<O> Ask<O> {
    fn with_order<P, E>(self, convert: impl FnOnce(O) -> Result<P, E>) -> Result<Ask<P>, E> {
        Ok(match self {
            Self::Order(order) => Ask::Order(convert(order)?),
            Self::Reface { unit, facing } => Ask::Reface { unit, facing },
            Self::Undo => Ask::Undo,
            Self::Redo => Ask::Redo,
            Self::Return => Ask::Return,
            Self::Seat { seat, player } => Ask::Seat { seat, player },
            Self::Clock(seconds) => Ask::Clock(seconds),
        })
    }
}

impl Ask<Value> {
    pub fn read(self, shelf: Shelf, book: &'static dyn Book) -> Result<Ask, Fault> {
        let read = self.with_order(|order| shelf.order(book, &order.to_string()));
        read.map_err(|mistake| FaultKind::Malformed.because(format!("That is not an order: {}", mistake.cause)))
    }
}

impl Ask {
    pub fn written(self) -> Ask<Value> {
        let Ok(written) = self.with_order(|order| Ok::<_, std::convert::Infallible>(serde_json::json!(order)));
        written
    }

    pub fn is_for_the_host(&self) -> bool {
        match self {
            Self::Order(order) => order.is_ruling(),
            Self::Seat { .. } | Self::Clock(_) => true,
            Self::Reface { .. } | Self::Undo | Self::Redo | Self::Return => false,
        }
    }
}

/// Between the battles of a campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CampAsk {
    Look,
    /// By its place among the stage's.
    Road(usize),
    March(Box<CampOrders>),
}

/// A battle, and whatever tokens of it the caller has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    pub battle: String,
    pub tokens: Vec<String>,
}

/// A room, and the token of its presenter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomKey {
    pub code: String,
    pub token: String,
}

/// To a server.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Call {
    Create(Terms),
    /// How some battles stand.
    Glance(Vec<Pass>),

    /// `since` is how many entries the caller has had, if it has the battle at all.
    Join {
        pass: Pass,
        since: Option<usize>,
    },
    Ask {
        step: usize,
        ask: Ask<Value>,
    },
    Name(String),
    Say(String),
    Point(Point),
    Rematch,
    FightOn,
    Camp(CampAsk),

    /// Opens a room, or goes back to one.
    Present(Option<RoomKey>),
    Post(Slate),
    /// Makes a battle, and gives its seats to the room.
    Deal(Terms),
    CloseRoom,

    /// From a phone, which has a token if it has been in before.
    Enter {
        room: String,
        token: Option<String>,
        name: Option<String>,
    },
    Vote {
        ballot: String,
        option: usize,
    },
}

/// From a server.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    /// The last word to a caller of another version. Every version must be able to read it.
    Farewell(String),
    /// The server's time, to show that the line is alive.
    Beat(Seconds),
    /// To any call but an ask.
    Failed(Fault),
    Created(Created),
    Glances(Vec<Glance>),

    Welcome(Welcome),
    Update(Update),
    Company(Company),
    /// The ask is on disk. Its update has gone before.
    Taken,
    NotTaken(Fault),
    Said(Remark),
    Pointed(Remark, Point),
    /// The save of the campaign that the battle is part of.
    Campaign(String),

    RoomOpen(RoomKey),
    Count(Count),
    Pocket(Pocket),
    /// The room has no such member, and wants a name.
    Stranger,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Created {
    pub id: String,
    pub host: String,
    /// The token of each seat that is for a person, by its id.
    pub seats: IndexMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    /// The whole battle, unless the update has all that the caller has missed.
    pub record: Option<String>,
    pub update: Update,
    pub company: Company,
    pub chat: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    pub entries: Vec<Box<RawValue>>,
    /// How many entries there then are, and the hash of the position after them.
    pub step: usize,
    pub hash: String,
    pub lineup: Lineup,
    pub now: Seconds,
}

/// Who is at the table, and what the one who is told this is to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Company {
    pub seat: Option<usize>,
    pub is_host: bool,
    /// For the host: the token of each seat that nobody has taken.
    pub invitations: IndexMap<String, String>,
    /// The seats whose holders are there.
    pub present: Vec<usize>,
    pub watchers: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub name: String,
    /// None for a host who has no seat.
    pub side: Option<usize>,
    pub text: String,
}

/// One line of a list of battles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Glance {
    pub pass: Pass,
    pub state: GlanceState,
    /// The turn, or the result.
    pub moment: String,
    /// The others who play.
    pub company: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GlanceState {
    YourTurn,
    WaitingFor(String),
    Over,
    Gone,
}
