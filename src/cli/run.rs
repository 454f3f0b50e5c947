//! `serried run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{Failure, Outcome};
use crate::battle::{Die, Event, Game, Keys, Level, Order, Rejection, RuleId, SideId, brief, narrate};
use crate::books::SHELF;
use crate::files::link::Posted;
use crate::files::{Document, FileError, MAX_BYTES, Record, Scribe, disk, orders, report};
use crate::players::{Memory, Players};
use crate::referee::{Author, Passing, Referee, Request, Work};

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
    /// Two of human, idle, random, rush, swarm, easy, normal and hard; the last two may end in -bold, -cautious or -wily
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

/// A level's new game, or the old one of a record or a link.
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window asks for more than the game"))]
pub struct Opened {
    pub game: Game,
    pub players: Option<Players>,
    pub notes: Keys,
    /// For a link: the side that it was sent to, if it says.
    pub link: Option<Option<SideId>>,
}

pub fn open_game(path: &Path, seed: Option<u64>) -> Result<Opened, FileError> {
    let opened =
        |game, players: [String; 2], notes, link| Opened { game, players: players.join(",").parse().ok(), notes, link };
    if let Some(fragment) = path.to_str().and_then(crate::files::link::fragment) {
        let Posted { game, players, to } =
            SHELF.link(fragment, seed.unwrap_or_default()).map_err(|cause| FileError::whole("the link", cause))?;
        return Ok(opened(game, players, Keys::new(), Some(to)));
    }
    let level = match SHELF.open(path)? {
        Document::Level(level) => Arc::from(level),
        Document::Lesson(lesson) => lesson.level,
        Document::Record(record) => {
            let Record { mut game, players, notes, .. } = *record;
            if let Some(seed) = seed {
                game.reseed(seed);
            }
            return Ok(opened(game, players, notes, None));
        }
    };
    let game = Game::new(level, seed.unwrap_or_default())
        .map_err(|error| FileError::whole(&path.display().to_string(), error))?;
    Ok(Opened { game, players: None, notes: Keys::new(), link: None })
}

/// What has been played so far.
struct Transcript {
    /// Each with whether it still stands.
    events: Vec<(Event, bool)>,
    scribe: Option<Scribe>,
}

impl Transcript {
    fn take_from(&mut self, referee: &mut Referee) {
        let standing = referee.game().standing();
        let steps = referee.take_steps();
        if let Some(scribe) = &mut self.scribe {
            scribe.add(&steps);
        }
        for (step, stands) in steps.into_iter().zip(standing) {
            self.events.extend(step.events.into_iter().map(|event| (event, stands)));
        }
    }
}

fn save(path: &Path, scribe: Scribe, referee: &Referee) -> Result<(), FileError> {
    let mut notes = Keys::new();
    referee.memory().write(&mut notes);
    let cut_short = scribe.cut_short_in();
    disk::write(path, &scribe.finish(referee.game().battle(), &notes))?;
    let Some(turn) = cut_short else { return Ok(()) };
    let cause = format!("a record has a limit of 64 MiB, so it holds the battle only as far as turn {turn}");
    Err(FileError::whole(&path.display().to_string(), cause))
}

impl Run {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let Opened { mut game, notes, .. } = open_game(&self.file, self.seed)?;
        let book = game.level().book;
        let orders = match &self.orders {
            None => Vec::new(),
            Some(path) if path.as_os_str() == "-" => {
                orders::read(SHELF, book, "orders", &crate::files::read_text("orders", io::stdin())?)?
            }
            Some(path) => orders::read(SHELF, book, &path.display().to_string(), &disk::read(path)?)?,
        };
        // Nobody is here to throw a die by hand.
        game.battle_mut().set_by_hand(Vec::new());
        game.battle_mut().script_dice(&self.dice);
        let scribe = self.save.as_ref().map(|_| Scribe::new(&game, self.players.names(), MAX_BYTES));
        let mut transcript = Transcript { events: Vec::new(), scribe };
        let mut referee = Referee::new(game, self.players, Passing::Never);
        referee.remember(Memory::read(&notes));
        let refused = match play(&mut referee, orders, &mut transcript) {
            Ok(()) => None,
            Err(stop) => {
                let (line, rejection) = *stop;
                let message = rejection.explain(referee.game().level());
                let rule = rejection.rule().ok_or_else(|| Failure::Usage(format!("--dice: {message}")))?;
                Some(Refused { line, rule, message })
            }
        };
        transcript.take_from(&mut referee);
        let game = referee.game();
        let saved = self.save.as_ref().zip(transcript.scribe).map(|(path, scribe)| save(path, scribe, &referee));
        if self.json {
            let mut report = report::of(game, transcript.events.iter().map(|(event, stands)| (event, *stands)));
            report["refused"] = json!(refused);
            writeln!(out, "{report}")?;
        } else {
            tell(game, &transcript.events, out)?;
        }
        saved.transpose()?;
        let Some(Refused { line, rule, message }) = refused else { return Ok(()) };
        let place = line.map_or(String::new(), |line| format!("line {line}: "));
        Err(Failure::Refused(format!("{place}{message} ({rule})")))
    }
}

#[derive(Serialize)]
struct Refused {
    line: Option<usize>,
    rule: RuleId,
    message: String,
}

/// Plays until the battle ends or the orders run out, or else returns what was rejected, with its line.
fn play(
    referee: &mut Referee,
    orders: Vec<(usize, Order)>,
    transcript: &mut Transcript,
) -> Result<(), Box<(Option<usize>, Rejection)>> {
    let battle = referee.game().battle();
    if battle.pending().is_some_and(|pending| pending.question.die != Die::Choice) {
        let by_itself = Request::ThrowByHand { sides: Vec::new(), every_die: battle.throws_every_die() };
        referee.submit(Author::Umpire, &by_itself).map_err(|denial| (None, denial.into()))?;
    }
    let mut rulings_left = orders.iter().filter(|(_, order)| order.is_ruling()).count();
    let mut orders = orders.into_iter();
    while referee.game().battle().winner().is_none() {
        // Only a ruling looks back, and a long battle's positions would fill the memory.
        if rulings_left == 0 {
            transcript.take_from(referee);
        }
        if referee.work().map_err(|rejection| (None, rejection))? != Work::Waiting {
            continue;
        }
        let Some((line, order)) = orders.next() else { break };
        rulings_left -= usize::from(order.is_ruling());
        referee.submit(Author::Umpire, &Request::Order(order)).map_err(|denial| (Some(line), denial.into()))?;
    }
    Ok(())
}

/// A book's bookkeeping is left to `--json`.
fn is_headline(level: &Level, key: &str) -> bool {
    ["cohesion", "allowance", "frontage", "conditions", "chain", "shape"].contains(&key)
        || level.book.rulebook().unit_keys.iter().any(|known| known.name == key)
}

pub fn tell_events<'a>(
    level: &Level,
    events: impl Iterator<Item = (&'a Event, bool)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut heading = String::new();
    for (event, stands) in events {
        if let Event::Phase(clock) = event
            && std::mem::replace(&mut heading, narrate::moment(level, *clock)) != heading
        {
            writeln!(out, "\n{heading}")?;
        }
        if let Some(line) = narrate::entry(level, event, stands) {
            let reasons = if line.reasons.is_empty() { String::new() } else { format!(" ({})", line.reasons) };
            let rule = narrate::key_rule(event).map(|rule| rule.to_string()).unwrap_or_default();
            writeln!(out, "  {line}{reasons}  [{rule}]")?;
        }
    }
    Ok(())
}

/// The battle so far and how it stands, for a person to read.
fn tell(game: &Game, events: &[(Event, bool)], out: &mut impl Write) -> io::Result<()> {
    let level = game.level();
    let state = game.state();
    writeln!(out, "{}. {}.", level.title, brief::objective(level))?;
    tell_events(level, events.iter().map(|(event, stands)| (event, *stands)), out)?;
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
    let waiting = || format!("{}: waiting in the {} phase", narrate::moment(level, state.clock), state.clock.phase);
    let standing = narrate::verdict(game.battle().field()).unwrap_or_else(waiting);
    writeln!(out, "\n{standing}. Hash {}.", state.hash())
}
