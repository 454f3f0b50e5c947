//! Reactions: who could take one, whether their player wants it, and what Protection and Interception do.

use bevy_ecs::prelude::*;

use serde::{Deserialize, Serialize};

use super::attack::Swing;
use super::{chain, d20};
use crate::battle::{
    Action, Choice, Die, Effect, Event, Factor, Feat, Field, Habit, Order, Ordered, Pool, Question, Reaction, RuleId,
    SideId, UnitId, UnitWorld,
};
use crate::books::shield_wall::creature::{Creature, Style, Turn, beside, creature};
use crate::books::shield_wall::shapes::Shape;

pub const OPPORTUNITY: RuleId = RuleId("hero.opportunity");
pub const PROTECTION: RuleId = RuleId("hero.protection");
pub const INTERCEPTION: RuleId = RuleId("hero.interception");
pub const REACTIONS: RuleId = RuleId("hero.reactions");
pub const SECOND_REACTION: RuleId = RuleId("wall.second-reaction");
pub const LINE: RuleId = RuleId("wall.line");

pub const PARRY: Pool = Pool::new(1, Die::D10, 2);

/// `hero.reactions`: when each side, in the level's order, takes each kind.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    opportunity: [Habit; 2],
    riposte: [Habit; 2],
    protection: [Habit; 2],
    interception: [Habit; 2],
}

impl Habits {
    fn all(&self) -> [[Habit; 2]; 4] {
        [self.opportunity, self.riposte, self.protection, self.interception]
    }

    pub fn of(&self, seat: usize, reaction: Reaction) -> Habit {
        self.all()[reaction as usize][seat]
    }

    fn set(&mut self, seat: usize, reaction: Reaction, habit: Habit) {
        [&mut self.opportunity, &mut self.riposte, &mut self.protection, &mut self.interception][reaction as usize]
            [seat] = habit;
    }

    pub fn asks(&self) -> bool {
        self.all().as_flattened().contains(&Habit::Ask)
    }
}

pub fn rule_of(reaction: Reaction) -> RuleId {
    [OPPORTUNITY, LINE, PROTECTION, INTERCEPTION][reaction as usize]
}

pub(super) fn change_habit(world: &mut World) {
    if let Action::Own(Order::React { reaction, when }) = world.resource::<Ordered>().0 {
        adopt(world, Field::new(world).clock().side, reaction, when);
    }
}

fn adopt(world: &mut World, side: SideId, reaction: Reaction, when: Habit) {
    let seat = Field::new(world).level.seat(side);
    world.resource_mut::<Habits>().set(seat, reaction, when);
    world.tell(Event::Habit { rule: REACTIONS, side, reaction, when });
}

/// `wall.second-reaction`
fn has_spare(it: &Creature, reaction: Reaction) -> bool {
    it.turn.is_member && it.turn.second_reaction && matches!(reaction, Reaction::Protection | Reaction::Interception)
}

/// Whether a creature could take a reaction of this kind, and its player has not ruled it out.
pub fn is_ready(field: Field, it: &Creature, reaction: Reaction) -> bool {
    let is_able = match reaction {
        Reaction::Opportunity | Reaction::Riposte => it.is_armed(),
        Reaction::Protection => it.profile.style == Style::Protection && it.profile.shield,
        Reaction::Interception => it.profile.style == Style::Interception,
    };
    is_able
        && (it.turn.reaction || has_spare(it, reaction))
        && field.resource::<Habits>().of(field.level.seat(it.side), reaction) != Habit::Never
}

/// Whether a creature takes a reaction against `foe`, which may mean asking its player.
pub(super) fn is_taken(world: &mut World, unit: UnitId, reaction: Reaction, foe: UnitId, ward: Option<UnitId>) -> bool {
    let field = Field::new(world);
    let Some(side) = creature(field, unit).ok().filter(|it| is_ready(field, it, reaction)).map(|it| it.side) else {
        return false;
    };
    if field.resource::<Habits>().of(field.level.seat(side), reaction) != Habit::Ask {
        return true;
    }
    let question = Question { rule: rule_of(reaction), side, unit, target: Some(foe), die: Die::Choice };
    let choice = Choice::ask(world, question, ward);
    match choice {
        Choice::Always => adopt(world, side, reaction, Habit::Always),
        Choice::Never => adopt(world, side, reaction, Habit::Never),
        Choice::Yes | Choice::No => {}
    }
    matches!(choice, Choice::Yes | Choice::Always)
}

/// The second reaction goes first, since it is good for nothing else.
pub(super) fn spend(world: &mut World, unit: UnitId, reaction: Reaction, foe: UnitId) {
    let is_spare = creature(Field::new(world), unit).is_ok_and(|it| has_spare(&it, reaction));
    if let Some(mut turn) = world.unit_mut::<Turn>(unit) {
        *if is_spare { &mut turn.second_reaction } else { &mut turn.reaction } = false;
    }
    let rule = if is_spare { SECOND_REACTION } else { rule_of(reaction) };
    world.tell(Event::Feat { rule, unit, feat: Feat(reaction.into()), target: Some(foe) });
}

/// The friends of `ward` who could answer an attack on him by `foe` with this reaction.
pub fn helpers(field: Field, ward: &Creature, foe: &Creature, reaction: Reaction) -> Vec<UnitId> {
    let is_placed = |it: &Creature| {
        reaction != Reaction::Riposte || ward.turn.is_member && it.turn.is_member && it.body.is_beside(foe.body)
    };
    let mut ready: Vec<_> =
        beside(field, ward.side, ward.body).filter(|it| is_ready(field, it, reaction) && is_placed(it)).collect();
    if reaction == Reaction::Riposte && !ready.is_empty() && chain::wall(field, ward.side).figure.shape != Shape::Line {
        ready.clear();
    }
    ready.sort_by_key(|it| !has_spare(it, reaction));
    ready.iter().map(|it| it.id).collect()
}

/// The first of them to take it.
fn volunteer(world: &mut World, ward: UnitId, foe: UnitId, reaction: Reaction) -> Option<UnitId> {
    let field = Field::new(world);
    let helpers = helpers(field, &creature(field, ward).ok()?, &creature(field, foe).ok()?, reaction);
    let helper = helpers.into_iter().find(|&helper| is_taken(world, helper, reaction, foe, Some(ward)))?;
    spend(world, helper, reaction, foe);
    Some(helper)
}

fn parties(world: &World) -> Option<(UnitId, UnitId)> {
    world.resource::<Swing>().parties(Field::new(world)).map(|(striker, target, _)| (target.id, striker.id))
}

/// A second disadvantage would add nothing.
pub fn is_worth_protecting(factors: &[Factor]) -> bool {
    factors.iter().all(|factor| factor.effect != Effect::Disadvantage)
}

/// `hero.protection`
pub(super) fn protect(world: &mut World) {
    if let Some((ward, foe)) = parties(world).filter(|_| is_worth_protecting(&world.resource::<Swing>().factors))
        && let Some(unit) = volunteer(world, ward, foe, Reaction::Protection)
    {
        world.resource_mut::<Swing>().factors.push(Factor { rule: PROTECTION, unit, effect: Effect::Disadvantage });
    }
}

/// `hero.interception`
pub(super) fn intercept(world: &mut World) {
    if let Some((ward, foe)) = parties(world)
        && let Some(unit) = volunteer(world, ward, foe, Reaction::Interception)
    {
        let (parried, mut swing) =
            (d20::total(world, INTERCEPTION, unit, Some(ward), PARRY), world.resource_mut::<Swing>());
        swing.damage = swing.damage.saturating_sub(parried);
    }
}

/// `wall.line`: the member who strikes back at a foe that has just missed `ward`.
pub(super) fn riposte(world: &mut World, foe: UnitId, ward: UnitId) -> Option<UnitId> {
    volunteer(world, ward, foe, Reaction::Riposte)
}
