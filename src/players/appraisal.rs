//! What an order is worth, by the game's own odds.

use super::Tactics;
use crate::battle::{Action, Battle, Order, UnitId};
use crate::table::Face;

/// How many times a melee is played out to judge it.
const TRIALS: u32 = 12;
/// Shots are told apart by this many bands of range.
const BANDS: i64 = 6;

/// Attacks that are near enough alike to be worth the same.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Charge(UnitId, UnitId, Face),
    Shot(UnitId, UnitId, i64),
}

/// One unit's deliberation. Sampled odds are dear, so like attacks share the first one's.
pub struct Appraisal {
    pub tactics: &'static dyn Tactics,
    known: Vec<(Likeness, f64)>,
}

impl Appraisal {
    pub fn new(tactics: &'static dyn Tactics) -> Self {
        Self { tactics, known: Vec::new() }
    }

    /// What an order would gain the side that gave it, or nothing if it could not be given.
    pub fn worth(&mut self, battle: &mut Battle, order: &Order) -> f64 {
        let field = battle.field();
        let likeness = match field.judge(order) {
            Err(_) => return 0.0,
            Ok(Action::Charge(charge)) => Some(Likeness::Charge(charge.unit, charge.target, charge.face)),
            Ok(Action::Shoot { unit, target, aim }) => {
                let range = field.book().range(field, unit).unwrap_or_default().0.max(1);
                Some(Likeness::Shot(unit, target, field.base(unit).front().distance(aim).0 * BANDS / range))
            }
            Ok(_) => None,
        };
        if let Some(&(_, worth)) = self.known.iter().find(|(known, _)| Some(*known) == likeness) {
            return worth;
        }
        let mut odds = battle.weigh(order).ok().flatten();
        odds.iter_mut().filter(|odds| odds.melee.is_some()).for_each(|odds| battle.sample(order, odds, TRIALS));
        let worth = self.tactics.worth(battle.field(), order, odds.as_ref());
        self.known.extend(likeness.filter(|_| odds.is_some_and(|odds| !odds.exact)).map(|likeness| (likeness, worth)));
        worth
    }
}
