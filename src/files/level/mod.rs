//! The level format.

mod forces;
mod ground;
mod terms;

use std::sync::Arc;

use toml::de::DeTable;

use super::node::Section;
use super::{Mistake, Shelf, variant};
use crate::battle::{Battle, Level, Refusal, Variant};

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
    "terrain",
    "side",
    "unit",
    "hint",
    "variant",
    "step",
];

/// Reads a level without asking any rule about it, as a record must.
pub fn read(shelf: Shelf, text: &str) -> Result<Level, Mistake> {
    with_root(text, |root| parse(shelf, text, root))
}

/// Reads a level, and refuses one that the rules would not let start.
pub fn read_sound(shelf: Shelf, text: &str) -> Result<Level, Mistake> {
    with_root(text, |root| {
        let level = parse(shelf, text, root)?;
        if let Err((refusal, cause)) = check_setup(&level) {
            let index = refusal.and_then(|refusal| level.units.iter().position(|unit| Some(unit.id) == refusal.unit()));
            let section = root.sections("unit", usize::MAX)?.get(index.unwrap_or(0)).copied().unwrap_or(root);
            let is_about_keys = refusal.is_some_and(|refusal| !refusal.rule.0.starts_with("table."));
            return Err(section
                .get("at")
                .filter(|_| !is_about_keys)
                .map_or(section.mistake(&cause), |at| at.mistake(&cause)));
        }
        for (variant, section) in level.variants.iter().zip(root.sections("variant", MAX_VARIANTS)?) {
            variant::apply(&level, variant).map_err(|cause| section.mistake(cause))?;
        }
        Ok(level)
    })
}

/// Whether the rules let a level start, and if not the refusal and its words.
pub fn check_setup(level: &Level) -> Result<(), (Option<Refusal>, String)> {
    forces::check_figures(&level.units).map_err(|cause| (None, cause))?;
    let battle = Battle::new(Arc::new(level.clone()), 0).map_err(|error| (None, error.to_string()))?;
    let fault = battle.setup_faults().next();
    fault.map_or(Ok(()), |refusal| Err((Some(refusal), format!("{} ({})", refusal.explain(level), refusal.rule))))
}

pub(super) fn with_root<T>(text: &str, read: impl FnOnce(Section) -> Result<T, Mistake>) -> Result<T, Mistake> {
    if text.len() > MAX_BYTES {
        return Err(Mistake::at(0, "the level is over the limit of 1 MiB"));
    }
    let root = DeTable::parse(text)
        .map_err(|error| Mistake::at(error.span().map_or(0, |span| span.start), error.message()))?;
    read(Section { name: "level", offset: 0, table: root.get_ref() })
}

fn parse(shelf: Shelf, text: &str, root: Section) -> Result<Level, Mistake> {
    if let Some(format) = root.get("format").filter(|format| format.json().as_f64() != Some(FORMAT as f64)) {
        return Err(
            format.mistake(format!("this version of Serried reads level format {FORMAT}, not {}", format.json()))
        );
    }
    root.only(KEYS)?.need("format")?;
    let book = root.need("book")?.choice(shelf.0.iter().map(|&book| (book.rulebook().id.as_str(), book)))?;
    let turns = root.optional("turns", |turns| turns.whole(1, MAX_TURNS))?.unwrap_or(book.rulebook().turns);
    let table = ground::table(root)?;
    let sides = forces::sides(root)?;
    let units = forces::units(root, book, &table, &sides, turns)?;
    let mut level = Level {
        source: text.to_owned(),
        title: root.need("title")?.name()?.to_owned(),
        briefing: root.optional("briefing", |briefing| briefing.text())?.unwrap_or_default().to_owned(),
        rules: terms::house_rules(root, book)?,
        victory: terms::victory(root, &table, &sides, &units)?,
        hints: terms::hints(root, book, turns)?,
        variants: Vec::new(),
        book,
        turns,
        table,
        sides,
        units,
    };
    for section in root.sections("variant", MAX_VARIANTS)? {
        let name = section.only(&["name", "set"])?.optional("name", |name| name.name().map(str::to_owned))?;
        let mut variant = Variant { name, ..Variant::default() };
        for (path, node) in section.optional("set", |set| set.section())?.map(Section::leaves).unwrap_or_default() {
            let value = variant::set(&mut level.clone(), &path, &node.json()).map_err(|cause| node.mistake(cause))?;
            variant.set.insert(path, value);
        }
        level.variants.push(variant);
    }
    Ok(level)
}
