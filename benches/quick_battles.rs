//! Quick battles between `normal` players: `cargo bench --no-default-features --bench quick_battles [-- BOOK…]`.
//!
//! It fights each of 100 generated levels 20 times, and counts those in which neither side wins more than 70%.
//! With `-- fit` it instead fights once each between armies that are a few units off the generator's, fits a logistic
//! curve to who won, and prints the costs for the book's `[quick-battle]`. A number sets how many levels either takes.
//! `units=N` checks armies of that size. `from=N` starts at another field: tune on those, so that the usual ones stay a fair test.

use std::collections::BTreeMap;
use std::error::Error;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serried::battle::{Book, Level, Victory};
use serried::books::SHELF;
use serried::lab::{Range, Tally};

use serried::players::{Player, Players};
use serried::workshop::{Army, Wish, generate};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const LEVELS: u64 = 100;
const FIRST_CHECKED: u64 = 5000;
const BATTLES_A_LEVEL: u64 = 20;
const FITTED_LEVELS: u64 = 2000;
/// Far from the seeds that are checked.
const FIRST_FITTED: u64 = 1_000_000;
/// What the usual unit of the first side's list is to cost.
const USUAL_COST: f64 = 30.0;
const TERMS: [&str; 5] = ["pitched", "hill", "camps", "breakout", "last-stand"];

fn main() -> Outcome {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let is_named = |name: &str| words.iter().any(|word| word == name);
    // `cargo test --all-targets` runs this too, without the flag.
    if !is_named("--bench") {
        return Ok(());
    }
    let levels = words.iter().find_map(|word| word.parse().ok());
    let first = setting(&words, "from=")?.unwrap_or(FIRST_CHECKED);
    let units = setting(&words, "units=")?;
    let chosen: Vec<_> = SHELF.0.iter().copied().filter(|book| is_named(&book.rulebook().id)).collect();
    for &book in if chosen.is_empty() { SHELF.0 } else { &chosen } {
        println!("{}", book.rulebook().title);
        if is_named("fit") {
            fit(book, levels.unwrap_or(FITTED_LEVELS))?
        } else {
            check(book, first..first + levels.unwrap_or(LEVELS), units)?
        }
    }
    Ok(())
}

fn setting<T: FromStr>(words: &[String], name: &str) -> Result<Option<T>, T::Err> {
    words.iter().find_map(|word| word.strip_prefix(name)).map(str::parse).transpose()
}

/// Its place in [`TERMS`].
fn terms_of(level: &Level) -> usize {
    match level.victory {
        Victory::MostKills => 0,
        Victory::Hold { .. } => 1,
        Victory::Points => 2,
        Victory::Exit { .. } => 3,
        Victory::Survive { .. } => 4,
    }
}

fn fight(level: Level, seeds: std::ops::Range<u64>) -> Outcome<Tally> {
    let mut range = Range::new(level.into())?;
    seeds
        .into_iter()
        .try_fold(Tally::default(), |tally, seed| Ok(tally.plus(range.fight(Players([Player::NORMAL; 2]), seed)?)))
}

/// The first side's, with a draw as half a win.
fn share(tally: &Tally) -> f64 {
    0.5 + (tally.mean(tally.wins[0]) - tally.mean(tally.wins[1])) / 2.0
}

fn check(book: &dyn Book, fields: std::ops::Range<u64>, units: Option<usize>) -> Outcome {
    let fought = fields.into_par_iter().map(|seed| {
        let (level, _) = generate(SHELF, book, &Wish { units, ..Wish::of(seed) })?;
        Ok((terms_of(&level), fight(level, seed * BATTLES_A_LEVEL..(seed + 1) * BATTLES_A_LEVEL)?))
    });
    let mut shares = BTreeMap::<_, Vec<_>>::new();
    for (terms, tally) in fought.collect::<Outcome<Vec<_>>>()? {
        shares.entry(TERMS[terms]).or_default().push(share(&tally));
        shares.entry("all").or_default().push(share(&tally));
    }
    for (terms, shares) in shares {
        let even = shares.iter().filter(|share| (*share - 0.5).abs() < 0.201).count();
        let mean = 100.0 * shares.iter().sum::<f64>() / shares.len() as f64;
        println!("  {terms}: {even} of {} within 70 to 30; the first side takes {mean:.0}%", shares.len());
    }
    Ok(())
}

/// One battle: a 1 for its terms, then how many more of each kind the first side had; and the first side's share.
type Sample = (Vec<f64>, f64);

fn sample(book: &dyn Book, seed: u64) -> Outcome<Sample> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let (_, mut armies) = generate(SHELF, book, &Wish::of(seed))?;
    for Army(counts) in &mut armies {
        let present: Vec<_> = (0..counts.len()).filter(|&kind| counts[kind] > 0).collect();
        counts[present[rng.random_range(0..present.len())]] -= u8::from(rng.random_ratio(2, 3));
        let recruit = rng.random_range(0..counts.len());
        counts[recruit] += u8::from(rng.random_ratio(2, 3));
    }
    let (level, [first, second]) = generate(SHELF, book, &Wish { armies: armies.map(Some), ..Wish::of(seed) })?;
    let mut row: Vec<_> = (0..TERMS.len()).map(|terms| f64::from(terms == terms_of(&level))).collect();
    let [first, second] = [first, second].map(|army| army.0.into_iter().map(f64::from));
    if book.rulebook().quick_battle.lists.len() == 1 {
        row.extend(first.zip(second).map(|(ours, theirs)| ours - theirs));
    } else {
        row.extend(first.chain(second.map(|theirs| -theirs)));
    }
    Ok((row, share(&fight(level, seed..seed + 1)?)))
}

/// The weights of a logistic regression, by gradient ascent.
fn weights(samples: &[Sample]) -> Vec<f64> {
    let mut weights = vec![0.0; samples.first().map_or(0, |(row, _)| row.len())];
    for _ in 0..20_000 {
        let before = weights.clone();
        for (row, share) in samples {
            let logit: f64 = row.iter().zip(&before).map(|(count, weight)| count * weight).sum();
            let surprise = share - 1.0 / (1.0 + (-logit).exp());
            for (weight, count) in weights.iter_mut().zip(row) {
                *weight += 0.15 * surprise * count / samples.len() as f64;
            }
        }
    }
    weights
}

fn fit(book: &dyn Book, levels: u64) -> Outcome {
    let samples = (FIRST_FITTED..FIRST_FITTED + levels).into_par_iter().map(|seed| sample(book, seed));
    let weights = weights(&samples.collect::<Outcome<Vec<_>>>()?);
    let (edges, worths) = weights.split_at(TERMS.len());
    let quick = &book.rulebook().quick_battle;
    let armies = (0..LEVELS).map(|seed| Ok(generate(SHELF, book, &Wish::of(seed))?.1));
    let worth_of =
        |[Army(counts), _]: &[Army; 2]| counts.iter().zip(worths).map(|(&n, it)| f64::from(n) * it).sum::<f64>();
    let an_army = armies.collect::<Outcome<Vec<_>>>()?.iter().map(worth_of).sum::<f64>() / LEVELS as f64;
    for (name, worth) in quick.lists.iter().flat_map(|list| list.keys()).zip(worths) {
        println!("  {name}: cost = {:.0}", USUAL_COST * f64::from(quick.units) * worth / an_army);
    }
    let percents =
        TERMS.iter().zip(edges).map(|(terms, edge)| format!("{terms} = {:.0}", 100.0 * (1.0 + edge / an_army)));
    println!("  second-army: {}", percents.collect::<Vec<_>>().join(", "));
    println!("  A usual unit multiplies the odds by {:.1}", (an_army / f64::from(quick.units)).exp());
    Ok(())
}
