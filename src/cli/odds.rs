//! `serried odds`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::run::open_game;
use super::{Failure, Outcome};
use crate::battle::{Effect, Level, Odds, narrate};
use crate::books::SHELF;
use crate::files::Mistake;

#[derive(Args)]
pub struct OddsOf {
    #[arg(value_name = "LEVEL|RECORD")]
    file: PathBuf,
    /// A charge, shot or spell as JSON, such as '{"order": "charge", "unit": "horse", "target": "foot"}'
    order: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl OddsOf {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let mut game = open_game(&self.file, None)?.game;
        let level = game.level().clone();
        let order = SHELF.order(level.book, &self.order).map_err(|Mistake { cause, .. }| {
            Failure::Usage(format!(
                r#"ORDER must be JSON, such as '{{"order": "charge", "unit": "horse", "target": "foot"}}': {cause}"#
            ))
        })?;
        let no_odds = || Failure::Usage("only a charge, an attack, a shot or a spell has odds".to_owned());
        if !order.is_attack() {
            return Err(no_odds());
        }
        match game.battle_mut().odds(&order) {
            Ok(Some(odds)) if self.json => Ok(writeln!(out, "{}", report(&odds))?),
            Ok(Some(odds)) => Ok(tell(&level, &odds, out)?),
            Ok(None) => Err(no_odds()),
            Err(refusal) => {
                let message = refusal.explain(&level);
                if self.json {
                    writeln!(out, "{}", json!({"refused": {"rule": refusal.rule, "message": message}}))?;
                }
                Err(Failure::Refused(format!("{message} ({})", refusal.rule)))
            }
        }
    }
}

fn report(odds: &Odds) -> Value {
    let mut report = json!({"exact": odds.exact});
    if let Some((face, outcomes)) = odds.melee {
        report["outcomes"] = json!(outcomes);
        report["face"] = json!(face);
    }
    let value = |effect: Effect| {
        if effect.value().fract() == 0.0 { json!(effect.value() as i64) } else { json!(effect.value()) }
    };
    let factors = odds.factors().into_iter();
    report["factors"] = factors
        .map(|factor| json!({"rule": factor.rule, "unit": factor.unit, "value": value(factor.effect)}))
        .collect();
    report["strikes"] = json!(odds.strikes);
    report["risk"] = json!(odds.risk);
    if !odds.exact {
        let sample = &odds.sample;
        report["sample"] = json!({
            "trials": sample.trials,
            "mean-turns": sample.mean(sample.turns),
            "mean-own-fallen": sample.mean(sample.own_losses),
            "mean-enemy-fallen": sample.mean(sample.enemy_losses()),
        });
    }
    report
}

fn tell(level: &Level, odds: &Odds, out: &mut impl Write) -> io::Result<()> {
    if let Some((face, outcomes)) = odds.melee {
        let [win, tie, lose] = [outcomes.win, outcomes.tie, outcomes.lose].map(|chance| chance * 100.0);
        writeln!(
            out,
            "A charge on the {}, {}: win {win:.2}%, tie {tie:.2}%, lose {lose:.2}%",
            face.name(),
            level.book.rulebook().horizon()
        )?;
    }
    if let Some(strike) = odds.strikes.first().filter(|_| !odds.comparison.is_empty()) {
        let names = ("", [strike.unit, strike.target].map(|unit| level.name_of(unit).into_owned()));
        for (name, [ours, theirs]) in std::iter::once(&names).chain(&odds.comparison) {
            writeln!(out, "  {name:<16} {ours:>18} {theirs:>18}")?;
        }
    }
    for (index, strike) in
        odds.strikes.iter().enumerate().filter(|_| odds.comparison.is_empty() && odds.summary.is_empty())
    {
        writeln!(
            out,
            "{}: {}; {}",
            narrate::striker(level, odds, index),
            narrate::workings(level, strike),
            narrate::spread(strike)
        )?;
        if let Some(blows) = strike.blows {
            writeln!(
                out,
                "  blows to eliminate {}: {} at the fewest, {:.2} on average",
                level.name_of(strike.target),
                blows.fewest,
                blows.mean
            )?;
        }
    }
    odds.summary.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if !odds.exact {
        writeln!(out, "{} {}", narrate::toll(level, odds), narrate::sampling(odds))?;
    }
    for factor in odds.factors() {
        writeln!(out, "{}: {} for {}", factor.rule, level.book.phrase(&factor), level.name_of(factor.unit))?;
    }
    odds.risk.iter().try_for_each(|risk| {
        writeln!(out, "{} ({}), after {:.2} tries on average", narrate::risk(risk), risk.rule, risk.mean_tries)
    })
}
