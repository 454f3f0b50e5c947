//! Reactions: who could take one, and whether their player wants it.

use bevy_ecs::prelude::*;

use super::chain;
use crate::battle::{Choice, Die, Field, Ordered, Pool, Question, RuleId, SideId, UnitId, UnitWorld};
use crate::books::shield_wall::creature::{Creature, Style, Turn, beside, creature};
use crate::books::shield_wall::events::WallEvent;
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::shapes::Shape;
use crate::books::shield_wall::situation::{Habit, Habits, Reaction};

pub const OPPORTUNITY: RuleId = RuleId::new("hero.opportunity");
pub const PROTECTION: RuleId = RuleId::new("hero.protection");
pub const INTERCEPTION: RuleId = RuleId::new("hero.interception");
pub const REACTIONS: RuleId = RuleId::new("hero.reactions");
pub const SECOND_REACTION: RuleId = RuleId::new("wall.second-reaction");
pub const LINE: RuleId = RuleId::new("wall.line");

pub const PARRY: Pool = Pool::new(1, Die::D10, 2);

pub fn rule_of(reaction: Reaction) -> RuleId {
    match reaction {
        Reaction::Opportunity => OPPORTUNITY,
        Reaction::Riposte => LINE,
        Reaction::Protection => PROTECTION,
        Reaction::Interception => INTERCEPTION,
    }
}

pub(super) fn change_habit(world: &mut World) {
    if let Some(&WallOrder::React { reaction, when }) = world.resource::<Ordered>().own() {
        adopt(world, Field::new(world).clock().side, reaction, when);
    }
}

fn adopt(world: &mut World, side: SideId, reaction: Reaction, when: Habit) {
    let seat = Field::new(world).level.seat(side);
    world.resource_mut::<Habits>().set(seat, reaction, when);
    world.tell(WallEvent::Habit { rule: REACTIONS, side, reaction, when });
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
        if is_spare {
            turn.second_reaction = false;
        } else {
            turn.reaction = false;
        }
    }
    let rule = if is_spare { SECOND_REACTION } else { rule_of(reaction) };
    world.tell(WallEvent::Feat { rule, unit, feat: Feat::new(reaction.into()), target: Some(foe) });
}

/// The friends of `ward` who could answer an attack on him by `foe` with this reaction.
pub fn helpers(field: Field, ward: &Creature, foe: &Creature, reaction: Reaction) -> Vec<UnitId> {
    let is_placed = |it: &Creature| {
        reaction != Reaction::Riposte || ward.turn.is_member && it.turn.is_member && it.body.is_beside(foe.body)
    };
    let mut ready: Vec<_> =
        beside(field, ward.side, ward.body).filter(|it| is_ready(field, it, reaction) && is_placed(it)).collect();
    if reaction == Reaction::Riposte && !ready.is_empty() && chain::figure(field, ward.side).shape != Shape::Line {
        ready.clear();
    }
    ready.sort_by_key(|it| !has_spare(it, reaction));
    ready.iter().map(|it| it.id).collect()
}

/// The first of them to take it.
pub(super) fn volunteer(world: &mut World, ward: UnitId, foe: UnitId, reaction: Reaction) -> Option<UnitId> {
    let field = Field::new(world);
    let helpers = helpers(field, &creature(field, ward).ok()?, &creature(field, foe).ok()?, reaction);
    let helper = helpers.into_iter().find(|&helper| is_taken(world, helper, reaction, foe, Some(ward)))?;
    spend(world, helper, reaction, foe);
    Some(helper)
}
