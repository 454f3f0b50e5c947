//! Shield Wall, after the "Battle Formation" variant for fifth edition: single creatures, on squares.

mod captain;
mod career;
mod creature;
pub mod events;
pub mod feat;
mod keys;
mod numbers;
mod odds;
pub mod orders;
mod paths;
mod regroups;
mod rules;
mod shapes;
pub mod situation;
mod squares;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;
mod wording;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;

use self::creature::{Health, Powers, Profile, Turn};
use self::events::WallEvent;
use self::numbers::Numbers;
use self::orders::WallOrder;
use self::rules::{checks, movement, round};
use self::situation::Habits;
use self::squares::{Grid, Squares};
use crate::battle::narrate::Line;
use crate::battle::rules::march::Way;
use crate::battle::{
    Action, Allowance, Battle, Book, Career, Clock, Event, Factor, Field, Keys, Level, Muster, Odds, Order, OrderKind,
    Phase, Refusal, RuleSet, Rulebook, Stage, Strength, Surface, UnitId,
};
use crate::players::Captain;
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

    fn surface(&self) -> &'static dyn Surface {
        &Squares
    }

    fn career(&self) -> &'static dyn Career {
        &Self
    }

    fn install(&self, set: &mut RuleSet, level: &Level) -> serde_json::Result<()> {
        set.insert(level.numbers::<Numbers>()?).insert(Grid::over(&level.table)?).provide::<dyn Captain>(&Self);
        set.track::<Profile>().track::<Health>().track::<Turn>().track::<Powers>();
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

    fn read_common_keys(&self, field: Field) -> Keys {
        keys::read_common(field)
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
        checks::check_muster(unit, &field.read(unit), &field.read(unit))
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &checks::KINDS
    }

    fn read_order(&self, json: &str) -> serde_json::Result<Order> {
        Order::read::<WallOrder>(json)
    }

    fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        Event::read::<WallEvent>(json)
    }

    fn enact(&self, world: &mut World, event: &Event) -> Option<UnitId> {
        events::enact(world, event)
    }

    fn propose(&self, field: Field, unit: UnitId) -> Vec<Order> {
        checks::propose(field, unit)
    }

    fn is_individual(&self, _: &Muster) -> bool {
        true
    }

    fn check_moment(&self, phase: Phase, kind: OrderKind) -> Result<(), &'static str> {
        checks::check_moment(phase, kind)
    }

    fn check_readiness(&self, field: Field, unit: UnitId, kind: OrderKind) -> Result<(), Refusal> {
        checks::check_readiness(field, unit, kind)
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        checks::check(field, order)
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
