//! The engine. A [`Battle`] owns a private ECS world, and everything that plays, shows or studies a battle
//! goes through its few calls: check, apply, offer, preview, snapshot and restore.

mod blow;
mod book;
mod check;
mod components;
mod dice;
mod engine;
mod event;
mod field;
mod game;
mod ids;
mod keys;
mod level;
pub mod narrate;
mod odds;
mod offers;
mod order;
mod refusal;
mod rulebook;
pub mod rules;
mod sequence;
mod snapshot;
mod state;

pub use blow::{Blow, Effect, Factor, PendingBlows};
pub use book::{Allowance, Book, Preview, RuleSet};
pub use check::{Action, Ordered};
pub use components::{Acted, Ammo, Contact, Contacts, Facing, Footprint, Position, Status};
pub use dice::{Dice, Die, Question};
pub use engine::{Battle, Pending, Progress, Rejection};
pub use event::{Event, Events, Roll};
pub use field::{Field, Ground, Layout, Piece, Roster, Units};
pub use game::{Game, Step};
pub use ids::{Phase, RuleId, SideId, UnitId};
pub use keys::{Key, Keys, Kind, choose, unknown};
pub use level::{Arrival, Hint, Level, Muster, Side, Stance, Variant, Victory};
pub use odds::{BlowsNeeded, Odds, Outcomes, Risk, Strike};
pub use order::{March, Order, OrderKind};
pub use refusal::{Reason, Refusal};
pub use rulebook::{Origin, Rule, Rulebook};
pub use sequence::{Clock, Stage};
pub use snapshot::Snapshot;
pub use state::{State, UnitState, Winner};
