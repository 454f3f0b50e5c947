//! One test binary, since each would link Bevy.
#![cfg(test)]

#[path = "../../benches/armies/mod.rs"]
mod armies;
mod battle_lines;
mod campaigns;
mod cli;
mod corrections;
mod crowded_odds;
mod divisions;
mod figures;
mod formations;
mod generals;
mod harness;
mod hashes;
mod heraldry;
mod lab;
mod lessons;
mod levels;
mod links;
mod mistakes;
mod names;
mod online;
#[cfg(feature = "gui")]
mod panels;
mod pike_and_shot;
mod players;
mod properties;
mod puzzles;
mod real_battles;
mod real_table;
mod records;
mod referee;
mod rulings;
#[cfg(feature = "server")]
mod server;
mod shield_wall;
mod sixth_book;
mod story;
mod structure;
mod table_combat;
mod table_movement;
mod table_scenario;
#[cfg(feature = "gui")]
mod window;
mod wings;
mod wording;
mod workshop;
