//! One battle's place in memory, where it is awake, parked or not yet read.

use std::time::{Duration, Instant};

use super::audience::Audience;
use super::venue::{Fittings, Venue};
use crate::online::{Fault, Parked};

#[derive(Default)]
pub struct Slot {
    tenant: Tenant,
    /// What is in memory may be ahead of the disk, and must be read again.
    is_spoilt: bool,
    pub has_a_thinker: bool,
    used: Option<Instant>,
}

#[derive(Default)]
enum Tenant {
    #[default]
    Nobody,
    Awake(Box<Venue>),
    Parked(Box<Venue<Parked>>),
}

impl Slot {
    pub fn run<T>(
        &mut self,
        fittings: &Fittings,
        id: &str,
        work: impl FnOnce(&mut Venue) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        // If the work panics, the venue goes with it, and its callers dial again.
        let mut venue = match std::mem::take(&mut self.tenant) {
            Tenant::Nobody => Box::new(Venue::load(fittings, id)?),
            Tenant::Awake(venue) => venue,
            Tenant::Parked(venue) => Box::new(venue.wake()?),
        };
        self.used = Some(Instant::now());
        let reloaded = if self.is_spoilt { venue.reload() } else { Ok(()) };
        let outcome = reloaded.clone().and_then(|()| work(&mut venue));
        self.is_spoilt = reloaded.is_err() || outcome.as_ref().is_err_and(Fault::is_the_servers);
        self.tenant = Tenant::Awake(venue);
        outcome
    }

    pub fn is_awake(&self) -> bool {
        matches!(self.tenant, Tenant::Awake(_))
    }

    pub fn needs_a_thinker(&self) -> bool {
        !self.has_a_thinker && !self.is_spoilt && matches!(&self.tenant, Tenant::Awake(venue) if venue.is_due())
    }

    /// False if the computer is in the middle of a thought, which would be lost.
    pub fn park(&mut self) -> bool {
        if self.has_a_thinker {
            return false;
        }
        self.tenant = match std::mem::take(&mut self.tenant) {
            Tenant::Awake(venue) => Tenant::Parked(Box::new(venue.park())),
            other => other,
        };
        true
    }

    pub fn is_wanted(&self, linger: Duration) -> bool {
        let is_attended = |audience: &Audience| audience.0.iter().any(|listener| listener.outlet.is_open());
        let is_attended = match &self.tenant {
            Tenant::Nobody => false,
            Tenant::Awake(venue) => is_attended(&venue.audience),
            Tenant::Parked(venue) => is_attended(&venue.audience),
        };
        is_attended || self.used.is_some_and(|used| used.elapsed() < linger)
    }
}
