//! `serried run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::{Failure, Outcome};
use crate::battle::{Die, Event, Game, Level, Order, Refusal, Rejection, narrate};
use crate::books::SHELF;
use crate::files::{Document, FileError, Record, disk, orders};
use crate::players::{Computer, Players};

#[derive(Args)]
pub struct Run {
    #[arg(value_name = "LEVEL|RECORD")]
    file: PathBuf,
    /// The human sides' orders, one JSON object a line; `-` reads standard input
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// The first dice; the seed supplies the rest
    #[arg(long, value_delimiter = ',', value_name = "4,2,…", value_parser = face)]
    dice: Vec<u8>,
    /// Seeds the dice [default: 0, or a record's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Two of human, idle, random, rush, easy, normal and hard
    #[arg(long, default_value = "human,human", value_name = "A,B")]
    players: Players,
    /// Write the record
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn face(text: &str) -> Result<u8, &'static str> {
    text.trim().parse().ok().filter(|&face| face > 0).ok_or("no die has that face")
}

/// A level's new game or a record's old one, and the players that a record names.
pub fn open_game(path: &Path, seed: Option<u64>) -> Result<(Game, Option<Players>), FileError> {
    let begin = |level| {
        let game = Game::new(level, seed.unwrap_or_default());
        game.map(|game| (game, None)).map_err(|error| FileError::whole(&path.display().to_string(), error))
    };
    if let Some(fragment) = path.to_str().and_then(crate::files::link::fragment) {
        let (game, players) =
            SHELF.link(fragment, seed.unwrap_or_default()).map_err(|cause| FileError::whole("the link", cause))?;
        return Ok((game, players.join(",").parse().ok()));
    }
    match SHELF.open(path)? {
        Document::Level(level) => begin(Arc::from(level)),
        Document::Lesson(lesson) => begin(lesson.level),
        Document::Record(record) => {
            let Record { mut game, players, .. } = *record;
            seed.into_iter().for_each(|seed| game.reseed(seed));
            Ok((game, players.join(",").parse().ok()))
        }
    }
}

impl Run {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let (mut game, _) = open_game(&self.file, self.seed)?;
        let orders = match &self.orders {
            None => Vec::new(),
            Some(path) if path.as_os_str() == "-" => {
                orders::read("orders", &crate::files::read_text("orders", io::stdin())?)?
            }
            Some(path) => orders::read(&path.display().to_string(), &disk::read(path)?)?,
        };
        let refused = self.play(&mut game, orders)?;
        let saved = self.save.as_ref().map(|path| disk::write(path, &Record::write(&game, self.players.names())));

        let message = refused.map(|(_, refusal)| refusal.explain(game.level()));
        if self.json {
            let mut report = json!(game.state());
            report["hash"] = game.state().hash().into();
            report["events"] = json!(game.events().collect::<Vec<_>>());
            if let Some(pending) = game.battle().pending() {
                report["question"] = json!(pending.question);
            }
            report["refused"] =
                json!(refused.map(|(line, refusal)| json!({"line": line, "rule": refusal.rule, "message": message})));
            writeln!(out, "{report}")?;
        } else {
            tell(&game, out)?;
        }
        saved.transpose()?;
        match refused.zip(message) {
            Some(((line, refusal), message)) => {
                let place = line.map_or(String::new(), |line| format!("line {line}: "));
                Err(Failure::Refused(format!("{place}{message} ({})", refusal.rule)))
            }
            None => Ok(()),
        }
    }

    /// Plays until the battle ends or the orders run out, or else returns the refusal and its line.
    fn play(&self, game: &mut Game, orders: Vec<(usize, Order)>) -> Result<Option<(Option<usize>, Refusal)>, Failure> {
        let mut computer = Computer::new(self.players, game.seed());
        let mut orders = orders.into_iter().map(|(line, order)| (Some(line), order));
        // Nobody is here to throw a die by hand.
        game.battle_mut().set_by_hand(Vec::new());
        game.battle_mut().script_dice(&self.dice);
        while game.battle().winner().is_none() {
            let thrown = game.battle().pending().filter(|pending| pending.question.die != Die::Choice);
            let (line, result) = if let Some(pending) = thrown.cloned() {
                (None, game.attempt(pending.order, pending.tape))
            } else if let Some((line, order)) =
                computer.order(game.battle_mut()).map(|order| (None, order)).or_else(|| orders.next())
            {
                (line, game.apply(&order))
            } else {
                break;
            };
            match result {
                Ok(_) => {}
                Err(Rejection::Refused(refusal)) => return Ok(Some((line, refusal))),
                Err(bad_face) => return Err(Failure::Usage(format!("--dice: {}", bad_face.explain(game.level())))),
            }
        }
        Ok(None)
    }
}

/// A book's bookkeeping is left to `--json`.
fn is_headline(level: &Level, key: &str) -> bool {
    ["cohesion", "allowance", "frontage", "conditions", "chain", "shape"].contains(&key)
        || level.book.rulebook().unit_keys.iter().any(|known| known.name == key)
}

pub fn tell_events<'a>(level: &Level, events: impl Iterator<Item = &'a Event>, out: &mut impl Write) -> io::Result<()> {
    let mut heading = String::new();
    for event in events {
        if let Event::Phase(clock) = event
            && std::mem::replace(&mut heading, narrate::moment(level, *clock)) != heading
        {
            writeln!(out, "\n{heading}")?;
        }
        if let Some(line) = narrate::event(level, event) {
            let detail = if line.detail.is_empty() { String::new() } else { format!(": {}", line.detail) };
            let reasons = if line.reasons.is_empty() { String::new() } else { format!(" ({})", line.reasons) };
            let rule = narrate::key_rule(event).map_or("", |rule| rule.0);
            writeln!(out, "  {}{detail}{reasons}  [{rule}]", line.headline)?;
        }
    }
    Ok(())
}

/// The battle so far and how it stands, for a person to read.
fn tell(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let (level, state) = (game.level(), game.state());
    writeln!(out, "{}. {}.", level.title, narrate::objective(level))?;
    tell_events(level, game.events(), out)?;
    writeln!(out)?;
    for (&id, unit) in &state.units {
        let keys: Vec<_> = unit
            .keys
            .iter()
            .filter(|&(key, value)| !value.is_array() && is_headline(level, key))
            .map(|(key, value)| format!("{key} {}", value.as_str().map_or(value.to_string(), str::to_owned)))
            .collect();
        writeln!(
            out,
            "{id:<20} {:<8} {:<10} at {} facing {}, {}",
            unit.side,
            unit.status,
            unit.at,
            unit.facing.degrees(),
            keys.join(", ")
        )?;
    }
    let standing = state.winner.map_or_else(
        || format!("{}: waiting in the {} phase", narrate::moment(level, state.clock), state.clock.phase),
        |winner| narrate::result(level, winner),
    );
    writeln!(out, "\n{standing}. Hash {}.", state.hash())
}
