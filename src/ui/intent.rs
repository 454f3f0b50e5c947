//! Everything that a panel can ask for.

use std::io::Read;
use std::sync::Arc;

use bevy::prelude::*;

use super::Screen;
use super::campaign::Bidding;
use super::club::{Listing, Prompt, RoomPrompt};
use super::dialogs::Dialog;
use super::input::overlay::Typing;
use super::online::Wish;
use super::printing::Printout;
use super::settings::Settings;
use crate::battle::{Level, Order, SideId, Task, UnitId};
use crate::files::{MAX_BYTES, backup, read_text};
use crate::lab::Study;
use crate::lesson::Draft;
use crate::players::{Journey, Leg, Players};
use crate::table::Bearing;

pub type Intents = Vec<Intent>;

#[derive(Message, Clone)]
pub enum Intent {
    Go(Screen),
    Brief(Arc<Level>),
    /// The same, with these players already chosen.
    BriefFor(Arc<Level>, Players),
    Start(Arc<Level>, Players),
    /// The briefing of the next battle for those who are left of the one on the table.
    FightOnWithSurvivors,
    Campaign(Bidding),
    /// Opens a stored battle by its key, to play on or from its start as a replay.
    Load {
        key: String,
        replay: bool,
    },
    /// Each replaces something of the same name only if the player has been asked.
    Save {
        name: String,
        replace: bool,
    },
    SaveLesson {
        draft: Draft,
        replace: bool,
    },
    /// Gives up a battle that could not be stored.
    Abandon,
    Delete(String),
    Print(Printout),
    Present {
        programme: Vec<Listing>,
        first: usize,
        is_looping: bool,
    },
    Direct(Prompt),
    Room(RoomPrompt),
    Online(Wish),
    /// A level, with the path that it came from.
    Edit(Arc<Level>, Option<String>),
    PickFile,
    /// Asks for the link on the clipboard, and then opens it.
    Paste,
    Follow(String),
    /// A file that was picked or dropped.
    Receive {
        name: String,
        text: String,
    },
    /// A picture for the editor to trace from.
    Trace {
        name: String,
        bytes: Arc<[u8]>,
    },
    Say(String),
    /// A link is on the clipboard.
    Copied,
    /// From a field that the page has laid over the canvas.
    Type(Typing),
    Study(Study),
    /// The lab as it was left, or else on this.
    ResumeLab(Study),
    LeaveLab,
    Open(Dialog),
    CloseDialog,
    DismissNotice,
    Settle(Settings),
    Quit,
    Play(Command),
}

/// What can be asked of the battle on the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Order(Order),
    Reface(UnitId, Bearing),
    /// Moves that were planned together, and the journey that is then to go on by itself.
    March(Leg, Option<Journey>),
    /// Goes on with the standing march that a unit is part of, though the enemy is near.
    MarchOn(UnitId),
    /// Ends the standing marches of these units.
    Halt(Vec<UnitId>),
    /// The face of a die thrown by hand.
    Answer(u8),
    TakeBackDie,
    ThrowByHand {
        seats: [bool; 2],
        every_die: bool,
    },
    /// Stops the battle for rulings, or lets it go on.
    Umpire(bool),
    Rule(Order),
    Undo,
    Redo,
    /// Ends the animations, and those of the computer's turn.
    Skip,
    /// The same until a person has to decide, which between two computers is the end of the battle.
    SkipToTheEnd,
    /// Ends a person's phases for them until something changes.
    FightOn,
    DismissHint(usize),
    /// Keeps what has been written toward a lesson.
    Caption(Draft),
    Advise,
    /// Passes the sides to other players.
    Seat(Players),
    /// Gives the computer one command of a side's order of battle, or with no task takes it back.
    HandOver(SideId, usize, Option<Task>),
    /// Shows the table as it stood after this many steps.
    Review(usize),
    /// Shows one step being played.
    ReviewStep(usize),
    /// Starts or stops the replay running by itself.
    Roll(bool),
    LeaveReview,
}

impl Intent {
    /// What to do with a file that was picked or dropped.
    pub fn of_file(name: String, file: impl Read) -> Self {
        if image::ImageFormat::from_path(&name).is_err() {
            return read_text(&name, file)
                .map_or_else(|error| Self::Say(error.to_string()), |text| Self::Receive { name, text });
        }
        let mut bytes = Vec::new();
        match file.take(MAX_BYTES as u64).read_to_end(&mut bytes) {
            Ok(_) => Self::Trace { name, bytes: bytes.into() },
            Err(error) => Self::Say(format!("{name}: {error}")),
        }
    }

    /// Whether it would take the battle in hand off the table for good.
    pub fn ends_the_battle(&self) -> bool {
        match self {
            Self::Receive { text, .. } => !backup::is_one(text),
            Self::Start(..) | Self::Load { .. } | Self::Follow(_) | Self::Direct(Prompt::TakeOver) | Self::Quit => true,
            Self::Campaign(bidding) => bidding.ends_the_battle(),
            Self::Online(wish) => matches!(wish, Wish::Accept(_) | Wish::Open(_)),
            _ => false,
        }
    }
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Play(command)
    }
}

impl From<Order> for Intent {
    fn from(order: Order) -> Self {
        Command::Order(order).into()
    }
}
