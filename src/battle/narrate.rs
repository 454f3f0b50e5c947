//! Events, objectives and odds in words, for the dice tray and the terminal alike.

use std::fmt;

use serde_json::Value;

use super::rules::RESERVES;
use super::rules::morale::COMMAND;
use super::rules::points::Degree;
use super::rules::reserves::ENTRY;
use super::rules::retreat::RETREAT;
use super::rules::victory::Verdict;
use super::{Clock, Event, Field, Level, Odds, Order, Risk, Roll, RuleId, Strike, UnitId, Winner, brief};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub headline: String,
    /// The arithmetic, if there is any.
    pub detail: String,
    /// Where the numbers in a long piece of arithmetic came from.
    pub reasons: String,
    /// It is small print between the lines that matter.
    pub is_aside: bool,
}

impl Line {
    pub fn new(headline: String, detail: String) -> Self {
        Self { headline, detail, ..Self::default() }
    }

    pub fn aside(headline: String) -> Self {
        Self { headline, is_aside: true, ..Self::default() }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.detail.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.headline, self.detail)
    }
}

/// A cause with a full stop, unless it already ends as a sentence does.
pub fn sentence(cause: impl fmt::Display) -> String {
    let cause = cause.to_string();
    if cause.ends_with(['.', '?']) { cause } else { cause + "." }
}

/// A unit's name and what it does, which is given in the plural: "Pikes keep their nerve", "Ballista keeps its nerve".
pub fn says(level: &Level, unit: UnitId, deed: &str) -> String {
    let name = level.name_of(unit);
    if !level.origin(unit).is_some_and(|muster| level.book.is_individual(muster)) {
        return format!("{name} {deed}");
    }
    let (verb, rest) = deed.split_at(deed.find(' ').unwrap_or(deed.len()));
    let verb = match verb {
        "are" => "is".to_owned(),
        "have" => "has".to_owned(),
        "try" => "tries".to_owned(),
        "cannot" => verb.to_owned(),
        _ if verb.ends_with("ch") => format!("{verb}es"),
        _ => format!("{verb}s"),
    };
    let singular = [(" their ", " its "), (", and give", ", and gives"), (", but stand", ", but stands")];
    let rest = singular.iter().fold(rest.to_owned(), |rest, (many, one)| rest.replace(many, one));
    format!("{name} {verb}{rest}")
}

/// An event as a line of the log. Bookkeeping has none.
pub fn event(level: &Level, event: &Event) -> Option<Line> {
    let name = |unit: &_| level.name_of(*unit);
    let headline = match event {
        Event::Roll(roll) if roll.rule == RESERVES => return Some(reserve_roll(level, roll)),
        Event::Roll(roll) if roll.rule == ENTRY => return Some(entry_roll(level, roll)),
        Event::Eliminate { rule: COMMAND, unit } => {
            return Some(Line::aside(says(level, *unit, "leave with their command")));
        }
        _ if let Some(line) = level.book.narrate(level, event) => return Some(line),
        Event::Phase(_)
        | Event::Dress { .. }
        | Event::Engage { .. }
        | Event::Release { .. }
        | Event::Roll(_)
        | Event::Own(_)
        | Event::Men { .. } => return None,
        Event::Move { unit, to, facing, .. } => {
            return Some(Line::new(says(level, *unit, "move"), format!("to {to}, facing {}°", facing.degrees())));
        }
        Event::Charge { unit, target, face, .. } => {
            return Some(Line::new(
                format!("{} {}", says(level, *unit, "charge"), name(target)),
                format!("in the {}", face.name()),
            ));
        }
        Event::Cast { unit, spell, .. } => format!("{} casts {spell}", name(unit)),
        Event::TurnToFace { unit, target, .. } => format!("{} {}", says(level, *unit, "turn to face"), name(target)),

        Event::Eliminate { unit, .. } => says(level, *unit, "are eliminated"),
        Event::Arrive { unit, .. } => says(level, *unit, "come on"),
        Event::Wait { unit, .. } => says(level, *unit, "wait for room to come on"),
        Event::Exit { unit, .. } => says(level, *unit, "march off the table"),
        Event::Capture { place, side, .. } => format!("{place} is held by {}", level.side(*side).in_prose()),
        Event::Ruling { ruling, .. } => {
            let detail = match ruling {
                Order::Place { unit, to, .. } => format!("{} {to}", says(level, *unit, "are put at")),
                Order::Set { unit, key, value } if key == "status" => {
                    says(level, *unit, if value == "active" { "are brought back" } else { "are taken off the table" })
                }
                Order::Set { unit, key, value } => {
                    format!("{}: {} set to {}", name(unit), key_name(key), self::value(value))
                }
                Order::TakeBack { .. } => "Play goes back to before what is marked “Taken back”".to_owned(),
                _ => String::new(),
            };
            return Some(Line::new("Umpire's ruling".to_owned(), detail));
        }
        Event::Unleash { unit, .. } => says(level, *unit, "are released"),
        Event::Return { unit, .. } => says(level, *unit, "gather afresh, to come on again"),
        Event::Quit { command, lost, .. } => {
            let wing = level.wings.iter().find(|wing| wing.id == *command)?;
            return Some(Line::new(format!("{} quits the field", wing.name), past_bearing(*lost, wing.break_point)));
        }
        Event::Break { side, lost, .. } => {
            let side = level.side(*side);
            return Some(Line::new(
                format!("The army of {} breaks", side.in_prose()),
                past_bearing(*lost, side.break_point),
            ));
        }
        Event::Score { side, objective, points, .. } => {
            let headline = format!("{} to {}", counted(*points, "point"), level.side(*side).in_prose());
            return Some(Line::new(headline, brief::goal(level, level.objectives.get(*objective)?)));
        }
        &Event::End { rule: RETREAT, winner: Winner::Side(side) } => {
            let headline = format!("The army of {} retreats", level.enemy_of(side).in_prose());
            return Some(Line::new(headline, result(level, Winner::Side(side))));
        }
        Event::End { winner, .. } => result(level, *winner),
    };
    Some(Line::new(headline, String::new()))
}

fn reserve_roll(level: &Level, roll: &Roll) -> Line {
    let news = if roll.passed() { "are sighted" } else { "are still on the road" };
    let detail = format!("{}: they come on {} or more", roll.total(), roll.needs.unwrap_or(1));
    Line::new(says(level, roll.unit, news), detail)
}

fn entry_roll(level: &Level, roll: &Roll) -> Line {
    let Some(arrival) = level.unit(roll.unit).and_then(|unit| unit.arrives.as_ref()) else { return Line::default() };
    let news = format!("appear in the {}", arrival.edge_for(roll.total()));
    let detail = format!("{} on the {}, shared evenly by {}", roll.total(), roll.die, listed(&arrival.edges));
    Line::new(says(level, roll.unit, &news), detail)
}

fn past_bearing(lost: u32, break_point: Option<u8>) -> String {
    format!("{lost}% lost, against a break point of {}%", break_point.unwrap_or_default())
}

/// The rule most worth reading about an event: the last that changed it.
pub fn key_rule(event: &Event) -> Option<RuleId> {
    event.rules().last()
}

/// "Turn 4 of 15 · Parliament".
pub fn moment(level: &Level, clock: Clock) -> String {
    let (turn, side) = turn_and_side(level, clock);
    format!("{turn} · {side}")
}

pub fn turn_and_side(level: &Level, clock: Clock) -> (String, &str) {
    let side = if level.book.stages().iter().any(|stage| stage.is_joint && stage.phase == clock.phase) {
        "Both sides"
    } else {
        &level.side(clock.side).name
    };
    (turn(level, clock.turn), side)
}

pub fn turn(level: &Level, number: u16) -> String {
    if number == 0 {
        "Deployment".to_owned()
    } else {
        format!("{} {number} of {}", titled(level.book.rulebook().turn()), level.turns)
    }
}

pub fn result(level: &Level, winner: Winner) -> String {
    match winner {
        Winner::Draw => "The battle is drawn".to_owned(),
        Winner::Side(side) => format!("Victory for {}", level.side(side).in_prose()),
    }
}

/// The result with its degree: "A clear victory for Parliament".
pub fn verdict(field: Field) -> Option<String> {
    Some(outcome(field.level, field.resource::<Verdict>().0?, Degree::of(field)))
}

pub fn outcome(level: &Level, winner: Winner, degree: Option<Degree>) -> String {
    match (winner, degree) {
        (Winner::Side(side), Some(degree)) => format!("A {degree} victory for {}", level.side(side).in_prose()),
        _ => result(level, winner),
    }
}

/// "1 hit", "3 hits".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or_default();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1 to 6 hits, 3.5 on average".
pub fn spread(strike: &Strike) -> String {
    let [least, most] = [strike.hits.first(), strike.hits.last()].map(|end| end.map_or(0, |&(hits, _)| hits));
    if strike.handful.is_some() {
        format!("{:.1} hits on average", strike.mean_hits)
    } else if least == most {
        counted(most, "hit")
    } else {
        format!("{least} to {most} hits, {:.1} on average", strike.mean_hits)
    }
}

/// "d6, +2 in melee, halved by pikes", or "12 d20 needing 11 to 13 (15 for that armour, +4 for depth)".
pub fn workings(level: &Level, strike: &Strike) -> String {
    let phrases = strike.factors.iter().map(|factor| level.book.phrase(factor));
    let list = |first: String| std::iter::once(first).chain(phrases.clone()).collect::<Vec<_>>().join(", ");
    match strike.handful {
        None => list(strike.die.to_string()),
        Some(handful) if handful.dice == 0 => list("No blows yet".to_owned()),
        Some(handful) => {
            let reasons = list(format!("{} for that armour", handful.base));
            format!("{} {} needing {} ({reasons})", handful.dice, strike.die, between(handful.needs))
        }
    }
}

/// "On average 6.1 of their men fall and 3.2 of ours, in 4.5 turns."
pub fn toll(level: &Level, odds: &Odds) -> String {
    let sample = &odds.sample;
    let ours = (odds.melee.is_some() || sample.own_losses > 0)
        .then(|| format!(" and {:.1} of ours", sample.mean(sample.own_losses)));
    let turns = odds.melee.map(|_| format!(", in {:.1} turns", sample.mean(sample.turns)));
    let theirs = sample.mean(sample.enemy_losses());
    let men = level.book.rulebook().counted();
    format!("On average {theirs:.1} of their {men} fall{}{}.", ours.unwrap_or_default(), turns.unwrap_or_default())
}

pub fn sampling(odds: &Odds) -> String {
    format!("Sampled from {}.", counted(odds.sample.trials, "trial"))
}

/// "11 to 13", or "11".
pub fn between([least, most]: [u8; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// A key's value in words.
pub fn value(value: &Value) -> String {
    match value {
        Value::String(word) => word.replace('-', " "),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(self::value).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

/// A key in words: `hits-to-eliminate` is "hits to eliminate", and the chart's `types.reiters.move` is "reiters' move".
pub fn key_name(key: &str) -> String {
    let words = match key.split('.').collect::<Vec<_>>()[..] {
        [_, row, column] if row.ends_with('s') => format!("{row}' {column}"),
        [_, row, column] => format!("{row} {column}"),
        _ => key.replace('.', " "),
    };
    words.replace('-', " ").replace("thac0", "THAC0").replace("ammo", "ammunition")
}

/// The same, to start a line.
pub fn key_title(key: &str) -> String {
    titled(&key_name(key))
}

/// An event as a line of the log, marked unless it still `stands`.
pub fn entry(level: &Level, event: &Event, stands: bool) -> Option<Line> {
    let line = self::event(level, event)?;
    // A later take-back that goes further does not reverse it.
    let is_a_take_back = matches!(event, Event::Ruling { ruling: Order::TakeBack { .. }, .. });
    Some(if stands || is_a_take_back {
        line
    } else {
        Line { headline: format!("Taken back: {}", line.headline), ..line }
    })
}

/// A keyword made fit to print: `long-sword` is "Long sword".
pub fn titled(keyword: &str) -> String {
    let mut letters = keyword.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 man", "3 men".
pub fn men(count: usize) -> String {
    format!("{count} {}", if count == 1 { "man" } else { "men" })
}

/// Who strikes in the `index`th line of some odds, told apart from that unit's other lines.
pub fn striker(level: &Level, odds: &Odds, index: usize) -> String {
    let Some(strike) = odds.strikes.get(index) else { return String::new() };
    let same_unit = |other: &Strike| other.unit == strike.unit;
    let when = match (odds.strikes[..index].iter().any(same_unit), odds.strikes[index + 1..].iter().any(same_unit)) {
        (true, _) => ", once faced",
        (false, true) => ", first blow",
        (false, false) => "",
    };
    format!("{}{when}", level.name_of(strike.unit))
}

/// "1 in 3 to run out of ammunition".
pub fn risk(risk: &Risk) -> String {
    if (risk.mean_tries - risk.mean_tries.round()).abs() < 1e-9 {
        format!("1 in {:.0} to {}", risk.mean_tries, risk.to)
    } else {
        format!("{:.0}% to {}", risk.chance * 100.0, risk.to)
    }
}

/// A chance that is neither none nor certain never rounds to either.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        hundredths if hundredths > 0.0 && hundredths < 0.5 => "under 1%".to_owned(),
        hundredths if (99.5..100.0).contains(&hundredths) => "over 99%".to_owned(),
        hundredths => format!("{hundredths:.0}%"),
    }
}

/// "A, B and C".
pub fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}
