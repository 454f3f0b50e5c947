//! Computer players, over any book. They give the same orders as a person and never touch the dice.

mod advice;
mod appraisal;
mod body;
mod choices;
mod computer;
mod easy;
mod errand;
mod hard;
mod journey;
mod judgement;
mod leanings;
pub mod manoeuvre;
mod memory;
mod moves;
pub mod plan;
mod player;
mod prospects;
mod random;
mod recall;
mod route;
mod rush;
mod sandbox;
mod staff;
mod terms;
mod volleys;

use serde::{Deserialize, Serialize};

pub use self::advice::{explain, risk};
pub use self::body::{body_of, can_march};
pub use self::computer::{Computer, Thought};
pub use self::hard::Effort;
pub use self::journey::{Journey, Leg};
pub use self::judgement::{desperation, impatience, lines_an_obstacle, looks_away};
pub use self::leanings::Leanings;
pub use self::memory::Memory;
pub use self::player::{Player, Players, Temperament};
pub use self::terms::{Stake, gates_for, stakes, way_out};
use crate::battle::rules::charge::Charge;
use crate::battle::rules::wheel::FREE_DEGREES;
use crate::battle::{Field, Odds, Order, Piece, Stance, UnitId};
use crate::table::{Base, Bearing, Length, Point};

/// What a good player of one book weighs up. Worth is counted in fresh units.
pub trait Tactics: Send + Sync {
    /// What an order other than a move is expected to gain its side.
    fn worth(&self, field: Field, order: &Order, odds: Option<&Odds>) -> f64;

    /// What a unit is worth as it now is.
    fn value(&self, field: Field, unit: UnitId) -> f64;

    fn effort(&self) -> Effort;

    /// How many times a melee is played out to judge a charge. One that is only foreseen has half as many.
    fn trials(&self) -> u32 {
        20
    }

    fn leanings(&self) -> Leanings {
        Leanings::ORDERLY
    }

    /// Anything about where a charge is made that changes its worth, beyond the ground under the two units.
    fn nicety(&self, _: Field, _: &Charge) -> u8 {
        0
    }

    /// Whether a unit is there to shoot, and should keep out of melee.
    fn is_a_skirmisher(&self, _: Field, _: UnitId) -> bool {
        false
    }

    /// Whether the book lets only some of a side act in each turn.
    fn rations_moves(&self) -> bool {
        false
    }

    /// How much of what `normal` thinks a change of plan would lose is believed by `hard`.
    fn deference(&self) -> f64 {
        0.3
    }

    /// What one of the book's own orders is, and why it is worth giving, to follow a unit's name.
    fn why(&self, field: Field, order: &Order) -> String;

    /// What the ground at `base` is worth to a unit, enemies aside.
    fn ground_worth(&self, field: Field, unit: UnitId, base: &Base) -> f64;

    /// How near the enemy a unit needs to be to do its work.
    fn stand_off(&self, field: Field, unit: UnitId) -> Length;

    /// How many moves a unit would go out of its way to meet an enemy, or if negative, to meet another instead.
    fn detour(&self, _: Field, _unit: UnitId, _enemy: UnitId) -> f64 {
        0.0
    }

    /// A legal change of formation that a unit should make before it thinks of moving.
    fn drill(&self, _: Field, _: &Piece) -> Option<Order> {
        None
    }

    /// Whether a unit has a shot that it would lose by moving.
    fn stands_to_shoot(&self, _: Field, _: UnitId) -> bool {
        false
    }

    /// Whether standing in a place does anything to keep it. If not, places are left until the end of the day, but
    /// for a large army's chief ones.
    fn garrisons(&self) -> bool {
        true
    }

    /// Whether a unit should go round a spot that it is allowed to cross.
    fn shuns(&self, _: Field, _: UnitId, _: Point) -> bool {
        false
    }
}

/// How a [`Captain`]'s side sets about a whole turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scheme {
    /// As `normal` does.
    #[default]
    Usual,
    /// Whoever is outnumbered defends himself.
    Guard,
    /// Whoever is in a fight defends himself, to run out the day.
    Stall,
    /// Keep out of reach until the next reserves are up.
    Gather,
    /// Go to the enemy rather than wait for him.
    Press,
    /// Fight whoever comes within reach, and go to nobody.
    Stand,
}

impl Scheme {
    /// What comes naturally to a temperament, if it is of any use now.
    fn of(captain: &dyn Captain, field: Field, temperament: Temperament) -> Self {
        let natural = match temperament {
            Temperament::Steady => return Self::Usual,
            Temperament::Bold => Self::Press,
            Temperament::Cautious => Self::Guard,
            Temperament::Wily => Self::Gather,
        };
        if captain.schemes(field).contains(&natural) { natural } else { Self::Usual }
    }
}

/// Orders that have yet to be given.
#[derive(Default)]
struct OrdersLeft(Vec<Order>);

impl OrdersLeft {
    /// The first that is legal now: a unit may have to wait for another to get out of its way.
    fn next(&mut self, field: Field) -> Option<Order> {
        let index = self.0.iter().position(|order| field.check(order).is_ok())?;
        Some(self.0.remove(index))
    }
}

/// A book whose turn is too much its own for [`Tactics`] plays it itself.
pub trait Captain: Send + Sync {
    /// The deciding side's next order, or none to end the phase.
    fn order(&self, field: Field, player: Player, scheme: Scheme, seed: u64) -> Option<Order>;

    /// The one unit whose turn it is, if it is one unit's.
    fn actor(&self, field: Field) -> Option<UnitId>;

    /// Those besides the usual that `hard` should try for the deciding side.
    fn schemes(&self, field: Field) -> Vec<Scheme>;

    /// What a unit is worth as it now is.
    fn value(&self, field: Field, unit: UnitId) -> f64;

    fn effort(&self) -> Effort;

    /// An order, and why it is worth giving.
    fn explain(&self, field: Field, order: &Order) -> String;
}

/// Those nearest the enemy go first, so that they clear the way for the rest.
fn rearmost_first(field: Field) -> Vec<UnitId> {
    let mut army: Vec<_> = field.army(field.clock().side).collect();
    let enemies: Vec<_> = field.enemies(field.clock().side).map(|enemy| enemy.base.at).collect();
    army.sort_by_cached_key(|piece| enemies.iter().map(|enemy| enemy.distance_squared(piece.base.at)).min());
    army.iter().rev().map(|piece| piece.id).collect()
}

fn nearest_enemy<'w>(field: Field<'w>, piece: &Piece) -> Option<&'w Piece> {
    field.enemies(piece.side).min_by_key(|enemy| enemy.base.at.distance_squared(piece.base.at))
}

/// How far a unit moves in the open. Never nothing, so that it can be divided by.
pub fn pace(field: Field, piece: &Piece) -> Length {
    field.book().allowance(field, piece.id, None).length.max(Length(1))
}

pub fn holds_ground(field: Field, unit: UnitId) -> bool {
    field.muster(unit).is_some_and(|muster| muster.stance == Stance::Hold)
}

/// Pivots on the spot toward `facing`, the whole way first, for a line too long to wheel it in one move.
fn pivots(piece: &Piece, facing: Bearing) -> impl Iterator<Item = Order> + use<> {
    let unit = piece.id;
    let base = piece.base;
    let turn = piece.base.facing.turn_to(facing);
    let part_way = [60, 45, 30, FREE_DEGREES].into_iter().filter(move |&most| most < turn.abs());
    let turns = (turn != 0).then_some(turn).into_iter().chain(part_way.map(move |most| most * turn.signum()));
    turns.map(move |turn| Order::march(unit, base.at, base.facing.turned(turn)))
}
