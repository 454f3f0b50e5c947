//! What a battle does to an army: who comes back, who never will, and who is honoured.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Conduct, Dispatch, Engagement, Moment, Posting, Regiment, War};
use crate::battle::{Battle, SideId, UnitId, Winner};
use crate::files::campaign::{BattleResult, Camp};

/// What one battle came to for one unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Fate {
    pub lot: Lot,
    /// Its strength as it marched, and as it came back to camp.
    pub before: u32,
    pub after: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub honours: Vec<Honour>,
    /// The rank that it earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lot {
    Rested,
    /// It was there, and neither dealt a hit nor took one.
    Unengaged,
    Fought,
    /// It was broken, and a remnant has come back.
    Rallied,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Honour {
    Foremost,
    /// It lost half of what it came with, and did not break.
    StoodFast,
    Broke(u32),
}

const FEWEST_BROKEN_FOR_AN_HONOUR: u32 = 2;

impl Fate {
    fn of(regiment: Regiment, conduct: Option<&Conduct>, is_lost: bool) -> Self {
        let before = regiment.left;
        let fate = |lot, after| Self { lot, before, after, honours: Vec::new(), rank: None };
        let Some(conduct) = conduct else { return fate(Lot::Rested, regiment.rested().left) };
        let losses = conduct.losses.min(before.saturating_sub(1));
        // Half of its losses were only wounded or scattered.
        let after = before - losses / 2;
        let honours = [
            conduct.is_foremost.then_some(Honour::Foremost),
            (2 * losses >= before).then_some(Honour::StoodFast),
            Some(conduct.enemies_broken).filter(|&broken| broken >= FEWEST_BROKEN_FOR_AN_HONOUR).map(Honour::Broke),
        ];
        match conduct.broken_on {
            _ if is_lost => fate(Lot::Lost, 0),
            Some(_) => fate(Lot::Rallied, regiment.whole.div_ceil(3).min(before.div_ceil(2))),
            None if conduct.has_fought => {
                Self { honours: honours.into_iter().flatten().collect(), ..fate(Lot::Fought, after) }
            }
            None => fate(Lot::Unengaged, after),
        }
    }

    /// One for fighting and not breaking, and one more for any honour.
    pub fn experience(&self) -> u16 {
        u16::from(self.lot == Lot::Fought) + u16::from(!self.honours.is_empty())
    }
}

/// Of one side's `army`, as it marched. A unit that the dispatch does not name sat the battle out.
pub(super) fn fates(
    side: SideId,
    army: &[(UnitId, Regiment)],
    dispatch: &Dispatch,
    camp: Camp,
) -> IndexMap<UnitId, Fate> {
    let broken_on = |unit| dispatch.units.get(&unit).and_then(|conduct| conduct.broken_on);
    let mut broken: Vec<_> = army.iter().filter_map(|&(unit, _)| Some((broken_on(unit)?, unit))).collect();
    broken.sort_by_key(|&(turn, _)| turn);
    let lost = match dispatch.result {
        BattleResult::Won(victor, _) if victor == side => 0,
        BattleResult::Draw => 0,
        // There is nobody left to rally on.
        BattleResult::Won(..) if broken.len() == army.len() => broken.len(),
        BattleResult::Won(_, degree) => (broken.len() * camp.lost[degree as usize] as usize + 50) / 100,
    };
    let is_lost = |unit| broken.iter().take(lost).any(|&(_, first)| first == unit);
    army.iter().map(|&(unit, regiment)| (unit, Fate::of(regiment, dispatch.units.get(&unit), is_lost(unit)))).collect()
}

fn pay_for(side: SideId, result: BattleResult, fates: &IndexMap<UnitId, Fate>, camp: Camp) -> u32 {
    let has_fought = fates.values().any(|fate| !matches!(fate.lot, Lot::Rested | Lot::Unengaged));
    match result {
        BattleResult::Won(victor, degree) if victor == side => camp.pay + camp.spoils[degree as usize],
        // Or giving up each battle at once would cost nothing.
        BattleResult::Won(..) if !has_fought => 0,
        _ => camp.pay,
    }
}

impl War {
    /// Ends the stage's battle, and goes on as far as nobody has to be asked. `record` is packed.
    pub(super) fn conclude(&mut self, dispatch: &Dispatch, record: Option<String>) -> Result<(), String> {
        if !matches!(self.moment(), Moment::Camp | Moment::Battle) {
            return Err("There is no battle to end.".to_owned());
        }
        if !BattleResult::all(self.roll()).any(|result| result == dispatch.result) {
            return Err("That result is for a side that is not in this campaign.".to_owned());
        }
        let roll = Battle::new(self.roll().clone(), 0).map_err(|error| error.to_string())?;
        let mut all_fates = IndexMap::new();
        let mut pay = [0; 2];
        for (seat, pay) in pay.iter_mut().enumerate() {
            let orders = self.orders(seat).clone();
            let army = self.army(seat, &orders);
            let mut fates = fates(self.side(seat), &army, dispatch, self.campaign.camp);
            *pay = pay_for(self.side(seat), dispatch.result, &fates, self.campaign.camp);
            self.course.supplies[seat] = self.supplies_left(seat, &orders).saturating_add(*pay);
            for (unit, regiment) in army {
                let regiment = self.after(&roll, unit, regiment, &mut fates[&unit]);
                self.course.regiments.insert(unit, regiment);
            }
            all_fates.extend(fates);
        }
        let battle =
            Engagement { stage: self.place(), result: dispatch.result, fates: all_fates, pay, road: None, record };
        self.course.battles.push(battle);
        self.course.orders = Default::default();
        self.course.under_way = None;
        self.course.moment = Moment::Crossroads;
        match (0..2).find(|&seat| self.is_wiped_out(seat)) {
            Some(seat) => self.end_for(Winner::Side(self.side(1 - seat))),
            None => self.go_on_unasked(),
        }
        Ok(())
    }

    /// Notes in its `fate` any rank that it earns, and whatever strength comes with that.
    fn after(&self, roll: &Battle, unit: UnitId, regiment: Regiment, fate: &mut Fate) -> Regiment {
        if fate.lot == Lot::Lost {
            return Regiment { posting: Posting::Lost, left: 0, ..regiment };
        }
        let ladder = self.ladder();
        let experience = regiment.experience.saturating_add(fate.experience());
        let rank = ladder.rank(experience);
        let whole = self.roll().book.career().whole(roll.field(), unit, rank).max(regiment.whole);
        fate.after += whole - regiment.whole;
        fate.rank = (rank > ladder.rank(regiment.experience)).then(|| ladder.title(experience).to_owned());
        Regiment { left: fate.after, whole, experience, ..regiment }
    }
}
