//! The table's rules, which every book shares: read-only checks, and the systems that carry out what passed them.

pub mod charge;
pub mod deploy;
pub mod dress;
pub mod group;
pub mod march;
pub mod melee;
pub mod reserves;
pub mod shooting;
pub mod victory;
pub mod wheel;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

use super::field::survey;
use super::{
    Acted, Action, Ammo, Clock, Cohesion, Contacts, Events, Facing, Footprint, Formation, Layout, Ordered,
    PendingBlows, Position, Roster, RuleId, RuleSet, SideId, Status, Units,
};

pub const TURN: RuleId = RuleId("table.turn");
pub const BASE: RuleId = RuleId("table.base");
pub const MOVE: RuleId = RuleId("table.move");
pub const WHEEL: RuleId = RuleId("table.wheel");
pub const BLOCKED: RuleId = RuleId("table.blocked");
pub const KEEP_OFF: RuleId = RuleId("table.keep-off");
pub const GROUP: RuleId = RuleId("table.group");
pub const CHARGE: RuleId = RuleId("table.charge");
pub const ONE_PER_FACE: RuleId = RuleId("table.one-per-face");
pub const DRESS: RuleId = RuleId("table.dress");
pub const MELEE: RuleId = RuleId("table.melee");
pub const ENGAGED: RuleId = RuleId("table.engaged");
pub const TURN_TO_FACE: RuleId = RuleId("table.turn-to-face");
pub const ARC: RuleId = RuleId("table.arc");
pub const SIGHT: RuleId = RuleId("table.sight");
pub const TERRAIN: RuleId = RuleId("table.terrain");
pub const DEPLOY: RuleId = RuleId("table.deploy");
pub const RESERVES: RuleId = RuleId("table.reserves");
pub const VICTORY: RuleId = RuleId("table.victory");
pub const UMPIRE: RuleId = RuleId("table.umpire");

/// Brings the [`Layout`] up to date with the components.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Survey;

/// Runs as a side's turn begins.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SideTurn;

/// Runs after every order and every phase.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reckon;

/// Runs when the last turn ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Dusk;

pub(super) fn install(rules: &mut RuleSet) {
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
        .track::<Ammo>()
        .track::<Formation>()
        .track::<Cohesion>()
        .schedule(Survey, survey)
        .schedule(SideTurn, (ready_the_side, reserves::bring_on).chain())
        .schedule(
            Reckon,
            (survey, victory::take_places.run_if(victory::has_battle_begun), victory::end_at_once).chain(),
        )
        .schedule(Dusk, victory::judge_the_day);
}

/// The systems of a book's move phase that carry out moves, charges and turns.
pub fn manoeuvres() -> ScheduleConfigs<ScheduleSystem> {
    (march::make_moves, charge::charge_home, melee::turn_to_face, dress::close_in_after_a_turn).chain()
}

/// For a schedule that looks at the [`Layout`] after it has moved or removed a unit.
pub fn resurvey() -> ScheduleConfigs<ScheduleSystem> {
    (|world: &mut World| world.run_schedule(Survey)).into_configs()
}

fn ready_the_side(clock: Res<Clock>, mut units: Units<(&SideId, &mut Acted)>) {
    units.for_each(|_, (side, mut acted)| {
        if *side == clock.side {
            *acted = Acted::default();
        }
    });
}
