//! `hero.round` and `hero.turn`: whose turn it is, and what comes back to each creature when.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::d20;
use crate::battle::{
    Clock, Dice, Die, Effect, Event, Factor, Feat, Field, Ground, Phase, Question, Roll, RuleId, Stage, UnitId,
    UnitWorld, Units,
};
use crate::books::shield_wall::creature::{CreatureMut, Health, Turn, creature, those};

pub const ROUND: RuleId = RuleId("hero.round");
pub const TURN: RuleId = RuleId("hero.turn");

pub const DECLARE: Phase = Phase("declare");
pub const ACT: Phase = Phase("act");
pub const REGROUP: Phase = Phase("regroup");

/// There is an `act` for each creature, of whichever side: see [`following`].
pub const STAGES: [Stage; 6] = [
    Stage::ordered(0, DECLARE),
    Stage::ordered(1, DECLARE),
    Stage::ordered(0, ACT),
    Stage::ordered(1, ACT),
    Stage::ordered(0, REGROUP),
    Stage::ordered(1, REGROUP),
];

/// `wall.charge`
const CHARGE_BONUS: i16 = 5;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Round {
    /// The creature whose turn it is, or last was.
    pub acting: Option<UnitId>,
    /// For each side, in the level's order.
    pub has_dashed: [bool; 2],
    pub has_regrouped: [bool; 2],
}

pub fn initiative(turn: &Turn, round: u16) -> Option<i16> {
    Some(turn.initiative?.saturating_add(if turn.charges_in == Some(round) { CHARGE_BONUS } else { 0 }))
}

/// The next creature this round that can take its turn.
fn next(field: Field) -> Option<UnitId> {
    let (round, acting) = (field.clock().turn, field.resource::<Round>().acting);
    let rank = |(index, unit)| Some((Reverse(initiative(field.get(unit)?, round)?), index));
    let passed = field.ids().enumerate().find(|&(_, unit)| Some(unit) == acting).and_then(rank);
    let waiting = field.ids().enumerate().filter_map(|it| Some((rank(it).filter(|&rank| Some(rank) > passed)?, it.1)));
    let able = waiting.filter(|&(_, unit)| creature(field, unit).is_ok_and(|it| it.is_conscious()));
    able.min_by_key(|&(rank, _)| rank).map(|(_, unit)| unit)
}

pub fn following(field: Field, usual: Option<Clock>) -> Option<Clock> {
    let clock = field.clock();
    if clock.phase != ACT && usual.is_none_or(|usual| usual.phase != ACT) {
        return usual;
    }
    let regroup = Clock { side: field.level.sides[0].id, phase: REGROUP, ..clock };
    Some(next(field).and_then(|unit| field.get(unit)).map_or(regroup, |&side| Clock { side, phase: ACT, ..clock }))
}

/// `wall.declare`: a formation lasts for one round.
pub(super) fn begin(clock: Res<Clock>, ground: Res<Ground>, mut round: ResMut<Round>, mut units: Units<&mut Turn>) {
    if ground.0.seat(clock.side) == 0 {
        *round = Round::default();
        units.for_each(|_, mut turn| {
            *turn = Turn { is_member: false, actions: 1, has_acted: false, second_reaction: true, marched: 0, ..*turn };
        });
    }
}

/// `hero.round`: as each creature is first on the table when a round opens.
pub(super) fn roll_initiative(world: &mut World) {
    let unrolled = those(Field::new(world), |_, _| true).filter(|it| it.turn.initiative.is_none());
    for (unit, side, bonus) in unrolled.map(|it| (it.id, it.side, it.profile.dexterity)).collect::<Vec<_>>() {
        let roll = world.resource_mut::<Dice>().roll(Question { rule: ROUND, side, unit, target: None, die: Die::D20 });
        let total = roll.total() as i16 + i16::from(bonus);
        world.unit_mut::<Turn>(unit).into_iter().for_each(|mut turn| turn.initiative = Some(total));
        world.tell(Event::Roll(Roll {
            factors: vec![Factor { rule: ROUND, unit, effect: Effect::Add(bonus) }],
            ..roll
        }));
    }
}

pub(super) fn begin_turn(world: &mut World) {
    let Some(unit) = next(Field::new(world)) else { return };
    world.resource_mut::<Round>().acting = Some(unit);
    world.unit_mut::<Turn>(unit).into_iter().for_each(|mut turn| turn.reaction = true);
    world.unit_mut::<Health>(unit).into_iter().for_each(|mut health| health.dodging = false);
    d20::note(world, ROUND, unit, BEGIN_TURN);
}

pub const BEGIN_TURN: Feat = Feat("begin-turn");

pub(super) fn end_turn(round: Res<Round>, mut units: Units<CreatureMut>) {
    units.for_each(|unit, mut it| {
        it.turn.has_mobbed = false;
        if Some(unit) == round.acting {
            *it.turn = Turn { bonus_action: true, disengaged: false, walked: 0, dashed: 0, ..*it.turn };
            it.health.fear_turns = it.health.fear_turns.saturating_sub(1);
            it.health.fears = it.health.fears.filter(|_| it.health.fear_turns > 0);
        }
    });
}
