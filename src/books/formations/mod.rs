//! Formations, after Rob's "Formation Fighting": every man has his own place, hit points and dice.

mod career;
pub mod events;
mod keys;
mod kit;
mod men;
mod numbers;
mod odds;
pub mod orders;
mod rules;
mod tactics;
mod troop;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;
mod wording;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;

use self::events::FightEvent;
use self::kit::{Kind, Kit};
use self::men::Men;
use self::numbers::Numbers;
use self::orders::FightOrder;
use self::rules::{
    covering, drill, elephants, engines, missiles, movement, phalanx, pike_wall, skirmish, spells, tortoise,
};
use self::troop::{Activity, Bouts, Magic, Nerve, troop};
use crate::battle::narrate::Line;
use crate::battle::rules::march::Way;
use crate::battle::{
    Action, Allowance, Battle, Book, Career, Event, Factor, Field, Keys, Level, Muster, Odds, Order, OrderKind,
    Refusal, Roll, RuleSet, Rulebook, Stage, Strength, Throw, Trial, UnitId,
};
use crate::players::Tactics;
use crate::table::{Base, Length, Point};

static RULEBOOK: LazyLock<Rulebook> =
    LazyLock::new(|| Rulebook::bundled(include_str!("../../../assets/books/formations.toml")));

pub struct Formations;

impl Book for Formations {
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
        set.track::<Kit>().track::<Men>().track::<Activity>().track::<Bouts>().track::<Nerve>().track::<Magic>();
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

    fn amend(&self, field: Field, keys: &mut Keys, key: &str, value: serde_json::Value) {
        keys::amend(field.resource(), keys, key, value);
    }

    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal> {
        let troop = troop(field, unit)?;
        drill::check_muster(field, &troop).and(spells::check_muster(&troop))
    }

    fn check_start(&self, field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
        phalanx::check_footing(field, unit, field.read(unit), base.at)
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &[orders::FORM, orders::SPLIT, orders::JOIN, orders::COVER, OrderKind::Cast]
    }

    fn read_order(&self, json: &str) -> serde_json::Result<Order> {
        Order::read::<FightOrder>(json)
    }

    fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        Event::read::<FightEvent>(json)
    }

    fn enact(&self, world: &mut World, event: &Event) -> Option<UnitId> {
        events::enact(world, event)
    }

    fn propose(&self, field: Field, unit: UnitId) -> Vec<Order> {
        let Ok(troop) = troop(field, unit) else { return Vec::new() };
        drill::propose(&troop)
            .chain(skirmish::propose(field, &troop).map(Order::from))
            .chain(spells::propose(field, &troop))
            .collect()
    }

    fn aims_freely(&self, field: Field, unit: UnitId) -> bool {
        troop(field, unit).is_ok_and(|wizard| spells::could_be_of_use(field, &wizard))
    }

    fn is_individual(&self, unit: &Muster) -> bool {
        let is_a = |kind: Kind| unit.keys.get("type").is_some_and(|given| *given == kind.to_string());
        match unit.keys.get("figures") {
            _ if is_a(Kind::Ballista) || is_a(Kind::Catapult) => true,
            Some(figures) => figures == 1,
            None => is_a(Kind::Wizard),
        }
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        let Some(unit) = order.units().next() else { return Ok(()) };
        let troop = || troop(field, unit);
        match *order {
            Order::Charge { target, .. } => {
                engines::check_charge(field, unit)?;
                elephants::check_charge(field, unit, target)?;
                tortoise::check_charge(field, unit)
            }
            Order::Shoot { target, .. } => missiles::check(field, &troop()?, target),
            Order::TurnToFace { .. } => movement::check_turn(&troop()?),
            _ if let Some(own) = order.own() => match *own {
                FightOrder::Form { formation, ranks, .. } => drill::check(field, &troop()?, formation, ranks).map(drop),
                FightOrder::Split { .. } => skirmish::check_split(field, &troop()?).map(drop),
                FightOrder::Join { squad, .. } => skirmish::check_join(field, &troop()?, squad).map(drop),
                FightOrder::Cover { .. } => covering::check(field, &troop()?),
            },
            Order::Cast { spell, at, .. } => spells::check(field, &troop()?, spell, at),
            _ => order
                .marches()
                .iter()
                .try_for_each(|march| phalanx::check_footing(field, march.unit, field.read(march.unit), march.to)),
        }
    }

    fn check_way(&self, field: Field, unit: UnitId, way: &Way) -> Result<(), Refusal> {
        phalanx::check_way(field, unit, way)
    }

    fn allowance(&self, field: Field, unit: UnitId, way: Option<&Way>) -> Allowance {
        movement::allowance(field, unit, way)
    }

    fn wheels(&self, field: Field, unit: UnitId) -> bool {
        !engines::is_engine(field, unit)
    }

    fn range(&self, field: Field, unit: UnitId) -> Option<Length> {
        missiles::range(field, unit)
    }

    fn privileged_aim(&self, field: Field, unit: UnitId, target: UnitId) -> Option<Point> {
        pike_wall::supporting_aim(field, unit, target)
    }

    fn strength(&self, field: Field, unit: UnitId) -> Strength {
        field
            .get::<Men>(unit)
            .map(|men| Strength { started: men.mustered().into(), left: men.standing().into() })
            .unwrap_or_default()
    }

    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds> {
        odds::weigh(scratch, action)
    }

    fn trial(&self, scratch: &mut Battle, action: Action) -> Option<Trial> {
        odds::trial(scratch, action)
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
