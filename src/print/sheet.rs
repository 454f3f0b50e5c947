//! A book on one page.

use super::{page, text};
use crate::battle::narrate::{key_title, titled};
use crate::battle::{Book, Chart, Origin, Rule, Rulebook};

/// About how many letters fill a Letter page at one point, in the widest typeface that a browser may fall back on.
const ROOM: f64 = 490_000.0;
const POINTS: [f64; 2] = [6.2, 9.0];

pub fn sheet(book: &dyn Book) -> String {
    let rulebook = book.rulebook();
    // A row of a chart takes the room of a couple of lines.
    let charts = 150 * rulebook.charts.iter().map(|chart| chart.rows.len() + 1).max().unwrap_or(0);
    let size = |parts: &[(&str, Vec<&Rule>)]| {
        let letters: usize =
            parts.iter().flat_map(|(_, rules)| rules).map(|rule| rule.title.len() + rule.text.len() + 40).sum();
        (ROOM / (letters + charts + rulebook.credit.len()) as f64).sqrt().min(POINTS[1])
    };
    let both = [
        (&*rulebook.title, rulebook.rules.iter().collect()),
        (&Rulebook::table().title, rulebook.shared_rules().collect()),
    ];
    // The table's rules give way before the type gets too small to read.
    let books = if size(&both) >= POINTS[0] { &both[..] } else { &both[..1] };
    let section = |(title, rules): &(&str, Vec<&Rule>)| {
        format!("<h2>{}</h2>\n{}", text(title), rules.iter().copied().map(rule).collect::<String>())
    };
    let body = format!(
        "<div class=\"sheet\" style=\"font-size: {:.1}pt\">\n<p><h1>{}</h1><span class=\"credit\">{} S: from the source. B: from the base game. R: our ruling.</span></p>\n\
         <div class=\"charts\">{}</div>\n<div class=\"rules\">\n{}</div>\n</div>\n",
        size(books),
        text(&rulebook.title),
        text(&rulebook.credit),
        rulebook.charts.iter().map(|each| chart(rulebook, each)).collect::<String>(),
        books.iter().map(section).collect::<String>(),
    );
    page(&format!("{}: reference sheet", rulebook.title), &body)
}

fn rule(rule: &Rule) -> String {
    let mark = match rule.origin {
        Origin::Source => "S",
        Origin::Base => "B",
        Origin::Ruling => "R",
    };
    format!("<p><b>{}</b> <sup>{mark}</sup> {}</p>\n", text(&rule.title), text(&rule.text))
}

fn chart(book: &Rulebook, chart: &Chart) -> String {
    let heads: String = std::iter::once(&chart.name)
        .chain(chart.columns.iter().map(|key| &key.name))
        .map(|name| format!("<th>{}</th>", text(key_title(name))))
        .collect();
    let row = |(name, row): (&String, _)| {
        let cells: String =
            chart.columns.iter().map(|column| format!("<td>{}</td>", text(book.cell(row, column)))).collect();
        format!("<tr><td>{}</td>{cells}</tr>\n", text(titled(name)))
    };
    format!("<table>\n<tr>{heads}</tr>\n{}</table>\n", chart.rows.iter().map(row).collect::<String>())
}
