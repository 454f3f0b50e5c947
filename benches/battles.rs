//! Speed and memory on one thread, through the real rules: `cargo bench --no-default-features`.

mod armies;

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serried::battle::{Battle, Game, Level, Order, Variant};
use serried::books::SHELF;
use serried::files::link;
use serried::lab::{Range, Sitting, Study};
use serried::players::Computer;
use serried::referee::{Passing, Referee, Work};
use serried::table::{Point, Shape};

type Outcome = Result<(), Box<dyn Error>>;

const CASES: [(&str, &str); 8] = [
    ("pitched-battle", "rush,rush"),
    ("river-crossing", "rush,rush"),
    ("pitched-battle", "normal,normal"),
    ("hold-the-pass", "rush,rush"),
    ("men-and-giants", "rush,rush"),
    ("raw-levy", "rush,rush"),
    ("massed-divisions", "rush,rush"),
    ("bridge-of-shields", "rush,rush"),
];

const HOSTS: [(&str, &str); 2] = [
    ("400 units of Formations", include_str!("armies/units-formations-400.toml")),
    ("400 units of Shield Wall", include_str!("armies/units-shield-wall-400.toml")),
];

fn main() -> Outcome {
    // `cargo test --all-targets` runs this too, without the flag: one battle of each then shows that it works.
    let span = Duration::from_secs(if std::env::args().any(|flag| flag == "--bench") { 5 } else { 0 });
    for (name, players) in CASES {
        fight(name, SHELF.bundled(name)?, players, span)?;
    }
    let grand = SHELF.bundled("grand-battle")?;
    fight("grand-battle", grand.clone(), "rush,rush", span)?;
    fight("grand-battle with ten times the men", widened(grand.clone(), 10), "rush,rush", span)?;
    for lines in &armies::LINES {
        scaling(lines, span)?;
    }
    for (name, text) in HOSTS {
        let each = each(span, |seed| refereed(&Arc::new(SHELF.level(name, text)?), seed))?;
        println!("{name}: read and played in {each:.2?}");
    }
    preview(grand)?;
    think(SHELF.bundled("pitched-battle")?, if span.is_zero() { 1 } else { 40 })?;
    first_figures(SHELF.bundled("grand-battle")?)?;
    take_backs(SHELF.bundled("grand-battle")?, if span.is_zero() { 2 } else { 4990 })?;
    variants(if span.is_zero() { 1 } else { 100 })
}

fn fight(name: &str, level: Level, players: &str, span: Duration) -> Outcome {
    let mut range = Range::new(Arc::new(level))?;
    let mut fighting = Duration::ZERO;
    let mut battles = 0;
    let mut fallen = 0;
    let mut peak = 0;
    while battles == 0 || fighting < span {
        let started = Instant::now();
        fallen += range.fight(players.parse()?, battles)?.fallen.iter().sum::<u64>();
        // Asking for the memory is slow, and is no part of a battle.
        fighting += started.elapsed();
        if battles % 20 == 0 {
            peak = peak.max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
        }
        battles += 1;
    }
    let each = fighting.as_secs_f64() / battles as f64;
    let toll = if fallen > 0 { format!(", {} men fallen in each", fallen / battles) } else { String::new() };
    println!(
        "{name}, {players}: {:.0} a second, {:.1} ms each, {:.1} MB resident at most{toll}",
        1.0 / each,
        each * 1e3,
        peak as f64 / 1e6
    );
    Ok(())
}

/// The mean time of a battle, over as many seeds as fit in `span`.
fn each(span: Duration, mut battle: impl FnMut(u64) -> Outcome) -> Result<Duration, Box<dyn Error>> {
    let started = Instant::now();
    let mut battles = 0_u32;
    while battles == 0 || started.elapsed() < span {
        battle(battles.into())?;
        battles += 1;
    }
    Ok(started.elapsed() / battles)
}

/// A battle with its history, as `run` and the window play it.
fn refereed(level: &Arc<Level>, seed: u64) -> Outcome {
    let mut referee = Referee::new(Game::new(level.clone(), seed)?, "rush,rush".parse()?, Passing::Never);
    while referee.work().map_err(|rejection| rejection.explain(level))? != Work::Waiting {
        referee.take_steps();
    }
    Ok(())
}

/// What ten times the units cost, in the lab and with a history.
fn scaling(lines: &armies::Lines, span: Duration) -> Outcome {
    let time = |units| -> Result<_, Box<dyn Error>> {
        let level = Arc::new(SHELF.level(lines.book, &lines.level(units))?);
        let mut range = Range::new(level.clone())?;
        let in_the_lab = each(span / 2, |seed| Ok(range.fight("rush,rush".parse()?, seed).map(drop)?))?;
        Ok([in_the_lab, each(span / 2, |seed| refereed(&level, seed))?])
    };
    for ((how, few), many) in ["in the lab", "with a history"].into_iter().zip(time(30)?).zip(time(300)?) {
        println!(
            "{}, {how}: 30 units take {few:.1?} and 300 take {many:.1?}, {:.1} times as long",
            lines.book,
            many.div_duration_f64(few)
        );
    }
    Ok(())
}

/// The table and every line stretched from west to east, so that as large a share of the men can fight.
fn widened(mut level: Level, times: i64) -> Level {
    let stretched = |at: &Point| Point::new(at.x * times, at.y);
    level.table.width = level.table.width * times;
    for feature in &mut level.table.features {
        let points = feature.shape.points().iter().map(stretched).collect();
        feature.shape = match feature.shape.width() {
            Some(width) => Shape::path(points, width),
            None => Shape::area(points),
        };
    }
    for unit in &mut level.units {
        unit.at = stretched(&unit.at);
        unit.keys.entry("figures").and_modify(|figures| *figures = (figures.as_i64().unwrap_or(1) * times).into());
    }
    level
}

/// How long `normal` takes over a side's turn.
fn think(level: Level, battles: u64) -> Outcome {
    let level = Arc::new(level);
    let mut turns = BTreeMap::<_, Duration>::new();
    for seed in 0..battles {
        let mut battle = Battle::new(level.clone(), seed)?;
        let mut computer = Computer::new("normal,normal".parse()?, seed);
        while let (clock, started) = (battle.clock(), Instant::now())
            && let Some(order) = computer.order(&mut battle)
        {
            *turns.entry((seed, clock.turn, level.seat(clock.side))).or_default() += started.elapsed();
            battle.apply(&order).map_err(|_| format!("{order:?} was refused"))?;
        }
    }
    let mut times: Vec<_> = turns.into_values().collect();
    times.sort();
    println!("{}: 95% of normal's turns take {:.1?} or less", level.title, times[times.len() * 95 / 100]);
    Ok(())
}

/// From the lab's Fight button until each of as many cases as a chart holds has a battle to show.
fn first_figures(level: Level) -> Outcome {
    let study = Study { level: Arc::new(level), moment: None };
    let started = Instant::now();
    let mut sitting = Sitting::new(study.cases(&vec![Variant::default(); 24], &[])?, "rush,rush".parse()?, 1)?;
    while !sitting.is_finished() {
        sitting.work(|| true)?;
    }
    println!("{}: the lab has figures for 24 cases after {:.0?}", study.level.title, started.elapsed());
    Ok(())
}

/// The slowest start to the odds of any attack in one battle, and the slowest further step of their sample.
fn preview(level: Level) -> Outcome {
    let mut battle = Battle::new(Arc::new(level), 0)?;
    let mut computer = Computer::new("rush,rush".parse()?, 0);
    let mut first = Duration::ZERO;
    let mut step = Duration::ZERO;
    while let Some(order) = computer.order(&mut battle) {
        let started = Instant::now();
        if let Ok(Some(mut odds)) = battle.weigh(&order) {
            battle.sample(&order, &mut odds, 2);
            first = first.max(started.elapsed());
            let started = Instant::now();
            battle.sample(&order, &mut odds, 2);
            step = step.max(started.elapsed());
        }
        battle.apply(&order).map_err(|_| format!("{order:?} was refused"))?;
    }
    println!("grand-battle: a first preview takes {first:.1?} at worst, and each later step of its sample {step:.1?}");
    Ok(())
}

/// Opening a link that is all but full of take-backs.
fn take_backs(level: Level, count: usize) -> Outcome {
    let mut game = Game::new(Arc::new(level), 0)?;
    let rulings = std::iter::repeat_n(Order::TakeBack { steps: 1 }, count);
    for order in [Order::Begin, Order::EndPhase].into_iter().chain(rulings) {
        game.apply(&order).map_err(|_| format!("{order:?} was refused"))?;
    }
    let fragment = link::write(&game, ["human"; 2], None);
    let started = Instant::now();
    SHELF.link(&fragment, 0)?;
    println!("grand-battle: a link of {count} take-backs opens in {:.1?}", started.elapsed());
    Ok(())
}

/// Checking a level that has as many units as it may.
fn variants(count: usize) -> Outcome {
    let mut text =
        "format = 1\ntitle = 'Host'\nbook = 'pike-and-shot'\ntable = { width = 110, depth = 110 }\n".to_owned();
    text += "side = [{ id = 'red' }, { id = 'blue' }]\n";
    for index in 0..400 {
        let side = if index < 200 { "red" } else { "blue" };
        let at = [5 + 5 * (index % 20), 5 + 5 * (index / 20)];
        text += &format!("[[unit]]\nid = 'u{index}'\nside = '{side}'\ntype = 'cavalry'\nat = {at:?}\n");
    }
    for index in 0..count {
        text += &format!("[[variant]]\nset = {{ 'u{index}.type' = 'reiters' }}\n");
    }
    let started = Instant::now();
    SHELF.flawless_document("host", &text)?;
    println!("400 units with {count} variants are checked in {:.1?}", started.elapsed());
    Ok(())
}
