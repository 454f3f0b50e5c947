//! The log, sorted into turns and each turn into its fights.

use super::narrate::{counted, says};
use super::{Event, Game, Level, UnitId};

/// An event that is worth a line of the log.
#[derive(Clone, Copy)]
pub struct Told<'a> {
    /// How many such came before it.
    pub number: usize,
    pub step: usize,
    pub event: &'a Event,
}

pub struct Turn<'a> {
    pub number: u16,
    pub events: Vec<Told<'a>>,
}

/// All that passed between two units in a turn.
pub struct Fight<'a> {
    /// Whoever began it is first.
    pub units: [UnitId; 2],
    pub events: Vec<Told<'a>>,
}

/// The first `seen` events of a game. A turn that an umpire has gone back to comes again.
pub fn turns(game: &Game, seen: usize) -> Vec<Turn<'_>> {
    let mut turns: Vec<Turn> = Vec::new();
    let mut turn = game.steps().first().map_or(0, |step| step.changes.clock.turn);
    let mut number = 0;
    let steps = game.steps().iter().enumerate();
    for (step, event) in steps.flat_map(|(index, step)| step.events.iter().map(move |event| (index, event))).take(seen)
    {
        match event {
            Event::Phase(clock) => turn = clock.turn,
            Event::Ruling { .. } => turn = game.steps()[step].changes.clock.turn,
            _ => {}
        }
        if let Event::Phase(_)
        | Event::Move { .. }
        | Event::Dress { .. }
        | Event::Engage { .. }
        | Event::Release { .. } = event
        {
            continue;
        }
        let told = Told { number, step, event };
        number += 1;
        match turns.last_mut().filter(|last| last.number == turn) {
            Some(last) => last.events.push(told),
            None => turns.push(Turn { number: turn, events: vec![told] }),
        }
    }
    turns
}

impl<'a> Turn<'a> {
    /// Its fights, with the latest to have had a blow first, and whatever was no part of one.
    pub fn sorted(&self, level: &Level) -> (Vec<Fight<'a>>, Vec<Told<'a>>) {
        let side = |unit| level.origin(unit).map(|origin| origin.side);
        let mut fights: Vec<Fight> = Vec::new();
        let mut rest = Vec::new();
        for &told in &self.events {
            let mut units = told.event.units();
            let is_under_way = |fight: &Fight| fight.events.last().is_some_and(|last| last.step == told.step);
            let place = match (units.next(), units.next()) {
                (Some(unit), Some(foe)) if side(unit) != side(foe) => {
                    let known = fights.iter().position(|fight| fight.has(unit) && fight.has(foe));
                    known.or_else(|| {
                        fights.push(Fight { units: [unit, foe], events: Vec::new() });
                        Some(fights.len() - 1)
                    })
                }
                // A unit may be taken off some orders after the blow that finished it.
                (Some(unit), _) if let Event::Eliminate { .. } = told.event => {
                    fights.iter().position(|fight| fight.has(unit))
                }
                (Some(unit), _) => fights.iter().position(|fight| fight.has(unit) && is_under_way(fight)),
                // A book's own event is the upshot of whatever came just before it.
                (None, _) if let Event::Own(_) = told.event => {
                    let is_just_before =
                        |fight: &Fight| fight.events.last().is_some_and(|it| it.number + 1 == told.number);
                    fights.iter().position(|fight| is_under_way(fight) && is_just_before(fight))
                }
                (None, _) => None,
            };
            match place {
                Some(place) => {
                    fights[place].events.push(told);
                    fights[..=place].rotate_right(1);
                }
                None => rest.push(told),
            }
        }
        (fights, rest)
    }
}

impl Fight<'_> {
    fn has(&self, unit: UnitId) -> bool {
        self.units.contains(&unit)
    }

    pub fn title(&self, level: &Level) -> String {
        format!("{} v {}", level.name_of(self.units[0]), level.name_of(self.units[1]))
    }

    /// "7 hits to 3. Ramsay's Horse are eliminated." It leaves out steps that do not `stand`.
    pub fn upshot(&self, level: &Level, stands: &[bool]) -> String {
        let mut hits = [None; 2];
        let mut endings = String::new();
        for told in self.events.iter().filter(|told| stands[told.step]) {
            match *told.event {
                Event::Roll(ref roll) if let Some(scored) = roll.hits => {
                    *hits[usize::from(roll.unit == self.units[1])].get_or_insert(0) += u32::from(scored);
                }
                Event::Eliminate { unit, .. } => endings += &format!(" {}.", says(level, unit, "are eliminated")),
                _ => {}
            }
        }
        let score = match hits {
            [None, None] => "No blows yet.".to_owned(),
            [Some(ours), None] => format!("{}.", counted(ours, "hit")),
            [ours, Some(theirs)] => format!("{} to {theirs}.", counted(ours.unwrap_or(0), "hit")),
        };
        score + &endings
    }
}
