//! A battle as the JSON that `serried run --json` prints and a server answers with.

use serde_json::{Value, json};

use crate::battle::rules::points::{self, Degree};
use crate::battle::{Event, Game, Victory};

/// Each of the `events` comes with whether it still stands.
pub fn of<'a>(game: &Game, events: impl Iterator<Item = (&'a Event, bool)>) -> Value {
    let mut report = json!(game.state());
    report["hash"] = game.state().hash().into();
    let field = game.battle().field();
    if field.level.victory == Victory::Points {
        let scores = field.level.sides.iter().map(|side| (side.id.to_string(), points::score(field, side.id)));
        report["score"] = scores.collect();
    }
    if let Some(degree) = Degree::of(field) {
        report["degree"] = json!(degree);
    }
    report["events"] = events.map(|(event, stands)| reported(event, stands)).collect();
    if let Some(pending) = game.battle().pending() {
        report["question"] = json!(pending.question);
    }
    report["refused"] = Value::Null;
    report
}

fn reported(event: &Event, stands: bool) -> Value {
    let mut report = json!(event);
    if !stands {
        report["taken-back"] = true.into();
    }
    report
}
