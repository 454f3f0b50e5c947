//! A battle's schedules, by label.
//!
//! They are not in Bevy's own `Schedules`, which interns the label and moves the whole schedule out and back for each
//! run. A battle runs hundreds of very short ones, and that took a sixth of its time.

use std::any::Any;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};

#[derive(Resource, Default)]
pub(super) struct Schedules {
    labels: Vec<Box<dyn Any + Send + Sync>>,
    /// Each is taken out while it runs.
    schedules: Vec<Option<Box<Schedule>>>,
}

impl Schedules {
    fn place<L: ScheduleLabel + PartialEq>(&self, label: &L) -> Option<usize> {
        self.labels.iter().position(|known| known.downcast_ref() == Some(label))
    }

    /// The schedule with a label, which is added if it is new.
    pub(super) fn entry(&mut self, label: impl ScheduleLabel + PartialEq + Clone) -> &mut Schedule {
        let place = self.place(&label).unwrap_or_else(|| {
            self.labels.push(Box::new(label.clone()));
            self.schedules.push(None);
            self.labels.len() - 1
        });
        self.schedules[place].get_or_insert_with(|| unambiguous(label).into())
    }
}

/// A schedule in which no two systems may run in an unspecified order.
fn unambiguous(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule
}

pub trait RunRules {
    /// Runs a schedule of the [`RuleSet`](super::RuleSet). Returns whether it has one with that label.
    fn run_rules(&mut self, label: impl ScheduleLabel + PartialEq) -> bool;
}

impl RunRules for World {
    fn run_rules(&mut self, label: impl ScheduleLabel + PartialEq) -> bool {
        let mut all = self.resource_mut::<Schedules>();
        let Some(place) = all.place(&label) else { return false };
        let Some(mut schedule) = all.schedules[place].take() else { return false };
        schedule.run(self);
        self.resource_mut::<Schedules>().schedules[place] = Some(schedule);
        true
    }
}
