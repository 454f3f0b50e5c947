//! Picking one of the lab's battles, and watching it.

use bevy_egui::egui::{self, Key, Ui};

use super::Request;
use crate::battle::narrate::{counted, grouped};
use crate::lab::{Ending, Sitting};
use crate::referee::Work;
use crate::ui::battle::{log, transport_ui};
use crate::ui::pace::Slice;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, theme};
use crate::view::Scene;

/// A battle fought again from its seed, this time with a history.
pub struct Replay {
    pub play: Play,
    /// Until the battle is over, when its replay begins.
    is_fighting: bool,
    title: String,
    about: String,
}

impl Replay {
    pub(super) fn of(sitting: &Sitting, (case, battle): (usize, usize), scene: &mut Scene) -> Result<Self, String> {
        let game = sitting.cases[case].game(battle as u64).map_err(|error| error.to_string())?;
        scene.show(&game, 0);
        Ok(Self {
            is_fighting: true,
            play: Play::new(game, sitting.players),
            title: format!("Battle {}", grouped(battle + 1)),
            about: format!("{}. {}", sitting.cases[case].title(), outcome(sitting, (case, battle))),
        })
    }

    pub(super) fn obey(&mut self, command: &Command, scene: &mut Scene) {
        _ = self.play.obey(command, scene);
    }

    /// True while there is more to do.
    pub(super) fn work(&mut self, scene: &mut Scene, is_hurried: bool, mut slice: Slice) -> bool {
        if !self.is_fighting {
            if is_hurried {
                scene.skip();
            }
            return self.play.step(scene) == Ok(true);
        }
        while self.is_fighting && slice.allows_a_step() {
            if let Ok(Work::Waiting) | Err(_) = self.play.referee.work() {
                self.is_fighting = false;
                self.obey(&Command::Review(0), scene);
                self.obey(&Command::Roll(!is_hurried), scene);
            }
        }
        true
    }

    pub(super) fn ui(&self, ui: &mut Ui, scene: &Scene, requests: &mut Vec<Request>, intents: &mut Intents) {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.label(theme::heading(&self.title, 30.0));
        ui.label(theme::muted(&self.about));
        let mut asked = Intents::new();
        widgets::footer(ui, "transport", |ui| {
            match self.play.review {
                Some(review) => transport_ui(ui, &self.play, scene, review.rolling, &mut asked),
                None => _ = ui.label(theme::muted("Fighting it again…")),
            }
            let back = button("Back to the charts").width(ui.available_width()).primary(true).key(Key::Escape);
            if back.pressed(ui) {
                requests.push(Request::StopWatching);
            }
        });
        log::tray_ui(ui, self.play.game(), scene.events_seen, &mut asked);
        for intent in asked {
            if let Intent::Play(command) = intent {
                requests.push(Request::Control(command))
            } else {
                intents.push(intent)
            }
        }
    }
}

fn outcome(sitting: &Sitting, (case, battle): (usize, usize)) -> String {
    let level = &sitting.cases[case].level;
    let ending = sitting.endings[case].get(battle);
    ending.map_or(String::new(), |&Ending { winner, turns }| {
        let verdict = winner.map_or("Drawn".to_owned(), |seat| format!("Won by {}", level.sides[seat].name));
        format!("{verdict}, after {}.", counted(turns, level.book.rulebook().turn()))
    })
}

pub fn picker_ui(ui: &mut Ui, sitting: &Sitting, sample: &mut (usize, usize), requests: &mut Vec<Request>) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    let case = if sitting.cases.len() > 1 { format!(" ({})", sitting.cases[sample.0].title()) } else { String::new() };
    ui.label(theme::bold(format!("Watch battle {}{case}. {}", grouped(sample.1 + 1), outcome(sitting, *sample))));
    let last = sitting.endings[sample.0].len().saturating_sub(1);
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().interact_size.y = 20.0;
    ui.add(egui::Slider::new(&mut sample.1, 0..=last.max(1)).show_value(false).smart_aim(false));
    let width = widgets::share(ui, 4 + usize::from(sitting.cases.len() > 1));
    ui.horizontal_wrapped(|ui| {
        if sitting.cases.len() > 1 {
            let labels = sitting.cases.iter().map(crate::lab::Case::title);
            let list =
                ui.allocate_ui(egui::vec2(width, theme::TOUCH), |ui| widgets::dropdown(ui, "Case", labels, sample.0));
            sample.0 = list.inner.unwrap_or(sample.0);
        }
        let endings = &sitting.endings[sample.0];
        for winner in [Some(0), Some(1), None] {
            let colour = winner.map(|seat: usize| sitting.cases[sample.0].level.sides[seat].colour.name());
            let label = colour.map_or("Next draw".to_owned(), |colour| format!("Next {colour} win"));
            let mut onward = endings.iter().enumerate().cycle().skip(sample.1 + 1).take(endings.len());
            let next = onward.find(|(_, ending)| ending.winner == winner).map(|(battle, _)| battle);
            if button(&label).width(width).enabled(next.is_some()).pressed(ui) {
                sample.1 = next.unwrap_or(0);
            }
        }
        sample.1 = sample.1.min(endings.len().saturating_sub(1));
        let watch = button("Watch").width(width).primary(true).enabled(!endings.is_empty());
        if watch.pressed(ui) {
            requests.push(Request::Watch);
        }
    });
}
