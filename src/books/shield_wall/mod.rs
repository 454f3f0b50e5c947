//! Shield Wall, after the "Battle Formation" variant for fifth edition: single creatures, on squares.

mod captain;
mod creature;
mod keys;
mod numbers;
mod odds;
mod paths;
mod regroups;
mod rules;
mod shapes;
mod squares;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;
mod wording;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;

use self::creature::{Health, Powers, Profile, Turn};
use self::numbers::Numbers;
use self::rules::reactions::Habits;
use self::rules::{movement, orders, round};
use self::squares::Grid;
use crate::battle::narrate::Line;
use crate::battle::rules::march::Way;
use crate::battle::{
    Action, Allowance, Battle, Book, Clock, Event, Factor, Field, Keys, Level, Muster, Odds, Order, OrderKind, Phase,
    Refusal, RuleSet, Rulebook, Stage, Strength, UnitId,
};
use crate::players::Captaincy;
use crate::table::{Base, Length};

static RULEBOOK: LazyLock<Rulebook> =
    LazyLock::new(|| Rulebook::bundled(include_str!("../../../assets/books/shield-wall.toml")));

pub struct ShieldWall;

impl Book for ShieldWall {
    fn rulebook(&self) -> &'static Rulebook {
        &RULEBOOK
    }

    fn stages(&self) -> &'static [Stage] {
        &round::STAGES
    }

    fn following(&self, field: Field, usual: Option<Clock>) -> Option<Clock> {
        round::following(field, usual)
    }

    fn install(&self, set: &mut RuleSet, level: &Level) -> serde_json::Result<()> {
        set.insert(level.numbers::<Numbers>()?).insert(Grid::over(&level.table)?).insert(Captaincy(&Self));
        set.track::<Profile>().track::<Health>().track::<Turn>().track::<Powers>();
        rules::install(set);
        #[cfg(feature = "gui")]
        set.insert(crate::view::Livery(std::sync::Arc::new(view::Painted(level.numbers()?))))
            .insert(crate::ui::battle::Console(&ui::PartyControls));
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

    fn amend(&self, _: Field, keys: &mut Keys, key: &str, value: serde_json::Value) {
        keys::amend(keys, key, value);
    }

    fn boxes(&self, field: Field, unit: UnitId) -> u32 {
        field.read::<Health>(unit).hit_points.into()
    }

    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal> {
        orders::check_muster(unit, &field.read(unit))
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &orders::KINDS
    }

    fn propose(&self, field: Field, unit: UnitId) -> Vec<Order> {
        orders::propose(field, unit)
    }

    fn is_individual(&self, _: &Muster) -> bool {
        true
    }

    fn check_moment(&self, phase: Phase, kind: OrderKind) -> Result<(), &'static str> {
        orders::check_moment(phase, kind)
    }

    fn check_readiness(&self, field: Field, unit: UnitId, kind: OrderKind) -> Result<(), Refusal> {
        orders::check_readiness(field, unit, kind)
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        orders::check(field, order)
    }

    fn check_halt(&self, _: Field, unit: UnitId, base: &Base) -> Result<(), Refusal> {
        movement::check_on_squares(unit, base)
    }

    fn may_ask(&self, field: Field) -> bool {
        field.resource::<Habits>().asks()
    }

    fn allowance(&self, field: Field, unit: UnitId, _: Option<&Way>) -> Allowance {
        Allowance { length: Length::whole(field.read::<Profile>(unit).speed.into()), rule: movement::MOVE }
    }

    fn range(&self, _: Field, _: UnitId) -> Option<Length> {
        None
    }

    fn strength(&self, field: Field, unit: UnitId) -> Strength {
        Strength { started: 1, left: (field.read::<Health>(unit).hit_points > 0).into() }
    }

    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds> {
        if let Action::Own(order) = action { odds::of(scratch.field(), &order) } else { None }
    }

    fn narrate(&self, level: &Level, event: &Event) -> Option<Line> {
        wording::narrate(level, event)
    }

    fn phrase(&self, factor: &Factor) -> String {
        wording::phrase(factor)
    }
}
