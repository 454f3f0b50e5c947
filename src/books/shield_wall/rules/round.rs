//! `hero.round` and `hero.turn`: whose turn it is, and what comes back to each creature when.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;

use crate::battle::{
    Changes, Clock, Dice, Die, Effect, Event, Factor, Field, Phase, Question, Refusal, Roll, Roster, RuleId, Setting,
    Stage, UnitId, UnitWorld, Units, rules,
};
use crate::books::shield_wall::creature::{Creature, DOWN, Health, Turn, creature, those};
use crate::books::shield_wall::events::befall;
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::situation::Round;

pub const ROUND: RuleId = RuleId::new("hero.round");
pub const TURN: RuleId = RuleId::new("hero.turn");

pub const DECLARE: Phase = Phase::new("declare");
pub const ACT: Phase = Phase::new("act");
pub const REGROUP: Phase = Phase::new("regroup");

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

pub fn initiative(turn: &Turn, round: u16) -> Option<i16> {
    Some(turn.initiative?.saturating_add(if turn.charges_in == Some(round) { CHARGE_BONUS } else { 0 }))
}

/// Every creature that has rolled its initiative, in the order of their turns in one round.
#[derive(Resource, Default)]
pub struct Track {
    round: u16,
    turns: Vec<(Rank, UnitId)>,
}

/// The higher initiative goes first, and then the earlier in the level.
type Rank = (Reverse<i16>, usize);

fn rank(turn: &Turn, round: u16, number: usize) -> Option<Rank> {
    Some((Reverse(initiative(turn, round)?), number))
}

/// Brings the [`Track`] up to date, which is seldom needed within a round.
pub(super) fn sort_the_track(
    clock: Res<Clock>,
    roster: Res<Roster>,
    changes: Changes<Changed<Turn>>,
    units: Units<&Turn>,
    mut track: ResMut<Track>,
) {
    let rank_of = |unit| rank(units.get(unit)?, clock.turn, roster.number(unit)?);
    let is_in_place = |unit| match rank_of(unit) {
        Some(rank) => track.turns.binary_search_by_key(&rank, |&(rank, _)| rank).is_ok(),
        None => track.turns.iter().all(|&(_, other)| other != unit),
    };
    if track.round != clock.turn || !changes.ids().into_iter().all(is_in_place) {
        track.round = clock.turn;
        track.turns = roster.ids().filter_map(|unit| Some((rank_of(unit)?, unit))).collect();
        track.turns.sort_unstable_by_key(|&(rank, _)| rank);
    }
}

/// The next creature this round that can take its turn.
fn next(field: Field) -> Option<UnitId> {
    let acting = field.resource::<Round>().acting;
    let passed = acting.and_then(|unit| rank(field.get(unit)?, field.clock().turn, field.number(unit)?));
    let turns = &field.resource::<Track>().turns;
    let waiting = &turns[turns.partition_point(|&(rank, _)| Some(rank) <= passed)..];
    waiting.iter().map(|&(_, unit)| unit).find(|&unit| creature(field, unit).is_ok_and(|it| it.is_conscious()))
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
pub(super) fn begin(clock: Res<Clock>, setting: Res<Setting>, mut round: ResMut<Round>, mut units: Units<&mut Turn>) {
    if setting.0.seat(clock.side) == 0 {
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
        if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
            turn.initiative = Some(total);
        }
        world.tell(Event::Roll(Roll {
            factors: vec![Factor { rule: ROUND, unit, effect: Effect::Add(bonus) }],
            ..roll
        }));
    }
}

pub(super) fn begin_turn(world: &mut World) {
    let Some(unit) = next(Field::new(world)) else { return };

    if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
        turn.reaction = true;
    }
    if let Some(mut health) = world.unit_mut::<Health>(unit) {
        health.dodging = false;
    }
    befall(world, ROUND, unit, Feat::BEGIN_TURN);
}

pub(super) fn forget_the_mob(mut turns: Query<&mut Turn, Changed<Turn>>) {
    for mut turn in &mut turns {
        if turn.has_mobbed {
            turn.has_mobbed = false;
        }
    }
}

pub(super) fn end_turn(round: Res<Round>, mut units: Units<(&mut Turn, &mut Health)>) {
    let Some((mut turn, mut health)) = round.acting.and_then(|unit| units.get_mut(unit)) else { return };
    *turn = Turn { bonus_action: true, disengaged: false, walked: 0, dashed: 0, ..*turn };
    health.fear_turns = health.fear_turns.saturating_sub(1);
    if health.fear_turns == 0 {
        health.fears = None;
    }
}

/// The creature whose turn it is.
pub fn actor(field: Field<'_>) -> Option<Creature<'_>> {
    creature(field, field.resource::<Round>().acting.filter(|_| field.clock().phase == ACT)?).ok()
}

pub fn check_actor(field: Field<'_>, unit: UnitId) -> Result<Creature<'_>, Refusal> {
    let it = actor(field).filter(|actor| actor.id == unit).ok_or(Refusal::new(
        rules::TURN,
        unit,
        "must wait for its own turn",
    ))?;
    it.refuse(DOWN, "is down").when(!it.is_conscious()).map(|()| it)
}

pub fn check_action(it: &Creature) -> Result<(), Refusal> {
    it.refuse(TURN, "has no action left this round").when(it.turn.actions == 0)
}
