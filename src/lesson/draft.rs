//! A battle that has been played, on its way to being a lesson.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::battle::{Event, Game, Order, Phase, Step, narrate};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub title: String,
    /// The first is the table before anything happens.
    pub moments: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// When it is, and what happens in it.
    pub summary: String,
    /// With none, it plays as part of the moment before.
    pub caption: String,
    /// How many of the game's steps have been taken when it ends.
    pub end: usize,
}

impl Draft {
    /// A moment for each phase in which something is seen to happen.
    pub fn of(game: &Game) -> Self {
        let level = game.level();
        let opening = Moment {
            summary: "The table as it is set out".to_owned(),
            caption: String::new(),
            end: game.steps().len().min(1),
        };
        let standing = game.standing();
        let mut moments = vec![opening];
        let mut end = 1;
        for phase in game.steps().get(1..).unwrap_or_default().split_inclusive(|step| step.order == Order::EndPhase) {
            let clock = game.steps()[end - 1].changes.clock;
            end += phase.len();
            let played = phase.iter().zip(&standing[end - phase.len()..]).filter(|&(_, &stands)| stands);
            let lines = played.flat_map(|(step, _)| &step.events).filter_map(|event| narrate::event(level, event));
            let headlines: Vec<_> = lines.filter(|line| !line.is_aside).map(|line| line.headline).take(3).collect();
            if !headlines.is_empty() {
                moments.push(Moment {
                    summary: format!("Turn {}: {}", clock.turn, headlines.join("; ")),
                    caption: String::new(),
                    end,
                });
            } else if let Some(last) = moments.last_mut() {
                last.end = end;
            }
        }
        Self { title: level.title.clone(), moments }
    }

    /// What has been written, by the step that each moment ends on.
    pub fn captions(&self) -> BTreeMap<String, String> {
        let written = self.moments.iter().filter(|moment| !moment.caption.is_empty());
        written.map(|moment| (moment.end.to_string(), moment.caption.clone())).collect()
    }

    /// The inverse of [`Draft::captions`]. A moment may have grown since.
    pub fn captioned(mut self, captions: &BTreeMap<String, String>) -> Self {
        for (end, caption) in captions {
            let end = end.parse().unwrap_or(0);
            if let Some(moment) = self.moments.iter_mut().find(|moment| moment.end >= end) {
                moment.caption = [moment.caption.as_str(), caption].join(" ").trim_start().to_owned();
            }
        }
        self
    }

    /// The lesson's file. Each step expects what came of it, so that `check` notices if the rules change.
    pub fn write(&self, game: &Game) -> Result<String, String> {
        let mut lesson: toml::Table = toml::from_str(&game.level().source).map_err(|error| error.to_string())?;
        lesson.retain(|key, _| !matches!(key, "step" | "hint" | "variant"));
        lesson.insert("title".to_owned(), self.title.trim().into());
        lesson.insert("briefing".to_owned(), format!("Saved from {}.", game.level().title).into());
        let mut text = toml::to_string(&lesson).map_err(|error| error.to_string())?;
        if game.state_after(0).clock.phase != Phase::MUSTER {
            return Err("it starts in the middle of another battle".to_owned());
        }
        // A lesson begins its battle by itself, but with dice of its own.
        let mut start = game.steps().first().map_or(0, |opening| opening.dice.is_empty().into());
        for moments in self.moments.chunk_by(|_, next| next.caption.trim().is_empty()) {
            let (Some(first), Some(last)) = (moments.first(), moments.last()) else { continue };
            let caption = Some(first.caption.trim()).filter(|caption| !caption.is_empty()).unwrap_or(self.title.trim());
            text += &step(game, &caption.replace('\n', " "), game.steps().get(start..last.end).unwrap_or_default())?;
            start = last.end;
        }
        Ok(text)
    }
}

fn step(game: &Game, caption: &str, steps: &[Step]) -> Result<String, String> {
    let inline =
        |value: Value| toml::Value::try_from(value).map(|value| value.to_string()).map_err(|error| error.to_string());
    let mut text = format!("\n[[step]]\ncaption = {}\n", inline(caption.into())?);
    if !steps.is_empty() {
        let orders = steps.iter().map(|step| Ok(format!("    {},\n", inline(json!(step.order))?)));
        text += &format!("orders = [\n{}]\n", orders.collect::<Result<String, String>>()?);
    }
    let dice: Vec<_> = steps.iter().flat_map(|step| &step.dice).collect();
    if !dice.is_empty() {
        text += &format!("dice = {}\n", inline(json!(dice))?);
    }
    let outcomes = steps.iter().flat_map(|step| &step.events).filter_map(|event| match event {
        Event::Eliminate { unit, .. } => Some((format!("{unit}.status"), json!("eliminated"))),
        Event::End { winner, .. } => Some(("winner".to_owned(), json!(winner))),
        _ => None,
    });
    // What an umpire has taken back did not happen after all.
    let stands = !game.steps().iter().any(|step| step.order.is_ruling());
    let expect: serde_json::Map<_, _> = outcomes.filter(|_| stands).collect();
    if !expect.is_empty() {
        text += &format!("expect = {}\n", inline(expect.into())?);
    }
    Ok(text)
}
