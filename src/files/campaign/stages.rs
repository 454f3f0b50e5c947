//! `[[stage]]`: the places that a campaign may come to, and the roads between them.

use pathfinding::prelude::{bfs_loop, bfs_reach};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Campaign;
use crate::battle::rules::points::Degree;
use crate::battle::{Level, SideId, UnitId, Winner, choose, narrate};
use crate::files::Mistake;
use crate::files::level::forces;
use crate::files::node::{Node, Section};
use crate::table::{Point, Table};

const MOST_STAGES: usize = 200;
const MOST_ROADS: usize = 20;

pub struct CampaignStage {
    pub id: String,
    pub name: String,
    /// On the map. An ending need not be.
    pub at: Option<Point>,
    pub story: String,
    /// The place of its battle among the campaign's.
    pub battle: Option<usize>,
    /// In place of its battle's.
    pub title: Option<String>,
    pub briefing: Option<String>,
    /// For an ending, which has no battle and no roads.
    pub winner: Option<Winner>,
    pub roads: Vec<Road>,
}

pub struct Road {
    /// The place of a stage among the campaign's.
    pub to: usize,
    pub name: Option<String>,
    pub story: String,
    /// The results that open it. Either list is empty if any will do.
    pub won_by: Vec<Winner>,
    pub degrees: Vec<Degree>,
    /// What each side finds on it.
    pub supplies: [u32; 2],
    pub joins: Vec<UnitId>,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BattleResult {
    Draw,
    Won(SideId, Degree),
}

impl BattleResult {
    pub fn all(level: &Level) -> impl Iterator<Item = Self> {
        let victories = level.sides.iter().flat_map(|side| Degree::iter().map(|degree| Self::Won(side.id, degree)));
        victories.chain([Self::Draw])
    }

    pub fn winner(self) -> Winner {
        self.victor().map_or(Winner::Draw, Winner::Side)
    }

    pub fn victor(self) -> Option<SideId> {
        if let Self::Won(side, _) = self { Some(side) } else { None }
    }

    pub fn degree(self) -> Option<Degree> {
        if let Self::Won(_, degree) = self { Some(degree) } else { None }
    }

    /// "a clear victory for the Scots".
    pub fn in_prose(self, level: &Level) -> String {
        match self {
            Self::Draw => "a draw".to_owned(),
            Self::Won(side, degree) => format!("a {degree} victory for {}", level.side(side).in_prose()),
        }
    }

    /// The same, to start a sentence.
    pub fn describe(self, level: &Level) -> String {
        narrate::outcome(level, self.winner(), self.degree())
    }
}

impl Road {
    pub fn is_open_after(&self, result: BattleResult) -> bool {
        let is_the_winner = self.won_by.is_empty() || self.won_by.contains(&result.winner());
        is_the_winner && result.degree().is_none_or(|degree| self.degrees.is_empty() || self.degrees.contains(&degree))
    }
}

impl Campaign {
    /// Whether a unit is met with on some road, and is not there from the start.
    pub fn is_sent_for(&self, unit: UnitId) -> bool {
        self.stages.iter().flat_map(|stage| &stage.roads).any(|road| road.joins.contains(&unit))
    }
}

pub(super) fn fresh_id<'a>(node: Node<'a>, taken: &[&str]) -> Result<&'a str, Mistake> {
    match node.name()? {
        id if taken.contains(&id) => Err(node.mistake(format!("the id {id:?} is taken already"))),
        id => Ok(id),
    }
}

/// The place among `ids` of the one that a node names.
fn place_of(what: &str, node: Node, ids: &[String]) -> Result<usize, Mistake> {
    choose(what, node.text()?, ids.iter().zip(0..)).map_err(|cause| node.mistake(cause))
}

pub(super) fn read(root: Section, roll: &Level, map: &Table) -> Vec<CampaignStage> {
    let before = root.findings.count();
    let sections = root.sections("stage", MOST_STAGES);
    let mut ids = Vec::new();
    let mut stages = Vec::new();
    for &section in &sections {
        let id = section.required("id", |id| fresh_id(id, &ids));
        ids.extend(id);
        stages.push(stage(root, roll, map, section, id.unwrap_or_default()));
    }
    if root.findings.count() == before {
        check_the_tree(root, roll, &stages, &sections);
    }
    stages
}

fn stage(root: Section, roll: &Level, map: &Table, section: Section, id: &str) -> CampaignStage {
    section.only(&["id", "name", "at", "story", "battle", "title", "briefing", "winner", "road"]);
    let on_the_map = |node: Node| match node.point()? {
        at if (0..=map.width.0).contains(&at.x) && (0..=map.depth.0).contains(&at.y) => Ok(at),
        _ => Err(node.mistake(format!("this is off the map, which is {} by {}", map.width, map.depth))),
    };
    let is_an_ending = section.get("winner").is_some();
    let at = if is_an_ending { section.optional("at", on_the_map) } else { section.required("at", on_the_map) };
    if let Some(extra) = section.get("battle").or(section.get("road")).filter(|_| is_an_ending) {
        extra.object(format!("a stage with a winner is an ending, so it has no {}", extra.key));
    } else if !is_an_ending && section.get("battle").is_none() {
        section.object(format!("the stage {id:?} needs a \"battle\", or else a \"winner\" to make it an ending"));
    }
    CampaignStage {
        id: id.to_owned(),
        name: forces::name(section, id),
        at,
        story: section.optional("story", Node::text).unwrap_or_default().to_owned(),
        battle: section.optional("battle", |battle| place_of("battle", battle, &root.written("battle", "id"))),
        title: section.optional("title", Node::name).map(str::to_owned),
        briefing: section.optional("briefing", Node::text).map(str::to_owned),
        winner: section.optional("winner", |node| winner(node, roll)),
        roads: section.sections("road", MOST_ROADS).into_iter().filter_map(|it| road(root, roll, it)).collect(),
    }
}

fn winner(node: Node, roll: &Level) -> Result<Winner, Mistake> {
    let sides = roll.sides.iter().map(|side| (side.id.to_string(), Winner::Side(side.id)));
    node.choice(sides.chain([("draw".to_owned(), Winner::Draw)]))
}

fn road(root: Section, roll: &Level, section: Section) -> Option<Road> {
    section.only(&["to", "name", "story", "won-by", "degree", "supplies", "joins"]);
    let to = section.required("to", |to| place_of("stage", to, &root.written("stage", "id")));
    let mut supplies = [0; 2];
    for node in section.optional("supplies", Node::section).into_iter().flat_map(Section::entries) {
        let seat = choose("side", node.key, roll.sides.iter().map(|side| side.id).zip(0..));
        let seat = section.noted(seat.map_err(|cause| Mistake::at(node.key_offset, cause)));
        if let Some((seat, found)) = seat.zip(section.noted(super::supplies(node))) {
            supplies[seat] = found;
        }
    }
    let name = section.optional("name", Node::name).map(str::to_owned);
    let story = section.optional("story", Node::text).unwrap_or_default().to_owned();
    let won_by = section.one_or_more("won-by", |node| winner(node, roll));
    let degrees = section.one_or_more("degree", Node::keyword);
    let joins = section.one_or_more("joins", |unit| forces::unit_id(unit, root));
    Some(Road { to: to?, name, story, won_by, degrees, supplies, joins })
}

fn check_the_tree(root: Section, roll: &Level, stages: &[CampaignStage], sections: &[Section]) {
    match stages.first() {
        None => return root.object("a campaign needs a [[stage]] to start at"),
        Some(first) if first.battle.is_none() => return sections[0].object("the first stage needs a battle"),
        Some(_) => {}
    }
    let onward = |&place: &usize| stages[place].roads.iter().map(|road| road.to);
    let reached: Vec<_> = bfs_reach(0, onward).collect();
    let mut blamed = Vec::new();
    for (place, (stage, section)) in stages.iter().zip(sections).enumerate() {
        if !reached.contains(&place) {
            section.object(format!("the stage {:?} cannot be reached: no road from the first leads to it", stage.id));
        }
        if let Some(round) = bfs_loop(&place, onward).filter(|_| !blamed.contains(&place)) {
            let ids: Vec<_> = round.iter().map(|&place| format!("{:?}", stages[place].id)).collect();
            section.object(format!("these roads make a loop, so the campaign might never end: {}", ids.join(" to ")));
            blamed.extend(round);
        }
        let is_a_dead_end = |&result: &BattleResult| !stage.roads.iter().any(|road| road.is_open_after(result));
        if let Some(result) = BattleResult::all(roll).find(is_a_dead_end).filter(|_| stage.battle.is_some()) {
            section.object(format!("the stage {:?} has no road to take after {}", stage.id, result.in_prose(roll)));
        }
    }
}
