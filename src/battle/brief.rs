//! A level's terms in words, for the briefing, the handout and the top bar alike.

use super::narrate::{counted, key_title, listed, titled, value};
use super::rules::obstacle;
use super::{Arrival, Gate, Goal, Level, Muster, Objective, Party, Release, Side, Tether, Victory, Wing};
use crate::table::{Base, Length};

/// How to win, short enough for a title bar.
pub fn objective(level: &Level) -> String {
    let turns = level.turns;
    let turn = level.book.rulebook().turn();
    let is_even = 2 * level.units.iter().filter(|unit| unit.side == level.sides[0].id).count() == level.units.len();
    match &level.victory {
        Victory::MostKills if level.sides.iter().all(|side| side.break_point.is_some()) => {
            format!("Break the enemy by {turn} {turns}")
        }
        Victory::MostKills if is_even && !level.book.rulebook().counts_figures() => {
            format!("Destroy the most units by {turn} {turns}")
        }
        Victory::MostKills => format!("Destroy the greater share by {turn} {turns}"),
        Victory::Hold { places } if let [place] = &places[..] => format!("Hold {place} after {turn} {turns}"),
        Victory::Hold { places } => format!("Hold more of the {} places after {turn} {turns}", places.len()),
        Victory::Exit { side, edge, count } => {
            format!("{} must get {} off the {edge} edge", level.side(*side).name, counted(*count, "unit"))
        }
        Victory::Survive { side } => format!("{} must last {turns} {turn}s", level.side(*side).name),
        Victory::Points => format!("Have the most points after {turn} {turns}"),
    }
}

/// How to win, in full but for the list of objectives.
pub fn victory(level: &Level) -> String {
    let turns = level.turns;
    let turn = level.book.rulebook().turn();
    let otherwise = match &level.victory {
        Victory::MostKills => {
            let book = level.book.rulebook();
            let counted = format!("{}{}", book.counted(), if book.counts_figures() { ", fallen or fled," } else { "" });
            format!(
                "Otherwise the side that has destroyed the greater share of the other's {counted} by the end of {turn} {turns} wins."
            )
        }
        Victory::Hold { places } => format!(
            "Otherwise, after {turn} {turns}, the winner is the side that holds {}{}. {HOLDING}",
            if places.len() > 1 { "more of " } else { "" },
            listed(places),
        ),
        Victory::Exit { side, edge, count } => format!(
            "{} wins as soon as {} marched off the {edge} edge, and loses if that has not happened by the end of {turn} {turns}.",
            level.side(*side).name,
            counted(*count, "unit") + if *count == 1 { " has" } else { " have" },
        ),
        Victory::Survive { side } => {
            format!("{} wins with any unit left after {turn} {turns}.", level.side(*side).name)
        }
        Victory::Points => {
            let holding = if level.places().next().is_some() { format!(" {HOLDING}") } else { String::new() };
            format!("Otherwise the side with more points after {turn} {turns} wins.{holding}")
        }
    };
    let at_once = match level.sides.each_ref().map(|side| side.break_point) {
        [None, None] => "Destroy every enemy unit to win at once.".to_owned(),
        [Some(first), Some(second)] if first == second => {
            format!(
                "An army breaks, and loses, if {first}% of its {} are lost when a {turn} ends.",
                level.book.rulebook().counted()
            )
        }
        _ => {
            let limit = |side: &Side| Some(format!("{}% for {}", side.break_point?, side.in_prose()));
            let limits = listed(level.sides.iter().filter_map(limit));
            format!("An army breaks, and loses, once a {turn} ends with so much of it lost: {limits}.")
        }
    };
    let is_mourned = |wing: &Wing| wing.general.is_some() && level.side(wing.side).break_point.is_some();
    let generals = if level.wings.iter().any(is_mourned) { " A general's unit counts double." } else { "" };
    format!("{at_once}{generals} {otherwise}")
}

const HOLDING: &str = "A place is held by the last side to have had the centre of a unit in it with no enemy there.";

/// "Hold Mill Hill".
pub fn goal(level: &Level, objective: &Objective) -> String {
    let party = |anyone: &str| match &objective.party {
        Party::Anyone => anyone.to_owned(),
        Party::Unit(unit) => level.name_of(*unit).into_owned(),
        Party::Wing(id) => {
            format!("units of {}", level.wings.iter().find(|wing| wing.id == *id).map_or(id, |wing| &wing.name))
        }
    };
    match &objective.goal {
        Goal::Hold(place) => format!("Hold {place}"),
        Goal::Clear(place) => format!("Have no enemy in {place}"),
        Goal::Exit(Gate::Edge(edge)) => format!("Get {} off the {edge} edge", party("units")),
        Goal::Exit(Gate::Road(road)) => format!("Get {} away by {road}", party("units")),
        Goal::Destroy => format!("Destroy {}", party("enemy units")),
    }
}

/// "3 points, required", or "1 point each".
pub fn worth(objective: &Objective) -> String {
    let is_for_each = objective.goal.counts_units() && !matches!(objective.party, Party::Unit(_));
    let points = counted(objective.points, "point") + if is_for_each { " each" } else { "" };
    match (objective.required, is_for_each) {
        (false, _) => points,
        (true, false) => format!("{points}, required"),
        (true, true) => format!("{points}, {} required", objective.count),
    }
}

/// The side that may score an objective, unless both may.
pub fn lone_scorer<'a>(level: &'a Level, objective: &Objective) -> Option<&'a Side> {
    let [first, second] = level.sides.each_ref().map(|side| Some(side).filter(|side| objective.is_for(level, side.id)));
    first.xor(second)
}

/// Each objective, with who may score it and for how much.
pub fn objectives(level: &Level) -> Vec<String> {
    let line = |objective: &Objective| {
        let scorer = if let Some(side) = lone_scorer(level, objective) { &side.name } else { "Either side" };
        format!("{scorer}: {} ({})", goal(level, objective), worth(objective))
    };
    level.objectives.iter().map(line).collect()
}

/// Each command that has a general or a break point.
pub fn wings(level: &Level) -> Vec<String> {
    let line = |wing: &Wing| {
        let general = wing.general.map(|unit| format!("its general is with {}", level.name_of(unit)));
        let break_point = wing.break_point.map(|limit| format!("it quits at {limit}% lost"));
        let terms: Vec<_> = general.into_iter().chain(break_point).collect();
        (!terms.is_empty()).then(|| format!("{} ({}): {}", wing.name, level.side(wing.side).name, terms.join("; ")))
    };
    level.wings.iter().filter_map(line).collect()
}

/// Each limit on how a side or its units may move. Units on the same terms share a line.
pub fn restraints(level: &Level) -> Vec<String> {
    let turn = level.book.rulebook().turn();
    let activations =
        |side: &Side| Some(format!("{}: may move only {} a {turn}", side.name, counted(side.activations?, "unit")));
    let mut lines: Vec<_> = level.sides.iter().filter_map(activations).collect();
    lines.extend(by_terms(level, |unit| Some(release(level, unit.released?))));
    lines.extend(by_terms(level, |unit| Some(tether(level, unit.tether.as_ref()?))));
    lines
}

pub fn reserves(level: &Level) -> Vec<String> {
    by_terms(level, |unit| Some(arrival(unit.arrives.as_ref()?)))
}

fn by_terms(level: &Level, terms: impl Fn(&Muster) -> Option<String>) -> Vec<String> {
    let mut parties = indexmap::IndexMap::<_, Vec<&str>>::new();
    for unit in &level.units {
        if let Some(terms) = terms(unit) {
            parties.entry((&level.side(unit.side).name, terms)).or_default().push(&unit.name);
        }
    }
    parties.into_iter().map(|((side, terms), names)| format!("{} ({side}): {terms}", listed(names))).collect()
}

/// "may not move until turn 4, an enemy within 12″ or an attack".
pub fn release(level: &Level, Release { turn, enemy_within }: Release) -> String {
    let turn = turn.map(|turn| format!("{} {turn}", level.book.rulebook().turn()));
    let nearness = enemy_within.map(|reach| format!("an enemy within {}", level.measure(reach)));
    let causes: Vec<_> = turn.into_iter().chain(nearness).collect();
    if causes.is_empty() {
        return "may not move until attacked".to_owned();
    }
    format!("may not move until {} or an attack", causes.join(", "))
}

pub fn tether(level: &Level, Tether { place, within }: &Tether) -> String {
    if *within > Length::ZERO {
        format!("must stay within {} of {place}", level.measure(*within))
    } else {
        format!("must stay in {place}")
    }
}

/// "lines Sulby Hedges, which shelters its front", if a unit on `base` does.
pub fn lining(level: &Level, base: &Base) -> Option<String> {
    let obstacle = obstacle::lined(&level.table, base)?;
    let name = obstacle.name.clone().unwrap_or_else(|| format!("the {}", obstacle.kind));
    Some(format!("lines {name}, which shelters its front"))
}

/// "from the north on turn 3", or with a roll "from the north, on a 4 or more from turn 3".
pub fn arrival(Arrival { turn, roll, edges, returns, .. }: &Arrival) -> String {
    let edges = edges.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ");
    let when = roll.map_or(format!(" on turn {turn}"), |roll| format!(", on a {roll} or more from turn {turn}"));
    let again = if *returns { ", and again whenever destroyed" } else { "" };
    format!("from the {edges}{when}{again}")
}

/// "due on turn 3", or "due on a 4+" once that turn has come. It reads as well of several units as of one.
pub fn arrival_in_brief(level: &Level, &Arrival { turn, roll, .. }: &Arrival, now: u16) -> String {
    let when = format!("{} {turn}", level.book.rulebook().turn());
    let is_due = turn <= now.max(1);
    match (roll, is_due) {
        (None, false) => format!("due on {when}"),
        (None, true) => "due to arrive".to_owned(),
        (Some(roll), false) => format!("on a {roll}+ from {when}"),
        (Some(roll), true) => format!("due on a {roll}+"),
    }
}

/// Each house rule that a level changes, and what it means.
pub fn house_rules(level: &Level) -> Vec<String> {
    let keys = level.book.rulebook().house_rules().iter();
    let changed = keys.filter_map(|key| {
        let figure = level.rules.get(&key.name).filter(|&figure| Some(figure) != key.default.as_ref())?;
        Some(format!("{}: {}. {}", key_title(&key.name), value(figure), key.help))
    });
    changed.collect()
}

/// "Sakers: like artillery, but range 48".
pub fn new_rows(level: &Level) -> Vec<String> {
    let lines = level.rows.iter().map(|row| {
        let own = row.chart.columns.iter().filter_map(|column| {
            let figure = level.rules.get(&row.chart.path(&row.name, &column.name))?;
            Some(format!("{} {}", column.name.replace('-', " "), level.book.rulebook().figure(figure, column)))
        });
        let own = listed(own);
        let but = if own.is_empty() { "" } else { ", but " };
        format!("{}: like {}{but}{own}", titled(&row.name), row.like.replace('-', " "))
    });
    lines.collect()
}

/// Every list that a briefing gives after the terms of victory, under its heading. None is empty.
pub fn lists(level: &Level) -> Vec<(&'static str, Vec<String>)> {
    let mut lists = vec![
        ("Objectives", objectives(level)),
        ("Commands", wings(level)),
        ("Standing orders", restraints(level)),
        ("Reserves", reserves(level)),
        ("Troops", new_rows(level)),
        ("House rules", house_rules(level)),
    ];
    lists.retain(|(_, lines)| !lines.is_empty());
    lists
}
