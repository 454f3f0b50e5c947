//! How evenly the bundled campaigns fall: `cargo bench --no-default-features --bench campaigns [-- NAME… COUNT]`.
//!
//! It fights each 200 times between `normal` players, and fails if one does not finish or is outside its bounds.

use std::error::Error;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serried::books::SHELF;
use serried::campaign::{self, War};
use serried::files::bundle::CAMPAIGNS;
use serried::players::{Player, Players};

const COUNT: u64 = 200;
/// As percentages: a side's wins, and how often the first battle's winner takes the whole.
const FAIR: RangeInclusive<f64> = 30.0..=70.0;
const MOST_FOREGONE: f64 = 75.0;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let is_named = |name: &str| words.iter().any(|word| word == name);
    // `cargo test --all-targets` runs this too, without the flag.
    if !is_named("--bench") {
        return Ok(());
    }
    let count = words.iter().find_map(|word| word.parse().ok()).unwrap_or(COUNT);
    let are_all_wanted = !CAMPAIGNS.iter().any(|(name, _)| is_named(name));
    let mut misses = Vec::new();
    for &(name, text) in CAMPAIGNS.iter().filter(|(name, _)| are_all_wanted || is_named(name)) {
        let start = campaign::open(SHELF, name, text, Players([Player::NORMAL; 2]), 0)?;
        let wars = (0..count).into_par_iter().map(|seed| fight(&start, seed)).collect::<Result<Vec<_>, _>>()?;
        if !tell(&start, &wars) {
            misses.push(name);
        }
    }
    if misses.is_empty() { Ok(()) } else { Err(format!("out of bounds: {}", misses.join(", ")).into()) }
}

fn fight(start: &War, seed: u64) -> Result<War, String> {
    let mut war = start.afresh(start.players(), seed)?;
    while war.winner().is_none() {
        war.fight().map_err(|cause| format!("{}, seed {seed}: {cause}", war.roll().title))?;
    }
    Ok(war)
}

/// Returns whether they are within the bounds.
fn tell(start: &War, wars: &[War]) -> bool {
    let percent =
        |holds: &dyn Fn(&War) -> bool| 100.0 * wars.iter().filter(|war| holds(war)).count() as f64 / wars.len() as f64;
    let wins = [0, 1].map(|seat| percent(&|war| war.victor() == Some(seat)));
    let foregone = percent(&|war| war.battles().first().map(|first| first.result.winner()) == war.winner());
    let wiped_out = percent(&|war| (0..2).any(|seat| war.is_wiped_out(seat)));
    let battles = wars.iter().map(|war| war.battles().len()).sum::<usize>() as f64 / wars.len() as f64;
    let largest = wars.iter().map(|war| war.write().len()).max().unwrap_or(0) / 1000;
    let [first, second] = &start.roll().sides;
    println!("{}: all {} finished, in {battles:.1} battles on average", start.roll().title, wars.len());
    println!("  {} {:.1}%, {} {:.1}%", first.name, wins[0], second.name, wins[1]);
    println!(
        "  the first battle's winner took {foregone:.1}%; {wiped_out:.1}% ended in a wipe-out; the largest save is {largest} kB"
    );
    wins.iter().all(|share| FAIR.contains(share)) && foregone <= MOST_FOREGONE
}
