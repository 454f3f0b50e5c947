//! The ways of fighting a round that `hard` compares with `normal`'s.

use super::{keeps_its_distance, nearest_foe};
use crate::battle::{Field, SideId, Status, Victory};
use crate::books::shield_wall::creature::{Creature, beside, foes};
use crate::players::Scheme;

/// How near a wave comes, in feet, before it waits for the next: a move and a dash from the enemy, and a little more.
const GATHERING_GROUND: i32 = 70;
/// The most rounds that one wave waits for another.
const PATIENCE: u16 = 4;

pub fn worth_trying(field: Field) -> Vec<Scheme> {
    let side = field.clock().side;
    let (needs_kills, can_run_out_the_day) = match field.level.victory {
        Victory::MostKills => (true, false),
        Victory::Survive { side: lasting } => (false, lasting == side),
        Victory::Exit { side: leaving, .. } => (false, leaving != side),
        Victory::Hold { .. } => (false, true),
        Victory::Points => (true, true),
    };
    let schemes = [
        (Scheme::Guard, true),
        (Scheme::Stall, can_run_out_the_day),
        (Scheme::Gather, is_help_worth_waiting_for(field, side)),
        (Scheme::Press, needs_kills),
    ];
    schemes.into_iter().filter_map(|(scheme, applies)| applies.then_some(scheme)).collect()
}

/// Whether a creature should spend its action on its own defence.
pub fn holds_back(field: Field, it: &Creature, scheme: Scheme) -> bool {
    let assailants = || foes(field, it.side).filter(|foe| foe.body.is_beside(it.body)).count();
    match scheme {
        Scheme::Usual | Scheme::Press | Scheme::Stand => false,
        Scheme::Guard => assailants() > 1,
        Scheme::Stall => assailants() > 0,
        Scheme::Gather => {
            let is_near = nearest_foe(field, it).is_some_and(|foe| foe.body.feet_to(it.body) <= GATHERING_GROUND);
            is_near && !keeps_its_distance(it) && is_help_worth_waiting_for(field, it.side)
        }
    }
}

/// Reserves are due soon, with time left to fight, and nobody is fighting yet.
fn is_help_worth_waiting_for(field: Field, side: SideId) -> bool {
    let latest = field.clock().turn.saturating_add(PATIENCE).min(field.level.turns * 3 / 5);
    let mut reserves =
        field.level.units.iter().filter(|it| it.side == side && field.read::<Status>(it.id) == Status::Reserve);
    reserves.any(|it| it.arrives.as_ref().is_some_and(|arrival| arrival.turn <= latest))
        && foes(field, side).all(|foe| beside(field, side, foe.body).next().is_none())
}
