//! A campaign being fought. A [`War`] is all that has come of it so far, and needs no window.

mod aftermath;
mod camp;
mod check;
mod dispatch;
mod drawing_up;
mod fighting;
mod quartermaster;
mod regiment;
mod report;
mod roads;
mod rules;
mod save;
mod survivors;
pub mod wording;

use std::sync::Arc;

pub use aftermath::{Fate, Honour, Lot};
pub use camp::CampOrders;
pub use check::check;
pub use dispatch::{Conduct, Dispatch};
use indexmap::IndexMap;
pub use regiment::{Posting, Regiment};
pub use save::open;
use serde::{Deserialize, Serialize};
pub use survivors::fight_on;

use crate::battle::{Battle, Ladder, Level, SideId, UnitId, Winner};
use crate::files::Shelf;
use crate::files::campaign::{BattleResult, Campaign, CampaignStage, Scenario};
use crate::players::{Player, Players};

#[derive(Clone)]
pub struct War {
    shelf: Shelf,
    pub campaign: Arc<Campaign>,
    course: Course,
}

/// What a save holds beside the campaign's text. Whatever is by side is in the order of the campaign's sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Course {
    seed: u64,
    players: [Player; 2],
    /// The place among the campaign's of the stage that it has come to.
    stage: usize,
    moment: Moment,
    supplies: [u32; 2],
    /// They are carried out with the next battle, and can be changed until it begins.
    orders: [CampOrders; 2],
    regiments: IndexMap<UnitId, Regiment>,
    battles: Vec<Engagement>,
    /// The record of the battle under way, packed.
    under_way: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    /// Before the stage's battle.
    Camp,
    Battle,
    /// After it, with a road to choose.
    Crossroads,
    Over(Winner),
}

/// A battle that has been fought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Engagement {
    pub stage: usize,
    pub result: BattleResult,
    /// Of every unit that was serving.
    pub fates: IndexMap<UnitId, Fate>,
    /// The supplies that each side had for it.
    pub pay: [u32; 2],
    /// The place among its stage's of the road that was then taken.
    pub road: Option<usize>,
    /// Packed. One that was fought on a real table has none.
    record: Option<String>,
}

impl War {
    pub fn begin(shelf: Shelf, campaign: Arc<Campaign>, players: Players, seed: u64) -> Result<Self, String> {
        let roll = Battle::new(campaign.roll.clone(), 0).map_err(|error| error.to_string())?;
        let enrolled = campaign.roll.units.iter().zip(&campaign.enrolments);
        let regiments = enrolled.map(|(unit, enrolment)| {
            let posting = match enrolment.cost {
                _ if campaign.is_sent_for(unit.id) => Posting::Awaited,
                Some(_) => Posting::ForHire,
                None => Posting::Serving,
            };
            (unit.id, Regiment::raised(posting, campaign.roll.book.boxes(roll.field(), unit.id)))
        });
        let course = Course {
            seed,
            players: players.0,
            stage: 0,
            moment: Moment::Camp,
            supplies: [campaign.camp.supplies; 2],
            orders: Default::default(),
            regiments: regiments.collect(),
            battles: Vec::new(),
            under_way: None,
        };
        let mut war = Self { shelf, campaign, course };
        war.pitch_camp();
        Ok(war)
    }

    /// The same campaign from its start.
    pub fn afresh(&self, players: Players, seed: u64) -> Result<Self, String> {
        Self::begin(self.shelf, self.campaign.clone(), players, seed)
    }

    /// The title, the book, the sides and every unit's name.
    pub fn roll(&self) -> &Arc<Level> {
        &self.campaign.roll
    }

    pub fn ladder(&self) -> &'static Ladder {
        self.roll().book.career().ladder()
    }

    pub fn side(&self, seat: usize) -> SideId {
        self.roll().sides[seat].id
    }

    pub fn players(&self) -> Players {
        Players(self.course.players)
    }

    /// In the order of one battle's sides, of which either may move first.
    pub fn players_in(&self, level: &Level) -> Players {
        Players(level.sides.each_ref().map(|side| self.course.players[self.roll().seat(side.id)]))
    }

    /// Passes the sides to other players. The computer makes at once whatever choices are then its.
    pub fn seat(&mut self, players: Players) {
        let before = std::mem::replace(&mut self.course.players, players.0);
        for seat in (0..2).filter(|&seat| before[seat] == Player::Human && players.0[seat] != Player::Human) {
            if self.moment() == Moment::Camp {
                self.course.orders[seat] = self.advice(seat);
            }
        }
        self.go_on_unasked();
    }

    pub fn reseed(&mut self, seed: u64) {
        self.course.seed = seed;
    }

    pub fn moment(&self) -> Moment {
        self.course.moment
    }

    pub fn winner(&self) -> Option<Winner> {
        if let Moment::Over(winner) = self.moment() { Some(winner) } else { None }
    }

    /// The seat of the side that has won.
    pub fn victor(&self) -> Option<usize> {
        if let Some(Winner::Side(side)) = self.winner() { Some(self.roll().seat(side)) } else { None }
    }

    /// The place among the campaign's of the stage that it has come to.
    pub fn place(&self) -> usize {
        self.course.stage
    }

    pub fn stage(&self) -> &CampaignStage {
        &self.campaign.stages[self.place()]
    }

    pub fn scenario_at(&self, stage: usize) -> Option<&Scenario> {
        self.campaign.battles.get(self.campaign.stages.get(stage)?.battle?)
    }

    pub fn battles(&self) -> &[Engagement] {
        &self.course.battles
    }

    /// A side's units as the last battle left them, whatever their posting.
    pub fn regiments(&self, seat: usize) -> impl Iterator<Item = (UnitId, Regiment)> {
        self.roll().army(self.side(seat)).filter_map(|unit| Some((unit, *self.course.regiments.get(&unit)?)))
    }

    pub fn supplies(&self, seat: usize) -> u32 {
        self.course.supplies[seat]
    }

    /// Whether a side has nobody left.
    pub fn is_wiped_out(&self, seat: usize) -> bool {
        self.regiments(seat).all(|(_, regiment)| regiment.posting != Posting::Serving)
    }
}
