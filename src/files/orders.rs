//! Order lists: one JSON object a line.

use super::{FileError, Mistake, plain};
use crate::battle::Order;

/// Each order with its line number. Blank lines are passed over.
pub fn read(file: &str, text: &str) -> Result<Vec<(usize, Order)>, FileError> {
    let text = plain(text);
    let mut orders = Vec::new();
    let mut offset = 0;
    for (line, number) in text.split('\n').zip(1..) {
        if !line.trim().is_empty() {
            let order = serde_json::from_str(line)
                .map_err(|error| Mistake::in_json(offset, line, &error).in_file(file, &text))?;
            orders.push((number, order));
        }
        offset += line.len() + 1;
    }
    Ok(orders)
}
