//! Seeded battles come out as they always have. A released link depends on that, since it replays through the rules.

use std::sync::Arc;

use rayon::prelude::*;
use serried::battle::{Battle, Level};
use serried::books::SHELF;
use serried::players::Computer;

use crate::armies::LINES;
use crate::harness::*;

/// A level and its players to a line, and then the last hash of the battle for each seed from 0.
const RECORDED: &str = include_str!("../samples/hashes.txt");

fn last_hash(level: &Arc<Level>, players: &str, seed: u64) -> String {
    let mut battle = Battle::new(level.clone(), seed).unwrap();
    let mut computer = Computer::new(players.parse().unwrap(), seed);
    while let Some(order) = computer.order(&mut battle) {
        battle.apply(&order).unwrap();
    }
    battle.state().hash()
}

#[test]
fn hundreds_of_battles_in_every_book_end_as_recorded() {
    RECORDED.par_lines().for_each(|line| {
        let [name, players, ref hashes @ ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let level = bundled(name);
        for (hash, seed) in hashes.iter().zip(0..) {
            assert_eq!(last_hash(&level, players, seed), *hash, "{name}, {players}, seed {seed}");
        }
    });
}

/// These were recorded with no spatial index.
#[test]
fn so_do_battles_of_three_hundred_units() {
    let recorded = ["e6143942a48a205d", "e5710cfab5c32f7d", "901461fea01ced42", "728796b00b6dabfa", "cfac26a0fbb74816"];
    for (lines, hash) in LINES.iter().zip(recorded) {
        let level = SHELF.level(lines.book, &lines.level(300)).unwrap();
        assert_eq!(last_hash(&level.into(), "rush,rush", 0), hash, "{}", lines.book);
    }
}
