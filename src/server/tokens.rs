//! The secrets by which a server knows who is asking.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::online::{Asker, Fault, FaultKind};

/// A battle's. It has no `Debug`, so that none can slip into a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tokens {
    pub host: String,
    pub seats: Vec<String>,
}

/// From the operating system.
pub fn chance() -> Option<u64> {
    getrandom::u64().ok()
}

pub fn draw() -> Result<u64, Fault> {
    chance().ok_or(FaultKind::Broken.because("The server's system has no randomness to give."))
}

pub fn fresh_id() -> Result<String, Fault> {
    Ok(format!("{:016x}", draw()?))
}

pub fn fresh_token() -> Result<String, Fault> {
    Ok(fresh_id()? + &fresh_id()?)
}

/// It takes as long however much of a guess is right.
pub fn matches(token: &str, offered: &str) -> bool {
    token.as_bytes().ct_eq(offered.as_bytes()).into()
}

impl Tokens {
    pub fn fresh(seats: usize) -> Result<Self, Fault> {
        Ok(Self { host: fresh_token()?, seats: (0..seats).map(|_| fresh_token()).collect::<Result<_, _>>()? })
    }

    pub fn seat_among(&self, offered: &[String]) -> Option<usize> {
        offered.iter().find_map(|offered| self.seats.iter().position(|token| matches(token, offered)))
    }

    pub fn host_is_among(&self, offered: &[String]) -> bool {
        offered.iter().any(|offered| matches(&self.host, offered))
    }

    /// A host may have a seat too, and is then whichever of the two the request calls for.
    pub fn asker(&self, offered: &[String], prefers_the_host: bool) -> Result<Asker, Fault> {
        let seat = self.seat_among(offered).map(Asker::Seat);
        let host = self.host_is_among(offered).then_some(Asker::Host);
        let asker = if prefers_the_host { host.or(seat) } else { seat.or(host) };
        asker.ok_or(
            FaultKind::UnknownToken.because("That is no token of this battle's. The seat may have changed hands."),
        )
    }
}
