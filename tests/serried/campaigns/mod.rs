//! Campaigns, with no window.

mod aftermath;
mod bundled;
mod camp;
mod careers;
mod command_line;
mod mistakes;
mod saves;
mod survivors;

use serried::battle::rules::points::Degree;
use serried::books::SHELF;
use serried::campaign::{self, CampOrders, Conduct, Dispatch, Regiment, War};
use serried::files::campaign::BattleResult;

/// Red has four units and one for hire, and may bring three to the first battle. Blue has three, and one to be met.
pub const THREE_FIELDS: &str = include_str!("../../inputs/three-fields.toml");

pub fn war_of(text: &str, players: &str, seed: u64) -> War {
    campaign::open(SHELF, "test", text, players.parse().unwrap(), seed).unwrap()
}

pub fn three_fields() -> War {
    war_of(THREE_FIELDS, "human,human", 1)
}

pub fn won(side: &str, degree: Degree) -> BattleResult {
    BattleResult::Won(side.into(), degree)
}

pub fn hurt(losses: u32) -> Conduct {
    Conduct { losses, has_fought: true, ..Conduct::default() }
}

pub fn broken(turn: u16) -> Conduct {
    Conduct { broken_on: Some(turn), ..hurt(15) }
}

/// Ends the stage's battle so, with everyone else unhurt.
#[track_caller]
pub fn enter(war: &mut War, result: BattleResult, units: &[(&str, Conduct)]) {
    let mut dispatch = Dispatch { result, ..war.blank_dispatch() };
    for &(unit, conduct) in units {
        *dispatch.units.get_mut(&serried::battle::UnitId::from(unit)).unwrap() = conduct;
    }
    war.enter_result(&dispatch).unwrap();
}

pub fn regiment(war: &War, unit: &str) -> Regiment {
    (0..2).flat_map(|seat| war.regiments(seat)).find(|&(id, _)| id == unit.into()).unwrap().1
}

pub fn orders(json: serde_json::Value) -> CampOrders {
    serde_json::from_value(json).unwrap()
}
