//! Playing one computer player against another, and saying how it went.

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serried::battle::{Battle, Level, Winner};
use serried::players::{Computer, Player, Players};

pub type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;
pub type Named = (&'static str, Arc<Level>);

/// Far from the seeds that anything was tuned on.
pub const FIRST_SEED: u64 = 1_000_000;

/// One battle, from the first player's side.
pub struct Game {
    /// The bundled level's name, or `generated`.
    level: &'static str,
    pub points: f64,
    /// How long it thought in each of its turns.
    pub turns: Vec<Duration>,
}

/// Fights each level from both sides, with a seed of its own.
pub fn pairing(players: [Player; 2], levels: &[Named], round: usize) -> Outcome<Vec<Game>> {
    let seed = |level: usize| FIRST_SEED + (round * levels.len() + level) as u64;
    let play = |index: usize| play(&levels[index / 2], players, index % 2, seed(index / 2));
    (0..2 * levels.len()).into_par_iter().with_max_len(1).map(play).collect()
}

pub fn play((name, level): &Named, mut players: [Player; 2], seat: usize, seed: u64) -> Outcome<Game> {
    players.rotate_left(seat);
    let mut battle = Battle::new(level.clone(), seed)?;
    let mut computer = Computer::new(Players(players), seed);
    let mut turns = vec![Duration::ZERO; usize::from(level.turns) + 1];
    loop {
        let clock = battle.clock();
        let started = Instant::now();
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
    Ok(Game { level: name, points, turns: turns[1..=battle.clock().turn.into()].to_vec() })
}

fn mean(figures: impl Iterator<Item = f64> + Clone) -> f64 {
    figures.clone().sum::<f64>() / figures.count().max(1) as f64
}

/// The first player's share of the points. The interval is taken over pairs of games, which cancels most of a level's own lean.
pub fn share(games: &[Game]) -> String {
    let pairs = games.chunks(2).map(|pair| mean(pair.iter().map(|game| game.points)));
    let share = mean(pairs.clone());
    let variance = mean(pairs.clone().map(|points| (points - share).powi(2)));
    let error = (variance / pairs.len().saturating_sub(1).max(1) as f64).sqrt();
    format!("{:.0}% ± {:.0} of {} games", 100.0 * share, 196.0 * error, games.len())
}

pub fn report([player, opponent]: [Player; 2], games: &[Game]) {
    let mut turns: Vec<_> = games.iter().flat_map(|game| game.turns.iter().copied()).collect();
    turns.sort();
    let within = |percent: usize| turns.get(turns.len() * percent / 100).map_or(0, Duration::as_millis);
    let on = |level| mean(games.iter().filter(move |game| game.level == level).map(|game| game.points));
    let levels: BTreeSet<_> = games.iter().map(|game| game.level).collect();
    let by_level: Vec<_> = levels.into_iter().map(|name| format!("{name} {:.0}", 100.0 * on(name))).collect();
    println!(
        "  {player} against {opponent}: {}; half its turns within {} ms and 95% within {} ({})",
        share(games),
        within(50),
        within(95),
        by_level.join(", ")
    );
}
