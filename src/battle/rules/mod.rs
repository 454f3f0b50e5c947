//! The table's rules, which every book shares: read-only checks, and the systems that carry out what passed them.

pub mod activations;
pub mod charge;
pub mod deploy;
pub mod dress;
pub mod group;
pub mod march;
pub mod melee;
pub mod morale;
pub mod obstacle;
pub mod points;
pub mod release;
pub mod reserves;
pub mod retreat;
pub mod shooting;
pub mod tether;
pub mod victory;
pub mod wheel;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

use super::layout::survey;
use super::{
    Acted, Action, Ammo, Clock, Cohesion, Contacts, Events, Facing, Footprint, Formation, Layout, Level, Muster,
    Ordered, PendingBlows, Position, Roster, RuleId, RuleSet, Service, SideId, Status, Units,
};
use crate::battle::RunRules;
use crate::table::Terrain;

pub const TURN: RuleId = RuleId::new("table.turn");
pub const BASE: RuleId = RuleId::new("table.base");
pub const MOVE: RuleId = RuleId::new("table.move");
pub const WHEEL: RuleId = RuleId::new("table.wheel");
pub const BLOCKED: RuleId = RuleId::new("table.blocked");
pub const KEEP_OFF: RuleId = RuleId::new("table.keep-off");
pub const GROUP: RuleId = RuleId::new("table.group");
pub const CHARGE: RuleId = RuleId::new("table.charge");
pub const ONE_PER_FACE: RuleId = RuleId::new("table.one-per-face");
pub const DRESS: RuleId = RuleId::new("table.dress");
pub const MELEE: RuleId = RuleId::new("table.melee");
pub const ENGAGED: RuleId = RuleId::new("table.engaged");
pub const TURN_TO_FACE: RuleId = RuleId::new("table.turn-to-face");
pub const ARC: RuleId = RuleId::new("table.arc");
pub const SIGHT: RuleId = RuleId::new("table.sight");
pub const TERRAIN: RuleId = RuleId::new("table.terrain");
pub const DEPLOY: RuleId = RuleId::new("table.deploy");
pub const RESERVES: RuleId = RuleId::new("table.reserves");
pub const VICTORY: RuleId = RuleId::new("table.victory");
pub const UMPIRE: RuleId = RuleId::new("table.umpire");

/// Brings the [`Layout`] up to date with the components. A book may add to it whatever else is derived from them.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Survey;

/// Runs as a side's turn begins.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SideTurn;

/// Runs after every order and every phase.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reckon;

/// Runs as each turn ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct TurnEnd;

/// Runs when the last turn ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Dusk;

pub(super) fn install(rules: &mut RuleSet, level: &Level) {
    rules
        .insert(Roster::default())
        .insert(Layout::default())
        .insert(Events::default())
        .insert(PendingBlows::default())
        .insert(Ordered(Action::Advance))
        .track_resource(victory::Verdict::default())
        .track_resource(victory::Holders::default())
        .track::<Status>()
        .track::<Position>()
        .track::<Facing>()
        .track::<Footprint>()
        .track::<Contacts>()
        .track::<Acted>()
        .track::<Service>()
        .track::<Ammo>()
        .track::<Formation>()
        .track::<Cohesion>()
        .schedule(Survey, survey)
        .schedule(SideTurn, ready_the_side)
        .schedule(Reckon, victory::end_at_once.run_if(victory::might_be_over))
        .schedule(Dusk, victory::judge_the_day);
    if level.units.iter().any(|unit| unit.arrives.is_some()) {
        rules.schedule(SideTurn, reserves::bring_on.after(ready_the_side));
    }
    if level.places().next().is_some() {
        rules.schedule(Reckon, victory::take_places.run_if(victory::has_battle_begun).before(victory::end_at_once));
    }
    install_armies(rules, level);
}

/// Each is left out of a level that does not ask for it.
fn install_armies(rules: &mut RuleSet, level: &Level) {
    let has_break_points = level.sides.iter().any(|side| side.break_point.is_some())
        || level.wings.iter().any(|wing| wing.break_point.is_some());
    if has_break_points || level.units.iter().any(Muster::returns) {
        rules.schedule(TurnEnd, (morale::commands_quit, morale::armies_break, reserves::make_fresh).chain());
    }
    let has_obstacles = level.table.features_of(Terrain::is_obstacle).next().is_some();
    let has_activations = level.sides.iter().any(|side| side.activations.is_some());
    if has_obstacles || has_activations || level.units.iter().any(|unit| unit.released.is_some()) {
        let terms = (release::unleash, activations::count, obstacle::forget_old_melees).chain();
        rules.schedule(Reckon, terms.run_if(victory::has_battle_begun).after(victory::end_at_once));
    }
    if has_activations {
        rules.schedule(SideTurn, activations::renew.before(ready_the_side));
    }
}

/// The systems of a book's move phase that carry out moves, charges and turns.
pub fn manoeuvres() -> ScheduleConfigs<ScheduleSystem> {
    let charging = (charge::charge_home, charge::note_the_obstacle).chain();
    (march::make_moves, charging, melee::turn_to_face, dress::close_in_after_a_turn).chain()
}

/// For a schedule that looks at the [`Layout`] after it has moved or removed a unit.
pub fn resurvey() -> ScheduleConfigs<ScheduleSystem> {
    (|world: &mut World| world.run_rules(Survey)).into_configs()
}

fn ready_the_side(clock: Res<Clock>, mut units: Units<(&SideId, &mut Acted)>) {
    units.for_each(|_, (side, mut acted)| {
        if *side == clock.side {
            *acted = Acted::default();
        }
    });
}
