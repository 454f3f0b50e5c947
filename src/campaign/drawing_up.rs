//! A stage's battle as an ordinary level, with the armies as they now are.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Regiment, War};
use crate::battle::{Battle, Level, Seasoning, UnitId};
use crate::files::Shelf;
use crate::files::campaign::{Campaign, Scenario};
use crate::workshop::{Blueprint, Edit, Part, divide};

/// An army of this size is divided into commands.
const FEWEST_FOR_COMMANDS: usize = 9;

/// Why a battle cannot be drawn up, and the place in the campaign's text that is to blame.
pub(super) struct Misfit {
    pub cause: String,
    pub offset: usize,
}

impl War {
    /// The battle that the orders in camp would lead to.
    pub fn level(&self) -> Result<Arc<Level>, String> {
        let scenario = self.scenario_at(self.place()).ok_or("The campaign is over.")?;
        (0..2).try_for_each(|seat| self.check_ready(seat))?;
        let seasoning = |(unit, regiment): (UnitId, Regiment)| {
            (unit, Seasoning { ranks: self.ladder().rank(regiment.experience), losses: regiment.losses() })
        };
        let armies = [0, 1].map(|seat| self.marching(seat, self.orders(seat)).into_iter().map(seasoning).collect());
        let level = draw_up(self.shelf, &self.campaign, scenario, &armies)
            .map_err(|misfit| format!("The battle cannot be drawn up: {}.", misfit.cause))?;
        self.retold(level)
    }

    /// With the stage's own words for it, and each unit's stars after its name.
    fn retold(&self, level: Level) -> Result<Arc<Level>, String> {
        let words = [("title", &self.stage().title), ("briefing", &self.stage().briefing)];
        let mut edits: Vec<_> =
            words.into_iter().filter_map(|(key, text)| Some(Part::Top.set(key, text.as_ref()?))).collect();
        let starred = level.units.iter().enumerate().filter(|(_, unit)| !self.stars(unit.id).is_empty());
        edits.extend(
            starred
                .map(|(place, unit)| Part::Unit(place).set("name", format!("{} {}", unit.name, self.stars(unit.id)))),
        );
        let mut blueprint = Blueprint::new(self.shelf, level.into(), None);
        blueprint.edit(&edits)?;
        Ok(blueprint.level().clone())
    }

    /// What each unit is and how it fights, at its present rank.
    pub fn summaries(&self) -> Result<IndexMap<UnitId, String>, String> {
        let promoted = |(unit, regiment): (UnitId, Regiment)| {
            (unit, Seasoning { ranks: self.ladder().rank(regiment.experience), losses: 0 })
        };
        let units: Vec<_> = (0..2).flat_map(|seat| self.regiments(seat)).map(promoted).collect();
        let mut blueprint = Blueprint::new(self.shelf, self.roll().clone(), None);
        blueprint.edit(&seasoned(self.roll(), &units)?)?;
        let roll = Battle::new(blueprint.level().clone(), 0).map_err(|error| error.to_string())?;
        Ok(units.into_iter().map(|(unit, _)| (unit, self.roll().book.career().summary(roll.field(), unit))).collect())
    }
}

pub(super) fn draw_up(
    shelf: Shelf,
    campaign: &Campaign,
    scenario: &Scenario,
    armies: &[Vec<(UnitId, Seasoning)>; 2],
) -> Result<Level, Misfit> {
    let unsound = |cause| Misfit { cause, offset: scenario.offset };
    let mut blueprint = Blueprint::new(shelf, scenario.level.clone(), None);
    let marching = armies.concat();
    blueprint.edit(&seasoned(&scenario.level, &marching).map_err(unsound)?).map_err(unsound)?;
    let is_absent = |&place: &usize| marching.iter().all(|&(unit, _)| unit != campaign.roll.units[place].id);
    // One at a time, since each may lower what the terms ask for.
    for place in (0..campaign.roll.units.len()).rev().filter(is_absent) {
        blueprint.edit(&[Edit::Remove(Part::Unit(place))]).map_err(unsound)?;
    }
    let [first, second] = armies.each_ref().map(|army| army.iter().map(|&(unit, _)| unit).collect::<Vec<_>>());
    for (front, army, to_come) in [(scenario.fronts[0], &first, &second[..]), (scenario.fronts[1], &second, &[])] {
        blueprint.draw_up(army, front.line, to_come).map_err(|cause| Misfit {
            cause: format!(
                "the roster of \"{}\" will not fit the table of {:?}: {cause}",
                front.side, scenario.level.title
            ),
            offset: front.offset,
        })?;
    }
    let level = blueprint.level().clone();
    let is_large = |&seat: &usize| level.army(level.sides[seat].id).count() >= FEWEST_FOR_COMMANDS;
    let divided = (0..2).filter(is_large).filter(|_| !level.book.rulebook().single_creatures);
    blueprint.edit(&divided.flat_map(|seat| divide(&level, seat)).collect::<Vec<_>>()).map_err(unsound)?;
    blueprint.finished().map_err(|error| unsound(error.cause))
}

/// The edits that give some of a level's units their ranks and losses.
pub(super) fn seasoned(level: &Arc<Level>, units: &[(UnitId, Seasoning)]) -> Result<Vec<Edit>, String> {
    let battle = Battle::new(level.clone(), 0).map_err(|error| error.to_string())?;
    let field = battle.field();
    let career = level.book.career();
    let mut edits = Vec::new();
    for &(unit, Seasoning { ranks, losses }) in units.iter().filter(|(_, it)| *it != Seasoning::default()) {
        // A battle's house rules may make it frailer than the campaign's do.
        let losses = losses.min(career.whole(field, unit, ranks).saturating_sub(1));
        let part = Part::Unit(field.number(unit).unwrap_or_default());
        let keys = career.seasoned(field, unit, Seasoning { ranks, losses });
        edits.extend(keys.into_iter().map(|(key, value)| part.set(&key, value)));
    }
    Ok(edits)
}
