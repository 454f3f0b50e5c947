//! The kinds of name that the engine knows things by.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

use crate::word;

word! {
    /// A unit's `id` in its level. It outlives any `Entity`.
    #[derive(Component)]
    UnitId
}

word! {
    /// A side's `id` in its level.
    #[derive(Component)]
    SideId
}

word! {
    /// What refusals, factors, events and the rule reference all call a rule, such as `table.arc`.
    const RuleId
}

word! {
    /// A spell's name in an order.
    const Spell
}

word! {
    /// A phase of the turn, and the label of the schedule that plays it.
    #[derive(ScheduleLabel)]
    const Phase
}

impl Phase {
    /// Before anything has happened. Only the `begin` order is taken.
    pub const MUSTER: Self = Self::new("muster");
    pub const DEPLOY: Self = Self::new("deploy");
    pub const MOVE: Self = Self::new("move");
    pub const SHOOT: Self = Self::new("shoot");
    pub const MELEE: Self = Self::new("melee");
    pub const COHESION: Self = Self::new("cohesion");
}
