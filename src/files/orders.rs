//! Orders and events as JSON, each read by the book that owns its kind; and order lists, of one to a line.

use serde::Deserialize;
use serde_json::value::RawValue;
use strum::VariantNames;

use super::{FileError, Mistake, Shelf, plain};
use crate::battle::{Book, Event, Order, OrderKind, Pending, unknown};

/// A [`Pending`] as it is read from a file.
pub type StoredPending = Pending<Box<RawValue>, Box<RawValue>>;

impl Shelf {
    /// Every kind of order that a battle in `book` may be given, each with the book that reads it. Those of other
    /// books come last, and are read only for the rules to refuse.
    pub fn order_kinds(self, book: &'static dyn Book) -> Vec<(OrderKind, &'static dyn Book)> {
        let mut kinds = Vec::from(OrderKind::SHARED.map(|kind| (kind, book)));
        for &owner in std::iter::once(&book).chain(self.0) {
            for &kind in owner.own_orders() {
                if kinds.iter().all(|(known, _)| known.name() != kind.name()) {
                    kinds.push((kind, owner));
                }
            }
        }
        kinds
    }

    /// A mistake's offset is from the start of `json`.
    pub fn order(self, book: &'static dyn Book, json: &str) -> Result<Order, Mistake> {
        #[derive(Deserialize)]
        struct Tagged {
            order: String,
        }

        let misread = |error| Mistake::in_json(0, json, &error);
        let as_shared = match serde_json::from_str(json) {
            Ok(order) => return Ok(order),
            Err(error) => misread(error),
        };
        let Ok(Tagged { order: name }) = serde_json::from_str(json) else { return Err(as_shared) };
        let kinds = self.order_kinds(book);
        match kinds.iter().find(|(kind, _)| kind.name() == name) {
            Some((OrderKind::Own(_), owner)) => owner.read_order(json).map_err(misread),
            Some(_) => Err(as_shared),
            None => {
                Err(Mistake::at(as_shared.offset, unknown("order", name, kinds.iter().map(|(kind, _)| kind.name()))))
            }
        }
    }

    /// A mistake's offset is from the start of `json`.
    pub fn event(self, book: &dyn Book, json: &str) -> Result<Event, Mistake> {
        #[derive(Deserialize)]
        struct Tagged {
            event: String,
        }

        let misread = |error| Mistake::in_json(0, json, &error);
        let Tagged { event: name } = serde_json::from_str(json).map_err(misread)?;
        let event =
            if Event::VARIANTS.contains(&name.as_str()) { serde_json::from_str(json) } else { book.read_event(json) };
        event.map_err(misread)
    }

    pub fn pending(self, book: &'static dyn Book, stored: StoredPending) -> Result<Pending, Mistake> {
        let Pending { order, tape, question, given, events, ward } = stored;
        let order = self.order(book, order.get())?;
        let events = events.iter().map(|event| self.event(book, event.get())).collect::<Result<_, _>>()?;
        Ok(Pending { order, tape, question, given, events, ward })
    }
}

/// Each order with its line number. Blank lines are passed over.
pub fn read(shelf: Shelf, book: &'static dyn Book, file: &str, text: &str) -> Result<Vec<(usize, Order)>, FileError> {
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
        match shelf.order(book, line) {
            Ok(order) => orders.push((number, order)),
            Err(_) if line.trim().is_empty() => {}
            Err(mistake) => mistakes.push(Mistake::at(offset + mistake.offset, cause(line, &mistake))),
        }
        offset += line.len() + 1;
    }
    FileError::of(file, &text, mistakes).map_or(Ok(orders), Err)
}

/// The usual slip that is behind a mistake in a line, or else its own cause.
fn cause<'a>(line: &str, mistake: &'a Mistake) -> &'a str {
    let rest = line.get(mistake.offset..).unwrap_or_default();
    if ["#", "//", "/*"].iter().any(|mark| rest.starts_with(mark)) {
        "this is a comment, and a list of orders can have none; delete it"
    } else if rest.trim() == "," {
        "an order needs no comma after it"
    } else if line.trim() == "{" {
        "write each order on one line"
    } else {
        &mistake.cause
    }
}
