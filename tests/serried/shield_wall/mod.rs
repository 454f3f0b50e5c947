//! The Shield Wall book, and small fights of it written in a line or two.

mod base_game;
mod formation;
mod monsters;
mod movement;
mod reactions;
mod shapes;

use serde_json::{Value, json};
use serried::battle::{Event, Game, Order, Roll};
use serried::books::SHELF;

use crate::harness::*;
use serried::books::shield_wall::ShieldWall;
use serried::books::shield_wall::orders::WallOrder;

/// Three fighters in a row, who look north.
pub const LINE: [&str; 3] = ["r1 fighter 9 8", "r2 fighter 10 8", "r3 fighter 11 8"];

/// Each unit is `id type column row` and any keys, on 24 by 16 squares.
pub fn text(units: &[&str], rest: &str) -> String {
    let unit = |line: &&str| {
        let words: Vec<_> = line.splitn(5, ' ').collect();
        let offset = if words[1] == "ogre" { 5.0 } else { 2.5 };
        let [x, y] = [words[2], words[3]].map(|square| 5.0 * square.parse::<f64>().unwrap() + offset);
        format!("{} {} {x} {y} 0 {}", words[0], words[1], words.get(4).unwrap_or(&""))
    };
    let units: Vec<_> = units.iter().map(unit).collect();
    book_text("shield-wall", [120, 80], "", &units.iter().map(String::as_str).collect::<Vec<_>>(), rest)
}

/// At red's first `declare`. Creatures take their turns in the order listed, four points of initiative apart.
pub fn skirmish_with(units: &[&str], rest: &str) -> Table {
    let kinds = ["fighter", "paladin", "cleric", "guard", "goblin", "orc", "hobgoblin", "wolf", "ogre", "shaman"];
    let level_footing: String =
        kinds.iter().map(|kind| format!("[house-rules.creatures.{kind}]\ndexterity = 0\n")).collect();
    let level = SHELF.level("test", &text(units, &format!("{rest}\n{level_footing}"))).unwrap();
    let mut t = Table(Game::new(level.into(), 1).unwrap());
    let initiative: Vec<_> = (0..units.len() as u8).map(|place| 20 - (4 * place).min(19)).collect();
    t.dice(&initiative).give(Order::Begin);
    t
}

pub fn skirmish(units: &[&str]) -> Table {
    skirmish_with(units, "")
}

/// Red has declared all of its creatures, and the first listed has its turn.
pub fn formed(units: &[&str]) -> Table {
    let mut t = skirmish(units);
    t.declare_all();
    t.turn_of(units[0].split(' ').next().unwrap());
    t
}

/// The same, with no formation.
pub fn loose(units: &[&str]) -> Table {
    let mut t = skirmish(units);
    t.turn_of(units[0].split(' ').next().unwrap());
    t
}

pub fn with_line<'a>(others: &[&'a str]) -> Vec<&'a str> {
    [&LINE, others].concat()
}

pub fn order(order: Value) -> Order {
    SHELF.order(&ShieldWall, &order.to_string()).unwrap()
}

fn centre(x: i32, y: i32) -> Value {
    json!([5.0 * f64::from(x) + 2.5, 5.0 * f64::from(y) + 2.5])
}

pub fn moves(moves: &[(&str, i32, i32)]) -> Value {
    moves.iter().map(|&(unit, x, y)| json!({"unit": unit, "to": centre(x, y)})).collect()
}

pub fn walk(unit: &str, x: i32, y: i32) -> Order {
    order(json!({"order": "move", "unit": unit, "to": centre(x, y)}))
}

pub fn attack(unit: &str, target: &str) -> Order {
    WallOrder::Attack { unit: unit.into(), target: target.into() }.into()
}

pub fn act(unit: &str, action: &str) -> Order {
    WallOrder::Act { unit: unit.into(), action: action.into() }.into()
}

pub fn cast(unit: &str, spell: &str, x: i32, y: i32) -> Order {
    order(json!({"order": "cast", "unit": unit, "spell": spell, "at": centre(x, y)}))
}

pub fn declare(units: &[&str]) -> Order {
    order(json!({"order": "declare", "units": units}))
}

/// The d20s rolled under `rule`.
pub fn d20s<'a>(events: &'a [Event], rule: &str) -> Vec<&'a Roll> {
    rolls(events).into_iter().filter(|roll| roll.rule.text() == rule && roll.needs.is_some()).collect()
}

impl Table {
    pub fn declare_all(&mut self) {
        let reds: Vec<_> =
            self.0.state().units.keys().map(|id| id.to_string()).filter(|id| id.starts_with('r')).collect();
        self.give(declare(&reds.iter().map(String::as_str).collect::<Vec<_>>()));
    }

    pub fn acting(&self) -> Option<&str> {
        self.0.state().situation["acting"].as_str().filter(|_| self.0.state().clock.phase.text() == "act")
    }

    /// Ends phases until a creature's next turn.
    #[track_caller]
    pub fn turn_of(&mut self, unit: &str) -> Vec<Event> {
        let mut events = self.give(Order::EndPhase);
        while self.acting() != Some(unit) {
            events.extend(self.give(Order::EndPhase));
        }
        events
    }

    /// Ends phases until red's next `phase`.
    pub fn until(&mut self, phase: &str) {
        self.give(Order::EndPhase);
        while (self.0.state().clock.phase.text(), self.0.state().clock.side.text()) != (phase, "red") {
            self.give(Order::EndPhase);
        }
    }

    pub fn square(&self, unit: &str) -> (i64, i64) {
        (self.unit(unit).at.x / 5000, self.unit(unit).at.y / 5000)
    }

    pub fn hit_points(&self, unit: &str) -> u64 {
        self.key(unit, "hit-points").as_u64().unwrap()
    }

    pub fn is(&self, unit: &str, condition: &str) -> bool {
        self.key(unit, "conditions").as_array().unwrap().contains(&json!(condition))
    }
}
