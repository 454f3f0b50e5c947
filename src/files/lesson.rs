//! The lesson format: a level, and the steps of a demonstration on it.

use std::sync::Arc;

use serde_json::Value;

use super::node::{Node, Section};
use super::{FileError, Mistake, variant};
use crate::battle::{Level, Order, SideId, UnitId, Variant, unknown};
use crate::table::{Length, Point};

const MAX_STEPS: usize = 500;
const SCRIPT_KEYS: [&str; 6] = ["orders", "dice", "seed", "turns", "players", "expect"];

pub struct Lesson {
    /// What to call its file in a complaint.
    pub file: String,
    pub level: Arc<Level>,
    pub steps: Vec<LessonStep>,
}

pub struct LessonStep {
    pub caption: String,
    pub camera: Camera,
    pub marks: Vec<Mark>,
    pub script: Script,
    /// Put to the room once the script has played.
    pub choices: Vec<Branch>,
    /// The side whose chances follow the choices.
    pub odds_for: SideId,
    /// The odds are of so many single melees, rather than of whole battles.
    pub melees: Option<u64>,
    pub side_by_side: Option<[Branch; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Camera {
    /// On whatever happens.
    #[default]
    Action,
    Table,
    Units(Vec<UnitId>),
    /// A spot, and how much of the table to show across it.
    Spot(Point, Length),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Unit(UnitId),
    Spot(Point),
}

/// What happens in a step. Each part keeps its place in the file, for complaints.
#[derive(Clone, Default)]
pub struct Script {
    pub offset: usize,
    pub orders: Vec<(usize, Order)>,
    pub dice: Vec<u8>,
    pub seed: Option<u64>,
    /// How many turns `players` then play.
    pub turns: u16,
    pub players: Option<(usize, String)>,
    pub expected: Vec<(usize, String, Value)>,
}

/// Another way that things might go. With a `variant` it starts from the beginning, on the level so changed.
pub struct Branch {
    pub label: String,
    pub caption: String,
    pub variant: Option<Level>,
    pub script: Script,
}

impl Lesson {
    /// A fault in the step at `index`.
    pub fn error(&self, index: usize, Mistake { offset, cause }: Mistake) -> FileError {
        Mistake::at(offset, format!("step {}: {cause}", index + 1)).in_file(&self.file, &self.level.source)
    }
}

pub(super) fn steps(root: Section, level: &Level) -> Result<Vec<LessonStep>, Mistake> {
    let numbered = |(section, number)| {
        step(section, level).map_err(|Mistake { offset, cause }| Mistake::at(offset, format!("step {number}: {cause}")))
    };
    root.sections("step", MAX_STEPS)?.into_iter().zip(1..).map(numbered).collect()
}

fn step(section: Section, level: &Level) -> Result<LessonStep, Mistake> {
    section.only(
        &[&["caption", "camera", "point", "choice", "odds-for", "melees", "side-by-side"][..], &SCRIPT_KEYS].concat(),
    )?;
    let branches = |key, most, keys: &[&str]| -> Result<Vec<_>, Mistake> {
        let sections = section.sections(key, most)?;
        if let [only] = sections[..] {
            return Err(only.mistake(format!("one [[step.{key}]] needs another to go with it")));
        }
        sections.into_iter().map(|branch| self::branch(branch.only(keys)?, level)).collect()
    };
    let choices = branches("choice", 3, &[&["label", "caption", "set"][..], &SCRIPT_KEYS].concat())?;
    let pair = branches("side-by-side", 2, &["label", "set", "orders", "expect"])?;
    if let Some(half) = pair.iter().find(|half| half.variant.as_ref().is_some_and(|varied| varied.rules != level.rules))
    {
        return Err(Mistake::at(half.script.offset, "two battles side by side share their house rules"));
    }
    if let Some(node) =
        ["choice", "orders", "expect"].iter().find_map(|key| section.get(key)).filter(|_| !pair.is_empty())
    {
        return Err(Mistake::at(
            node.key_offset,
            format!("a step with two battles side by side takes no {:?} of its own", node.key),
        ));
    }
    let sides = || level.sides.iter().map(|side| (side.id.as_str(), side.id));
    let mark = |node: Node| {
        if node.json().is_string() { unit(node, level).map(Mark::Unit) } else { node.point().map(Mark::Spot) }
    };
    Ok(LessonStep {
        caption: section.need("caption")?.name()?.to_owned(),
        camera: section.optional("camera", |node| camera(node, level))?.unwrap_or_default(),
        marks: section.optional("point", |marks| marks.items()?.into_iter().map(mark).collect())?.unwrap_or_default(),
        script: script(section)?,
        odds_for: section.optional("odds-for", |side| side.choice(sides()))?.unwrap_or(level.sides[0].id),
        melees: section.optional("melees", |melees| melees.whole(1, 100_000))?,
        choices,
        side_by_side: pair.try_into().ok(),
    })
}

fn unit(node: Node, level: &Level) -> Result<UnitId, Mistake> {
    let id = UnitId::from(node.text()?);
    let known = level.units.iter().map(|unit| unit.id.as_str());
    level.origin(id).map(|_| id).ok_or_else(|| node.mistake(unknown("unit", id.as_str(), known)))
}

fn camera(node: Node, level: &Level) -> Result<Camera, Mistake> {
    match node.json() {
        Value::Array(_) => {
            node.items()?.into_iter().map(|id| unit(id, level)).collect::<Result<_, _>>().map(Camera::Units)
        }
        Value::Object(_) => {
            let spot = node.section()?.only(&["at", "width"])?;
            Ok(Camera::Spot(spot.need("at")?.point()?, spot.need("width")?.length(Length::whole(10_000))?))
        }
        _ => node.choice([("action", Camera::Action), ("table", Camera::Table)]),
    }
}

fn branch(section: Section, level: &Level) -> Result<Branch, Mistake> {
    let vary = |node: Node| {
        let set = node.section()?.leaves().into_iter().map(|(path, value)| (path, value.json())).collect();
        variant::apply(level, &Variant { name: None, set }).map_err(|cause| node.mistake(cause))
    };
    let label = section.need("label")?.name()?;
    Ok(Branch {
        label: label.to_owned(),
        caption: section.optional("caption", Node::name)?.unwrap_or(label).to_owned(),
        variant: section.optional("set", vary)?,
        script: script(section)?,
    })
}

fn script(section: Section) -> Result<Script, Mistake> {
    let order = |node: Node| {
        serde_json::from_value(node.json()).map(|order| (node.offset(), order)).map_err(|error| node.mistake(error))
    };
    let expected = section.optional("expect", Node::section)?.map(Section::leaves).unwrap_or_default();
    Ok(Script {
        offset: section.offset,
        orders: section
            .optional("orders", |orders| orders.items()?.into_iter().map(order).collect())?
            .unwrap_or_default(),
        dice: section
            .optional("dice", |dice| dice.items()?.into_iter().map(|face| face.whole(1, 20)).collect())?
            .unwrap_or_default(),
        seed: section.optional("seed", |seed| seed.whole(0, 1 << 53))?,
        turns: section.optional("turns", |turns| turns.whole(0, 500))?.unwrap_or(0),
        players: section.optional("players", |players| Ok((players.offset(), players.text()?.to_owned())))?,
        expected: expected.into_iter().map(|(path, node)| (node.key_offset, path, node.json())).collect(),
    })
}
