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
mod preview;
mod refusal;
mod roll;
mod rulebook;
pub mod rules;
mod sequence;
mod snapshot;
mod state;
pub mod umpire;

pub use blow::{Blow, Effect, Factor, PendingBlows};
pub use book::{Allowance, Book, Closing, Opening, Preview, RuleSet, Strength};
pub use check::{Action, Ordered};
pub use components::{Acted, Ammo, Cohesion, Contact, Contacts, Facing, Footprint, Formation, Position, Status};
pub use dice::{Dice, Die, Question};
pub use engine::{Battle, Pending, Progress, Rejection};
pub use event::{Deed, Event, Events};
pub use field::{Field, Ground, Layout, Piece, Roster, UnitWorld, Units};
pub use game::{Game, Step};
pub use ids::{Phase, RuleId, SideId, Spell, UnitId};
pub use keys::{Key, Keys, Kind, choose, unknown};
pub use level::{Arrival, Hint, Level, Muster, Side, Stance, Variant, Victory};
pub use odds::{Blast, BlowsNeeded, Handful, Odds, Outcomes, Risk, Sample, Strike, Trial};
pub use order::{March, Order, OrderKind};
pub use refusal::{Reason, Refusal};
pub use roll::{Outcome, Roll, Throw};
pub use rulebook::{Chart, Origin, Recruit, Rule, Rulebook};
pub use sequence::{Clock, Stage};
pub use snapshot::Snapshot;
pub use state::{State, UnitState, Winner};
