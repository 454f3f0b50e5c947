//! How much a server takes. A level's own limits are with its [`Source`](crate::online::Source).

use std::num::NonZeroU32;
use std::time::Duration;

use governor::Quota;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Of a request's body, or a message: the largest level, as JSON.
pub(super) const MOST_BYTES: usize = 320 << 10;
/// Of one order.
pub(super) const MOST_ORDER_BYTES: usize = 32 << 10;
/// How many messages may wait for one reader, before it is dropped and left to catch up.
pub(super) const BACKLOG: usize = 1024;
/// For a request to arrive, or a message to be taken.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    pub connections_an_address: usize,
    pub connections_a_battle: usize,
    pub battles: usize,
    pub battles_in_memory: usize,
    /// The others in memory are parked, and take a moment longer over their next order.
    pub battles_awake: usize,
    pub entries_a_battle: usize,
    pub rooms: usize,
    pub database_bytes: u64,
    pub idle_battle: Duration,
    pub idle_room: Duration,
    pub requests_an_address: Rate,
    /// Of battles and rooms.
    pub openings_an_address: Rate,
    pub openings: Rate,
    pub orders_a_seat: Rate,
    pub messages_a_connection: Rate,
    /// Of chat and pointing.
    pub remarks_a_connection: Rate,
}

/// So many at once, and then so many a minute.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub at_once: u32,
    pub a_minute: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 5000,
            connections_an_address: 600,
            connections_a_battle: 600,
            battles: 20_000,
            battles_in_memory: 2000,
            battles_awake: 40,
            entries_a_battle: 20_000,
            rooms: 200,
            database_bytes: 4 << 30,
            idle_battle: 180 * DAY,
            idle_room: DAY,
            requests_an_address: Rate { at_once: 2000, a_minute: 3000 },
            openings_an_address: Rate { at_once: 60, a_minute: 1 },
            openings: Rate { at_once: 2000, a_minute: 60 },
            orders_a_seat: Rate { at_once: 300, a_minute: 1800 },
            messages_a_connection: Rate { at_once: 400, a_minute: 1800 },
            remarks_a_connection: Rate { at_once: 20, a_minute: 60 },
        }
    }
}

impl Rate {
    pub(super) fn quota(self) -> Quota {
        let at_least_one = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
        Quota::per_minute(at_least_one(self.a_minute)).allow_burst(at_least_one(self.at_once))
    }
}
