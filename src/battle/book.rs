//! What a rule book gives the engine.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::narrate::Line;
use super::snapshot::Columns;
use super::{
    Action, Battle, Factor, Field, Keys, Level, Odds, Order, Phase, Refusal, Roll, RuleId, Rulebook, Stage, UnitId,
};
use crate::table::{Base, Length, Rect, Segment};

pub trait Book: Send + Sync {
    fn rulebook(&self) -> &'static Rulebook;

    /// The phases of one whole turn, both sides' included.
    fn stages(&self) -> &'static [Stage];

    /// Adds the book's resources, components and schedules to a new battle.
    fn install(&self, rules: &mut RuleSet, level: &Level) -> serde_json::Result<()>;

    /// Gives a unit its footprint and the components that its keys describe.
    fn write_keys(&self, unit: &mut EntityWorldMut, keys: &Keys) -> serde_json::Result<()>;

    /// The inverse of [`Book::write_keys`].
    fn read_keys(&self, field: Field, unit: UnitId) -> Keys;

    /// Whether a unit's keys make sense together at the start of a battle.
    fn check_muster(&self, field: Field, unit: UnitId) -> Result<(), Refusal>;

    /// The book's own objections to an order, which are heard before the table's.
    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal>;

    /// Whether a unit may be on the ground under `rect`, even in passing.
    fn check_ground(&self, field: Field, unit: UnitId, rect: &Rect) -> Result<(), Refusal>;

    /// Whether a unit may stop on ground that it may cross.
    fn check_halt(&self, field: Field, unit: UnitId, base: &Base) -> Result<(), Refusal>;

    /// How far a unit may go along `path`, or with no path in a charge.
    fn allowance(&self, field: Field, unit: UnitId, path: Option<Segment>) -> Allowance;

    /// How far a unit shoots, if it can shoot at present.
    fn range(&self, field: Field, unit: UnitId) -> Option<Length>;

    /// The chances of a checked charge or shot. The battle is put back afterwards, so this may play it out.
    fn odds(&self, scratch: &mut Battle, action: Action) -> Option<Odds>;

    /// One of the book's rolls, in words.
    fn narrate(&self, level: &Level, roll: &Roll) -> Line;

    /// One factor of a blow, in a few words.
    fn phrase(&self, factor: &Factor) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub length: Length,
    pub rule: RuleId,
}

/// The schedule that gathers and modifies a phase's blows without rolling them.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Preview(pub Phase);

/// A battle's world while its rules are being put in, as `App` is to a Bevy plugin.
#[derive(Default)]
pub struct RuleSet {
    pub(super) world: World,
    pub(super) columns: Columns,
}

impl RuleSet {
    /// Adds a resource that is not part of the state: a constant, or scratch space.
    pub fn insert(&mut self, resource: impl Resource) -> &mut Self {
        self.world.insert_resource(resource);
        self
    }

    /// Makes a unit component part of every snapshot.
    pub fn track<C: Component<Mutability = Mutable> + Clone>(&mut self) -> &mut Self {
        self.columns.add_component::<C>();
        self
    }

    /// Adds a resource that is part of every snapshot.
    pub fn track_resource<R: Resource<Mutability = Mutable> + Clone>(&mut self, resource: R) -> &mut Self {
        self.columns.add_resource::<R>();
        self.insert(resource)
    }

    /// Adds a schedule in which no two systems may run in an unspecified order.
    pub fn schedule<M>(
        &mut self,
        label: impl ScheduleLabel,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let mut schedule = Schedule::new(label);
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() })
            .add_systems(systems);
        self.world.add_schedule(schedule);
        self
    }

    /// Adds a phase of simultaneous blows: `weigh` gathers and modifies them, and `resolve` rolls and applies.
    /// Its [`Preview`] is made of the same `weigh` systems, so the two cannot disagree.
    pub fn blows<W: IntoScheduleConfigs<ScheduleSystem, M>, M, N>(
        &mut self,
        phase: Phase,
        weigh: impl Fn() -> W,
        resolve: impl IntoScheduleConfigs<ScheduleSystem, N>,
    ) -> &mut Self {
        self.schedule(Preview(phase), weigh()).schedule(phase, (weigh(), resolve).chain())
    }
}
