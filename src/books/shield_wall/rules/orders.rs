//! Which orders the book takes, from whom and when, and which rule checks each.

use super::attack::{self, Means};
use super::round::{self, ACT, DECLARE, REGROUP, Round};
use super::{chain, feats, manoeuvres, movement, reactions, spells};
use crate::battle::rules::TURN;
use crate::battle::{Field, Order, OrderKind, Phase, Refusal, UnitId};
use crate::books::shield_wall::creature::{Creature, Profile, Style, creature, foes};

pub const KINDS: [OrderKind; 12] = [
    OrderKind::Move,
    OrderKind::MoveGroup,
    OrderKind::Charge,
    OrderKind::Shoot,
    OrderKind::Cast,
    OrderKind::Attack,
    OrderKind::Act,
    OrderKind::Dash,
    OrderKind::Declare,
    OrderKind::Regroup,
    OrderKind::BreakRanks,
    OrderKind::React,
];

pub fn check_muster(unit: UnitId, profile: &Profile) -> Result<(), Refusal> {
    Refusal::new(reactions::PROTECTION, unit, "needs a shield for the protection style")
        .when(profile.style == Style::Protection && !profile.shield)?;
    Refusal::new(chain::BANNER, unit, "has no shield, so it could never carry a banner in a chain")
        .when(profile.banner && !profile.shield)
}

pub fn check_moment(phase: Phase, kind: OrderKind) -> Result<(), &'static str> {
    let (wanted, complaint) = match kind {
        OrderKind::React => return Ok(()),
        OrderKind::Move | OrderKind::MoveGroup if phase == Phase::DEPLOY => return Ok(()),
        OrderKind::Declare => (DECLARE, "A formation is declared as the round starts."),
        OrderKind::Regroup | OrderKind::BreakRanks => (REGROUP, "A chain regroups or charges as the round ends."),
        _ if KINDS.contains(&kind) => (ACT, "That order is given in a creature's turn."),
        _ => return Err("This rule book has no such order."),
    };
    if phase == wanted { Ok(()) } else { Err(complaint) }
}

/// The creature whose turn it is.
pub fn actor(field: Field<'_>) -> Option<Creature<'_>> {
    creature(field, field.resource::<Round>().acting.filter(|_| field.clock().phase == ACT)?).ok()
}

/// `table.turn` and `hero.turn`. The formation's orders name creatures whose turn it is not, and check their own.
pub fn check_readiness(field: Field, unit: UnitId, kind: OrderKind) -> Result<(), Refusal> {
    let takes_action = matches!(kind, OrderKind::Attack | OrderKind::Charge | OrderKind::Shoot | OrderKind::Cast);
    if field.clock().phase == Phase::DEPLOY || !(takes_action || matches!(kind, OrderKind::Move | OrderKind::Act)) {
        return Ok(());
    }
    let it = check_actor(field, unit)?;
    if takes_action { check_action(&it) } else { Ok(()) }
}

pub fn check_actor(field: Field<'_>, unit: UnitId) -> Result<Creature<'_>, Refusal> {
    let it =
        actor(field).filter(|actor| actor.id == unit).ok_or(Refusal::new(TURN, unit, "must wait for its own turn"))?;
    it.refuse(super::wounds::DOWN, "is down").when(!it.is_conscious()).map(|()| it)
}

pub fn check_action(it: &Creature) -> Result<(), Refusal> {
    it.refuse(round::TURN, "has no action left this round").when(it.turn.actions == 0)
}

pub fn check(field: Field, order: &Order) -> Result<(), Refusal> {
    let it = |unit| creature(field, unit);
    match *order {
        Order::Move(_) | Order::MoveGroup { .. } if field.clock().phase == Phase::DEPLOY => Ok(()),
        Order::Move(march) => movement::plan(field, &it(march.unit)?, march.to).map(drop),
        Order::MoveGroup { ref moves } => manoeuvres::plan_march(field, moves).map(drop),
        Order::Dash { unit, ref moves } => manoeuvres::plan_dash(field, unit, moves).map(drop),
        Order::Regroup { ref moves } => manoeuvres::plan_regroup(field, moves).map(drop),
        Order::BreakRanks => manoeuvres::check_regrouping(field, manoeuvres::CHARGE).map(drop),
        Order::Declare { ref units } => chain::check(field, units),
        Order::Attack { unit, target } => attack::check(field, &it(unit)?, &it(target)?, Means::Melee),
        Order::Shoot { unit, target } => attack::check(field, &it(unit)?, &it(target)?, Means::Bow),
        Order::Charge { unit, target } => movement::plan_charge(field, &it(unit)?, &it(target)?).map(drop),
        Order::Cast { unit, spell, at } => spells::check(field, &it(unit)?, spell, at),
        Order::Act { unit, action } => feats::check(field, &it(unit)?, action),
        _ => Ok(()),
    }
}

pub fn propose(field: Field, unit: UnitId) -> Vec<Order> {
    let Ok(it) = creature(field, unit) else { return Vec::new() };
    match field.clock().phase {
        DECLARE => chain::largest(field, it.side)
            .filter(|units| units.contains(&unit))
            .map(|units| Order::Declare { units })
            .into_iter()
            .collect(),
        REGROUP if it.turn.is_member => vec![Order::BreakRanks],
        ACT if actor(field).is_some_and(|actor| actor.id == unit) => {
            let attacks = foes(field, it.side).map(|foe| Order::Attack { unit, target: foe.id });
            let feats = feats::ALL.into_iter().map(|action| Order::Act { unit, action });
            attacks.chain(spells::propose(field, &it)).chain(feats).collect()
        }
        _ => Vec::new(),
    }
}
