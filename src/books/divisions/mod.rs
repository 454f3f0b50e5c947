//! Divisions, after Wally Simon: six stands in two ranks, and a melee of two rounds.

mod career;
pub mod events;
mod keys;
mod numbers;
mod odds;
pub mod orders;
mod rules;
pub mod stands;
mod tactics;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;
mod wording;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;

use self::events::DivisionEvent;
use self::numbers::Numbers;
use self::orders::DivisionOrder;
use self::rules::{activation, lights, movement, ranks};
use self::stands::{Mustered, Stands, Troops};
use crate::battle::narrate::Line;
use crate::battle::rules::march::Way;
use crate::battle::{
    Action, Allowance, Battle, Book, Career, Event, Factor, Field, Keys, Level, Odds, Order, OrderKind, Refusal, Roll,
    RuleSet, Rulebook, Stage, Strength, Throw, Trial, UnitId,
};
use crate::players::Tactics;
use crate::table::{Length, Rect};

static RULEBOOK: LazyLock<Rulebook> =
    LazyLock::new(|| Rulebook::bundled(include_str!("../../../assets/books/divisions.toml")));

pub struct Divisions;

impl Book for Divisions {
    fn rulebook(&self) -> &'static Rulebook {
        &RULEBOOK
    }

    fn stages(&self) -> &'static [Stage] {
        &rules::STAGES
    }

    fn career(&self) -> &'static dyn Career {
        &Self
    }

    fn install(&self, set: &mut RuleSet, level: &Level) -> serde_json::Result<()> {
        set.insert(level.numbers::<Numbers>()?).provide::<dyn Tactics>(&Self);
        set.track::<Troops>().track::<Stands>().track::<Mustered>();
        rules::install(set);
        #[cfg(feature = "gui")]
        set.provide::<dyn crate::view::Look>(&Self).provide::<dyn crate::ui::battle::Controls>(&Self);
        Ok(())
    }

    fn write_keys(&self, unit: &mut EntityWorldMut, keys: &Keys) -> serde_json::Result<()> {
        keys::write(unit, keys)
    }

    fn read_keys(&self, field: Field, unit: UnitId) -> Keys {
        keys::read(field, unit)
    }

    fn read_situation(&self, field: Field) -> Keys {
        keys::read_situation(field)
    }

    fn write_situation(&self, world: &mut World, keys: &Keys) -> serde_json::Result<()> {
        keys::write_situation(world, keys)
    }

    /// Two for each stand.
    fn boxes(&self, field: Field, unit: UnitId) -> u32 {
        field.read::<Stands>(unit).hits_left().into()
    }

    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal> {
        ranks::check_muster(field, unit)
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &[orders::ARRANGE, orders::EXCHANGE]
    }

    fn read_order(&self, json: &str) -> serde_json::Result<Order> {
        Order::read::<DivisionOrder>(json)
    }

    fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        Event::read::<DivisionEvent>(json)
    }

    fn enact(&self, world: &mut World, event: &Event) -> Option<UnitId> {
        events::enact(world, event)
    }

    fn propose(&self, _: Field, unit: UnitId) -> Vec<Order> {
        vec![DivisionOrder::Exchange { unit }.into()]
    }

    fn check_readiness(&self, field: Field, unit: UnitId, _: OrderKind) -> Result<(), Refusal> {
        activation::check(field, [unit])
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        match *order {
            Order::MoveGroup { .. } => activation::check(field, order.units()),
            Order::Charge { unit, .. } => lights::check_charge(field, unit),
            Order::Shoot { unit, target } => lights::check_shot(field, unit, target),
            _ => match order.own() {
                Some(&DivisionOrder::Exchange { unit }) => ranks::check_exchange(field, unit),
                Some(DivisionOrder::Arrange { unit, front, rear }) => {
                    ranks::check_arrangement(field, *unit, front, rear).map(drop)
                }
                None => Ok(()),
            },
        }
    }

    fn check_ground(&self, field: Field, unit: UnitId, rect: &Rect) -> Result<(), Refusal> {
        movement::check_ground(field, unit, rect)
    }

    fn allowance(&self, field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
        movement::allowance(field, unit, way)
    }

    fn range(&self, field: Field, unit: UnitId) -> Option<Length> {
        lights::range(field, unit)
    }

    /// Reinforcements make good its losses, but never count for more than it started with.
    fn strength(&self, field: Field, unit: UnitId) -> Strength {
        let Mustered(started) = field.read(unit);
        let left = field.get::<Stands>(unit).map_or(0, Stands::count);
        Strength { started: started.into(), left: left.min(started).into() }
    }

    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds> {
        odds::of(scratch.field(), action)
    }

    fn trial(&self, scratch: &mut Battle, action: Action) -> Option<Trial> {
        if let Action::Charge(charge) = action { odds::fight_it_out(scratch, charge) } else { None }
    }

    fn narrate(&self, level: &Level, event: &Event) -> Option<Line> {
        wording::narrate(level, event)
    }

    fn explain(&self, roll: &Roll, throw: &Throw) -> String {
        wording::explain(roll, throw)
    }

    fn phrase(&self, factor: &Factor) -> String {
        wording::phrase(factor)
    }
}
