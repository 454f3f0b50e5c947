//! A campaign's save: its whole text, and all that has come of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Course, Moment, Posting, War, check};
use crate::battle::Winner;
use crate::files::campaign::{self, BattleResult, Campaign, SAVE_MARK};
use crate::files::{FileError, Shelf, read_marked};
use crate::players::Players;

const FORMAT: u64 = 1;
/// More than any unit has, and little enough to add up.
const MOST_BOXES: u32 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save<T, C> {
    #[serde(rename = "serried-campaign")]
    format: u64,
    campaign: T,
    course: C,
}

/// A save, or else a sound campaign at its start with these players and this seed.
pub fn open(shelf: Shelf, file: &str, text: &str, players: Players, seed: u64) -> Result<War, FileError> {
    if campaign::is_a_save(text) {
        return War::read(shelf, file, text);
    }
    let campaign = shelf.campaign(file, text)?;
    check(shelf, file, &campaign)?;
    War::begin(shelf, Arc::new(campaign), players, seed).map_err(|cause| FileError::whole(file, cause))
}

impl War {
    pub fn write(&self) -> String {
        let save = Save { format: FORMAT, campaign: &self.campaign.source, course: &self.course };
        serde_json::to_string_pretty(&save).unwrap_or_default() + "\n"
    }

    pub fn read(shelf: Shelf, file: &str, text: &str) -> Result<Self, FileError> {
        let Save::<String, Course> { campaign, course, .. } =
            read_marked(file, text, "campaign save", (SAVE_MARK, FORMAT))?;
        let campaign = shelf.campaign("its campaign", &campaign).map_err(|error| FileError::whole(file, error))?;
        let war = Self { shelf, campaign: Arc::new(campaign), course };
        war.check_course().map_err(|cause| FileError::whole(file, format!("this save is damaged: {cause}")))?;
        Ok(war)
    }

    /// Whether each record that it holds can be opened.
    pub fn check_records(&self) -> Result<(), String> {
        let mut recorded = self.battles().iter().filter(|battle| battle.has_a_record());
        recorded.try_for_each(|battle| self.record_of(battle).map(drop))?;
        self.under_way().map(drop)
    }

    fn check_course(&self) -> Result<(), String> {
        check_regiments(&self.campaign, &self.course)?;
        check_history(&self.campaign, &self.course)?;
        (0..2).try_for_each(|seat| self.check_orders(seat, self.orders(seat)))?;
        let has_a_battle = self.scenario_at(self.place()).is_some();
        let has_moved_on = self.battles().last().is_none_or(|last| last.road.is_some());
        let is_possible = match self.moment() {
            Moment::Over(Winner::Side(side)) => self.roll().side(side).id == side,
            Moment::Over(Winner::Draw) => true,
            _ if !has_a_battle || (0..2).any(|seat| self.is_wiped_out(seat)) => false,
            Moment::Crossroads => !has_moved_on,
            Moment::Camp | Moment::Battle => has_moved_on,
        };
        if !is_possible || self.course.under_way.is_some() && self.moment() != Moment::Battle {
            return Err("the campaign could not have come to its \"moment\"".to_owned());
        }
        Ok(())
    }
}

fn check_regiments(campaign: &Campaign, course: &Course) -> Result<(), String> {
    for unit in &campaign.roll.units {
        let regiment = course.regiments.get(&unit.id).ok_or(format!("it lacks the unit \"{}\"", unit.id))?;
        let least = u32::from(regiment.posting != Posting::Lost);
        if !(least..=regiment.whole).contains(&regiment.left) || regiment.whole > MOST_BOXES {
            return Err(format!("\"{}\" cannot have {} left of {}", unit.id, regiment.left, regiment.whole));
        }
    }
    Ok(())
}

fn check_history(campaign: &Campaign, course: &Course) -> Result<(), String> {
    let mut place = 0;
    for (battle, number) in course.battles.iter().zip(1..) {
        let stage = &campaign.stages[place];
        let road = battle.road.and_then(|road| stage.roads.get(road));
        let is_a_result = BattleResult::all(&campaign.roll).any(|result| result == battle.result);
        let goes_on = road.is_some() || battle.road.is_none() && number == course.battles.len();
        if battle.stage != place || stage.battle.is_none() || !is_a_result || !goes_on {
            return Err(format!("battle {number} does not follow from the campaign's roads"));
        }
        place = road.map_or(place, |road| road.to);
    }
    if place == course.stage { Ok(()) } else { Err("its battles do not lead to its \"stage\"".to_owned()) }
}
