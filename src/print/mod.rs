//! Pages for the table: a book's reference sheet, a level's handout, a battle's report and a campaign's chronicle.

mod chronicle;
mod handout;
mod lesson;
pub mod map;
mod report;
mod sheet;

use std::fmt::Display;

pub use chronicle::chronicle;
pub use handout::handout;
pub use lesson::lesson;
pub use report::report;
pub use sheet::sheet;

use crate::battle::{Field, Level, SideId, brief};

/// Text that stays text, in an element or in an attribute.
fn text(words: impl Display) -> String {
    // No escape can put these in an SVG file.
    let is_forbidden =
        |letter: char| letter.is_control() && letter != '\n' || matches!(letter, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(&words.to_string().replace(is_forbidden, " ")).into_owned()
}

/// A level's terms, as a briefing lists them.
fn terms(level: &Level) -> String {
    let mut terms = format!("<p><b>How to win.</b> {}</p>\n", text(brief::victory(level)));
    for (heading, lines) in brief::lists(level) {
        let items: String = lines.iter().map(|line| format!("<li>{}</li>\n", text(line))).collect();
        terms += &format!("<h3>{heading}</h3>\n<ul>\n{items}</ul>\n");
    }
    terms
}

/// What really happened, if the level tells.
fn history(level: &Level) -> String {
    let Some(history) = &level.history else { return String::new() };
    let sources = history.sources.iter().map(|source| format!("<p class=\"key\">Source: {}</p>\n", text(source)));
    format!("<h2>What really happened</h2>\n<p>{}</p>\n{}", text(&history.note), sources.collect::<String>())
}

/// A side's units by their numbers on the map.
fn key(field: Field, side: SideId) -> String {
    let army = field.ids().filter(|&unit| field.get(unit) == Some(&side));
    let names = army.map(|unit| format!("{}&nbsp;{}", map::number(field, unit), text(field.level.name_of(unit))));
    names.collect::<Vec<_>>().join(", ")
}

/// `body` is markup already. The margins suit both A4 and Letter.
fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n<style>\n{}</style>\n<body>\n{body}</body>\n</html>\n",
        text(title),
        include_str!("../../assets/print.css"),
    )
}
