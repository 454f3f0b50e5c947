//! A campaign in words, for the screen, the page and the command line.

use super::{Engagement, Fate, Honour, Lot, Moment, Regiment, War};
use crate::battle::narrate::{counted, listed};
use crate::battle::rules::points::Degree;
use crate::battle::{UnitId, Winner};
use crate::files::campaign::Road;

pub fn supplies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "supply" } else { "supplies" })
}

impl Honour {
    pub fn describe(self, place: &str) -> String {
        match self {
            Self::Foremost => format!("Foremost at {place}"),
            Self::StoodFast => format!("Stood fast at {place}"),
            Self::Broke(enemies) => format!("Finished {enemies} enemies at {place}"),
        }
    }
}

impl War {
    pub fn title_of(&self, battle: &Engagement) -> &str {
        self.title_at(battle.stage)
    }

    /// Of a stage's battle.
    pub fn title_at(&self, stage: usize) -> &str {
        let its_own = self.campaign.stages.get(stage).and_then(|stage| stage.title.as_deref());
        its_own.or(self.scenario_at(stage).map(|scenario| scenario.level.title.as_str())).unwrap_or_default()
    }

    pub fn place_of(&self, battle: &Engagement) -> &str {
        self.campaign.stages.get(battle.stage).map_or("", |stage| &stage.name)
    }

    /// "5 to 6 battles".
    pub fn length(&self) -> String {
        match self.span() {
            [fewest, most] if fewest == most => counted(most, "battle"),
            [fewest, most] => format!("{fewest} to {most} battles"),
        }
    }

    fn experience(&self, unit: UnitId) -> u16 {
        self.course.regiments.get(&unit).map_or(0, |regiment| regiment.experience)
    }

    /// "★ Veteran".
    pub fn rank_of(&self, unit: UnitId) -> String {
        format!("{} {}", self.stars(unit), self.ladder().title(self.experience(unit))).trim().to_owned()
    }

    /// One for each rank that a unit has earned.
    pub fn stars(&self, unit: UnitId) -> String {
        "★".repeat(self.ladder().rank(self.experience(unit)).into())
    }

    pub fn battles_fought(&self, unit: UnitId) -> usize {
        self.battles().iter().filter_map(|battle| battle.fate(unit)).filter(|fate| fate.lot != Lot::Rested).count()
    }

    /// "In camp before Stoke Ford", or who has won.
    pub fn standing(&self) -> String {
        let place = &self.stage().name;
        match self.moment() {
            Moment::Camp => format!("In camp before battle {}, at {place}", self.battles().len() + 1),
            Moment::Battle => format!("Fighting battle {}, at {place}", self.battles().len() + 1),
            Moment::Crossroads => format!("Choosing a road from {place}"),
            Moment::Over(Winner::Draw) => "The campaign is drawn".to_owned(),
            Moment::Over(Winner::Side(side)) => format!("The campaign is won by {}", self.roll().side(side).in_prose()),
        }
    }

    /// How it ended: a heading, and the story.
    pub fn ending(&self) -> Option<(String, String)> {
        self.winner()?;
        Some(match (0..2).find(|&seat| self.is_wiped_out(seat)).filter(|_| self.stage().winner.is_none()) {
            Some(seat) => {
                let (side, place) = (self.roll().sides[seat].in_prose(), &self.stage().name);
                (
                    "Wiped out".to_owned(),
                    format!("Nothing was left of the army of {side} after {place}, and nobody to rally it."),
                )
            }
            None => (self.stage().name.clone(), self.stage().story.clone()),
        })
    }

    pub fn road_name(&self, road: &Road) -> String {
        road.name.clone().unwrap_or_else(|| format!("To {}", self.campaign.stages[road.to].name))
    }

    /// What is found on a road, if anything is.
    pub fn road_gains(&self, road: &Road) -> Vec<String> {
        let roll = self.roll();
        let found = roll.sides.iter().zip(road.supplies).filter(|&(_, found)| found > 0);
        let found = found.map(|(side, found)| format!("{} for {}.", supplies(found), side.in_prose()));
        let joined = road.joins.iter().filter_map(|&unit| roll.unit(unit)).map(|unit| match self.cost(unit.id) {
            0 => format!("{} will join {}.", unit.name, roll.side(unit.side).in_prose()),
            _ => format!("{} may be recruited by {}.", unit.name, roll.side(unit.side).in_prose()),
        });
        found.chain(joined).collect()
    }

    /// "12 of 15 strength".
    pub fn strength(&self, regiment: Regiment) -> String {
        format!("{} of {} {}", regiment.left, regiment.whole, self.ladder().boxes)
    }

    /// Each honour that a unit has won, oldest first.
    pub fn honours(&self, unit: UnitId) -> Vec<String> {
        let of_battle = |battle| {
            let honours = Engagement::fate(battle, unit).into_iter().flat_map(|fate| &fate.honours);
            honours.map(move |honour| honour.describe(self.place_of(battle)))
        };
        self.battles().iter().flat_map(of_battle).collect()
    }

    /// Where a unit was lost, if it was.
    pub fn lost_at(&self, unit: UnitId) -> Option<&str> {
        let is_its_last = |battle: &&Engagement| battle.fate(unit).is_some_and(|fate| fate.lot == Lot::Lost);
        self.battles().iter().find(is_its_last).map(|battle| self.place_of(battle))
    }

    /// What a battle did to one side, in a few sentences.
    pub fn aftermath(&self, battle: &Engagement, seat: usize) -> String {
        let lists = self.lists(battle, seat).into_iter();
        lists.map(|(heading, names)| format!("{heading}: {names}.")).collect::<Vec<_>>().join(" ")
    }

    /// The same, as headings and the names under each.
    pub fn lists(&self, battle: &Engagement, seat: usize) -> Vec<(&'static str, String)> {
        let roll = self.roll();
        let fates = || roll.army(self.side(seat)).filter_map(|unit| Some((roll.name_of(unit), battle.fate(unit)?)));
        let those = |is: &dyn Fn(&Fate) -> bool| listed(fates().filter(|(_, fate)| is(fate)).map(|(name, _)| name));
        let risen = fates().filter_map(|(name, fate)| Some(format!("{name} ({})", fate.rank.as_ref()?)));
        let lost = match battle.result.degree() {
            Some(Degree::Clear) => "Lost for good, in a clear defeat",
            Some(Degree::Decisive) => "Lost for good, in a decisive defeat",
            _ => "Lost for good",
        };
        let lists = [
            (lost, those(&|fate| fate.lot == Lot::Lost)),
            ("Broken, but rallied", those(&|fate| fate.lot == Lot::Rallied)),
            ("Never came to blows", those(&|fate| fate.lot == Lot::Unengaged)),
            ("Foremost", those(&|fate| fate.honours.contains(&Honour::Foremost))),
            ("Stood fast", those(&|fate| fate.honours.contains(&Honour::StoodFast))),
            ("Promoted", listed(risen)),
            ("Supplies", self.earnings(battle, seat)),
        ];
        lists.into_iter().filter(|(_, names)| !names.is_empty()).collect()
    }

    fn earnings(&self, battle: &Engagement, seat: usize) -> String {
        let usual = self.campaign.camp.pay;
        match battle.pay[seat] {
            _ if self.decides(battle.stage) => String::new(),
            pay if pay < usual => "none, for leaving without a fight".to_owned(),
            pay if pay == usual => format!("{usual} in pay"),
            pay => format!("{usual} in pay, and {} in spoils", pay - usual),
        }
    }
}

impl Engagement {
    pub fn fate(&self, unit: UnitId) -> Option<&Fate> {
        self.fates.get(&unit)
    }
}
