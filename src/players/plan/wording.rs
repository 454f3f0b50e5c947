//! A plan in words, and as arrows.

use super::{Authority, Brief, Cause, Plan};
use crate::battle::Task;
use crate::table::{Bearing, Length, Point};

impl Task {
    /// As a person gives it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Attack => "Attack",
            Self::Hold => "Hold",
            Self::Refuse => "Refuse",
            Self::Screen => "Screen",
            Self::Flank => "Turn the flank",
            Self::Reserve => "Reserve",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Attack => "Advance in line, and close with the enemy or take the objective.",
            Self::Hold => "Keep this ground. Shoot, and charge only an enemy who comes close.",
            Self::Refuse => "Hang back a move behind those who attack, and let the enemy come.",
            Self::Screen => "Go forward and shoot, but give ground sooner than fight.",
            Self::Flank => "March round the end of the enemy's line, and then turn in on it.",
            Self::Reserve => "Follow the line, and go in where it is failing or the enemy's is.",
        }
    }

    /// To follow a command's name.
    fn errand(self) -> &'static str {
        match self {
            Self::Attack => "to attack",
            Self::Hold => "to hold",
            Self::Refuse => "to hang back",
            Self::Screen => "to screen",
            Self::Flank => "to turn the flank",
            Self::Reserve => "to wait in reserve",
        }
    }
}

impl Cause {
    fn clause(self) -> &'static str {
        match self {
            Self::Opening => "",
            Self::OurLineIsFailing => ", where the line is failing",
            Self::TheirLineIsFailing => ", where the enemy's line is failing",
            Self::TheEnemyIsUponIt => ", now that the enemy is upon it",
            Self::ItIsRoundTheFlank => ", now that it is out on the flank",
            Self::TheBattleIsJoined => ", now that the battle is joined",
            Self::TheDayIsGoingBadly => ", since the day is going badly",
            Self::TheEnemyWillNotCome => ", since waiting has gained nothing",
            Self::TheEnemyIsElsewhere => ", on a new front",
            Self::ItsShotIsSpent => ", now that its shot is spent",
        }
    }
}

impl Brief {
    pub fn sentence(&self) -> String {
        let is_as_listed = self.set_by == Authority::Level && self.cause == Cause::Opening;
        let why = if is_as_listed { ", as this battle requires" } else { self.cause.clause() };
        format!("{} {}{why}", self.name, self.task.errand())
    }

    /// The line of its arrow, for a command that is now at `at`. One that is to stay, or has arrived, has none, and one
    /// that is to hang back a short one.
    pub fn course(&self, at: Point) -> Vec<Point> {
        let toward = |share: i64| {
            let way = Bearing::between(at, self.aim).unwrap_or(self.front);
            at + way.direction().times(at.distance(self.aim) * share / 100)
        };
        let has_arrived =
            Bearing::between(self.from, self.aim).is_none_or(|way| way.direction().measure(self.aim - at) <= 0);
        let ends = match self.task {
            Task::Flank => self.via.into_iter().chain([self.aim]).collect(),
            _ if has_arrived => vec![],
            Task::Hold | Task::Reserve => vec![],
            Task::Refuse => vec![toward(30)],
            Task::Screen => vec![toward(55)],
            Task::Attack => vec![toward(90)],
        };
        let ends = ends.into_iter().filter(|end| !end.is_within(Length(10), at));
        std::iter::once(at).chain(ends).collect()
    }
}

impl Plan {
    /// What a historian would call it.
    pub fn name(&self) -> &'static str {
        let count = |task| self.briefs.iter().filter(|brief| brief.task == task).count();
        let waiting = count(Task::Hold) + count(Task::Refuse);
        match (count(Task::Attack), count(Task::Flank)) {
            (_, 2..) => "Round both flanks",
            (_, 1) if count(Task::Refuse) > 0 => "A hook, with the other wing refused",
            (_, 1) => "A hook round one flank",
            (0, _) if waiting == 0 && count(Task::Screen) > 0 => "A screen",
            (0, _) => "A stand",
            _ if count(Task::Refuse) > 1 => "A thrust by the centre",
            _ if count(Task::Refuse) == 1 => "An oblique attack",
            _ if waiting > 0 => "An attack from a firm base",
            _ => "A general advance",
        }
    }
}
