//! Order lists: one JSON object a line.

use super::{FileError, Mistake, plain};
use crate::battle::Order;

/// Each order with its line number. Blank lines are passed over.
pub fn read(file: &str, text: &str) -> Result<Vec<(usize, Order)>, FileError> {
    let text = plain(text);
    let body = text.trim_start();
    if body.starts_with('[') {
        let cause = "this is one JSON list; write one order to a line, with no brackets and no commas between them";
        return Err(Mistake::at(text.len() - body.len(), cause).in_file(file, &text));
    }
    let mut orders = Vec::new();
    let mut mistakes = Vec::new();
    let mut offset = 0;
    for (line, number) in text.split('\n').zip(1..) {
        match serde_json::from_str(line) {
            Ok(order) => orders.push((number, order)),
            Err(_) if line.trim().is_empty() => {}
            Err(error) => mistakes.push(misread(offset, line, &error)),
        }
        offset += line.len() + 1;
    }
    FileError::of(file, &text, mistakes).map_or(Ok(orders), Err)
}

/// `line` starts `offset` bytes into the file.
fn misread(offset: usize, line: &str, error: &serde_json::Error) -> Mistake {
    let mistake = Mistake::in_json(offset, line, error);
    let rest = line.get(mistake.offset - offset..).unwrap_or_default();
    let cause = if ["#", "//", "/*"].iter().any(|mark| rest.starts_with(mark)) {
        "this is a comment, and a list of orders can have none; delete it"
    } else if rest.trim() == "," {
        "an order needs no comma after it"
    } else if line.trim() == "{" {
        "write each order on one line"
    } else {
        return mistake;
    };
    Mistake::at(mistake.offset, cause)
}
