//! From an order to a checked action, or to the rule that refuses it.

use bevy_ecs::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::rules::charge::{self, Charge};
use super::rules::march::{self, Marched};
use super::rules::melee::{self, Turn};
use super::rules::victory::Verdict;
use super::rules::{ENGAGED, GROUP, TURN, activations, deploy, group, release, shooting, tether};
use super::{Acted, BookOrder, Field, Needs, Order, OrderKind, Phase, Reason, Refusal, UnitId};
use crate::table::{Base, Point};

/// An order that has passed its checks, with everything that they worked out.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Advance,
    Retreat,
    /// In an order in which they can be made.
    March(SmallVec<[Marched; 1]>),
    Charge(Charge),
    Shoot {
        unit: UnitId,
        target: UnitId,
        aim: Point,
    },
    Turn(Turn),
    /// An order of a kind that only its book knows how to check.
    Own(Order),
}

/// An order that is known to be legal, with its action.
pub struct Checked {
    pub(super) order: Order,
    pub(super) action: Action,
}

impl From<Checked> for Order {
    fn from(checked: Checked) -> Self {
        checked.order
    }
}

/// The action that the running phase is carrying out.
#[derive(Resource)]
pub struct Ordered(pub Action);

impl Ordered {
    /// The order being carried out, if it is one of that book's own.
    pub fn own<T: BookOrder>(&self) -> Option<&T> {
        if let Action::Own(order) = &self.0 { order.own() } else { None }
    }
}

impl Field<'_> {
    /// Refusals cite `table.turn` first, then the book, then geometry.
    pub fn check(self, order: &Order) -> Result<Action, Refusal> {
        self.check_moment(order.kind())?;
        for unit in order.units() {
            self.check_readiness(unit, order.kind())?;
        }
        activations::check(self, order.movers())?;
        self.judge(order)
    }

    /// The order, if it passes its checks.
    pub fn checked(self, order: Order) -> Option<Checked> {
        let action = self.check(&order).ok()?;
        Some(Checked { order, action })
    }

    /// `table.turn`: whether this is a moment for a kind of order.
    pub fn check_moment(self, kind: OrderKind) -> Result<(), Refusal> {
        let phase = self.clock().phase;
        let sentence = match kind {
            _ if self.resource::<Verdict>().0.is_some() => "The battle is over.",
            OrderKind::Begin if phase == Phase::MUSTER => return Ok(()),
            OrderKind::Begin => "The battle has already begun.",
            _ if phase == Phase::MUSTER => "The battle has not begun.",
            OrderKind::Retreat if phase == Phase::DEPLOY => "There is no retreat before the first turn.",
            OrderKind::EndPhase | OrderKind::Retreat => return Ok(()),
            OrderKind::Answer => "Nobody has been asked anything.",
            _ => {
                return self
                    .book()
                    .check_moment(phase, kind)
                    .map_err(|sentence| Refusal { rule: TURN, reason: Reason::Battle(sentence) });
            }
        };
        Err(Refusal { rule: TURN, reason: Reason::Battle(sentence) })
    }

    /// `table.turn`: whether a unit is the deciding side's, and has yet to do that thing this turn.
    pub fn check_readiness(self, unit: UnitId, kind: OrderKind) -> Result<(), Refusal> {
        Refusal::new(TURN, unit, "must wait for its own side's turn")
            .when(self.piece(unit)?.side != self.clock().side)?;
        let acted: Acted = self.read(unit);
        match kind.needs() {
            Needs::ItsShot => Refusal::new(TURN, unit, "has already used its shot this turn").when(acted.shot)?,
            Needs::ItsMove => Refusal::new(TURN, unit, "has already moved this turn").when(acted.moved)?,
            Needs::Nothing => {}
        }
        self.book().check_readiness(self, unit, kind)
    }

    /// Checks an order as if its moment had come.
    pub fn judge(self, order: &Order) -> Result<Action, Refusal> {
        for unit in order.units().chain(order.target()) {
            self.piece(unit)?;
        }
        for unit in order.movers() {
            release::check(self, unit)?;
        }
        for march in order.marches() {
            tether::check(self, march.unit, march.to)?;
        }
        self.book().check_order(self, order)?;
        let is_own = self.book().own_orders().contains(&order.kind());
        let is_deploying = self.clock().phase == Phase::DEPLOY;
        let judge_march = if is_deploying { deploy::check } else { march::check };
        Ok(match *order {
            Order::Begin | Order::EndPhase => Action::Advance,
            Order::Retreat => Action::Retreat,
            _ if is_own && !(is_deploying && matches!(order, Order::Move(_) | Order::MoveGroup { .. })) => {
                Action::Own(order.clone())
            }
            Order::Move(ref march) => Action::March(smallvec![judge_march(self, march)?]),
            Order::MoveGroup { ref moves } if moves.is_empty() => {
                return Err(Refusal { rule: GROUP, reason: Reason::Battle("A group needs at least one move.") });
            }
            Order::MoveGroup { ref moves } => Action::March(group::check(self, moves, judge_march)?),
            Order::Charge { unit, target } => Action::Charge(charge::check(self, unit, target)?),
            Order::Shoot { unit, target } => Action::Shoot { unit, target, aim: shooting::check(self, unit, target)? },
            Order::TurnToFace { unit } => Action::Turn(melee::check_turn(self, unit)?),

            _ => return Err(Refusal { rule: TURN, reason: Reason::Battle("This rule book has no such order.") }),
        })
    }

    /// `table.engaged`: a unit in melee does nothing else.
    pub fn check_unengaged(self, unit: UnitId) -> Result<(), Refusal> {
        Refusal::new(ENGAGED, unit, "is locked in melee").when(self.piece(unit)?.engaged)
    }
}

impl Action {
    /// Calls off one unit's part in a move or a charge.
    pub fn halt(&mut self, unit: UnitId) {
        match self {
            Self::March(moves) => moves.retain(|march| march.unit != unit),
            _ => *self = Self::March(SmallVec::new()),
        }
    }

    /// Each unit that goes somewhere, and where it stops.
    pub fn strides(&self) -> SmallVec<[(UnitId, Base); 1]> {
        match self {
            Self::March(moves) => moves.iter().map(|march| (march.unit, march.end)).collect(),
            Self::Charge(charge) => smallvec![(charge.unit, charge.touch)],
            _ => SmallVec::new(),
        }
    }
}
