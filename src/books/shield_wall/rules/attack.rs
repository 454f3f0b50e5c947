//! `hero.attack`: whom a creature may strike, what bears on the roll, and what comes of it.

use bevy_ecs::prelude::*;

use super::d20::{self, Save};
use super::movement::FRIGHTENED;
use super::{SWING, chain, reactions, round, wounds};
use crate::battle::rules::SIGHT;
use crate::battle::rules::shooting::is_in_sight;
use crate::battle::{
    Action, Die, Edition, Effect, Event, Factor, Feat, Field, Order, Ordered, Pool, Reason, Refusal, Roll, RuleId,
    UnitId, UnitWorld,
};
use crate::books::shield_wall::creature::{Creature, Health, Kind, Turn, beside, creature};
use crate::books::shield_wall::numbers::Numbers;
use crate::books::shield_wall::squares::{Body, FEET};
use crate::table::{Length, Segment};

pub const ATTACK: RuleId = RuleId("hero.attack");
pub const PRONE: RuleId = RuleId("hero.prone");
pub const V: RuleId = RuleId("wall.v");

pub const FALL: Feat = Feat("fall");

/// A goblin's bow, in feet: without disadvantage, and at most.
pub const BOW_RANGE: [i32; 2] = [80, 320];
const MOBBING: Pool = Pool::new(2, Die::D6, 0);
pub const CRITICAL: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Melee,
    Bow,
}

#[derive(Clone, Copy)]
struct Parties {
    rule: RuleId,
    striker: UnitId,
    target: UnitId,
    means: Means,
}

/// The attack that is being made.
#[derive(Resource, Default)]
pub struct Swing {
    parties: Option<Parties>,
    pub factors: Vec<Factor>,
    /// The die that counted, if it hit.
    hit: Option<u8>,
    pub damage: u16,
}

impl Swing {
    pub fn parties<'w>(&self, field: Field<'w>) -> Option<(Creature<'w>, Creature<'w>, Means)> {
        let Parties { striker, target, means, .. } = self.parties?;
        Some((creature(field, striker).ok()?, creature(field, target).ok()?, means))
    }
}

/// `table.sight`, between the middle of either creature and the middle of any square of the other.
pub fn sees(field: Field, viewer: &Creature, subject: Body) -> bool {
    let centres = [viewer.body.centre(), subject.centre()];
    let others = field
        .pieces
        .iter()
        .filter(|piece| piece.id != viewer.id && piece.base.at != centres[1])
        .map(|piece| piece.rect);
    let looks = |from: Body, to: Body| {
        to.squares()
            .any(|square| is_in_sight(field, Segment::new(from.centre(), square.centre()), centres, others.clone()))
    };
    let is_seen =
        || field.edition() >= Edition::Second && viewer.body.size + subject.size > 2 && looks(subject, viewer.body);
    viewer.body.is_beside(subject) || looks(viewer.body, subject) || is_seen()
}

pub fn check_parties(striker: &Creature, target: &Creature) -> Result<(), Refusal> {
    striker.refuse(chain::BANNER, "carries the banner in place of a weapon").when(striker.profile.banner)?;
    Refusal::between(ATTACK, striker.id, "is on the same side as", target.id).when(striker.side == target.side)?;
    target.refuse(wounds::DOWN, "is already down").when(!target.is_conscious())
}

pub fn check(field: Field, striker: &Creature, target: &Creature, means: Means) -> Result<(), Refusal> {
    striker.refuse(ATTACK, "has no bow").when(means == Means::Bow && striker.profile.kind != Kind::Goblin)?;
    check_parties(striker, target)?;
    let (verb, reach) = if means == Means::Bow { ("shoot", BOW_RANGE[1]) } else { ("reach", FEET.into()) };
    let [wanted, most] = [striker.body.feet_to(target.body), reach].map(|feet| Length::whole(feet.into()));
    Refusal { rule: ATTACK, reason: Reason::OutOfReach { unit: striker.id, verb, target: target.id, wanted, most } }
        .when(wanted > most)?;
    Refusal::between(SIGHT, striker.id, "has no line of sight to", target.id).when(!sees(field, striker, target.body))
}

/// Everything that bears on the roll, but for a reaction.
pub fn factors(field: Field, striker: &Creature, target: &Creature, means: Means) -> Vec<Factor> {
    let (feet, is_bow) = (striker.body.feet_to(target.body), means == Means::Bow);
    let is_close = feet <= FEET.into();
    let sees_its_fear = striker
        .health
        .fears
        .and_then(|cause| creature(field, cause).ok())
        .is_some_and(|cause| sees(field, striker, cause.body));
    let is_crowded = || beside(field, target.side, striker.body).next().is_some();
    let is_enclosed = || chain::wall(field, striker.side).figure.encloses(target.body);
    let bearings = [
        (true, ATTACK, striker.id, Effect::Add(striker.profile.attack)),
        (true, ATTACK, target.id, Effect::Count(target.profile.armour_class.into())),
        (is_bow && (feet > BOW_RANGE[0] || is_crowded()), ATTACK, striker.id, Effect::Disadvantage),
        (target.health.dodging, round::TURN, target.id, Effect::Disadvantage),
        (striker.health.prone, PRONE, striker.id, Effect::Disadvantage),
        (target.health.prone, PRONE, target.id, if is_close { Effect::Advantage } else { Effect::Disadvantage }),
        (sees_its_fear, FRIGHTENED, striker.id, Effect::Disadvantage),
        (!is_bow && striker.turn.is_member && is_enclosed(), V, striker.id, Effect::Advantage),
    ];
    bearings.into_iter().filter(|it| it.0).map(|(_, rule, unit, effect)| Factor { rule, unit, effect }).collect()
}

/// What the die must show: a 1 misses and a 20 hits.
pub fn needs(striker: &Creature, target: &Creature) -> u8 {
    (i16::from(target.profile.armour_class) - i16::from(striker.profile.attack)).clamp(2, CRITICAL.into()) as u8
}

/// The dice of a hit: its weapon's, and a hobgoblin's against a foe who is beside one of his allies.
pub fn pools(field: Field, striker: &Creature, target: &Creature, is_critical: bool) -> Vec<Pool> {
    let mobs = striker.profile.kind == Kind::Hobgoblin
        && !striker.turn.has_mobbed
        && beside(field, striker.side, target.body).any(|ally| ally.id != striker.id);
    let pools = [striker.profile.damage].into_iter().chain(mobs.then_some(MOBBING));
    pools.map(|pool| Pool { count: pool.count.saturating_mul(if is_critical { 2 } else { 1 }), ..pool }).collect()
}

/// `hero.prone`: the save that a wolf's hit calls for.
pub fn trip(field: Field, striker: &Creature, target: &Creature) -> Option<Save> {
    let difficulty = field.resource::<Numbers>().wolf_save.into();
    let save = Save { rule: PRONE, unit: target.id, bonus: target.profile.strength, difficulty, advantage: None };
    (striker.profile.kind == Kind::Wolf && !target.health.prone).then_some(save)
}

/// An ordered attack. A charger that has been stopped on the way keeps its action.
pub(super) fn make(world: &mut World) {
    let (unit, target, means) = match world.resource::<Ordered>().0 {
        Action::Own(Order::Attack { unit, target } | Order::Charge { unit, target }) => (unit, target, Means::Melee),
        Action::Own(Order::Shoot { unit, target }) => (unit, target, Means::Bow),
        _ => return,
    };
    let field = Field::new(world);
    let parties = creature(field, unit).ok().zip(creature(field, target).ok());
    if parties.is_some_and(|(it, foe)| it.is_conscious() && check(field, &it, &foe, means).is_ok()) {
        world.unit_mut::<Turn>(unit).into_iter().for_each(|mut turn| turn.spend_action());
        exchange(world, ATTACK, unit, target, means);
    }
}

/// An attack, and the ripostes that each miss draws.
pub(super) fn exchange(world: &mut World, rule: RuleId, striker: UnitId, target: UnitId, means: Means) {
    let mut next = Some(Parties { rule, striker, target, means });
    while let Some(parties) = next {
        *world.resource_mut() = Swing { parties: next, ..Swing::default() };
        world.run_schedule(SWING);
        let is_open = parties.means == Means::Melee && world.resource::<Swing>().hit.is_none();
        let avenger = is_open.then(|| reactions::riposte(world, parties.striker, parties.target)).flatten();
        next = avenger.map(|striker| Parties {
            rule: reactions::LINE,
            striker,
            target: parties.striker,
            means: Means::Melee,
        });
    }
}

pub(super) fn weigh(world: &mut World) {
    let field = Field::new(world);
    let Some((striker, target, means)) = world.resource::<Swing>().parties(field) else { return };
    world.resource_mut::<Swing>().factors = factors(field, &striker, &target, means);
}

pub(super) fn roll_to_hit(world: &mut World) {
    let (field, swing) = (Field::new(world), world.resource::<Swing>());
    let Some(((striker, target, _), Parties { rule, .. })) = swing.parties(field).zip(swing.parties) else { return };
    let (unit, needs, factors, target) = (striker.id, needs(&striker, &target), swing.factors.clone(), target.id);
    let Some(roll) = d20::roll(world, rule, unit, Some(target), needs, factors) else { return };
    let has_hit = d20::has_passed(&roll);
    world.resource_mut::<Swing>().hit = has_hit.then(|| d20::kept(&roll));
    world.tell(Event::Roll(Roll { hits: Some(has_hit.into()), ..roll }));
}

pub(super) fn has_hit(swing: Res<Swing>) -> bool {
    swing.hit.is_some()
}

pub(super) fn roll_damage(world: &mut World) {
    let (field, swing) = (Field::new(world), world.resource::<Swing>());
    let Some((striker, target, _)) = swing.parties(field) else { return };
    let (pools, unit, target) = (pools(field, &striker, &target, swing.hit == Some(CRITICAL)), striker.id, target.id);
    world.unit_mut::<Turn>(unit).into_iter().for_each(|mut turn| turn.has_mobbed |= pools.len() > 1);
    let damage = pools.into_iter().map(|pool| d20::total(world, ATTACK, unit, Some(target), pool)).sum();
    world.resource_mut::<Swing>().damage = damage;
}

pub(super) fn wound(world: &mut World) {
    let &Swing { parties, damage, .. } = world.resource();
    parties.into_iter().for_each(|parties| wounds::hurt(world, ATTACK, parties.target, damage));
}

pub(super) fn pull_down(world: &mut World) {
    let field = Field::new(world);
    let save = world.resource::<Swing>().parties(field).and_then(|(striker, target, _)| trip(field, &striker, &target));
    if let Some(save) = save.filter(|save| !save.is_made(world)) {
        world.unit_mut::<Health>(save.unit).into_iter().for_each(|mut health| health.prone = true);
        d20::note(world, PRONE, save.unit, FALL);
    }
}
