//! Lessons played out by the real rules, ahead of the show, so that stepping either way is only looking.

mod arrows;
mod draft;
mod pair;
mod poll;
mod script;
mod upshot;

use std::ops::Range;
use std::sync::Arc;

pub use arrows::Pointer;
pub use draft::Draft;
pub use pair::divide;
pub use poll::Poll;
pub use upshot::Upshot;

use crate::battle::{Edition, Game, Level, Order};
use crate::files::{FileError, Lesson, LessonStep, Mistake, Script};

pub const CHOICE_LETTERS: [&str; 3] = ["A", "B", "C"];

pub struct Rehearsal {
    pub lesson: Lesson,
    /// The lesson's own battle, and then each that a choice or a comparison plays.
    pub games: Vec<Game>,
    pub slides: Vec<Slide>,
}

/// What one press of the clicker shows.
#[derive(Clone, Debug)]
pub struct Slide {
    /// Which of the lesson's steps it belongs to.
    pub step: usize,
    pub kind: SlideKind,
    pub game: usize,
    /// The steps of that game that it plays.
    pub plays: Range<usize>,
    pub arrows: Vec<Pointer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlideKind {
    Plain,
    Question,
    Answer(usize),
    Odds,
    SideBySide,
}

impl Rehearsal {
    /// Fails at the first order that is refused, and at the first outcome that is not as the lesson states.
    pub fn of(lesson: Lesson) -> Result<Self, FileError> {
        if lesson.steps.is_empty() {
            return Err(FileError::whole(&lesson.file, "this is not a lesson: it has no [[step]]"));
        }
        // A lesson that was written for an earlier edition of the rules is shown by it, if it holds under no later one.
        let (games, slides) = rehearse_all(&lesson, Edition::default())
            .or_else(|error| rehearse_all(&lesson, Edition::First).or(Err(error)))?;
        Ok(Self { lesson, games, slides })
    }

    pub fn step(&self, slide: &Slide) -> &LessonStep {
        &self.lesson.steps[slide.step]
    }

    pub fn caption(&self, slide: &Slide) -> String {
        let step = self.step(slide);
        match slide.kind {
            SlideKind::Answer(choice) => format!("{}: {}", CHOICE_LETTERS[choice], step.choices[choice].caption),
            SlideKind::Odds => {
                let fight = if step.melees.is_some() { "melee" } else { "battle" };
                format!("One {fight} proves nothing. {}, over many:", self.lesson.level.side(step.odds_for).name)
            }
            _ => step.caption.clone(),
        }
    }

    /// The battle as a slide leaves it, to be played on. Two side by side are not one battle, so they give the lesson's.
    pub fn take_over(&self, index: usize) -> Option<Game> {
        let slide = self.slides.get(..=index)?.iter().rfind(|slide| {
            slide.kind != SlideKind::SideBySide && (slide.game == 0 || slide.step == self.slides[index].step)
        });
        slide.map_or(self.games[0].fork(1), |slide| self.games[slide.game].fork(slide.plays.end)).ok()
    }
}

fn rehearse_all(lesson: &Lesson, edition: Edition) -> Result<(Vec<Game>, Vec<Slide>), FileError> {
    let main =
        begun(lesson.level.clone(), &lesson.steps[0].script, edition).map_err(|mistake| lesson.error(0, mistake))?;
    let mut games = vec![main];
    let mut slides = Vec::new();
    for (index, step) in lesson.steps.iter().enumerate() {
        rehearse(index, step, &mut games, &mut slides).map_err(|mistake| lesson.error(index, mistake))?;
    }
    for slide in slides.iter_mut().filter(|slide| matches!(slide.kind, SlideKind::Plain | SlideKind::Question)) {
        slide.arrows = arrows::place(&lesson.steps[slide.step].arrows, &games[slide.game], &slide.plays);
    }
    Ok((games, slides))
}

/// A game that is ready for `script`. One that gives the `begin` order itself can fix the dice that open the battle.
fn begun(level: Arc<Level>, script: &Script, edition: Edition) -> Result<Game, Mistake> {
    let mut game = Game::new(level, 0).map_err(|error| Mistake::at(script.offset, error))?;
    game.battle_mut().set_edition(edition);
    if script.orders.first().is_none_or(|(_, order)| *order != Order::Begin) {
        game.apply(&Order::Begin).map_err(|rejection| Mistake::at(script.offset, rejection.explain(game.level())))?;
    }
    Ok(game)
}

fn rehearse(index: usize, step: &LessonStep, games: &mut Vec<Game>, slides: &mut Vec<Slide>) -> Result<(), Mistake> {
    let mut show = |kind, game, plays| slides.push(Slide { step: index, kind, game, plays, arrows: Vec::new() });
    let edition = games[0].battle().field().edition();
    if let Some(halves) = &step.side_by_side {
        let (level, script) = pair::joined(games[0].level(), halves, &step.script);
        let mut game = begun(level.into(), &script, edition)?;
        show(SlideKind::SideBySide, games.len(), script::play(&mut game, &script)?);
        games.push(game);
        return Ok(());
    }
    let plays = script::play(&mut games[0], &step.script)?;
    let end = plays.end;
    // A question whose every answer starts afresh is asked over the table as it was set out.
    let starts_afresh = !step.choices.is_empty() && step.choices.iter().all(|choice| choice.variant.is_some());
    let plays = if starts_afresh && plays.is_empty() { 1..1 } else { plays };
    let asked_at = plays.end;
    show(if step.choices.is_empty() { SlideKind::Plain } else { SlideKind::Question }, 0, plays);
    for (number, choice) in step.choices.iter().enumerate() {
        let mut game = match &choice.variant {
            Some(level) => begun(Arc::new(level.clone()), &choice.script, edition)?,
            None => games[0].fork(end).map_err(|error| Mistake::at(choice.script.offset, error))?,
        };
        game.battle_mut().set_edition(edition);
        let plays = script::play(&mut game, &choice.script)?;
        let own = game.steps().iter().skip(plays.start).take(choice.script.orders.len());
        if step.melees.is_some() && !own.flat_map(|step| &step.events).any(|event| event.decision().is_some()) {
            return Err(Mistake::at(choice.script.offset, "it counts melees, and this choice's orders decide none"));
        }
        show(SlideKind::Answer(number), games.len(), plays);
        games.push(game);
    }
    if !step.choices.is_empty() {
        show(SlideKind::Odds, 0, asked_at..asked_at);
    }
    Ok(())
}
