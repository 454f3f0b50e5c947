//! The level format.

mod duties;
mod feasibility;
pub(super) mod forces;
pub(super) mod ground;
mod house_rules;
mod soundness;
mod terms;

use std::collections::HashSet;

pub use house_rules::check_name as check_row_name;
pub use soundness::check_setup;
pub use terms::MAX_POINTS;
use toml::de::DeTable;

use super::node::{Findings, Node, Section};
use super::{FileError, Mistake, Shelf, variant};
use crate::battle::{Book, Level, Variant, Victory, rows};

pub const FORMAT: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_TURNS: i64 = 500;
const MAX_VARIANTS: usize = 100;

const KEYS: &[&str] = &[
    "format",
    "title",
    "book",
    "turns",
    "briefing",
    "table",
    "house-rules",
    "victory",
    "objective",
    "history",
    "terrain",
    "side",
    "command",
    "unit",
    "hint",
    "variant",
    "step",
];

/// How much is asked of a level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    /// It can be read. No rule is asked about it, as none may be about a record's.
    WellFormed,
    /// The rules let it start.
    Playable,
    /// Nor has it any flaw that can be played past, as released levels may.
    Flawless,
}

/// Reads a TOML text with `read`, and fails with every mistake that was found on the way.
pub(super) fn with_root<T>(file: &str, text: &str, read: impl FnOnce(Section) -> Option<T>) -> Result<T, FileError> {
    if text.len() > MAX_BYTES {
        return Err(Mistake::at(0, "the level is over the limit of 1 MiB").in_file(file, text));
    }
    if text.trim().is_empty() {
        return Err(FileError::whole(file, "the file is empty"));
    }
    let (root, errors) = DeTable::parse_recoverable(text);
    let findings = Findings::default();
    let mut lines_at_fault = HashSet::new();
    for error in &errors {
        let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        // The rest of a line that cannot be read is only more of the same mistake.
        if lines_at_fault.insert(text[..offset].rfind('\n')) {
            findings.note(Mistake::in_syntax(text, offset, error.message()));
        }
    }
    let root = Section { name: "level", offset: 0, table: root.get_ref(), findings: &findings };
    let value = if errors.is_empty() { read(root) } else { None };
    match FileError::of(file, text, findings.into_mistakes()) {
        Some(error) => Err(error),
        None => value.ok_or_else(|| FileError::whole(file, "this is not a level")),
    }
}

/// As much of a level as can be read, which is all of it if nothing was noted.
pub(super) fn read(shelf: Shelf, text: &str, root: Section, standard: Standard) -> Option<Level> {
    let format = root.get("format").filter(|format| format.json().is_number());
    if let Some(format) = format.filter(|format| format.json().as_f64() != Some(FORMAT as f64)) {
        format.object(format!("this version of Serried reads level format {FORMAT}, not {}", format.json()));
        return None;
    }
    root.only(KEYS).required("format", |format| {
        if format.json().is_number() { Ok(()) } else { Err(format.wanted("a number, with no quotes")) }
    });
    let title = root.required("title", Node::name).unwrap_or_default();
    let briefing = root.optional("briefing", Node::text).unwrap_or_default();
    let book = root.required("book", |name| book(shelf, name));
    let turns = root.optional("turns", |turns| turns.whole(1, MAX_TURNS));
    let before_the_ground = root.findings.count();
    let mut table = ground::bare_table(root);
    let is_sized = root.findings.count() == before_the_ground;
    table.features = ground::features(root, &table);
    let is_ground_whole = root.findings.count() == before_the_ground;
    let cloth = ground::cloth(root);
    let sides = forces::sides(root);
    let (book, sides) = book.zip(sides)?;
    // A count of turns that cannot be read is no reason to object to a reserve's or a hint's.
    let turns = turns.unwrap_or(if root.get("turns").is_some() { MAX_TURNS as u16 } else { book.rulebook().turns });
    let wings = forces::wings(root, &sides);
    let (rules, rows) = house_rules::read(root, book.rulebook());
    // Every unit of a row that has a mistake would only echo it.
    let rows = rows?;
    let keys = rows::unit_keys(book.rulebook(), &rows);
    let places = root.written("terrain", "name");
    let context =
        forces::Context { keys: &keys, places: &places, table: &table, sides: &sides, wings: wings.as_deref(), turns };
    let (objectives, objective_sections): (Vec<_>, Vec<_>) =
        terms::objectives(root, &sides, wings.as_deref()).into_iter().unzip();
    let usual_victory = if root.get("objective").is_some() { Victory::Points } else { Victory::MostKills };
    let (units, sections): (_, Vec<_>) = forces::units(root, context).into_iter().unzip();
    let mut level = Level {
        source: text.to_owned(),
        title: title.to_owned(),
        briefing: briefing.to_owned(),
        rules,
        rows,
        objectives,
        history: root.optional("history", Node::section).and_then(|history| terms::history(history, &sides)),
        victory: root
            .optional("victory", |victory| terms::victory(victory.section()?, root, &sides))
            .unwrap_or(usual_victory),
        hints: terms::hints(shelf, root, book, &sides, turns),
        variants: Vec::new(),
        book,
        turns,
        table,
        cloth,
        sides,
        wings: wings.unwrap_or_default(),
        units,
    };
    level.variants = variants(root, &level);
    if root.findings.count() == 0 {
        feasibility::note(root, &sections, &objective_sections, &level, standard);
    }
    if standard >= Standard::Playable && is_ground_whole {
        soundness::check(root, &sections, &level, standard);
    } else if standard >= Standard::Playable && is_sized {
        // Part of the terrain would mislead, as a river does without its bridge, but bases can be checked without any.
        let mut bare = level.clone();
        bare.table.features.clear();
        soundness::check(root, &sections, &bare, Standard::Playable);
    }
    Some(level)
}

/// By its id, or by its title.
fn book(shelf: Shelf, name: Node) -> Result<&'static dyn Book, Mistake> {
    let books = || shelf.0.iter().copied();
    let by_id = name.choice(books().map(|book| (book.rulebook().id.as_str(), book)));
    by_id.or_else(|mistake| name.choice(books().map(|book| (book.rulebook().title.as_str(), book))).or(Err(mistake)))
}

fn variants(root: Section, level: &Level) -> Vec<Variant> {
    let mut scratch = level.clone();
    let variant = |section: Section| {
        let name = section.only(&["name", "set"]).optional("name", Node::name).map(str::to_owned);
        let mut variant = Variant { name, ..Variant::default() };
        for (path, node) in section.optional("set", Node::section).map(Section::leaves).unwrap_or_default() {
            match variant::set(&mut scratch, &path, &node.json()) {
                Ok(value) => _ = variant.set.insert(path, value),
                Err(_) if path.rsplit_once('.').is_some_and(|(id, _)| is_unread_unit(root, level, id)) => {}
                Err(cause) => node.object(cause),
            }
        }
        variant
    };
    root.sections("variant", MAX_VARIANTS).into_iter().map(variant).collect()
}

/// Whether the file lists a unit that the level lacks, for a mistake that has been noted already.
pub(super) fn is_unread_unit(root: Section, level: &Level, id: &str) -> bool {
    let listed = || root.get("unit").and_then(|units| units.items().ok()).unwrap_or_default();
    variant::unit(level, id).is_none() && listed().iter().any(|unit| unit.json()["id"] == id)
}
