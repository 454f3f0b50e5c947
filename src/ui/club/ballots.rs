//! What a slide asks of the room, and what the answer turns out to be.

use super::Show;
use crate::lesson::{CHOICE_LETTERS, SlideKind, Upshot};
use crate::online::room::{Ballot, Slate};
use crate::view::Scene;

/// For voting as the lab would, and for calling the result.
pub const VOTE_POINTS: u8 = 2;
pub const CALL_POINTS: u8 = 1;

/// The room's call on one choice, before that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calling {
    pub choice: usize,
    pub upshot: Upshot,
}

impl Show {
    /// Whether the dice are being held back for the room's call.
    pub fn is_calling(&self) -> bool {
        self.calling.is_some() && self.slide().kind == SlideKind::Question
    }

    pub fn caption(&self) -> String {
        match self.calling.filter(|_| self.is_calling()) {
            Some(Calling { choice, .. }) => {
                let label = &self.rehearsal.step(self.slide()).choices[choice].label;
                format!(
                    "It is {}: {}. Now call it: who will come off better?",
                    CHOICE_LETTERS[choice],
                    label.trim_end_matches('.')
                )
            }
            None => self.rehearsal.caption(self.slide()),
        }
    }

    /// What is listed under the caption.
    pub fn options(&self) -> Vec<String> {
        match self.slide().kind {
            _ if self.is_calling() => self.upshots(),
            SlideKind::Question | SlideKind::Odds => self.choices(),
            SlideKind::Plain | SlideKind::Answer(_) | SlideKind::SideBySide => Vec::new(),
        }
    }

    fn choices(&self) -> Vec<String> {
        self.rehearsal.step(self.slide()).choices.iter().map(|choice| choice.label.clone()).collect()
    }

    fn upshots(&self) -> Vec<String> {
        let sides = self.rehearsal.lesson.level.sides.iter().map(|side| side.name.clone());
        sides.chain(["Neither: honours even".to_owned()]).collect()
    }

    pub fn slate(&self, scene: &Scene) -> Slate {
        let title = self.rehearsal.lesson.level.title.clone();
        Slate { title, caption: self.caption(), ballot: self.ballot(scene) }
    }

    fn ballot(&self, scene: &Scene) -> Option<Ballot> {
        let kind = self.slide().kind;
        let id = format!("{} {}", self.rehearsal.lesson.level.title, self.slide().step + 1);
        let is_open = kind == SlideKind::Question;
        if let Some(Calling { choice, upshot }) =
            self.calling.filter(|it| is_open || kind == SlideKind::Answer(it.choice))
        {
            let place = match upshot {
                Upshot::Better(side) => side,
                Upshot::Even => 2,
            };
            let right = (!is_open && !scene.is_busy()).then(|| vec![place]);
            let id = format!("{id}{}", CHOICE_LETTERS[choice]);
            return Some(Ballot {
                id,
                options: self.upshots(),
                is_open,
                right,
                notes: Vec::new(),
                points: CALL_POINTS,
            });
        }
        if !is_open && kind != SlideKind::Odds {
            return None;
        }
        let lettered =
            self.choices().into_iter().zip(CHOICE_LETTERS).map(|(label, letter)| format!("{letter}: {label}"));
        let options: Vec<_> = lettered.collect();
        let poll = self.poll.as_ref().filter(|poll| !is_open && poll.is_done());
        let notes = poll.iter().flat_map(|poll| (0..options.len()).map(|choice| poll.describe(choice))).collect();
        Some(Ballot { id, options, is_open, right: poll.map(|poll| poll.best()), notes, points: VOTE_POINTS })
    }
}
