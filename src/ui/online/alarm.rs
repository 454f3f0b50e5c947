//! Waking a sleeping window to look at the time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};

/// How soon something must be looked at again. It is set afresh in each frame.
///
/// There are only a few rates, since Bevy draws another frame whenever the rate changes.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    EachSecond = 1,
    Seldom = 20,
    #[default]
    Hardly = 60,
}

impl Alarm {
    pub fn at_least(&mut self, rate: Self) {
        *self = rate.min(*self);
    }

    pub fn sleep(self) -> WinitSettings {
        let asleep = UpdateMode::reactive_low_power(Duration::from_secs(self as u64));
        WinitSettings { focused_mode: asleep, unfocused_mode: asleep }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Alarm>().add_systems(Last, set.run_if(resource_exists::<WinitSettings>));
}

fn set(mut alarm: ResMut<Alarm>, mut settings: ResMut<WinitSettings>) {
    *settings = std::mem::take(&mut *alarm).sleep();
}
