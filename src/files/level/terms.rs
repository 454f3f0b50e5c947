//! `[house-rules]`, `[victory]` and `[[hint]]`.

use super::forces::side_id;
use crate::battle::{Book, Hint, Keys, Muster, Phase, Rulebook, Side, Victory};
use crate::files::node::{Node, Section};
use crate::files::{Mistake, variant};
use crate::table::Table;

const MAX_HINTS: usize = 100;

pub fn house_rules(root: Section, book: &dyn Book) -> Result<Keys, Mistake> {
    let mut rules = book.rulebook().defaults();
    for (name, node) in root.optional("house-rules", Node::section)?.map(Section::leaves).unwrap_or_default() {
        let key = variant::house_rule(book, &name).map_err(|cause| Mistake::at(node.key_offset, cause))?;
        rules.insert(key.name.clone(), key.accept(&node.json()).map_err(|cause| node.mistake(cause))?);
    }
    Ok(rules)
}

pub fn victory(root: Section, table: &Table, sides: &[Side; 2], units: &[Muster]) -> Result<Victory, Mistake> {
    let Some(section) = root.optional("victory", Node::section)? else { return Ok(Victory::MostKills) };
    section.only(&["kind", "places", "side", "edge", "count"])?;
    let kinds = ["most-kills", "hold", "exit", "survive"].map(|kind| (kind, kind));
    let kind = section.optional("kind", |kind| kind.choice(kinds))?.unwrap_or("most-kills");
    let takes = |keys: &[&str]| match section.entries().find(|node| node.key != "kind" && !keys.contains(&node.key)) {
        Some(node) => Err(Mistake::at(node.key_offset, format!("a {kind:?} victory does not take {:?}", node.key))),
        None => Ok(()),
    };
    let side = || side_id(section.need("side")?, sides);
    Ok(match kind {
        "hold" => takes(&["places"]).and_then(|()| places(section.need("places")?, table))?,
        "exit" => {
            let side = takes(&["side", "edge", "count"]).and_then(|()| side())?;
            let strength = units.iter().filter(|unit| unit.side == side).count();
            let count = section.optional("count", |count| count.whole(1, strength as i64))?.unwrap_or(1);
            Victory::Exit { side, edge: section.need("edge")?.keyword()?, count }
        }
        "survive" => Victory::Survive { side: takes(&["side"]).and_then(|()| side())? },
        _ => takes(&[]).map(|()| Victory::MostKills)?,
    })
}

fn places(node: Node, table: &Table) -> Result<Victory, Mistake> {
    let names = || table.features.iter().filter_map(|feature| feature.name.as_deref());
    let mut places: Vec<String> = Vec::new();
    for mut item in node.items()? {
        item.key = "place";
        let place = item.choice(names().map(|name| (name, name)))?;
        if names().filter(|&name| name == place).count() > 1 {
            return Err(item.mistake(format!("more than one [[terrain]] is named {place:?}")));
        }
        if places.iter().any(|earlier| earlier == place) {
            return Err(item.mistake(format!("{place:?} is listed twice")));
        }
        places.push(place.to_owned());
    }
    if places.is_empty() {
        return Err(node.mistake("places needs the name of at least one [[terrain]]"));
    }
    Ok(Victory::Hold { places })
}

pub fn hints(root: Section, book: &dyn Book, turns: u16) -> Result<Vec<Hint>, Mistake> {
    let mut phases = vec![Phase::DEPLOY];
    phases.extend(book.stages().iter().filter(|stage| stage.takes_orders && stage.seat == 0).map(|stage| stage.phase));
    let rules = || Rulebook::table().rules.iter().chain(&book.rulebook().rules).map(|rule| (rule.id.0, rule.id));
    let hint = |section: Section| {
        Ok(Hint {
            text: section.only(&["text", "turn", "phase", "can", "after", "before"])?.need("text")?.name()?.to_owned(),
            turn: section.optional("turn", |turn| turn.whole(1, turns.into()))?,
            phase: section.optional("phase", |phase| phase.choice(phases.iter().map(|&phase| (phase.0, phase))))?,
            can: section.optional("can", Node::keyword)?,
            after: section.optional("after", |rule| rule.choice(rules()))?,
            before: section.optional("before", |rule| rule.choice(rules()))?,
        })
    };
    root.sections("hint", MAX_HINTS)?.into_iter().map(hint).collect()
}
