//! What a rule book gives the engine.

use bevy_ecs::prelude::*;

use super::narrate::Line;
use super::rules::march::Way;
use super::{
    Action, Battle, Career, Clock, Event, Factor, Field, Keys, Level, Muster, Needs, Odds, OpenTable, Order, OrderKind,
    Phase, Refusal, Roll, RuleId, RuleSet, Rulebook, Stage, Surface, Throw, Trial, Unchanging, UnitId,
};
use crate::table::{Base, Length, Point, Rect};

pub trait Book: Send + Sync {
    fn rulebook(&self) -> &'static Rulebook;

    /// The phases of one whole turn, both sides' included.
    fn stages(&self) -> &'static [Stage];

    /// The phase after the present one, where that is not always the `usual` next of its stages.
    fn following(&self, _: Field, usual: Option<Clock>) -> Option<Clock> {
        usual
    }

    fn surface(&self) -> &'static dyn Surface {
        &OpenTable
    }

    fn career(&self) -> &'static dyn Career {
        &Unchanging
    }

    /// Adds the book's resources, components and schedules to a new battle.
    fn install(&self, rules: &mut RuleSet, level: &Level) -> serde_json::Result<()>;

    /// Gives a unit its footprint and the components that its keys describe.
    fn write_keys(&self, unit: &mut EntityWorldMut, keys: &Keys) -> serde_json::Result<()>;

    /// The inverse of [`Book::write_keys`].
    fn read_keys(&self, field: Field, unit: UnitId) -> Keys;

    /// Whatever a unit's keys tell of other units. When this changes, every unit's keys are read again.
    fn read_common_keys(&self, _: Field) -> Keys {
        Keys::new()
    }

    /// What the book remembers of the battle as a whole. The keys are the same at every moment.
    fn read_situation(&self, _: Field) -> Keys {
        Keys::new()
    }

    /// The inverse of [`Book::read_situation`]. A battle that has not begun has no keys.
    fn write_situation(&self, _: &mut World, _: &Keys) -> serde_json::Result<()> {
        Ok(())
    }

    /// Sets one of a unit's keys for an umpire, and any others that follow from it.
    fn amend(&self, _: Field, keys: &mut Keys, key: &str, value: serde_json::Value) {
        keys.insert(key.to_owned(), value);
    }

    /// How many boxes a unit's printed card has, to be ticked off as it is worn down.
    fn boxes(&self, field: Field, unit: UnitId) -> u32 {
        self.strength(field, unit).left
    }

    /// Whether a unit's keys make sense together at the start of a battle.
    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal>;

    /// The kinds of order that it checks from end to end: its own, and any of the table's that it takes over.
    fn own_orders(&self) -> &'static [OrderKind];

    /// Reads an order of a kind that it has made up: [`Order::read`], for its own type.
    fn read_order(&self, json: &str) -> serde_json::Result<Order>;

    /// Reads an event of a kind that it has made up: [`Event::read`], for its own type.
    fn read_event(&self, json: &str) -> serde_json::Result<Event>;

    /// Makes the change that an event tells of, for a copy of the battle that is shown an event at a time.
    /// Returns the unit that now looks different.
    fn enact(&self, _: &mut World, _: &Event) -> Option<UnitId> {
        None
    }

    /// Orders of those kinds that are worth checking for a unit.
    fn propose(&self, field: Field, unit: UnitId) -> Vec<Order>;

    /// Whether a unit has an order that is aimed at any spot, and so may be worth giving though none is proposed.
    fn aims_freely(&self, _: Field, _: UnitId) -> bool {
        false
    }

    /// Whether a unit is one person or thing, so that its name takes a singular verb.
    fn is_individual(&self, _: &Muster) -> bool {
        false
    }

    /// `table.turn`: whether a phase takes a kind of order, and if not why.
    fn check_moment(&self, phase: Phase, kind: OrderKind) -> Result<(), &'static str> {
        match kind {
            _ if phase == Phase::DEPLOY && kind.is_for_deployment() => Ok(()),
            _ if phase == Phase::SHOOT && kind.needs() == Needs::ItsShot => Ok(()),
            OrderKind::Cast => Err("Spells are cast in the shoot phase, after the moves."),
            _ if kind.needs() == Needs::ItsShot => Err("Shooting comes in the shoot phase, after the moves."),
            _ if phase == Phase::MOVE => Ok(()),
            _ => Err("That order is given in the move phase."),
        }
    }

    /// Whether an order given now might stop to put a [`Choice`](super::Choice) to a player.
    fn may_ask(&self, _: Field) -> bool {
        false
    }

    /// Whether the book lets a unit act at this moment. Odds, which suppose that the moment has come, do not ask.
    fn check_readiness(&self, _: Field, _: UnitId, _: OrderKind) -> Result<(), Refusal> {
        Ok(())
    }

    /// The book's own objections to an order, which are heard before the table's.
    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal>;

    /// Whether a unit may be on the ground under `rect`, even in passing.
    fn check_ground(&self, _: Field, _: UnitId, _rect: &Rect) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether a unit may stop on ground that it may cross.
    fn check_halt(&self, _: Field, _: UnitId, _: &Base) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether a unit may begin a battle on ground where it may stop.
    fn check_start(&self, _: Field, _: UnitId, _: &Base) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether a unit may go a certain way, over ground that it could stand on.
    fn check_way(&self, _: Field, _: UnitId, _: &Way) -> Result<(), Refusal> {
        Ok(())
    }

    /// How far a unit may go that way, or over open ground.
    fn allowance(&self, field: Field, unit: UnitId, way: Option<&Way>) -> Allowance;

    /// Whether `table.wheel` charges a unit for its pivots.
    fn wheels(&self, _: Field, _: UnitId) -> bool {
        false
    }

    /// How far a unit shoots, if it can shoot at present.
    fn range(&self, field: Field, unit: UnitId) -> Option<Length>;

    /// Where a shot lands that the book excuses from range, arc, sight and the ban on shooting into a melee.
    /// It may excuse only a shot at the enemy of a friend whom the shooter touches.
    fn privileged_aim(&self, _: Field, _unit: UnitId, _target: UnitId) -> Option<Point> {
        None
    }

    /// What a unit counts for in `table.victory`.
    fn strength(&self, _: Field, _: UnitId) -> Strength {
        Strength { started: 1, left: 1 }
    }

    /// What can be worked out about a checked attack without dice. The battle is put back afterwards.
    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds>;

    /// Plays out once an attack whose odds are not exact. The battle is put back afterwards.
    fn trial(&self, _scratch: &mut Battle, _: Action) -> Option<Trial> {
        None
    }

    /// An event in words, if it is one that the book has its own for.
    fn narrate(&self, level: &Level, event: &Event) -> Option<Line>;

    /// What came of one man's die, in a few words.
    fn explain(&self, _: &Roll, _: &Throw) -> String {
        String::new()
    }

    /// One factor of a blow, in a few words.
    fn phrase(&self, factor: &Factor) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub length: Length,
    pub rule: RuleId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strength {
    pub started: u32,
    pub left: u32,
}

impl Strength {
    /// How many of a quarter, a half and three quarters it has lost.
    pub fn quarters_lost(self) -> u8 {
        ((self.started - self.left) * 4 / self.started.max(1)).min(3) as u8
    }
}
