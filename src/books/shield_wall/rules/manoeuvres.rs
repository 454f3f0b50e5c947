//! The formation's own moves: the march, the dash, the regroup and the charge. Each is allowed or refused whole.

use bevy_ecs::prelude::*;

use super::chain::CHARGE;
use super::movement::{self, MOVE, Stride};
use super::{chain, round};
use crate::battle::rules::TURN;
use crate::battle::{Action, Field, March, Order, Ordered, Reason, Refusal, RuleId, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Turn, creature, foes};
use crate::books::shield_wall::events::{WallEvent, befall};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::numbers::Numbers;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::paths::Going;
use crate::books::shield_wall::shapes::{Pattern, Shape, is_chain};
use crate::books::shield_wall::situation::Round;
use crate::books::shield_wall::squares::Body;

pub const MARCH: RuleId = RuleId::new("wall.march");
pub const DASH: RuleId = RuleId::new("wall.dash");
pub const LEFT_BEHIND: RuleId = RuleId::new("wall.left-behind");
pub const REGROUP: RuleId = RuleId::new("wall.regroup");

fn refusal(rule: RuleId, sentence: &'static str) -> Refusal {
    Refusal { rule, reason: Reason::Battle(sentence) }
}

/// `wall.march`: what is left of a member's feet this round.
pub fn march_left(field: Field, member: &Creature) -> u16 {
    field.resource::<Numbers>().formation_speed.saturating_sub(member.turn.marched)
}

/// The way of each member who changes squares. Those who move together make way for each other.
fn plan(
    field: Field,
    rule: RuleId,
    moves: &[March],
    budget: impl Fn(&Creature) -> u16,
) -> Result<Vec<Stride>, Refusal> {
    let mut goals: Vec<(Creature, Body)> = Vec::new();
    for march in moves {
        let it = creature(field, march.unit)?;
        it.refuse(rule, "is not in the formation").when(!it.turn.is_member)?;
        let goal = Body::around(march.to, it.body.size);
        for (other, theirs) in &goals {
            it.refuse(TURN, "may move only once in an order").when(other.id == it.id)?;
            Refusal::between(MOVE, it.id, "would stop in the square of", other.id).when(goal.steps_to(*theirs) == 0)?;
        }
        goals.push((it, goal));
    }
    goals.retain(|(it, goal)| it.body != *goal);
    let moving: Vec<_> = goals.iter().map(|(it, _)| it.id).collect();
    let Some((first, _)) = goals.first() else { return Ok(Vec::new()) };
    let shared = Going::of(field, first, &moving);
    let mut strides = Vec::new();
    for (it, goal) in &goals {
        let path = movement::route(&shared.for_fellow(it, &moving), it, goal.corner, budget(it), rule)?;
        strides.push(Stride { unit: it.id, path });
    }
    Ok(strides)
}

/// Where each of `members` is after some strides.
pub fn places(members: &[Creature], strides: &[Stride]) -> Vec<Body> {
    let place = |it: &Creature| {
        strides.iter().find(|stride| stride.unit == it.id).map_or(it.body, |stride| it.body.on(stride.path.end()))
    };
    members.iter().map(place).collect()
}

pub fn plan_march(field: Field, moves: &[March]) -> Result<Vec<Stride>, Refusal> {
    let leader = round::actor(field).filter(|actor| actor.turn.is_member);
    leader.ok_or(refusal(MARCH, "The formation moves only in the turn of one of its members."))?;
    let strides = plan(field, MARCH, moves, |member| march_left(field, member))?;
    refusal(MARCH, "That would move nobody.").when(strides.is_empty()).map(|()| strides)
}

/// Whether `unit` could lead a dash, wherever to.
pub fn check_dash_leader(field: Field<'_>, unit: UnitId) -> Result<Creature<'_>, Refusal> {
    let leader = round::check_actor(field, unit)?;
    leader.refuse(DASH, "is not in a formation").when(!leader.turn.is_member)?;
    refusal(DASH, "The formation has already dashed this round.")
        .when(field.resource::<Round>().has_dashed[field.level.seat(leader.side)])?;
    round::check_action(&leader).map(|()| leader)
}

/// `wall.left-behind`
pub fn is_left_behind(member: &Creature, leader: UnitId) -> bool {
    member.turn.has_acted && member.id != leader
}

pub fn plan_dash(field: Field, unit: UnitId, moves: &[March]) -> Result<Vec<Stride>, Refusal> {
    let leader = check_dash_leader(field, unit)?;
    let strides = plan(field, DASH, moves, |_| field.resource::<Numbers>().formation_speed)?;
    refusal(DASH, "That would move nobody.").when(strides.is_empty())?;
    for stride in &strides {
        let it = creature(field, stride.unit)?;
        it.refuse(LEFT_BEHIND, "has used an action this round, and is left behind").when(is_left_behind(&it, unit))?;
    }
    refusal(LEFT_BEHIND, "A dash must leave all the members in one chain.")
        .when(!is_chain(&places(&chain::members(field, leader.side), &strides)))
        .map(|()| strides)
}

/// The members of the deciding side's chain, if it may still regroup or charge.
pub fn check_regrouping(field: Field<'_>, rule: RuleId) -> Result<Vec<Creature<'_>>, Refusal> {
    let side = field.clock().side;
    let members = chain::members(field, field.clock().side);
    refusal(rule, "That takes a formation whose chain is intact.").when(members.is_empty())?;
    refusal(rule, "The formation has already regrouped this round.")
        .when(field.resource::<Round>().has_regrouped[field.level.seat(side)])
        .map(|()| members)
}

pub fn plan_regroup(field: Field, moves: &[March]) -> Result<Vec<Stride>, Refusal> {
    let members = check_regrouping(field, REGROUP)?;
    let strides = plan(field, REGROUP, moves, |_| field.resource::<Numbers>().regroup_speed)?;
    let enemies: Vec<_> = foes(field, field.clock().side).map(|foe| foe.body).collect();
    refusal(REGROUP, "A regroup must end in a line, a wedge or a V.")
        .when(Pattern::of(&places(&members, &strides), &enemies).shape == Shape::None)
        .map(|()| strides)
}

pub(super) fn march(world: &mut World) {
    let Action::Own(Order::MoveGroup { moves }) = &world.resource::<Ordered>().0 else { return };
    let Ok(strides) = plan_march(Field::new(world), moves) else { return };
    for Stride { unit, path } in &strides {
        if let Some(mut turn) = world.unit_mut::<Turn>(*unit) {
            turn.marched += path.feet();
        }
    }
    movement::travel(world, MARCH, &strides);
}

pub(super) fn dash(world: &mut World) {
    let Some(&WallOrder::Dash { unit, ref moves }) = world.resource::<Ordered>().own() else { return };
    let field = Field::new(world);
    let Ok(strides) = plan_dash(field, unit, moves) else { return };
    let seat = field.level.seat(field.clock().side);
    world.resource_mut::<Round>().has_dashed[seat] = true;
    if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
        turn.spend_action();
    }
    for stride in strides.iter().filter(|stride| stride.unit != unit) {
        if let Some(mut turn) = world.unit_mut::<Turn>(stride.unit) {
            turn.actions = 0;
        }
    }
    befall(world, DASH, unit, Feat::LEAD_DASH);
    movement::travel(world, DASH, &strides);
}

pub(super) fn regroup(world: &mut World) {
    let Some(WallOrder::Regroup { moves }) = world.resource::<Ordered>().own() else { return };
    let field = Field::new(world);
    let Ok(strides) = plan_regroup(field, moves) else { return };
    let side = field.clock().side;
    let seat = field.level.seat(side);
    world.resource_mut::<Round>().has_regrouped[seat] = true;
    movement::travel(world, REGROUP, &strides);
    chain::announce(world, REGROUP, side);
}

pub(super) fn break_ranks(world: &mut World) {
    let Some(WallOrder::BreakRanks) = world.resource::<Ordered>().own() else { return };
    let field = Field::new(world);
    let clock = field.clock();
    let members: Vec<_> = chain::members(field, clock.side).iter().map(|member| member.id).collect();
    chain::enrol(world, &members, false);
    for unit in members {
        if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
            turn.charges_in = Some(clock.turn + 1);
        }
    }
    world.tell(WallEvent::Chain { rule: CHARGE, side: clock.side, units: Vec::new() });
}
