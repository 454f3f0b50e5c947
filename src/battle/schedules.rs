//! A battle's schedules, by label.
//!
//! They are not in Bevy's own `Schedules`, which interns the label and moves the whole schedule out and back for each
//! run. A battle runs hundreds of very short ones, and that took a sixth of its time.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex};

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};

/// A label of any type.
struct Label(TypeId, Box<dyn Any + Send + Sync>);

impl Label {
    fn is<L: ScheduleLabel + PartialEq>(&self, label: &L) -> bool {
        self.0 == TypeId::of::<L>() && self.1.downcast_ref() == Some(label)
    }
}

/// The schedules while they are being put together.
#[derive(Default)]
pub(super) struct DraftSchedules(Vec<(Label, Schedule)>);

impl DraftSchedules {
    /// The schedule with a label, which is added if it is new.
    pub fn entry(&mut self, label: impl ScheduleLabel + PartialEq + Clone) -> &mut Schedule {
        let known = self.0.iter().position(|(known, _)| known.is(&label));
        let place = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push((Label(label.type_id(), Box::new(label.clone())), unambiguous(label)));
        }
        &mut self.0[place].1
    }

    pub fn finish(self) -> Schedules {
        Schedules(self.0.into_iter().map(|(label, schedule)| (label, Mutex::new(schedule))).collect())
    }
}

/// A schedule in which no two systems may run in an unspecified order.
fn unambiguous(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule
}

/// The battle has one handle on them, and its world another, so that a system can run a schedule too.
#[derive(Resource, Clone)]
pub(super) struct Schedules(Arc<[(Label, Mutex<Schedule>)]>);

impl Schedules {
    /// Returns whether there is a schedule with that label.
    pub fn run(&self, label: impl ScheduleLabel + PartialEq, world: &mut World) -> bool {
        let found = self.0.iter().find(|(known, _)| known.is(&label));
        let Some((_, schedule)) = found else { return false };
        match schedule.try_lock() {
            Ok(mut schedule) => schedule.run(world),
            Err(_) => debug_assert!(false, "{label:?} runs itself"),
        }
        true
    }
}

pub trait RunRules {
    /// Runs a schedule of the [`RuleSet`](super::RuleSet).
    fn run_rules(&mut self, label: impl ScheduleLabel + PartialEq);
}

impl RunRules for World {
    fn run_rules(&mut self, label: impl ScheduleLabel + PartialEq) {
        self.resource::<Schedules>().clone().run(label, self);
    }
}
