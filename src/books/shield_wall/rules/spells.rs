//! `hero.spells` and `wall.wedge`: a cleric's healing, and a shaman's fire.

use bevy_ecs::prelude::*;

use super::d20::{self, Save};
use super::{chain, wounds};
use crate::battle::rules::SIGHT;
use crate::battle::rules::shooting::is_in_sight;
use crate::battle::{Action, Die, Event, Field, Order, Ordered, Pool, Reason, Refusal, RuleId, Spell, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Powers, Turn, creature, foes, those};
use crate::books::shield_wall::numbers::Numbers;
use crate::books::shield_wall::shapes::Shape;
use crate::books::shield_wall::squares::{Body, Square};
use crate::table::{Bearing, Length, Point, Segment};

pub const SPELLS: RuleId = RuleId::new("hero.spells");
pub const WEDGE: RuleId = RuleId::new("wall.wedge");

pub const HEAL: Spell = Spell::new("heal");
pub const CONE: Spell = Spell::new("cone");
pub const BALL: Spell = Spell::new("ball");

pub const BALL_RADIUS: Length = Length::whole(20);
const BALL_RANGE: Length = Length::whole(150);
/// From the middle of the caster's square, so that it covers three squares straight ahead.
pub const CONE_LENGTH: Length = Length(17_500);
/// To either side, so that it is as wide as it is long.
pub const CONE_DEGREES: i32 = 30;

pub fn pool(spell: Spell) -> Pool {
    match spell {
        BALL => Pool::new(8, Die::D6, 0),
        CONE => Pool::new(3, Die::D6, 0),
        _ => Pool::new(1, Die::D8, 3),
    }
}

pub fn uses_left(powers: &Powers, spell: Spell) -> u8 {
    match spell {
        BALL => powers.balls,
        CONE => powers.cones,
        _ => powers.heals,
    }
}

/// Whether fire cast from `from` at `at` covers the middle of a square.
pub fn covers(spell: Spell, from: Point, at: Point, square: Square) -> bool {
    let middle = square.centre();
    if spell == BALL {
        return middle.is_within(BALL_RADIUS, at);
    }
    let ways = || Bearing::between(from, at).zip(Bearing::between(from, middle));
    middle.is_within(CONE_LENGTH, from) && ways().is_some_and(|(aim, way)| aim.turn_to(way).abs() <= CONE_DEGREES)
}

pub fn caught<'w>(field: Field<'w>, spell: Spell, caster: &Creature, at: Point) -> Vec<Creature<'w>> {
    let from = caster.body.centre();
    let inside = those(field, |_, body| body.squares().any(|square| covers(spell, from, at, square)));
    inside.filter(|it| it.is_conscious() && (it.id != caster.id || spell == BALL)).collect()
}

pub fn patient(field: Field<'_>, at: Point) -> Option<Creature<'_>> {
    those(field, |_, body| body.steps_to(Body::small(Square::holding(at))) == 0).next()
}

pub fn save(field: Field, it: &Creature) -> Save {
    let is_in_a_wedge = it.turn.is_member && chain::figure(field, it.side).shape == Shape::Wedge;
    let difficulty = field.resource::<Numbers>().spell_save.into();
    Save {
        rule: SPELLS,
        unit: it.id,
        bonus: it.profile.dexterity,
        difficulty,
        advantage: is_in_a_wedge.then_some(WEDGE),
    }
}

pub fn check(field: Field, caster: &Creature, spell: Spell, at: Point) -> Result<(), Refusal> {
    let unknown = Reason::Unknown { what: "spell", word: spell.0, choices: &[HEAL.0, CONE.0, BALL.0] };
    Refusal { rule: SPELLS, reason: unknown }.when(![HEAL, CONE, BALL].contains(&spell))?;
    caster.refuse(SPELLS, "has no such spell left").when(uses_left(caster.powers, spell) == 0)?;
    let from = caster.body.centre();
    match spell {
        CONE => caster.refuse(SPELLS, "must aim the cone away from itself").when(at == from),
        BALL => {
            let reason = Reason::Beyond { unit: caster.id, wanted: from.distance(at), most: BALL_RANGE };
            Refusal { rule: SPELLS, reason }.when(from.distance(at) > BALL_RANGE)?;
            caster.refuse(SIGHT, "cannot see that spot").when(!is_in_sight(
                field,
                Segment::new(from, at),
                [from, at],
                std::iter::empty(),
            ))
        }
        _ => {
            let friend = patient(field, at).filter(|it| it.side == caster.side && it.body.steps_to(caster.body) <= 1);
            let friend = friend.ok_or(caster.refuse(SPELLS, "heals by touch, and has no friend there within 5 ft"))?;
            friend.refuse(SPELLS, "is unhurt").when(friend.health.hit_points >= friend.profile.most_hit_points)
        }
    }
}

/// Fire at each foe, and healing for each friend in reach.
pub fn propose(field: Field, caster: &Creature) -> Vec<Order> {
    let cast = |spell, it: &Creature| Order::Cast { unit: caster.id, spell, at: it.body.centre() };
    let mut orders = Vec::new();
    for spell in [BALL, CONE].into_iter().filter(|&spell| uses_left(caster.powers, spell) > 0) {
        let is_in_range =
            |foe: &Creature| spell == BALL || foe.body.centre().is_within(CONE_LENGTH, caster.body.centre());
        orders.extend(foes(field, caster.side).filter(is_in_range).map(|foe| cast(spell, &foe)));
    }
    if caster.powers.heals > 0 {
        let friends = those(field, |side, body| side == caster.side && body.steps_to(caster.body) <= 1);
        orders.extend(friends.map(|friend| cast(HEAL, &friend)));
    }
    orders
}

/// Damage is rolled once. Everyone saves before anyone falls, so a wedge shelters them all alike.
pub(super) fn cast(world: &mut World) {
    let Action::Own(Order::Cast { unit, spell, at }) = world.resource::<Ordered>().0 else { return };
    let field = Field::new(world);
    let Ok(caster) = creature(field, unit) else { return };
    let patient = patient(field, at).filter(|_| spell == HEAL).map(|it| it.id);
    let saves: Vec<_> =
        caught(field, spell, &caster, at).iter().filter(|_| spell != HEAL).map(|it| save(field, it)).collect();
    if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
        turn.spend_action();
    }
    if let Some(mut powers) = world.unit_mut::<Powers>(unit) {
        match spell {
            BALL => powers.balls -= 1,
            CONE => powers.cones -= 1,
            _ => powers.heals -= 1,
        }
    }
    world.tell(Event::Cast { rule: SPELLS, unit, spell, at });
    let total = d20::total(world, SPELLS, unit, patient, pool(spell));
    if let Some(patient) = patient {
        wounds::heal(world, SPELLS, patient, total);
    }
    for save in saves {
        let damage = if save.is_made(world) { total / 2 } else { total };
        wounds::hurt(world, SPELLS, save.unit, damage);
    }
}
