//! Which orders the book takes, from whom and when, and which rule checks each.

use super::attack::{self};
use super::round::{ACT, DECLARE, REGROUP, actor, check_action, check_actor};
use super::{chain, feats, manoeuvres, movement, reactions, spells};

use crate::battle::{Field, Order, OrderKind, Phase, Refusal, UnitId};
use crate::books::shield_wall::creature::{DOWN, Health, Means, Profile, Style, creature, foes};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders as own;
use crate::books::shield_wall::orders::WallOrder;

pub const KINDS: [OrderKind; 12] = [
    OrderKind::Move,
    OrderKind::MoveGroup,
    OrderKind::Charge,
    OrderKind::Shoot,
    OrderKind::Cast,
    own::ATTACK,
    own::ACT,
    own::DASH,
    own::DECLARE,
    own::REGROUP,
    own::BREAK_RANKS,
    own::REACT,
];

pub fn check_muster(unit: UnitId, profile: &Profile, health: &Health) -> Result<(), Refusal> {
    Refusal::new(DOWN, unit, "starts with as many wounds as it has hit points").when(health.hit_points == 0)?;
    Refusal::new(reactions::PROTECTION, unit, "needs a shield for the protection style")
        .when(profile.style == Style::Protection && !profile.shield)?;
    Refusal::new(chain::BANNER, unit, "has no shield, so it could never carry a banner in a chain")
        .when(profile.banner && !profile.shield)
}

pub fn check_moment(phase: Phase, kind: OrderKind) -> Result<(), &'static str> {
    let (wanted, complaint) = match kind {
        own::REACT => return Ok(()),
        OrderKind::Move | OrderKind::MoveGroup if phase == Phase::DEPLOY => return Ok(()),
        own::DECLARE => (DECLARE, "A formation is declared as the round starts."),
        own::REGROUP | own::BREAK_RANKS => (REGROUP, "A chain regroups or charges as the round ends."),
        _ if KINDS.contains(&kind) => (ACT, "That order is given in a creature's turn."),
        _ => return Err("This rule book has no such order."),
    };
    if phase == wanted { Ok(()) } else { Err(complaint) }
}

/// `table.turn` and `hero.turn`. The formation's orders name creatures whose turn it is not, and check their own.
pub fn check_readiness(field: Field, unit: UnitId, kind: OrderKind) -> Result<(), Refusal> {
    let takes_action = matches!(kind, own::ATTACK | OrderKind::Charge | OrderKind::Shoot | OrderKind::Cast);
    if field.clock().phase == Phase::DEPLOY || !(takes_action || matches!(kind, OrderKind::Move | own::ACT)) {
        return Ok(());
    }
    let it = check_actor(field, unit)?;
    if takes_action { check_action(&it) } else { Ok(()) }
}

pub fn check(field: Field, order: &Order) -> Result<(), Refusal> {
    let it = |unit| creature(field, unit);
    match *order {
        Order::Move(_) | Order::MoveGroup { .. } if field.clock().phase == Phase::DEPLOY => Ok(()),
        Order::Move(march) => movement::plan(field, &it(march.unit)?, march.to).map(drop),
        Order::MoveGroup { ref moves } => manoeuvres::plan_march(field, moves).map(drop),
        Order::Shoot { unit, target } => attack::check(field, &it(unit)?, &it(target)?, Means::Bow),
        Order::Charge { unit, target } => movement::plan_charge(field, &it(unit)?, &it(target)?).map(drop),
        Order::Cast { unit, spell, at } => spells::check(field, &it(unit)?, spell, at),
        _ => order.own().map_or(Ok(()), |own| check_own(field, own)),
    }
}

fn check_own(field: Field, order: &WallOrder) -> Result<(), Refusal> {
    let it = |unit| creature(field, unit);
    match *order {
        WallOrder::Dash { unit, ref moves } => manoeuvres::plan_dash(field, unit, moves).map(drop),
        WallOrder::Regroup { ref moves } => manoeuvres::plan_regroup(field, moves).map(drop),
        WallOrder::BreakRanks => manoeuvres::check_regrouping(field, chain::CHARGE).map(drop),
        WallOrder::Declare { ref units } => chain::check(field, units),
        WallOrder::Attack { unit, target } => attack::check(field, &it(unit)?, &it(target)?, Means::Melee),
        WallOrder::Act { unit, action } => feats::check(&it(unit)?, action),
        WallOrder::React { .. } => Ok(()),
    }
}

pub fn propose(field: Field, unit: UnitId) -> Vec<Order> {
    let Ok(it) = creature(field, unit) else { return Vec::new() };
    match field.clock().phase {
        DECLARE => chain::largest(field, it.side)
            .filter(|units| units.contains(&unit))
            .map(|units| WallOrder::Declare { units }.into())
            .into_iter()
            .collect(),
        REGROUP if it.turn.is_member => vec![WallOrder::BreakRanks.into()],
        ACT if actor(field).is_some_and(|actor| actor.id == unit) => {
            let attacks = foes(field, it.side).map(|foe| WallOrder::Attack { unit, target: foe.id }.into());
            let feats = Feat::ACTIONS.map(|action| WallOrder::Act { unit, action: Feat(action) }.into());
            attacks.chain(spells::propose(field, &it)).chain(feats).collect()
        }
        _ => Vec::new(),
    }
}
