//! The dice and the log together, for systems that throw and tell.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::{Deed, Dice, Event, Events, Factor, Question, Roll, RuleId, UnitId};

#[derive(SystemParam)]
pub struct Tray<'w> {
    pub dice: ResMut<'w, Dice>,
    pub events: ResMut<'w, Events>,
}

impl Tray<'_> {
    /// Throws `count` dice, which pass if with `factors` added they come to no more than `limit`.
    pub fn test(&mut self, question: Question, count: usize, limit: i16, factors: Vec<Factor>) -> bool {
        let added: i16 = factors.iter().map(|factor| factor.effect.value() as i16).sum();
        let roll = Roll { at_most: Some(limit - added), factors, ..self.dice.roll_together(question, count) };
        let passed = roll.passed();
        self.events.push(Event::Roll(roll));
        passed
    }

    /// Logs a roll, unless nobody threw.
    pub fn show(&mut self, roll: Roll) {
        if !roll.dice.is_empty() {
            self.events.push(Event::Roll(roll));
        }
    }

    /// Logs what befell some men, unless there are none.
    pub fn tell(&mut self, rule: RuleId, unit: UnitId, deed: Deed, men: Vec<u16>) {
        if !men.is_empty() {
            self.events.push(Event::Men { rule, unit, deed, men });
        }
    }
}
