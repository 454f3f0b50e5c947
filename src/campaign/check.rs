//! What the rules have to say of a campaign that can be read.

use std::cmp::Reverse;

use super::drawing_up::{Misfit, draw_up};
use crate::battle::{Battle, Field, Seasoning, UnitId};
use crate::files::campaign::{Campaign, Scenario};
use crate::files::{FileError, Mistake, Shelf};

/// Whether every unit makes sense, and every battle can be drawn up with the largest armies and with the least.
pub fn check(shelf: Shelf, file: &str, campaign: &Campaign) -> Result<(), FileError> {
    let roll = Battle::new(campaign.roll.clone(), 0).map_err(|error| FileError::whole(file, error))?;
    let field = roll.field();
    let mut mistakes = Vec::new();
    for (unit, enrolment) in campaign.roll.units.iter().zip(&campaign.enrolments) {
        if let Err(refusal) = field.book().check_muster(field, unit.id) {
            mistakes
                .push(Mistake::at(enrolment.offset, format!("{} ({})", refusal.explain(field.level), refusal.rule)));
        }
    }
    if mistakes.is_empty() {
        let misfits =
            campaign.battles.iter().filter_map(|scenario| check_battle(shelf, campaign, field, scenario).err());
        mistakes.extend(misfits.map(|Misfit { cause, offset }| Mistake::at(offset, cause)));
    }
    FileError::of(file, &campaign.source, mistakes).map_or(Ok(()), Err)
}

fn check_battle(shelf: Shelf, campaign: &Campaign, roll: Field, scenario: &Scenario) -> Result<(), Misfit> {
    let largest = |seat: usize, count: usize| {
        let mut army: Vec<UnitId> = roll.level.army(scenario.fronts[seat].side).collect();
        army.sort_by_key(|&unit| Reverse((roll.base(unit).width, roll.base(unit).depth)));
        army.truncate(count.min(scenario.fronts[seat].most));
        army.sort_by_key(|&unit| roll.number(unit));
        army.into_iter().map(|unit| (unit, Seasoning::default())).collect()
    };
    for count in [usize::MAX, 1] {
        draw_up(shelf, campaign, scenario, &[largest(0, count), largest(1, count)])?;
    }
    Ok(())
}
