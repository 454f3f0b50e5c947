//! Battle Lines, after Old School Psionics: the denser line strikes on a better row.

mod career;
pub mod events;
mod keys;
mod line;
mod numbers;
mod odds;
pub mod orders;
mod rules;
mod tactics;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;
mod wording;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;

use self::events::LineEvent;
use self::line::{Creature, Line, Toll};
use self::numbers::Numbers;
use self::orders::LineOrder;
use self::rules::{ground, spacing};
use crate::battle::rules::march::Way;
use crate::battle::{
    Action, Allowance, Battle, Book, Career, Event, Factor, Field, Keys, Level, Muster, Odds, Order, OrderKind,
    Refusal, Roll, RuleSet, Rulebook, Stage, Strength, Throw, Trial, UnitId, narrate,
};
use crate::players::Tactics;
use crate::table::Length;

static RULEBOOK: LazyLock<Rulebook> =
    LazyLock::new(|| Rulebook::bundled(include_str!("../../../assets/books/battle-lines.toml")));

pub struct BattleLines;

impl Book for BattleLines {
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
        set.track::<Creature>().track::<Line>().track::<Toll>();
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

    fn amend(&self, _: Field, keys: &mut Keys, key: &str, value: serde_json::Value) {
        keys::amend(keys, key, value);
    }

    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal> {
        spacing::check_closest(unit, &field.read(unit), field.read::<Line>(unit).spacing)
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &[orders::SPACE]
    }

    fn read_order(&self, json: &str) -> serde_json::Result<Order> {
        Order::read::<LineOrder>(json)
    }

    fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        Event::read::<LineEvent>(json)
    }

    fn enact(&self, world: &mut World, event: &Event) -> Option<UnitId> {
        events::enact(world, event)
    }

    fn propose(&self, field: Field, unit: UnitId) -> Vec<Order> {
        spacing::propose(field, unit)
    }

    fn is_individual(&self, unit: &Muster) -> bool {
        unit.keys.get("figures").is_some_and(|figures| figures == 1)
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        match *order {
            _ if let Some(&LineOrder::Space { unit, spacing, ranks, anchor }) = order.own() => {
                spacing::check(field, unit, spacing, ranks, anchor)
            }
            Order::Shoot { unit, .. } => Err(Refusal::new(rules::SEQUENCE, unit, "has nothing to shoot with")),
            _ => Ok(()),
        }
    }

    fn allowance(&self, field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
        ground::allowance(field, unit, way)
    }

    fn wheels(&self, _: Field, _: UnitId) -> bool {
        true
    }

    fn range(&self, _: Field, _: UnitId) -> Option<Length> {
        None
    }

    fn strength(&self, field: Field, unit: UnitId) -> Strength {
        field.read::<Toll>(unit).strength(&field.read(unit))
    }

    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds> {
        if let Action::Charge(charge) = action { Some(odds::weigh(scratch, charge)) } else { None }
    }

    fn trial(&self, scratch: &mut Battle, action: Action) -> Option<Trial> {
        if let Action::Charge(charge) = action { Some(odds::fight_it_out(scratch, charge)) } else { None }
    }

    fn narrate(&self, level: &Level, event: &Event) -> Option<narrate::Line> {
        wording::narrate(level, event)
    }

    fn explain(&self, _: &Roll, throw: &Throw) -> String {
        wording::explain(throw)
    }

    fn phrase(&self, factor: &Factor) -> String {
        wording::phrase(factor)
    }
}
