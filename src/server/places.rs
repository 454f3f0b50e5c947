//! Counting connections, in all and from each address.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::gate::{Caller, too_often};
use super::{Limits, locked};
use crate::online::Fault;

/// Each connection holds a clone of the whole count and of its caller's, so they count themselves.
pub struct Places {
    limits: Limits,
    all: Arc<()>,
    by_caller: Mutex<HashMap<Caller, Arc<()>>>,
}

/// A connection gives it up by dropping it.
pub struct Place {
    _counts: [Arc<()>; 2],
}

impl Places {
    pub fn new(limits: Limits) -> Self {
        Self { limits, all: Arc::default(), by_caller: Mutex::default() }
    }

    pub fn take(&self, caller: Caller) -> Result<Place, Fault> {
        let mut by_caller = locked(&self.by_caller);
        if Arc::strong_count(&self.all) > self.limits.connections {
            return Err(too_often("The server has too many connections."));
        }
        let own = by_caller.entry(caller).or_default();
        if caller.has_a_share() && Arc::strong_count(own) > self.limits.connections_an_address {
            return Err(too_often("Your address has too many connections."));
        }
        Ok(Place { _counts: [own.clone(), self.all.clone()] })
    }

    /// Forgets the callers that have gone.
    pub fn tidy(&self) {
        locked(&self.by_caller).retain(|_, count| Arc::strong_count(count) > 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_place_and_a_place_that_is_given_up_is_free() {
        let places = Places::new(Limits { connections: 3, connections_an_address: 2, ..Limits::default() });
        let take = |last: u8| places.take(Caller::of([192, 0, 2, last].into(), &Default::default()));
        let held = [1, 1, 1, 2, 3].map(take);
        assert_eq!(held.each_ref().map(Result::is_ok), [true, true, false, true, false]);
        drop(held);
        assert!(take(1).is_ok());
    }
}
