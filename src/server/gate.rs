//! Holding each caller's address to its share.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, RateLimiter};

use super::Limits;
use super::places::Places;
use crate::online::{Fault, FaultKind};

/// Whom a request counts against. None for the server's own machine, which has no share of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Caller(Option<IpAddr>);

impl Caller {
    /// Only a proxy on this machine is believed, and only in what it added itself.
    pub fn of(peer: IpAddr, headers: &HeaderMap) -> Self {
        let peer = peer.to_canonical();
        let forwarded = || {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            list.rsplit(',').next()?.trim().parse::<IpAddr>().ok()
        };
        let address = if peer.is_loopback() { forwarded() } else { Some(peer) };
        Self(address.map(|address| match address.to_canonical() {
            // A household has a whole block of these.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }))
    }

    pub fn has_a_share(self) -> bool {
        self.0.is_some()
    }
}

pub struct Gate {
    pub limits: Limits,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    openings: DefaultKeyedRateLimiter<IpAddr>,
    all_openings: DefaultDirectRateLimiter,
    /// A connection that becomes a live channel leaves the first count for the second.
    pub plain_connections: Places,
    pub live_connections: Places,
}

pub fn too_often(what: &str) -> Fault {
    FaultKind::TooOften.because(format!("{what} Wait a little, and try again."))
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            requests: RateLimiter::keyed(limits.requests_an_address.quota()),
            openings: RateLimiter::keyed(limits.openings_an_address.quota()),
            all_openings: RateLimiter::direct(limits.openings.quota()),
            plain_connections: Places::new(limits),
            live_connections: Places::new(limits),
        }
    }

    pub fn check_request(&self, Caller(address): Caller) -> Result<(), Fault> {
        let checked = address.map_or(Ok(()), |address| self.requests.check_key(&address));
        checked.map_err(|_| too_often("Too many requests have come from your address."))
    }

    /// Of a battle or a room.
    pub fn check_opening(&self, Caller(address): Caller) -> Result<(), Fault> {
        let checked = address.map_or(Ok(()), |address| self.openings.check_key(&address));
        checked.map_err(|_| too_often("Too many battles and rooms have been opened from your address."))?;
        self.all_openings.check().map_err(|_| too_often("Too many battles and rooms have been opened just now."))
    }

    /// Forgets the addresses that have gone.
    pub fn tidy(&self) {
        self.requests.retain_recent();
        self.openings.retain_recent();
        self.plain_connections.tidy();
        self.live_connections.tidy();
    }
}
