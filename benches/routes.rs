//! Whether `normal` finds its way in time: `cargo bench --no-default-features --bench routes [-- BOOK… N from=N]`.
//!
//! It plays random levels with a river, lakes and woods across the way, until 1,000 of them in each book are known to
//! be possible. A level that it fails is counted against it if an independent search finds a way in time.

mod country;

use std::error::Error;

use rayon::prelude::*;
use serried::battle::Book;
use serried::books::SHELF;
use serried::players::Player;

const LEVELS: usize = 1000;
const TARGET: f64 = 0.99;
/// Far from the seeds that anything was tuned on.
const FIRST_SEED: u64 = 2_000_000;
const A_BATCH: u64 = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !words.iter().any(|word| word == "--bench") {
        return Ok(());
    }
    let levels = words.iter().find_map(|word| word.parse().ok()).unwrap_or(LEVELS);
    let first = words.iter().find_map(|word| word.strip_prefix("from=")?.parse().ok()).unwrap_or(FIRST_SEED);
    let chosen: Vec<_> = SHELF.0.iter().copied().filter(|book| words.contains(&book.rulebook().id)).collect();
    let shares = if chosen.is_empty() { SHELF.0 } else { &chosen }.iter().map(|&book| measure(book, levels, first));
    if shares.fold(1.0, f64::min) < TARGET {
        return Err(format!("the target is {}%", 100.0 * TARGET).into());
    }
    Ok(())
}

/// The share of the possible levels whose terms it meets.
fn measure(book: &dyn Book, levels: usize, first: u64) -> f64 {
    let play = |seed: u64| {
        let level = country::level(book, seed)?;
        let is_met = country::meets_the_terms(&level, Player::NORMAL) == Some(true);
        Some((seed, is_met, is_met || country::has_a_way(&level)))
    };
    let batches = (first..).step_by(A_BATCH as usize);
    let played = batches.flat_map(|from| (from..from + A_BATCH).into_par_iter().filter_map(play).collect::<Vec<_>>());
    let mut impossible = 0;
    let possible = played.inspect(|&(.., is_possible)| impossible += usize::from(!is_possible)).filter(|it| it.2);
    let missed: Vec<_> = possible.take(levels).filter(|&(_, is_met, _)| !is_met).map(|(seed, ..)| seed).collect();
    let met = levels - missed.len();
    println!(
        "{}: {met} of {levels}, leaving out {impossible} with no way in time. Missed: {missed:?}",
        book.rulebook().title
    );
    met as f64 / levels.max(1) as f64
}
