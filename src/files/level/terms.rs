//! `[house-rules]`, `[victory]` and `[[hint]]`.

use serde_json::Value;

use super::forces::side_id;
use crate::battle::{Book, Hint, Keys, Phase, Rulebook, Side, Victory};
use crate::files::node::{Node, Section};
use crate::files::{Mistake, Shelf, variant};

const MAX_HINTS: usize = 100;

pub fn house_rules(root: Section, book: &dyn Book) -> Keys {
    let mut rules = book.rulebook().defaults();
    for (name, node) in root.optional("house-rules", Node::section).map(Section::leaves).unwrap_or_default() {
        let key = variant::house_rule(book, &name).map_err(|cause| node.not_known(cause));
        let value = key.and_then(|key| key.accept(&node.json()).map_err(|cause| node.mistake(cause)));
        rules.extend(root.noted(value).map(|value| (name, value)));
    }
    rules
}

/// One key of each of the `[[list]]` tables, as it is written, whatever else is wrong with them.
fn written(root: Section, list: &str, key: &str) -> Vec<String> {
    let tables = root.get(list).and_then(|list| list.items().ok()).unwrap_or_default();
    let values = tables.into_iter().filter_map(|table| Some(table.section().ok()?.get(key)?.json()));
    values.filter_map(|value| Value::as_str(&value).map(|text| text.trim().to_owned())).collect()
}

pub fn victory(section: Section, root: Section, sides: &[Side; 2]) -> Result<Victory, Mistake> {
    const KEYS: [&str; 4] = ["places", "side", "edge", "count"];
    section.only(&[&["kind"][..], &KEYS].concat());
    let kinds = ["most-kills", "hold", "exit", "survive"].map(|kind| (kind, kind));
    let kind = section.get("kind").map_or(Ok("most-kills"), |kind| kind.choice(kinds))?;
    let takes = |keys: &[&str]| {
        for node in section.entries().filter(|node| KEYS.contains(&node.key) && !keys.contains(&node.key)) {
            root.findings
                .note(Mistake::at(node.key_offset, format!("a {kind:?} victory does not take {:?}", node.key)));
        }
    };
    let side = || side_id(section.need("side")?, sides);
    Ok(match kind {
        "hold" => {
            takes(&["places"]);
            places(section.need("places")?, &written(root, "terrain", "name"))?
        }
        "exit" => {
            takes(&["side", "edge", "count"]);
            let edge = section.required("edge", Node::keyword);
            let side = side()?;
            let army = written(root, "unit", "side");
            let strength = army.iter().filter(|id| id.to_lowercase() == side.to_string().to_lowercase()).count();
            let count = section.optional("count", |count| count.whole(1, strength as i64)).unwrap_or(1);
            edge.map_or(Victory::MostKills, |edge| Victory::Exit { side, edge, count })
        }
        "survive" => {
            takes(&["side"]);
            Victory::Survive { side: side()? }
        }
        _ => {
            takes(&[]);
            Victory::MostKills
        }
    })
}

fn places(node: Node, names: &[String]) -> Result<Victory, Mistake> {
    let items = node.items()?;
    if names.is_empty() {
        return Err(node.mistake("there is no place to hold; first add a hill, a town or other terrain, with a name"));
    }
    if items.is_empty() {
        return Err(node.mistake("places needs the name of at least one [[terrain]]"));
    }
    let mut places: Vec<String> = Vec::new();
    for mut item in items {
        item.key = "place";
        match item.choice(names.iter().map(|name| (name.as_str(), name))) {
            Err(mistake) => item.object(mistake.cause),
            Ok(place) if names.iter().filter(|&name| name == place).count() > 1 => {
                item.object(format!("more than one [[terrain]] is named {place:?}"));
            }
            Ok(place) if places.contains(place) => item.object(format!("{place:?} is listed twice")),
            Ok(place) => places.push(place.clone()),
        }
    }
    Ok(Victory::Hold { places })
}

pub fn hints(shelf: Shelf, root: Section, book: &'static dyn Book, sides: &[Side; 2], turns: u16) -> Vec<Hint> {
    let mut phases = vec![Phase::DEPLOY];
    phases.extend(book.stages().iter().filter(|stage| stage.takes_orders && stage.seat == 0).map(|stage| stage.phase));
    let rules = || Rulebook::table().rules.iter().chain(&book.rulebook().rules).map(|rule| (rule.id.as_str(), rule.id));
    let hint = |section: Section| {
        section.only(&["text", "side", "turn", "phase", "can", "after", "before"]);
        Hint {
            text: section.required("text", Node::name).unwrap_or_default().to_owned(),
            side: section.optional("side", |side| side_id(side, sides)),
            turn: section.optional("turn", |turn| turn.whole(1, turns.into())),
            phase: section.optional("phase", |phase| phase.choice(phases.iter().map(|&phase| (phase, phase)))),
            can: section.optional("can", |can| {
                can.choice(shelf.order_kinds(book).into_iter().map(|(kind, _)| (kind.name(), kind)))
            }),
            after: section.optional("after", |rule| rule.choice(rules())),
            before: section.optional("before", |rule| rule.choice(rules())),
        }
    };
    root.sections("hint", MAX_HINTS).into_iter().map(hint).collect()
}
