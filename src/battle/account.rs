//! A finished battle in a paragraph, as a history would give it.

use indexmap::IndexMap;

use super::narrate::listed;
use super::rules::morale::{COMMAND, Strain};
use super::rules::victory::Losses;
use super::{Event, Field, Game, Order, Side, UnitId, brief};

/// What befell the commands and armies in one turn, by name.
#[derive(Default)]
struct Blows {
    leaderless: Vec<String>,
    quitters: Vec<String>,
    broken: Vec<String>,
}

pub fn of(game: &Game) -> String {
    let level = game.level();
    let book = level.book.rulebook();
    let field = game.battle().field();
    let mut sentences = Vec::new();
    let pursuers = listed(field.ids().filter(|&unit| has_pursued(game, unit)).map(|unit| level.name_of(unit)));
    if !pursuers.is_empty() {
        sentences.push(format!("{pursuers} rode off in pursuit."));
    }
    for (turn, blows) in blows_by_turn(game) {
        sentences.push(format!("In {} {turn} {}.", book.turn(), blows.clauses().join("; ")));
    }
    for side in &level.sides {
        let losses = Losses::of(field, side.id);
        sentences.push(format!("{} lost {} of {}.", side.name, losses.destroyed, book.count(losses.started)));
    }
    sentences.join(" ")
}

/// Why it ended: which army retreated, or broke and at what loss, or else the terms that it was fought on.
pub fn ending(game: &Game) -> String {
    let field = game.battle().field();
    if game.steps().last().is_some_and(|step| step.order == Order::Retreat) {
        return format!("{} sounded the retreat.", field.level.side(field.clock().side).name);
    }
    let collapses: Vec<_> = field.level.sides.iter().filter_map(|side| collapse(field, side)).collect();
    if collapses.is_empty() { format!("{}.", brief::objective(field.level)) } else { collapses.join(" ") }
}

fn collapse(field: Field, side: &Side) -> Option<String> {
    let strain = Strain::of_side(field, side.id).filter(|strain| strain.is_broken())?;
    let has_lost_a_general = strain.lost > Losses::of(field, side.id).destroyed;
    let generals = if has_lost_a_general { ", counting each fallen general's unit double" } else { "" };
    Some(format!("{} broke at {}% lost{generals}.", side.name, strain.percent_lost().min(100)))
}

fn has_pursued(game: &Game, unit: UnitId) -> bool {
    game.steps().iter().any(|step| step.changes.units.get(&unit).is_some_and(|state| state.service.astray))
}

fn blows_by_turn(game: &Game) -> IndexMap<u16, Blows> {
    let level = game.level();
    let mut turn = game.state_after(0).clock.turn;
    let mut turns = IndexMap::<_, Blows>::new();
    for event in game.standing_events() {
        match *event {
            Event::Phase(clock) => turn = clock.turn,
            Event::Eliminate { unit, rule } if let Some(wing) = level.led_by(unit).filter(|_| rule != COMMAND) => {
                turns.entry(turn).or_default().leaderless.push(wing.name.clone());
            }
            Event::Quit { ref command, .. } if let Some(wing) = level.wings.iter().find(|it| it.id == *command) => {
                turns.entry(turn).or_default().quitters.push(wing.name.clone());
            }
            Event::Break { side, .. } => turns.entry(turn).or_default().broken.push(level.side(side).in_prose()),
            _ => {}
        }
    }
    turns
}

impl Blows {
    fn clauses(&self) -> Vec<String> {
        let generals = if self.leaderless.len() > 1 { "generals" } else { "general" };
        let armies =
            if let [side] = &self.broken[..] { format!("the army of {side}") } else { "both armies".to_owned() };
        let clauses = [
            (&self.leaderless, format!("the {generals} of {} fell", listed(&self.leaderless))),
            (&self.quitters, format!("{} quit the field", listed(&self.quitters))),
            (&self.broken, format!("{armies} broke")),
        ];
        clauses.into_iter().filter(|(names, _)| !names.is_empty()).map(|(_, clause)| clause).collect()
    }
}
