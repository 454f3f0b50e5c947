//! `serried lab`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use serde_json::{Value, json};

use super::{Failure, Outcome};
use crate::battle::{Level, Variant};
use crate::books::SHELF;
use crate::files::{Document, variant};
use crate::lab::{self, Tally};
use crate::players::{Player, Players};

#[derive(Args)]
pub struct Lab {
    level: PathBuf,
    /// How many battles to fight, for each variant
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    battles: u64,
    /// Two of idle, random, rush and normal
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

type Row = (Variant, Tally);

impl Lab {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let usage = |cause: &dyn ToString| Failure::Usage(cause.to_string());
        if self.players.0.contains(&Player::Human) {
            return Err(usage(&lab::LabError::Unfinished));
        }
        let level = match SHELF.open(&self.level)? {
            Document::Level(level) => Arc::from(level),
            Document::Lesson(lesson) => lesson.level,
            Document::Record(_) => return Err(usage(&"the lab fights a level, not a record")),
        };
        // Every variant is checked before any is fought.
        let variants = self.variants(&level).map_err(|cause| usage(&format_args!("--vary: {cause}")))?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
            .map_err(|error| usage(&error))?;

        let started = Instant::now();
        let mut rows = Vec::new();
        for (variant, level) in variants {
            let tally = pool.install(|| lab::fight(&Arc::new(level), self.players, self.seed, self.battles));
            rows.push((variant, tally.map_err(|error| Failure::Refused(error.to_string()))?));
        }
        let seconds = started.elapsed().as_secs_f64();
        if self.json {
            let rows: Value = rows.iter().map(|row| row_json(&level, row)).collect();
            writeln!(out, "{}", json!({"battles": self.battles, "seconds": rounded(seconds), "rows": rows}))?;
        } else if self.csv {
            write_csv(&level, &rows, out)?;
        } else {
            let [first, second] = self.players.0;
            writeln!(out, "{}: {} battles, {first} against {second}, in {seconds:.1} s", level.title, self.battles)?;
            rows.iter().try_for_each(|row| tell(&level, row, out))?;
        }
        Ok(())
    }

    /// The level's own variants, or the level as it stands, each crossed with every `--vary`.
    fn variants(&self, level: &Level) -> Result<Vec<(Variant, Level)>, String> {
        let mut variants = if level.variants.is_empty() { vec![Variant::default()] } else { level.variants.clone() };
        for vary in &self.vary {
            let (path, list) = vary.split_once('=').ok_or_else(|| format!("{vary:?} should be UNIT.KEY=A,B"))?;
            // Read as a JSON list where it is one, so that a point can hold a comma.
            let words = || list.split(',').map(|word| serde_json::from_str(word).unwrap_or(word.into())).collect();
            let values: Vec<Value> = serde_json::from_str(&format!("[{list}]")).unwrap_or_else(|_| words());
            let values: Vec<_> = values
                .iter()
                .map(|value| variant::set(&mut level.clone(), path.trim(), value))
                .collect::<Result<_, _>>()?;
            if values.is_empty() {
                return Err(format!("{path} needs at least one value"));
            }
            let with = |base: &Variant, value: &Value| {
                let mut variant = base.clone();
                variant.set.insert(path.trim().to_owned(), value.clone());
                variant
            };
            variants = variants.iter().flat_map(|base| values.iter().map(|value| with(base, value))).collect();
        }
        variants.into_iter().map(|each| variant::apply(level, &each).map(|varied| (each, varied))).collect()
    }
}

fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}

fn label(variant: &Variant) -> String {
    let setting = |(path, value): (&String, &Value)| {
        format!("{path}={}", value.as_str().map_or(value.to_string(), str::to_owned))
    };
    variant.name.clone().into_iter().chain(variant.set.iter().map(setting)).collect::<Vec<_>>().join("; ")
}

fn row_json(level: &Level, (variant, tally): &Row) -> Value {
    let by_side = |figure: &dyn Fn(usize) -> Value| -> Value {
        (0..2).map(|seat| (level.sides[seat].id.as_str(), figure(seat))).collect()
    };
    let mut row = json!({
        "variant": variant.set,
        "name": variant.name,
        "wins": by_side(&|seat| tally.wins[seat].into()),
        "draws": tally.draws(),
        "interval": by_side(&|seat| json!(tally.interval(seat).map(rounded))),
        "mean-turns": rounded(tally.mean(tally.turns)),
        "full-length": tally.full_length,
        "mean-units-lost": by_side(&|seat| rounded(tally.mean(tally.units_lost[seat])).into()),
    });
    if level.book.rulebook().counts_figures() {
        row["mean-fallen"] = by_side(&|seat| rounded(tally.mean(tally.fallen[seat])).into());
    }
    row
}

fn write_csv(level: &Level, rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    // A spreadsheet would run a cell that starts like a formula.
    let text =
        |cell: String| if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell };
    let mut csv = csv::Writer::from_writer(out);
    let per_side = level.sides.iter().flat_map(|side| {
        ["wins", "low", "high", "mean-units-lost"].map(|column| text(format!("{}-{column}", side.id)))
    });
    let seats_with_men = 0..if level.book.rulebook().counts_figures() { 2 } else { 0 };
    let fallen = seats_with_men.clone().map(|seat| text(format!("{}-mean-fallen", level.sides[seat].id)));
    csv.write_record(
        ["variant", "battles", "draws", "mean-turns"].map(String::from).into_iter().chain(per_side).chain(fallen),
    )?;
    for (variant, tally) in rows {
        let per_side = (0..2).flat_map(|seat| {
            let [low, high] = tally.interval(seat);
            [tally.wins[seat] as f64, low, high, tally.mean(tally.units_lost[seat])]
        });
        let figures = [tally.battles as f64, tally.draws() as f64, tally.mean(tally.turns)].into_iter().chain(per_side);
        let figures = figures.chain(seats_with_men.clone().map(|seat| tally.mean(tally.fallen[seat])));
        csv.write_record(
            std::iter::once(text(label(variant))).chain(figures.map(|figure| rounded(figure).to_string())),
        )?;
    }
    csv.flush()
}

fn tell(level: &Level, (variant, tally): &Row, out: &mut impl Write) -> io::Result<()> {
    let label = label(variant);
    if !label.is_empty() {
        writeln!(out, "\n{label}")?;
    }
    for (seat, side) in level.sides.iter().enumerate() {
        let (share, [low, high]) = (100.0 * tally.mean(tally.wins[seat]), tally.interval(seat).map(|end| end * 100.0));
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
