//! The opponents against each other, on all cores: `cargo bench --no-default-features --bench tournament [-- BOOK…]`.
//!
//! Each seed is played twice with the sides swapped. Half go to a book's bundled levels in turn, and the other half
//! each generate a level that nothing was tuned on. With `-- soak` it instead fights 2,000 `random` and 200 `normal`
//! battles a book, and checks and fights 1,000 generated levels a book, and fails if a level is unsound or an order
//! is refused. With `-- series [OPPONENT…]` it fights each of `hard`'s battles five times, to tell the dice from the play.

mod matches;

use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use serried::battle::Book;
use serried::books::SHELF;
use serried::files::bundle::LEVELS;
use serried::players::Player::{self, Easy, Random, Rush};
use serried::workshop::{Wish, generate};

use self::matches::{FIRST_SEED, Named, Outcome, pairing, play, report};

/// Who plays whom, and how many seeds they get in each book.
const PAIRINGS: [(Player, Player, usize); 6] = [
    (Player::HARD, Random, 20),
    (Player::HARD, Rush, 20),
    (Player::HARD, Player::NORMAL, 20),
    (Player::NORMAL, Rush, 100),
    (Player::NORMAL, Easy, 20),
    (Easy, Random, 20),
];
const SOAK: [(Player, usize); 2] = [(Random, 2000), (Player::NORMAL, 200)];
const A_SERIES: usize = 5;
const GENERATED: u64 = 1000;
/// Demonstrations that are lost or won before anyone decides anything.
const SET_PIECES: [&str; 3] = ["first-stand", "under-the-shields", "heavies-in-front"];

fn main() -> Outcome {
    let words: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !words.iter().any(|word| word == "--bench") {
        return Ok(());
    }
    let started = Instant::now();
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let levels =
        LEVELS.iter().map(|(name, _)| Ok((*name, Arc::new(SHELF.bundled(name)?)))).collect::<Outcome<Vec<_>>>()?;
    let is_chosen = |book: &&dyn Book| is_named(&book.rulebook().id);
    let chosen: Vec<_> = SHELF.0.iter().copied().filter(is_chosen).collect();
    for &book in if chosen.is_empty() { SHELF.0 } else { &chosen } {
        println!("{}", book.rulebook().title);
        let is_its = |(_, level): &&Named| level.book.rulebook().id == book.rulebook().id;
        let levels: Vec<_> = levels.iter().filter(is_its).cloned().collect();
        if is_named("soak") {
            soak(book, &levels)?;
            continue;
        }
        let is_picked = |opponent: Player| is_named(&opponent.to_string());
        let is_anyone = !PAIRINGS.iter().any(|&(_, opponent, _)| is_picked(opponent));
        for (player, opponent, seeds) in PAIRINGS.into_iter().filter(|pairing| is_anyone || is_picked(pairing.1)) {
            let players = [player, opponent];
            let levels = draw(book, &levels, seeds)?;
            if !is_named("series") {
                report(players, &pairing(players, &levels, 0)?);
            } else if player == Player::HARD {
                series(players, &levels)?;
            }
        }
    }
    println!("{:.1} minutes in all", started.elapsed().as_secs_f64() / 60.0);
    Ok(())
}

fn generated(book: &dyn Book, seed: u64) -> Outcome<Named> {
    Ok(("generated", SHELF.level("generated", &generate(SHELF, book, &Wish::of(seed))?.0.source)?.into()))
}

/// A level for each seed.
fn draw(book: &dyn Book, bundled: &[Named], seeds: usize) -> Outcome<Vec<Named>> {
    let contests = bundled.iter().filter(|(name, level)| !SET_PIECES.contains(name) && level.history.is_none());
    let unseen = (FIRST_SEED..).map(|seed| generated(book, seed));
    contests.cloned().map(Ok).cycle().take(seeds / 2).chain(unseen).take(seeds).collect()
}

fn series(players: [Player; 2], levels: &[Named]) -> Outcome {
    let rounds = (0..A_SERIES).map(|round| pairing(players, levels, round)).collect::<Outcome<Vec<_>>>()?;
    let points = |battle: usize| rounds.iter().map(|games| games[battle].points).sum::<f64>();
    let count = |is_wanted: fn(f64) -> bool| (0..2 * levels.len()).filter(|&battle| is_wanted(points(battle))).count();
    let won = count(|points| 2.0 * points > A_SERIES as f64);
    let hopeless = count(|points| points == 0.0);
    report(players, &rounds.into_iter().flatten().collect::<Vec<_>>());
    println!("    of {} series of {A_SERIES}, it wins {won}, and takes no point in {hopeless}", 2 * levels.len());
    Ok(())
}

fn soak(book: &dyn Book, bundled: &[Named]) -> Outcome {
    (0..GENERATED).into_par_iter().try_for_each(|seed| play(&generated(book, seed)?, [Rush; 2], 0, seed).map(drop))?;
    println!("  {GENERATED} generated levels are sound, and play to an end");
    for (player, battles) in SOAK {
        let fight = |seed: usize| play(&bundled[seed % bundled.len()], [player; 2], 0, seed as u64).map(drop);
        (0..battles).into_par_iter().try_for_each(fight)?;
        println!("  {battles} battles between {player} players all finish, with no order refused");
    }
    Ok(())
}
