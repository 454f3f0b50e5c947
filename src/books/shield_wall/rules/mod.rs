//! The round of Shield Wall, and the systems of each phase in the order that they run.

pub mod attack;
pub mod banner;
pub mod chain;
pub mod d20;
pub mod feats;
pub mod manoeuvres;
pub mod movement;
pub mod orders;
pub mod reactions;
pub mod round;
pub mod spells;
pub mod wounds;

use bevy_ecs::prelude::*;

use self::round::{ACT, DECLARE, REGROUP};
use crate::battle::rules::march;
use crate::battle::{Closing, Opening, Phase, RuleSet};

/// One attack, from its modifiers to all that follows from a hit.
const SWING: Phase = Phase("swing");

pub fn install(set: &mut RuleSet) {
    set.track_resource(round::Round::default())
        .track_resource(reactions::Habits::default())
        .insert(attack::Swing::default())
        .schedule(Phase::DEPLOY, (march::make_moves, reactions::change_habit).chain())
        .schedule(Opening(DECLARE), (round::begin, round::roll_initiative).chain())
        .schedule(DECLARE, (chain::declare, reactions::change_habit).chain())
        .schedule(Opening(ACT), (chain::judge, round::begin_turn, banner::dip, banner::hearten).chain())
        .schedule(
            ACT,
            (
                (movement::walk, manoeuvres::march, manoeuvres::dash, chain::judge).chain(),
                (attack::make, spells::cast, feats::perform, reactions::change_habit).chain(),
                (chain::judge, wounds::give_up).chain(),
            )
                .chain(),
        )
        .schedule(Closing(ACT), (banner::keep_up_or_lower, round::end_turn).chain())
        .schedule(
            REGROUP,
            (manoeuvres::regroup, manoeuvres::break_ranks, reactions::change_habit, chain::judge, wounds::give_up)
                .chain(),
        )
        .schedule(
            SWING,
            (
                (attack::weigh, reactions::protect, attack::roll_to_hit).chain(),
                (attack::roll_damage, reactions::intercept, attack::wound, attack::pull_down, chain::intimidate)
                    .chain()
                    .run_if(attack::has_hit),
            )
                .chain(),
        );
}
