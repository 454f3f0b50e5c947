//! Why a server did not do as it was asked.

use serde::{Deserialize, Serialize};

use crate::battle::{Level, Rejection, RuleId};
use crate::referee::Denial;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    pub rule: Option<RuleId>,
}

/// Each is numbered by its HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Malformed = 400,
    UnknownToken = 401,
    Forbidden = 403,
    NotFound = 404,
    Stale = 409,
    TooMuch = 413,
    Refused = 422,
    TooOften = 429,
    Broken = 500,
    NotStored = 507,
}

impl FaultKind {
    pub fn because(self, message: impl ToString) -> Fault {
        Fault { kind: self, message: message.to_string(), rule: None }
    }
}

impl Fault {
    pub fn of_denial(denial: Denial, level: &Level) -> Self {
        let kind = match denial {
            Denial::Forbidden(_) => FaultKind::Forbidden,
            Denial::Rejected(_) => FaultKind::Refused,
        };
        let rejection = Rejection::from(denial);
        Self { kind, message: rejection.explain(level), rule: rejection.rule() }
    }

    /// Whether it is the server's own, so that the same request may do better later.
    pub fn is_the_servers(&self) -> bool {
        matches!(self.kind, FaultKind::Broken | FaultKind::NotStored)
    }
}
