//! The d20, with advantage or disadvantage, for attacks and saves alike; and the dice of damage.

use bevy_ecs::prelude::*;

use crate::battle::{Dice, Die, Effect, Event, Factor, Pool, Question, Roll, RuleId, SideId, UnitId, UnitWorld};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    Advantage,
    Even,
    Disadvantage,
}

impl Lean {
    /// `hero.attack`: any of each cancel.
    pub fn of(factors: &[Factor]) -> Self {
        match [Effect::Advantage, Effect::Disadvantage].map(|effect| factors.iter().any(|it| it.effect == effect)) {
            [true, false] => Self::Advantage,
            [false, true] => Self::Disadvantage,
            _ => Self::Even,
        }
    }

    /// The chance that the die that counts shows `needs` or more.
    pub fn chance(self, needs: u8) -> f64 {
        let one = (f64::from(21 - needs.min(21)) / 20.0).min(1.0);
        match self {
            Self::Advantage => 1.0 - (1.0 - one) * (1.0 - one),
            Self::Even => one,
            Self::Disadvantage => one * one,
        }
    }
}

/// The die of a roll that counts.
pub fn kept(roll: &Roll) -> u8 {
    let faces = roll.dice.iter().copied();
    if Lean::of(&roll.factors) == Lean::Advantage { faces.max() } else { faces.min() }.unwrap_or(0)
}

pub fn has_passed(roll: &Roll) -> bool {
    Some(kept(roll)) >= roll.needs
}

fn question(world: &World, rule: RuleId, unit: UnitId, target: Option<UnitId>, die: Die) -> Option<Question> {
    let side: SideId = *crate::battle::Field::new(world).get(unit)?;
    Some(Question { rule, side, unit, target, die })
}

pub fn roll(
    world: &mut World,
    rule: RuleId,
    unit: UnitId,
    target: Option<UnitId>,
    needs: u8,
    factors: Vec<Factor>,
) -> Option<Roll> {
    let question = question(world, rule, unit, target, Die::D20)?;
    let count = if Lean::of(&factors) == Lean::Even { 1 } else { 2 };
    Some(Roll { needs: Some(needs), factors, ..world.resource_mut::<Dice>().roll_together(question, count) })
}

/// A saving throw that must come to `difficulty`.
pub struct Save {
    pub rule: RuleId,
    pub unit: UnitId,
    pub bonus: i8,
    pub difficulty: u16,
    /// The rule that gives it advantage, if one does.
    pub advantage: Option<RuleId>,
}

impl Save {
    /// What the die must show. No face passes or fails by itself.
    pub fn needs(&self) -> u8 {
        (i32::from(self.difficulty) - i32::from(self.bonus)).clamp(1, 21) as u8
    }

    pub fn factors(&self) -> Vec<Factor> {
        let factor = |rule, effect| Factor { rule, unit: self.unit, effect };
        let plain = [Effect::Add(self.bonus), Effect::Count(self.difficulty)].map(|effect| factor(self.rule, effect));
        plain.into_iter().chain(self.advantage.map(|rule| factor(rule, Effect::Advantage))).collect()
    }

    pub fn chance(&self) -> f64 {
        Lean::of(&self.factors()).chance(self.needs())
    }

    pub fn is_made(&self, world: &mut World) -> bool {
        let Some(roll) = roll(world, self.rule, self.unit, None, self.needs(), self.factors()) else { return true };
        let has_passed = has_passed(&roll);
        world.tell(Event::Roll(roll));
        has_passed
    }
}

/// Rolls and logs a pool, and returns its total, which is never below nothing.
pub fn total(world: &mut World, rule: RuleId, unit: UnitId, target: Option<UnitId>, pool: Pool) -> u16 {
    let Some(question) = question(world, rule, unit, target, pool.die) else { return 0 };
    let roll = world.resource_mut::<Dice>().roll_together(question, pool.count.into());
    let total = roll.total().saturating_add_signed(pool.plus.into()) as u16;
    let factors = Vec::from_iter((pool.plus != 0).then_some(Factor { rule, unit, effect: Effect::Add(pool.plus) }));
    if pool.count > 0 {
        world.tell(Event::Roll(Roll { factors, ..roll }));
    }
    total
}
