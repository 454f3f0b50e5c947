//! The opponents against each other, on all cores: `cargo bench --no-default-features --bench tournament [-- BOOK…]`.
//!
//! Each seed is played twice with the sides swapped, on each of a book's levels in turn. With `-- soak` it instead
//! fights 2,000 `random` and 200 `normal` battles a book, and checks and fights 1,000 generated levels a book, and
//! fails if a level is unsound or an order is refused.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serried::battle::{Battle, Level, Winner};
use serried::books::SHELF;
use serried::files::bundle::LEVELS;
use serried::players::Player::{self, Easy, Hard, Normal, Random, Rush};
use serried::players::{Computer, Players};
use serried::workshop::generate;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Who plays whom, and how many seeds they get in each book.
const PAIRINGS: [(Player, Player, usize); 6] = [
    (Hard, Random, 20),
    (Hard, Rush, 20),
    (Hard, Normal, 30),
    (Normal, Rush, 100),
    (Normal, Easy, 40),
    (Easy, Random, 40),
];
const SOAK: [(Player, Player, usize); 2] = [(Random, Random, 1000), (Normal, Normal, 100)];
const GENERATED: u64 = 1000;
/// Far from the seeds that anything was tuned on.
const FIRST_SEED: u64 = 1_000_000;

/// One battle, from the first player's side.
struct Game {
    level: usize,
    points: f64,
    /// How long it thought in each of its turns.
    turns: Vec<Duration>,
}

fn main() -> Outcome {
    let words: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !words.iter().any(|word| word == "--bench") {
        return Ok(());
    }
    let (started, is_named) = (Instant::now(), |name: &str| words.iter().any(|word| word == name));
    let levels =
        LEVELS.iter().map(|(name, _)| Ok((*name, Arc::new(SHELF.bundled(name)?)))).collect::<Outcome<Vec<_>>>()?;
    let books = || SHELF.0.iter().map(|book| book.rulebook());
    for book in books().filter(|book| is_named(&book.id) || !books().any(|book| is_named(&book.id))) {
        let levels: Vec<_> = levels.iter().filter(|(_, level)| level.book.rulebook().id == book.id).collect();
        println!("{}", book.title);
        if let Some((_, level)) = levels.first().filter(|_| is_named("soak")) {
            let fight = |seed| {
                let level = SHELF.level("generated", &generate(SHELF, level.book, seed, None)?.0.source)?;
                play(&level.into(), 0, [Rush; 2], 0, seed).map(drop)
            };
            (0..GENERATED).into_par_iter().try_for_each(fight)?;
            println!("  {GENERATED} generated levels are sound, and play to an end");
        }
        for &(player, opponent, seeds) in if is_named("soak") { &SOAK[..] } else { &PAIRINGS } {
            let play = |index: usize| {
                play(
                    &levels[index / 2 % levels.len()].1,
                    index / 2 % levels.len(),
                    [player, opponent],
                    index % 2,
                    FIRST_SEED + index as u64 / 2,
                )
            };
            let games = (0..2 * seeds).into_par_iter().with_max_len(1).map(play).collect::<Outcome<Vec<_>>>()?;
            report(
                &format!("{player} against {opponent}"),
                &games,
                &levels.iter().map(|(name, _)| *name).collect::<Vec<_>>(),
            );
        }
    }
    println!("{:.1} minutes in all", started.elapsed().as_secs_f64() / 60.0);
    Ok(())
}

fn play(level: &Arc<Level>, index: usize, mut players: [Player; 2], seat: usize, seed: u64) -> Outcome<Game> {
    players.rotate_left(seat);
    let (mut battle, mut computer) = (Battle::new(level.clone(), seed)?, Computer::new(Players(players), seed));
    let mut turns = vec![Duration::ZERO; usize::from(level.turns) + 1];
    loop {
        let (clock, started) = (battle.clock(), Instant::now());
        let Some(order) = computer.order(&mut battle) else { break };
        if level.seat(clock.side) == seat {
            turns[usize::from(clock.turn)] += started.elapsed();
        }
        battle
            .apply(&order)
            .map_err(|rejection| format!("{}, seed {seed}: {}", level.title, rejection.explain(level)))?;
    }
    let points = match battle.winner().ok_or("a battle did not finish")? {
        Winner::Draw => 0.5,
        Winner::Side(side) => f64::from(level.seat(side) == seat),
    };
    Ok(Game { level: index, points, turns: turns[1..=battle.clock().turn.into()].to_vec() })
}

/// The interval is taken over pairs of games, which cancels most of a level's own lean.
fn report(title: &str, games: &[Game], levels: &[&str]) {
    let mean = |points: &[f64]| points.iter().sum::<f64>() / points.len().max(1) as f64;
    let pairs: Vec<_> = games.chunks(2).map(|pair| pair.iter().map(|game| game.points).sum::<f64>() / 2.0).collect();
    let share = mean(&pairs);
    let error = (mean(&pairs.iter().map(|points| (points - share).powi(2)).collect::<Vec<_>>())
        / (pairs.len() - 1) as f64)
        .sqrt();
    let mut turns: Vec<_> = games.iter().flat_map(|game| game.turns.iter().copied()).collect();
    turns.sort();
    let on = |level| mean(&games.iter().filter(|game| game.level == level).map(|game| game.points).collect::<Vec<_>>());
    let by_level: Vec<_> =
        levels.iter().enumerate().map(|(level, name)| format!("{name} {:.0}", 100.0 * on(level))).collect();
    println!(
        "  {title}: {:.0}% ± {:.0} of {} games; 95% of its turns within {:.0?} ({})",
        100.0 * share,
        196.0 * error,
        games.len(),
        turns.get(turns.len() * 95 / 100).copied().unwrap_or_default(),
        by_level.join(", ")
    );
}
