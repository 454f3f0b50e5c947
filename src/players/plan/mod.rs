//! A plan for a whole army: a task for each command, kept until something changes it.

mod command;
mod deploy;
mod design;
mod duty;
mod line;
mod review;
mod wording;

use serde::{Deserialize, Serialize};

pub use self::command::{Command, is_a_handful, might};
pub use self::deploy::deployment;
pub use self::design::{Design, draw_up};
pub use self::duty::Duty;
pub use self::line::duties;
pub use self::review::{Cause, review};
use crate::battle::{Level, SideId, Task, UnitId};
use crate::table::{Bearing, Point};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub side: SideId,
    /// When it was drawn up or last changed.
    pub turn: u16,
    pub briefs: Vec<Brief>,
}

/// One command's part in a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Brief {
    pub name: String,
    /// As the level lists them. A unit that splits off belongs with its parent.
    pub units: Vec<UnitId>,
    pub task: Task,
    pub set_by: Authority,
    /// The turn on which it was given, and why.
    pub since: u16,
    pub cause: Cause,
    pub front: Bearing,
    /// Where the command then stood, where it is to go by way of, and where it was aimed.
    pub from: Point,
    pub via: Option<Point>,
    pub aim: Point,
    /// For those who are to keep their ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub posts: Vec<Post>,
}

/// Whose idea a task was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Authority {
    Computer,
    Level,
    /// A person has handed the command to the computer.
    Person,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    pub unit: UnitId,
    pub at: Point,
    pub facing: Bearing,
}

impl Plan {
    pub fn brief_of(&self, level: &Level, unit: UnitId) -> Option<&Brief> {
        let listed = level.origin(unit)?.id;
        self.briefs.iter().find(|brief| brief.units.contains(&listed))
    }
}
