//! How much long work is done between two frames, since a page has one thread and must keep drawing.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
pub enum Pace {
    #[default]
    ByTheClock,
    /// So many steps a frame, however long they take, so that a run can be repeated exactly.
    Steps(u32),
}

/// What is left of one frame's share.
#[derive(Clone)]
pub enum Slice {
    Until(Instant),
    Steps(u32),
}

impl Pace {
    pub fn slice(self, time: Duration) -> Slice {
        match self {
            Self::ByTheClock => Slice::Until(Instant::now() + time),
            Self::Steps(steps) => Slice::Steps(steps),
        }
    }
}

impl Slice {
    /// Whether another step may be taken.
    pub fn allows_a_step(&mut self) -> bool {
        match self {
            Self::Until(end) => Instant::now() < *end,
            Self::Steps(0) => false,
            Self::Steps(left) => {
                *left -= 1;
                true
            }
        }
    }
}
