//! `serried lab`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Failure, Outcome};
use crate::battle::Level;
use crate::books::SHELF;
use crate::files::Document;
use crate::lab::{self, Case, Study, Tally};
use crate::players::{Player, Players};

#[derive(Args)]
pub struct Lab {
    #[arg(value_name = "LEVEL|RECORD")]
    level: PathBuf,
    /// Fight on from this step of a record [default: its last]
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Call each battle at its Nth melee, for that melee's winner
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    melees: Option<u32>,
    /// How many battles to fight, for each variant
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    battles: u64,
    /// Two of idle, random, rush, swarm, easy, normal and hard; the last two may end in -bold, -cautious or -wily
    #[arg(long, default_value = "rush,rush", value_name = "A,B")]
    players: Players,
    /// The first battle's seed; the rest count up from it
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Fight each value of a unit's key or of house-rules.KEY; repeat it for every combination
    #[arg(long, value_name = "UNIT.KEY=A,B,…")]
    vary: Vec<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

/// Each case gets up to so many battles in its turn, so that all have figures if the run is stopped.
const A_TURN: u64 = 500;

impl Lab {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let usage = |cause: &dyn ToString| Failure::Usage(cause.to_string());
        if self.players.0.contains(&Player::Human) {
            return Err(usage(&lab::LabError::Unfinished));
        }
        let study = self.study()?;
        let axis = |vary: &String| {
            let (path, list) = vary.split_once('=').ok_or_else(|| format!("{vary:?} should be UNIT.KEY=A,B"))?;
            Ok((path.trim().to_owned(), lab::values(list)))
        };
        let cases = self
            .vary
            .iter()
            .map(axis)
            .collect::<Result<Vec<_>, String>>()
            .and_then(|axes| study.cases(study.variants(), &axes));
        let mut cases = cases.map_err(|cause| usage(&format_args!("--vary: {cause}")))?;

        let level = &study.level;
        let started = Instant::now();
        self.fight(&mut cases)?;
        let seconds = started.elapsed().as_secs_f64();
        let battles = cases.iter().map(|case| case.tally.battles).min().unwrap_or(0);
        if battles < self.battles {
            eprintln!("Stopped. These are the figures so far.");
        }
        if self.json {
            let rows: Value = cases.iter().map(|case| row_json(level, case)).collect();
            writeln!(out, "{}", json!({"battles": battles, "seconds": Tally::rounded(seconds), "rows": rows}))?;
        } else if self.csv {
            out.write_all(&lab::csv(level, self.players, &cases).map_err(io::Error::from)?)?;
        } else {
            let [first, second] = self.players.0;
            writeln!(out, "{}: {battles} battles, {first} against {second}, in {seconds:.1} s", level.title)?;
            cases.iter().try_for_each(|case| tell(level, case, battles, out))?;
        }
        Ok(())
    }

    fn study(&self) -> Result<Study, Failure> {
        let study = match (SHELF.open(&self.level)?, self.step) {
            (Document::Record(record), step) => {
                let game = &record.game;
                let steps = record.game.steps().len();
                let step = Some(step.unwrap_or(steps)).filter(|&step| step <= steps);
                let moment =
                    game.state_after(step.ok_or(Failure::Usage(format!("--step: the record has {steps} steps")))?);
                if moment.winner.is_some() {
                    return Err(Failure::Usage(format!(
                        "that battle is over; pick a moment with --step, from 0 to {}",
                        steps.saturating_sub(1)
                    )));
                }
                Study { level: game.level().clone(), moment: Some(moment) }
            }
            (_, Some(_)) => return Err(Failure::Usage("--step is for a record".to_owned())),
            (Document::Level(level), _) => Study { level: Arc::from(level), moment: None },
            (Document::Lesson(lesson), _) => Study { level: lesson.level, moment: None },
        };
        let book = study.level.book.rulebook();
        if self.melees.is_some() && !book.counts_melees() {
            return Err(Failure::Usage(format!(
                "--melees: a melee in {} has no winner until a unit is gone",
                book.title
            )));
        }
        Ok(study)
    }

    /// Ctrl-C stops it, and the battles in hand are not counted.
    fn fight(&self, cases: &mut [Case]) -> Outcome {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
            .map_err(io::Error::other)?;
        let is_stopped = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGINT, is_stopped.clone())?;
        let progress = ProgressBar::new(self.battles.saturating_mul(cases.len() as u64));
        progress.set_style(
            ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} to go")
                .map_err(io::Error::other)?,
        );
        let goes_on = || !is_stopped.load(Ordering::Relaxed);
        let mut done = 0;
        let mut batch = pool.current_num_threads() as u64;
        while done < self.battles && goes_on() {
            let until = self.battles.min(done + batch);
            for case in cases.iter_mut() {
                let seeds = (done..until)
                    .into_par_iter()
                    .map(|index| self.seed.wrapping_add(index))
                    .inspect(|_| progress.inc(1));
                let tally = pool.install(|| case.fight(self.players, self.melees, seeds, goes_on));
                case.tally = case.tally.plus(tally.map_err(|error| Failure::Refused(error.to_string()))?);
            }
            done = until;
            batch = (2 * batch).min(A_TURN);
        }
        progress.finish_and_clear();
        Ok(())
    }
}

fn row_json(level: &Level, Case { variant, tally, .. }: &Case) -> Value {
    let by_side = |figure: &dyn Fn(usize) -> Value| -> Value {
        (0..2).map(|seat| (level.sides[seat].id.to_string(), figure(seat))).collect()
    };
    let mut row = json!({
        "variant": variant.set,
        "name": variant.name,
        "battles": tally.battles,
        "wins": by_side(&|seat| tally.wins[seat].into()),
        "draws": tally.draws(),
        "interval": by_side(&|seat| json!(tally.interval(seat).map(Tally::rounded))),
        "mean-turns": Tally::rounded(tally.mean(tally.turns)),
        "full-length": tally.full_length,
        "mean-units-lost": by_side(&|seat| Tally::rounded(tally.mean(tally.units_lost[seat])).into()),
    });
    if level.book.rulebook().counts_figures() {
        row["mean-fallen"] = by_side(&|seat| Tally::rounded(tally.mean(tally.fallen[seat])).into());
    }
    row
}

fn tell(level: &Level, Case { variant, tally, .. }: &Case, fewest: u64, out: &mut impl Write) -> io::Result<()> {
    let label = variant.label();
    if !label.is_empty() {
        let count = if tally.battles > fewest { format!(" ({} battles)", tally.battles) } else { String::new() };
        writeln!(out, "\n{label}{count}")?;
    }
    if tally.battles == 0 {
        return writeln!(out, "  No battle was finished.");
    }
    for (seat, side) in level.sides.iter().enumerate() {
        let share = 100.0 * tally.mean(tally.wins[seat]);
        let [low, high] = tally.interval(seat).map(|end| end * 100.0);
        let lost = tally.mean(tally.units_lost[seat]);
        let fallen = if level.book.rulebook().counts_figures() {
            format!("; {:.1} {} fall", tally.mean(tally.fallen[seat]), level.book.rulebook().counted())
        } else {
            String::new()
        };
        writeln!(
            out,
            "  {:<16} wins {share:5.1}% (95% interval {low:.1} to {high:.1}), losing {lost:.1} units{fallen}",
            side.name
        )?;
    }
    writeln!(
        out,
        "  {:<16}      {:5.1}%; a battle lasts {:.1} turns",
        "Drawn",
        100.0 * tally.mean(tally.draws()),
        tally.mean(tally.turns)
    )
}
