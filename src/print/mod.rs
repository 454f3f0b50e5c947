//! Pages for the table: a book's reference sheet, a level's handout and a battle's report, in black and white.

mod handout;
pub mod map;
mod report;
mod sheet;

use std::fmt::Display;

pub use handout::handout;
pub use report::report;
pub use sheet::sheet;

/// Text that stays text, in an element or in an attribute.
fn text(words: impl Display) -> String {
    // No escape can put these in an SVG file.
    let is_forbidden =
        |letter: char| letter.is_control() && letter != '\n' || matches!(letter, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(&words.to_string().replace(is_forbidden, " ")).into_owned()
}

/// `body` is markup already. The margins suit both A4 and Letter.
fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n<style>\n{}</style>\n<body>\n{body}</body>\n</html>\n",
        text(title),
        include_str!("../../assets/print.css"),
    )
}
