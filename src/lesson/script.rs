//! Playing one step's orders and dice, and holding it to what it says will happen.

use std::ops::Range;

use serde_json::{Value, json};

use crate::battle::{Game, Rejection, unknown};
use crate::files::{Mistake, Script};
use crate::players::{Computer, Player, Players};

pub(super) fn players(script: &Script) -> Result<Players, Mistake> {
    let Some((offset, names)) = &script.players else { return Ok(Players([Player::Idle; 2])) };
    let players: Players = names.parse().map_err(|cause| Mistake::at(*offset, cause))?;
    if players.0.contains(&Player::Human) {
        Err(Mistake::at(*offset, "a lesson's players are the computer's"))
    } else {
        Ok(players)
    }
}

/// Returns the steps of the game that it added.
pub(super) fn play(game: &mut Game, script: &Script) -> Result<Range<usize>, Mistake> {
    let level = game.level().clone();
    let first = game.steps().len();
    let refused = |offset, rejection: Rejection| match rejection.rule() {
        Some(rule) => Mistake::at(offset, format!("{} ({rule})", rejection.explain(&level))),
        None => Mistake::at(script.offset, format!("its dice do not fit. {}", rejection.explain(&level))),
    };
    if let Some(seed) = script.seed {
        game.reseed(seed);
    }
    game.battle_mut().script_dice(&script.dice);
    for (offset, order) in &script.orders {
        game.apply(order).map_err(|rejection| refused(*offset, rejection))?;
    }
    let mut computer = Computer::new(players(script)?, game.seed());
    let until = game.state().clock.turn + script.turns;
    while game.state().clock.turn < until
        && let Some(order) = computer.order(game.battle_mut())
    {
        game.apply(&order).map_err(|rejection| refused(script.offset, rejection))?;
    }

    let plays = first..game.steps().len();
    let thrown: usize = game.steps()[plays.clone()].iter().map(|step| step.dice.len()).sum();
    if thrown < script.dice.len() {
        return Err(Mistake::at(
            script.offset,
            format!("it lists {} dice, and the rules throw only {thrown}", script.dice.len()),
        ));
    }
    for (offset, path, wanted) in &script.expected {
        check(game, &plays, path, wanted).map_err(|cause| Mistake::at(*offset, cause))?;
    }
    Ok(plays)
}

fn check(game: &Game, plays: &Range<usize>, path: &str, wanted: &Value) -> Result<(), String> {
    if path == "rules" {
        let cited: Vec<_> =
            game.steps()[plays.clone()].iter().flat_map(|step| &step.events).flat_map(|event| event.rules()).collect();
        let missing = wanted
            .as_array()
            .ok_or("rules must be a list of rule ids")?
            .iter()
            .find(|rule| !cited.iter().any(|id| *rule == id.as_str()));
        return missing
            .map_or(Ok(()), |rule| Err(format!("it expects the rule {rule} to come into play, and it does not")));
    }
    let (name, bound) =
        path.rsplit_once('.').filter(|(_, bound)| matches!(*bound, "at-least" | "at-most")).unwrap_or((path, ""));
    let found = look_up(&json!(game.state()), name)?;
    let holds = match (bound, found.as_f64().zip(wanted.as_f64())) {
        ("at-least", numbers) => numbers.is_some_and(|(found, least)| found >= least),
        ("at-most", numbers) => numbers.is_some_and(|(found, most)| found <= most),
        (_, Some((found, wanted))) => found == wanted,
        _ => found
            .as_str()
            .zip(wanted.as_str())
            .map_or(found == *wanted, |(found, wanted)| found.eq_ignore_ascii_case(wanted)),
    };
    let bound = if bound.is_empty() { String::new() } else { bound.replace('-', " ") + " " };
    if holds { Ok(()) } else { Err(format!("it expects {name} to be {bound}{wanted}, and it is {found}")) }
}

/// `UNIT.KEY`, or a key of the whole position such as `winner`.
fn look_up(state: &Value, name: &str) -> Result<Value, String> {
    fn field<'a>(what: &str, table: &'a Value, key: &str) -> Result<&'a Value, String> {
        table.get(key).ok_or_else(|| {
            unknown(what, key, table.as_object().into_iter().flat_map(|table| table.keys().map(String::as_str)))
        })
    }
    match name.rsplit_once('.') {
        Some((unit, key)) => field("key", field("unit", &state["units"], unit)?, key).cloned(),
        None => field("key", state, name).cloned(),
    }
}
