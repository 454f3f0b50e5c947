//! The lab's figures as CSV.

use csv::{QuoteStyle, WriterBuilder};
use indexmap::IndexSet;
use serde_json::Value;

use super::{Case, Tally};
use crate::battle::Level;
use crate::players::Players;

/// A row for each case. After its figures come the players, and a column for each thing that is varied.
pub fn csv(level: &Level, players: Players, cases: &[Case]) -> Result<Vec<u8>, csv::Error> {
    let paths: IndexSet<&String> = cases.iter().flat_map(|case| case.variant.set.keys()).collect();
    let counts_figures = level.book.rulebook().counts_figures();

    let mut heads = ["variant", "battles", "draws", "mean-turns"].map(String::from).to_vec();
    for side in &level.sides {
        heads.extend(["wins", "low", "high", "mean-units-lost"].map(|column| format!("{}-{column}", side.id)));
    }
    if counts_figures {
        heads.extend(level.sides.iter().map(|side| format!("{}-mean-fallen", side.id)));
    }
    heads.extend(level.sides.iter().map(|side| format!("{}-player", side.id)));
    heads.extend(paths.iter().map(|&path| path.clone()));
    let mut sheet = WriterBuilder::new().from_writer(Vec::new());
    sheet.write_record(heads.iter().map(|head| inert(head)))?;
    let sheet = sheet.into_inner().map_err(|error| error.into_error())?;

    let mut sheet = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(sheet);
    for Case { variant, tally, .. } in cases {
        let mut figures = vec![tally.battles as f64, tally.draws() as f64, tally.mean(tally.turns)];
        for seat in 0..2 {
            let [low, high] = tally.interval(seat);
            figures.extend([tally.wins[seat] as f64, low, high, tally.mean(tally.units_lost[seat])]);
        }
        if counts_figures {
            figures.extend(tally.fallen.map(|fallen| tally.mean(fallen)));
        }
        let mut row = vec![inert(&variant.label())];
        row.extend(figures.into_iter().map(|figure| Tally::rounded(figure).to_string()));
        row.extend(players.names().map(String::from));
        row.extend(paths.iter().map(|&path| match variant.set.get(path) {
            Some(Value::String(word)) => inert(word),
            Some(value) => value.to_string(),
            None => String::new(),
        }));
        sheet.write_record(row)?;
    }
    Ok(sheet.into_inner().map_err(|error| error.into_error())?)
}

/// Text that no spreadsheet runs as a formula, wherever it takes a cell to end.
fn inert(text: &str) -> String {
    let defused = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(defused).collect()
}
