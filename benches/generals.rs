//! How the computer leads a large army: `cargo bench --no-default-features --bench generals [-- PART… BOOK… N]`.
//!
//! The parts are `order`, `normal`, `hard` and `speed`, and all run unless some are named. A third of a book's seeds go to its
//! refights in turn, and each of the rest generates armies of 15 a side. N multiplies the seeds, in hundredths.

mod armies;
mod matches;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use serried::battle::rules::victory::Losses;
use serried::battle::rules::{release, tether};
use serried::battle::{Battle, Book, Field, Level, Order, Phase, Piece, SideId, Task, UnitId};
use serried::books::SHELF;
use serried::files::bundle::LEVELS;
use serried::players::{Computer, Player, Players, holds_ground, pace, stakes};
use serried::table::Bearing;
use serried::workshop::{Wish, generate};

use self::matches::{FIRST_SEED, Game, Named, Outcome, pairing, play, report};

const UNITS: usize = 15;
/// Who plays whom, and how many seeds they get in each book.
const NORMALS: [(Player, Player, usize); 2] = [(Player::NORMAL, Player::Swarm, 90), (Player::NORMAL, Player::Rush, 45)];
const HARDS: [(Player, Player, usize); 2] = [(Player::HARD, Player::NORMAL, 15), (Player::HARD, Player::Rush, 9)];
const SEEDS_FOR_ORDER: usize = 45;
const ASKEW: i32 = 25;
/// A side is losing while it has lost this much more of its strength than the other.
const LOSING: f64 = 0.1;

fn main() -> Outcome {
    let words: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !words.iter().any(|word| word == "--bench") {
        return Ok(());
    }
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let is_wanted = |part| is_named(part) || !["order", "normal", "hard", "speed"].into_iter().any(is_named);
    let scale = words.iter().find_map(|word| word.parse().ok()).unwrap_or(100);
    let has_bases = |book: &&dyn Book| !book.rulebook().single_creatures;
    let is_chosen =
        |book: &&dyn Book| is_named(&book.rulebook().id) || !SHELF.0.iter().any(|it| is_named(&it.rulebook().id));
    let books: Vec<_> = SHELF.0.iter().copied().filter(has_bases).filter(is_chosen).collect();

    let pairings = [("normal", NORMALS), ("hard", HARDS)].into_iter().filter(|(part, _)| is_wanted(part));
    for (player, opponent, seeds) in pairings.flat_map(|(_, pairings)| pairings) {
        let mut all = Vec::<Game>::new();
        for &book in &books {
            let games = pairing([player, opponent], &draw(book, (seeds * scale / 100).max(2))?, 0)?;
            print!("{:<14}", book.rulebook().title);
            report([player, opponent], &games);
            all.extend(games);
        }
        println!("{:<14}  {player} against {opponent}: {}", "All", matches::share(&all));
    }
    for &book in books.iter().filter(|_| is_wanted("order")) {
        order(book, &draw(book, (SEEDS_FOR_ORDER * scale / 100).max(2))?)?;
    }
    if is_wanted("speed") { speed(&books) } else { Ok(()) }
}

/// A level for each seed.
fn draw(book: &dyn Book, seeds: usize) -> Outcome<Vec<Named>> {
    let bundled = LEVELS.iter().map(|(name, _)| Ok((*name, Arc::new(SHELF.bundled(name)?))));
    let mut refights = bundled.collect::<Outcome<Vec<Named>>>()?;
    refights.retain(|(_, level)| level.history.is_some() && level.book.rulebook().id == book.rulebook().id);
    let generated = (FIRST_SEED..).map(|seed| {
        let level = generate(SHELF, book, &Wish { units: Some(UNITS), ..Wish::of(seed) })?.0;
        Ok(("generated", Arc::new(level)))
    });
    refights.into_iter().map(Ok).cycle().take(seeds / 3).chain(generated).take(seeds).collect()
}

/// How many out of how many: units that face off their front after two turns; moves that went backwards in those
/// turns; and units that have stayed out of two turns running, of those in a losing army that could have come up.
#[derive(Clone, Copy, Default)]
struct Disorder([[u32; 2]; 3]);

impl Disorder {
    fn count(&mut self, kind: usize, is_so: bool) {
        self.0[kind][0] += u32::from(is_so);
        self.0[kind][1] += 1;
    }
}

fn order(book: &dyn Book, levels: &[Named]) -> Outcome {
    let watched = levels.par_iter().enumerate().map(|(index, (_, level))| watch(level, FIRST_SEED + index as u64));
    let watched = watched.collect::<Outcome<Vec<_>>>()?;
    let mut names: Vec<_> = levels.iter().map(|(name, _)| *name).collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        let [askew, backwards, idle] = [0, 1, 2].map(|kind| {
            let counts = levels.iter().zip(&watched).filter(|((it, _), _)| *it == name).map(|(_, it)| it.0[kind]);
            let [so, all] = counts.fold([0, 0], |[so, all], [more, of]| [so + more, all + of]);
            format!("{:.1}% of {all}", 100.0 * f64::from(so) / f64::from(all.max(1)))
        });
        println!("{:<14}  {name:<12} askew {askew}, backwards {backwards}, staying out {idle}", book.rulebook().title);
    }
    Ok(())
}

fn watch(level: &Arc<Level>, seed: u64) -> Outcome<Disorder> {
    let mut battle = Battle::new(level.clone(), seed)?;
    let mut computer = Computer::new(Players([Player::NORMAL; 2]), seed);
    let mut disorder = Disorder::default();
    let mut fronts = HashMap::<UnitId, Bearing>::new();
    let mut idle_since = HashMap::<UnitId, u16>::new();
    let mut is_measured = false;
    while let Some(order) = computer.order(&mut battle) {
        let field = battle.field();
        let clock = field.clock();
        let listed = |unit| field.muster(unit).map_or(unit, |muster| muster.id);
        for piece in field.pieces.iter().filter(|_| (1..=2).contains(&clock.turn)) {
            fronts.entry(listed(piece.id)).or_insert(piece.base.facing);
        }
        for march in order.marches().iter().filter(|_| (1..=2).contains(&clock.turn)) {
            let forward = fronts[&listed(march.unit)].direction().measure(march.to - field.base(march.unit).at);
            disorder.count(1, forward < -pace(field, field.piece(march.unit).map_err(|_| "no unit")?).0 / 100);
        }
        if clock.turn == 3 && !std::mem::replace(&mut is_measured, true) {
            for piece in field.pieces.iter().filter(|piece| !piece.engaged) {
                let front = fronts.get(&listed(piece.id)).unwrap_or(&piece.base.facing);
                disorder.count(0, front.turn_to(piece.base.facing).abs() > ASKEW);
            }
        }
        if order == Order::EndPhase && clock.phase == Phase::MOVE {
            for piece in field.army(clock.side) {
                let task = computer.memory().plan(clock.side).and_then(|plan| plan.brief_of(level, piece.id));
                let is_excused =
                    !is_losing(field, clock.side) || is_a_guard(field, piece, task.map(|brief| brief.task));
                if is_excused || !stays_out(field, piece) {
                    idle_since.remove(&piece.id);
                } else {
                    idle_since.entry(piece.id).or_insert(clock.turn);
                }
                if !is_excused {
                    disorder.count(2, idle_since.get(&piece.id).is_some_and(|&since| since < clock.turn));
                }
            }
        }
        battle.apply(&order).map_err(|rejection| rejection.explain(level))?;
    }
    Ok(disorder)
}

fn is_losing(field: Field, side: SideId) -> bool {
    Losses::of(field, side).share() >= Losses::of(field, field.level.enemy_of(side).id).share() + LOSING
}

fn is_a_guard(field: Field, piece: &Piece, task: Option<Task>) -> bool {
    let is_tied = tether::of(field, piece.id).is_some() || release::awaited(field, piece.id).is_some();
    let is_in_a_place = stakes(field, piece.side).iter().any(|stake| stake.shape.contains(piece.base.at));
    matches!(task, Some(Task::Hold | Task::Reserve)) || is_tied || is_in_a_place || holds_ground(field, piece.id)
}

/// It could still move, and no enemy is within its range or a move and a half.
fn stays_out(field: Field, piece: &Piece) -> bool {
    let reach = (pace(field, piece) * 3 / 2).max(field.book().range(field, piece.id).unwrap_or_default());
    let can_move = serried::players::can_march(field, piece.id);
    can_move && field.enemies(piece.side).all(|enemy| enemy.rect.gap(&piece.rect) > reach)
}

/// On one thread, with the machine to itself.
fn speed(books: &[&dyn Book]) -> Outcome {
    let tell = |title: &str, player: Player, mut turns: Vec<Duration>, target: u128| {
        turns.sort();
        let within = |percent: usize| turns.get(turns.len() * percent / 100).map_or(0, Duration::as_millis);
        let (half, most, count) = (within(50), within(95), turns.len());
        println!(
            "{title}: half of {player}'s {count} turns take {half} ms at most, and 95% take {most} (target {target})"
        );
        if most > target { Err("that is over the target".into()) } else { Outcome::Ok(()) }
    };
    let turns = |level: &Named, players: [Player; 2], seeds: u64| {
        let games = (0..2 * seeds).map(|game| play(level, players, (game % 2) as usize, FIRST_SEED + game / 2));
        Outcome::Ok(games.collect::<Outcome<Vec<_>>>()?.into_iter().flat_map(|game| game.turns).collect::<Vec<_>>())
    };
    let edgehill = ("edgehill", Arc::new(SHELF.bundled("edgehill")?));
    let mut verdicts = vec![
        tell("Edgehill", Player::NORMAL, turns(&edgehill, [Player::NORMAL; 2], 20)?, 100),
        tell("Edgehill", Player::HARD, turns(&edgehill, [Player::HARD, Player::NORMAL], 4)?, 2000),
    ];
    for lines in armies::LINES.iter().filter(|lines| books.iter().any(|book| book.rulebook().id == lines.book)) {
        let level = ("lines", Arc::new(SHELF.level("lines", &lines.level(400))?));
        verdicts.push(tell(
            &format!("200 a side, {}", lines.book),
            Player::NORMAL,
            turns(&level, [Player::NORMAL; 2], 1)?,
            2000,
        ));
    }
    verdicts.into_iter().collect()
}
