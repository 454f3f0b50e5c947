//! Who sits where, and what each may ask for.

use super::{Author, Denial, Referee, Request};
use crate::battle::rules::{TURN, UMPIRE};
use crate::battle::{Die, Reason, Refusal, Rejection, RuleId, SideId};
use crate::players::Player;

pub(super) fn forbidden(rule: RuleId, sentence: &'static str) -> Denial {
    Denial::Forbidden(Refusal { rule, reason: Reason::Battle(sentence) })
}

impl Referee {
    pub fn is_human(&self, side: SideId) -> bool {
        let level = self.game.level();
        level.side(side).id == side && self.players.0[level.seat(side)] == Player::Human
    }

    pub(super) fn computers(&self) -> Vec<SideId> {
        self.game.level().sides.iter().map(|side| side.id).filter(|&side| !self.is_human(side)).collect()
    }

    /// The die that may still be taken back.
    pub fn last_given(&self) -> Option<u8> {
        self.game.last_given(&self.computers())
    }

    pub(super) fn check_authority(&self, author: Author, request: &Request) -> Result<(), Denial> {
        if let Author::Side(side) = author
            && !self.is_human(side)
        {
            return Err(forbidden(TURN, "No person plays that side."));
        }
        match request {
            Request::Order(order) if order.is_ruling() => check_umpire(author),
            Request::Seat(_) | Request::ThrowByHand { .. } | Request::TakeBackDie => check_umpire(author),
            Request::Throw(_) if self.awaits_a_computers_die() => Ok(()),
            Request::HandOver { side, .. } => self.check_speaks_for(author, *side),
            Request::Order(_) | Request::Reface(..) | Request::Retract(_) | Request::Redo
                if self.is_deputising && self.is_open() =>
            {
                Err(forbidden(TURN, "The computer is giving its commands their orders."))
            }
            Request::Order(_)
            | Request::Throw(_)
            | Request::Reface(..)
            | Request::Retract(_)
            | Request::Redo
            | Request::FightOn => self.check_speaks_for(author, self.game.decider()),
            // That depends on whose order it would take back.
            Request::Undo => Ok(()),
        }
    }

    /// The computer has no hands, so any person may throw for it.
    fn awaits_a_computers_die(&self) -> bool {
        let question = self.game.battle().pending().map(|pending| pending.question);
        question.is_some_and(|question| question.die != Die::Choice && !self.is_human(question.side))
    }

    pub(super) fn check_speaks_for(&self, author: Author, side: SideId) -> Result<(), Denial> {
        match author {
            Author::Side(own) if own != side => Err(forbidden(TURN, "That is for the other side to decide.")),
            _ if !self.is_human(side) => Err(forbidden(TURN, "That is for the computer to decide.")),
            _ => Ok(()),
        }
    }

    /// The rules refuse an order to the other side's unit. The fault is then its author's, whatever else is wrong with it.
    pub(super) fn blame(&self, author: Author, request: &Request, denial: Denial) -> Denial {
        let (Author::Side(side), &Denial::Rejected(Rejection::Refused(refusal))) = (author, &denial) else {
            return denial;
        };
        let is_theirs = |unit| self.game.battle().field().get::<SideId>(unit).is_some_and(|&owner| owner != side);
        let oversteps = match *request {
            Request::Order(ref order) => order.units().any(is_theirs),
            Request::Reface(unit, _) => is_theirs(unit),
            _ => false,
        };
        if oversteps { Denial::Forbidden(refusal) } else { denial }
    }
}

fn check_umpire(author: Author) -> Result<(), Denial> {
    match author {
        Author::Umpire => Ok(()),
        Author::Side(_) => Err(forbidden(UMPIRE, "Only the umpire may do that.")),
    }
}
