//! The campaign format: two rosters, the stages that they may come to, and the battles that are fought there.

mod battles;
mod roster;
mod stages;

use std::sync::Arc;

pub use battles::{Front, Scenario};
pub use roster::Enrolment;
pub use stages::{BattleResult, CampaignStage, Road};
use strum::IntoEnumIterator;
use toml::de::DeTable;

use super::level::{self, forces, ground};
use super::node::{Node, Section};
use super::{FileError, Mistake, Shelf, plain};
use crate::battle::rules::points::Degree;
use crate::battle::{Level, SideId, UnitId};
use crate::table::{Length, Table};

/// The first key of a save.
pub const SAVE_MARK: &str = "serried-campaign";
const MOST_SUPPLIES: i64 = 100;

const KEYS: &[&str] = &[
    "format",
    "title",
    "book",
    "briefing",
    "chooses",
    "camp",
    "map",
    "house-rules",
    "side",
    "unit",
    "stage",
    "battle",
];

pub struct Campaign {
    /// The text that it was read from, which a save carries whole.
    pub source: String,
    /// Its title, briefing, book and sides, with both rosters in one place on a bare table.
    pub roll: Arc<Level>,
    /// One for each unit of the roll.
    pub enrolments: Vec<Enrolment>,
    /// The side that chooses every road, if that is not left to each battle's winner.
    pub chooses: Option<SideId>,
    pub camp: Camp,
    pub map: Table,
    /// The first is where it starts.
    pub stages: Vec<CampaignStage>,
    pub battles: Vec<Scenario>,
}

/// The figures of what happens between battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camp {
    /// The supplies that each side starts with, and that it gets after each battle.
    pub supplies: u32,
    pub pay: u32,
    /// The further supplies that a winner takes, by the degree of his victory.
    pub spoils: [u32; 3],
    /// The percentage of a beaten side's broken units that never come back, by the degree of its defeat.
    pub lost: [u32; 3],
}

impl Default for Camp {
    fn default() -> Self {
        Self { supplies: 0, pay: 3, spoils: [0, 1, 2], lost: [0, 15, 33] }
    }
}

impl Campaign {
    pub fn enrolment(&self, unit: UnitId) -> Option<&Enrolment> {
        self.enrolments.get(self.roll.units.iter().position(|listed| listed.id == unit)?)
    }
}

/// Whether a text is meant as a campaign, whatever is wrong with it.
pub fn is_one(text: &str) -> bool {
    let text = plain(text);
    // Most texts are levels, which need not be parsed twice.
    let may_be = text.contains("stage") || text.contains("battle]");
    may_be
        && DeTable::parse_recoverable(&text)
            .0
            .get_ref()
            .keys()
            .any(|key| matches!(&**key.get_ref(), "stage" | "battle"))
}

pub fn is_a_save(text: &str) -> bool {
    super::is_marked(text, SAVE_MARK)
}

impl Shelf {
    /// A campaign that is well formed. Whether its armies fit its tables is for [`crate::campaign::check`] to say.
    pub fn campaign(self, file: &str, text: &str) -> Result<Campaign, FileError> {
        let text = plain(text);
        level::with_root(file, &text, |root| read(self, &text, Section { name: "campaign", ..root }))
    }
}

fn read(shelf: Shelf, text: &str, root: Section) -> Option<Campaign> {
    if root.get("stage").or(root.get("battle")).is_none() {
        root.object("this is not a campaign: it has no [[stage]]");
        return None;
    }
    root.only(KEYS);
    let roll = roster::roll(shelf, root)?;
    let enrolments = roster::enrolments(root);
    let chooses = root.optional("chooses", |side| forces::side_id(side, &roll.sides));
    let camp = root.optional("camp", Node::section).map(camp).unwrap_or_default();
    let map = map(root.optional("map", Node::section));
    let stages = stages::read(root, &roll, &map);
    let battles = battles::read(shelf, root, &roll);
    let campaign =
        Campaign { source: text.to_owned(), roll: roll.into(), enrolments, chooses, camp, map, stages, battles };
    if root.findings.count() == 0 {
        roster::check_each_side_starts(root, &campaign);
    }
    Some(campaign)
}

fn supplies(node: Node) -> Result<u32, Mistake> {
    node.whole(0, MOST_SUPPLIES)
}

fn camp(section: Section) -> Camp {
    let mut camp = Camp::default();
    section.only(&["supplies", "pay", "spoils", "lost"]);
    camp.supplies = section.optional("supplies", supplies).unwrap_or(camp.supplies);
    camp.pay = section.optional("pay", supplies).unwrap_or(camp.pay);
    by_degree(section, "spoils", &mut camp.spoils);
    by_degree(section, "lost", &mut camp.lost);
    camp
}

fn by_degree(camp: Section, key: &str, figures: &mut [u32; 3]) {
    let Some(section) = camp.optional(key, Node::section) else { return };
    let degrees: Vec<&str> = Degree::iter().map(Into::into).collect();
    section.only(&degrees);
    for (figure, degree) in figures.iter_mut().zip(degrees) {
        *figure = section.optional(degree, |node| node.whole(0, 100)).unwrap_or(*figure);
    }
}

fn map(section: Option<Section>) -> Table {
    let mut map = Table { width: Length::whole(100), depth: Length::whole(80), features: Vec::new() };
    if let Some(section) = section {
        map.features = ground::features(section.only(&["terrain"]), &map);
    }
    map
}
