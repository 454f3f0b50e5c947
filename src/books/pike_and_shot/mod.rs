//! Pike and Shot, after Neil Thomas's One-Hour Wargames.

mod career;
pub mod events;
mod odds;
pub mod orders;
mod rules;
mod tactics;
mod troops;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;
mod wording;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;

use self::events::ShotEvent;
use self::orders::ShotOrder;
use self::rules::{guns, movement, pursuit, shooting};
use self::troops::{Bonus, Hits, Numbers, Profile, Troops};
use crate::battle::narrate::Line;
use crate::battle::rules::march::Way;
use crate::battle::{
    Action, Allowance, Battle, Book, Career, Event, Factor, Field, Keys, Level, Odds, Order, OrderKind, Refusal, Row,
    RuleSet, Rulebook, Stage, Trial, UnitId,
};
use crate::players::Tactics;
use crate::table::{Base, Length, Rect};

static RULEBOOK: LazyLock<Rulebook> =
    LazyLock::new(|| Rulebook::bundled(include_str!("../../../assets/books/pike-and-shot.toml")));

pub struct PikeAndShot;

impl Book for PikeAndShot {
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
        let numbers: Numbers = level.numbers()?;
        rules::install(set, &numbers);
        set.insert(numbers).track::<Row<Troops>>().track::<Profile>().track::<Hits>().track::<Bonus>();

        set.provide::<dyn Tactics>(&Self);
        #[cfg(feature = "gui")]
        set.provide::<dyn crate::view::Look>(&Self).provide::<dyn crate::ui::battle::Controls>(&Self);
        Ok(())
    }

    fn write_keys(&self, unit: &mut EntityWorldMut, keys: &Keys) -> serde_json::Result<()> {
        troops::write_keys(unit, keys)
    }

    fn read_keys(&self, field: Field, unit: UnitId) -> Keys {
        troops::read_keys(field, unit)
    }

    fn boxes(&self, field: Field, unit: UnitId) -> u32 {
        troops::hits_left(field, unit).into()
    }

    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal> {
        shooting::check_muster(field, unit).and(rules::losses::check_muster(field, unit))
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &[orders::RELOAD]
    }

    fn read_order(&self, json: &str) -> serde_json::Result<Order> {
        Order::read::<ShotOrder>(json)
    }

    fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        Event::read::<ShotEvent>(json)
    }

    fn enact(&self, world: &mut World, event: &Event) -> Option<UnitId> {
        events::enact(world, event)
    }

    fn propose(&self, _: Field, unit: UnitId) -> Vec<Order> {
        vec![ShotOrder::Reload { unit }.into()]
    }

    fn check_readiness(&self, field: Field, unit: UnitId, kind: OrderKind) -> Result<(), Refusal> {
        if kind == OrderKind::Shoot {
            guns::check_laid(field, unit)?;
        }
        pursuit::check_in_hand(field, unit)
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        match *order {
            Order::Charge { unit, target } => {
                guns::check_charge(field, unit).and(movement::check_charge(field, unit, target))
            }
            Order::Shoot { unit, target } => shooting::check_volley(field, unit, target),
            _ if let Some(&ShotOrder::Reload { unit }) = order.own() => shooting::check_reload(field, unit),
            _ => Ok(()),
        }
    }

    fn check_ground(&self, field: Field, unit: UnitId, rect: &Rect) -> Result<(), Refusal> {
        movement::check_woods(field, unit, rect)
    }

    fn check_halt(&self, field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
        movement::check_town(field, unit, base)
    }

    fn allowance(&self, field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
        movement::allowance(field, unit, way)
    }

    fn range(&self, field: Field, unit: UnitId) -> Option<Length> {
        shooting::range(field, unit)
    }

    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds> {
        odds::of(scratch, action)
    }

    fn trial(&self, scratch: &mut Battle, action: Action) -> Option<Trial> {
        if let Action::Charge(charge) = action { odds::fight_it_out(scratch, charge) } else { None }
    }

    fn narrate(&self, level: &Level, event: &Event) -> Option<Line> {
        wording::narrate(level, event)
    }

    fn phrase(&self, factor: &Factor) -> String {
        wording::phrase(factor)
    }
}
