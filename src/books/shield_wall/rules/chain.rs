//! The chain: declaring it, whether it still holds, and the fear that it puts into its foes.

use bevy_ecs::prelude::*;

use super::attack::{Means, Swing};
use super::d20::{self, Save};
use super::manoeuvres::CHARGE;
use super::movement::{FRIGHTENED, LEAVE, STEP};
use super::{banner, orders};
use crate::battle::{Action, Event, Feat, Field, Order, Ordered, Reason, Refusal, RuleId, SideId, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Health, Turn, creature, foes, those};
use crate::books::shield_wall::numbers::Numbers;
use crate::books::shield_wall::shapes::{FEWEST_MEMBERS, Figure, is_chain, linked_to};
use crate::books::shield_wall::squares::Body;

pub const CHAIN: RuleId = RuleId("wall.chain");
pub const DECLARE: RuleId = RuleId("wall.declare");
pub const BROKEN: RuleId = RuleId("wall.broken");
pub const INTIMIDATE: RuleId = RuleId("wall.intimidate");
pub const BANNER: RuleId = RuleId("wall.banner");

pub const FEAR: Feat = Feat("fear");

/// A side's declared chain.
pub struct Wall<'w> {
    pub members: Vec<Creature<'w>>,
    pub figure: Figure,
}

pub fn members(field: Field<'_>, of: SideId) -> Vec<Creature<'_>> {
    those(field, |side, _| side == of).filter(|it| it.turn.is_member).collect()
}

pub fn bodies(creatures: &[Creature]) -> Vec<Body> {
    creatures.iter().map(|it| it.body).collect()
}

pub fn wall(field: Field<'_>, side: SideId) -> Wall<'_> {
    let (members, enemies): (_, Vec<_>) = (members(field, side), foes(field, side).map(|foe| foe.body).collect());
    Wall { figure: Figure::of(&bodies(&members), &enemies), members }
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
    for &unit in units {
        let it = creature(field, unit)?;
        it.refuse(CHAIN, "is listed twice").when(links.iter().any(|link| link.id == unit))?;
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
    let group = (0..links.len()).rev().map(|first| linked_to(&bodies, first)).max_by_key(Vec::len)?;
    (group.len() >= FEWEST_MEMBERS).then(|| group.into_iter().map(|index| links[index].id).collect())
}

pub(super) fn announce(world: &mut World, rule: RuleId, side: SideId) {
    let units = members(Field::new(world), side).iter().map(|member| member.id).collect();
    world.tell(Event::Chain { rule, side, units });
}

fn enrol(world: &mut World, unit: UnitId, is_member: bool) {
    world.unit_mut::<Turn>(unit).into_iter().for_each(|mut turn| turn.is_member = is_member);
}

pub(super) fn declare(world: &mut World) {
    let Action::Own(Order::Declare { units }) = world.resource::<Ordered>().0.clone() else { return };
    units.into_iter().for_each(|unit| enrol(world, unit, true));
    announce(world, DECLARE, Field::new(world).clock().side);
}

/// `wall.step`
pub(super) fn leave(world: &mut World, unit: UnitId) {
    enrol(world, unit, false);
    d20::note(world, STEP, unit, LEAVE);
}

/// `wall.broken`: the fallen drop out, and the rest are still a chain or are nothing.
pub(super) fn judge(world: &mut World) {
    for side in Field::new(world).level.sides.each_ref().map(|side| side.id) {
        let field = Field::new(world);
        let is_enrolled = |unit: &UnitId| {
            field.get::<Turn>(*unit).is_some_and(|turn| turn.is_member) && field.get(*unit) == Some(&side)
        };
        let mut dropped: Vec<_> = field.ids().filter(is_enrolled).collect();
        if dropped.is_empty() {
            continue;
        }
        let left: Vec<_> =
            dropped.iter().filter_map(|&unit| creature(field, unit).ok()).filter(|it| check_link(it).is_ok()).collect();
        if is_chain(&bodies(&left)) {
            dropped.retain(|&unit| left.iter().all(|it| it.id != unit));
        }
        if !dropped.is_empty() {
            dropped.into_iter().for_each(|unit| enrol(world, unit, false));
            announce(world, BROKEN, side);
        }
    }
    banner::end_heroism(world);
}

/// `wall.intimidate`: what a foe's Wisdom save must come to.
pub fn fear_save(members: usize) -> u16 {
    2 + members as u16
}

/// The save that a hit by `striker` would call for, if any.
pub fn fright(field: Field, striker: &Creature, target: &Creature, means: Means) -> Option<Save> {
    (striker.turn.is_member && means == Means::Melee && !banner::has_heroism(field, target)).then(|| Save {
        rule: INTIMIDATE,
        unit: target.id,
        bonus: target.profile.wisdom,
        difficulty: fear_save(members(field, striker.side).len()),
        advantage: None,
    })
}

pub(super) fn intimidate(world: &mut World) {
    let field = Field::new(world);
    let Some((striker, target, means)) = world.resource::<Swing>().parties(field) else { return };
    // Fear that strikes in a creature's own turn outlasts that turn.
    let (cause, turns) =
        (striker.id, if orders::actor(field).is_some_and(|actor| actor.id == target.id) { 2 } else { 1 });
    let save =
        fright(field, &striker, &target, means).filter(|_| target.is_conscious() && target.health.fear_turns < turns);
    if let Some(save) = save.filter(|save| !save.is_made(world)) {
        world
            .unit_mut::<Health>(save.unit)
            .into_iter()
            .for_each(|mut it| (it.fears, it.fear_turns) = (Some(cause), turns));
        world.tell(Event::Feat { rule: FRIGHTENED, unit: save.unit, feat: FEAR, target: Some(cause) });
    }
}

/// The order that declares the deciding side's largest chain, if it has none yet and may give it.
pub fn declaration(field: Field) -> Option<Order> {
    let side = field.clock().side;
    let units = members(field, side).is_empty().then(|| largest(field, side))??;
    Some(Order::Declare { units }).filter(|order| field.check(order).is_ok())
}
