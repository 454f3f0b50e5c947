//! The chain: declaring it, and whether it still holds.

use bevy_ecs::prelude::*;

use crate::battle::{Field, Order, Ordered, Position, Reason, Refusal, RuleId, SideId, Status, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Health, Profile, Turn, creature, foes, those};
use crate::books::shield_wall::events::{WallEvent, befall};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::numbers::Numbers;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::shapes::{FEWEST_MEMBERS, Pattern, groups, is_chain};
use crate::books::shield_wall::squares::Body;
use rustc_hash::FxHashSet;

pub const CHAIN: RuleId = RuleId::new("wall.chain");
pub const DECLARE: RuleId = RuleId::new("wall.declare");
pub const BROKEN: RuleId = RuleId::new("wall.broken");
pub const STEP: RuleId = RuleId::new("wall.step");
pub const CHARGE: RuleId = RuleId::new("wall.charge");
pub const BANNER: RuleId = RuleId::new("wall.banner");

/// Who is enrolled in each side's chain, in level order. It only lists what their [`Turn`]s say.
#[derive(Resource, Clone, Default)]
pub struct Chains([Vec<UnitId>; 2]);

impl Chains {
    pub fn of(field: Field) -> Self {
        let is_member = |&unit: &UnitId| field.get::<Turn>(unit).is_some_and(|turn| turn.is_member);
        let list = |side| field.ids().filter(is_member).filter(|&unit| field.get(unit) == Some(&side)).collect();
        Self(field.level.sides.each_ref().map(|side| list(side.id)))
    }
}

/// Until the chain is next judged, some of these may have fallen.
pub fn enrolled(field: Field<'_>, side: SideId) -> &[UnitId] {
    &field.resource::<Chains>().0[field.level.seat(side)]
}

pub fn members(field: Field<'_>, side: SideId) -> Vec<Creature<'_>> {
    enrolled(field, side).iter().filter_map(|&unit| creature(field, unit).ok()).collect()
}

/// How many members there are.
pub fn strength(field: Field, side: SideId) -> usize {
    enrolled(field, side).iter().filter(|&&unit| field.piece(unit).is_ok()).count()
}

pub fn bodies(creatures: &[Creature]) -> Vec<Body> {
    creatures.iter().map(|it| it.body).collect()
}

/// The shape that a side's chain stands in.
pub fn figure(field: Field, side: SideId) -> Pattern {
    let members = enrolled(field, side).iter().filter_map(|&unit| field.piece(unit).ok());
    let bodies: Vec<_> = members.map(|piece| Body::of(&piece.base)).collect();
    Pattern::against(&bodies, || foes(field, side).map(|foe| foe.body).collect())
}

/// `wall.chain`
fn check_link(it: &Creature) -> Result<(), Refusal> {
    it.refuse(CHAIN, "has no shield").when(!it.profile.shield)?;
    it.refuse(CHAIN, "is down").when(!it.is_conscious())?;
    it.refuse(CHAIN, "is prone").when(it.health.prone)
}

/// `wall.charge`
fn check_rested(field: Field, it: &Creature) -> Result<(), Refusal> {
    it.refuse(CHARGE, "has broken ranks, and cannot declare this round")
        .when(it.turn.charges_in == Some(field.clock().turn))
}

pub fn check(field: Field, units: &[UnitId]) -> Result<(), Refusal> {
    let refusal = |rule, sentence| Refusal { rule, reason: Reason::Battle(sentence) };
    refusal(DECLARE, "This battle's house rules leave out Battle Formation.")
        .when(!field.resource::<Numbers>().battle_formation)?;
    refusal(DECLARE, "A side declares one formation a round.").when(!members(field, field.clock().side).is_empty())?;
    let mut links: Vec<Creature> = Vec::new();
    let mut listed = FxHashSet::default();
    for &unit in units {
        let it = creature(field, unit)?;
        it.refuse(CHAIN, "is listed twice").when(!listed.insert(unit))?;
        check_link(&it).and(check_rested(field, &it))?;
        links.push(it);
    }
    refusal(CHAIN, "A chain needs three or more shield bearers.").when(links.len() < FEWEST_MEMBERS)?;
    refusal(CHAIN, "They are not all linked, each within 5 ft of another.").when(!is_chain(&bodies(&links)))?;
    refusal(BANNER, "A formation has only one banner.").when(links.iter().filter(|it| it.profile.banner).count() > 1)
}

/// The largest chain that a side could declare, with no more than its first banner.
pub fn largest(field: Field, of: SideId) -> Option<Vec<UnitId>> {
    let mut has_banner = false;
    let able = those(field, |side, _| side == of).filter(|it| check_link(it).and(check_rested(field, it)).is_ok());
    let links: Vec<_> = able.filter(|it| !it.profile.banner || !std::mem::replace(&mut has_banner, true)).collect();
    let bodies = bodies(&links);
    let group = groups(&bodies).into_iter().rev().max_by_key(Vec::len)?;
    (group.len() >= FEWEST_MEMBERS).then(|| group.into_iter().map(|index| links[index].id).collect())
}

pub(super) fn announce(world: &mut World, rule: RuleId, side: SideId) {
    let units = members(Field::new(world), side).iter().map(|member| member.id).collect();
    world.tell(WallEvent::Chain { rule, side, units });
}

/// Puts creatures into their side's chain, or takes them out.
pub(super) fn enrol(world: &mut World, units: &[UnitId], is_member: bool) {
    for &unit in units {
        if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
            turn.is_member = is_member;
        }
    }
    relist(world);
}

pub(super) fn relist(world: &mut World) {
    let chains = Chains::of(Field::new(world));
    *world.resource_mut() = chains;
}

pub(super) fn declare(world: &mut World) {
    let Some(WallOrder::Declare { units }) = world.resource::<Ordered>().own().cloned() else { return };
    enrol(world, &units, true);
    announce(world, DECLARE, Field::new(world).clock().side);
}

/// `wall.step`
pub(super) fn leave(world: &mut World, unit: UnitId) {
    enrol(world, &[unit], false);
    befall(world, STEP, unit, Feat::LEAVE);
}

/// `wall.broken`: who is left of a chain. The fallen drop out, and the rest are still a chain or are nothing.
pub fn holding(mut members: Vec<Creature>) -> Vec<Creature> {
    members.retain(|member| check_link(member).is_ok());
    if is_chain(&bodies(&members)) { members } else { Vec::new() }
}

/// Whether anything has happened that could break a chain.
pub(super) fn is_disturbed(
    chains: Res<Chains>,
    moved: Query<&Turn, Or<(Changed<Position>, Changed<Status>, Changed<Profile>)>>,
    hurt: Query<(&Turn, &Health), Changed<Health>>,
) -> bool {
    let is_felled = |health: &Health| health.prone || health.hit_points == 0;
    // Counting walks each table in one go, and there is seldom one to stop at.
    chains.is_changed()
        || moved.iter().filter(|turn| turn.is_member).count() > 0
        || hurt.iter().filter(|(turn, health)| turn.is_member && is_felled(health)).count() > 0
}

pub(super) fn judge(world: &mut World) {
    for side in Field::new(world).level.sides.each_ref().map(|side| side.id) {
        let field = Field::new(world);
        let left: FxHashSet<_> = holding(members(field, side)).iter().map(|member| member.id).collect();
        let dropped: Vec<_> = enrolled(field, side).iter().copied().filter(|unit| !left.contains(unit)).collect();
        if !dropped.is_empty() {
            enrol(world, &dropped, false);
            announce(world, BROKEN, side);
        }
    }
}

/// The order that declares the deciding side's largest chain, if it has none yet and may give it.
pub fn declaration(field: Field) -> Option<Order> {
    let side = field.clock().side;
    let units = members(field, side).is_empty().then(|| largest(field, side))??;
    Some(Order::from(WallOrder::Declare { units })).filter(|order| field.check(order).is_ok())
}
