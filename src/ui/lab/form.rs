//! The question: who plays, what is varied, and how many times it is fought.

use std::sync::Arc;

use bevy_egui::egui::{self, RichText, Ui};
use serde_json::Value;

use super::{Lab, Request};
use crate::battle::narrate::{self, grouped};
use crate::battle::{Battle, Key, Keys, Level};
use crate::lab::{self, Case, Study, Subject};
use crate::players::{Player, Players};
use crate::ui::input::text_field;
use crate::ui::printing::Printout;
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Screen, seats, theme};

/// As many as a chart can show.
const MOST_CASES: usize = 24;

pub struct Form {
    pub players: Players,
    pub battles: usize,
    pub axes: [Axis; 2],
    /// What the form asks for, or why it cannot be fought.
    pub cases: Result<Vec<Case>, String>,
}

#[derive(Clone)]
pub enum Axis {
    Nothing,
    /// Those that the level lists.
    Variants,
    Key(Subject, Box<Key>, String),
}

impl Form {
    pub fn new(study: &Study) -> Self {
        let first = if study.variants().is_empty() { Axis::Nothing } else { Axis::Variants };
        let axes = [first, Axis::Nothing];
        Self { players: Players([Player::Rush; 2]), battles: 10_000, cases: cases(study, &axes), axes }
    }
}

fn cases(study: &Study, axes: &[Axis]) -> Result<Vec<Case>, String> {
    let variants = if axes.iter().any(|axis| matches!(axis, Axis::Variants)) { study.variants() } else { &[] };
    let listed = |axis: &Axis| match axis {
        Axis::Key(subject, key, list) => Some((subject.path(key), lab::values(list))),
        _ => None,
    };
    let keys: Vec<_> = axes.iter().filter_map(listed).collect();
    match keys.iter().map(|(_, values)| values.len()).product::<usize>() * variants.len().max(1) {
        count if count > MOST_CASES => Err(format!("that is {count} cases, and a chart holds {MOST_CASES}")),
        _ => study.cases(variants, &keys),
    }
}

impl Axis {
    /// A key, with those of its likely values that leave the level sound.
    fn of(study: &Study, subject: Subject, key: &Key) -> Self {
        let present = match subject {
            Subject::HouseRules => Some(study.level.rules.clone()),
            Subject::Terms => None,
            Subject::Unit(unit) => {
                let start = || Battle::new(study.level.clone(), 0).ok().map(|battle| battle.state());
                study.moment.clone().or_else(start).and_then(|state| Some(state.units.get(&unit)?.keys.clone()))
            }
        };
        let is_sound = |value: &Value| study.cases(&[], &[(subject.path(key), vec![value.clone()])]).is_ok();
        let values = lab::suggestions(key, &present.unwrap_or_else(Keys::new)).into_iter().filter(is_sound);
        let words: Vec<_> = values.map(|value| value.as_str().map_or(value.to_string(), str::to_owned)).collect();
        Self::Key(subject, key.clone().into(), words.join(", "))
    }

    /// True if it has changed.
    fn ui(&mut self, ui: &mut Ui, study: &Study, name: &str, offers_variants: bool) -> bool {
        let level = &study.level;
        let mut options = vec![("Nothing", None)];
        if offers_variants {
            options.push(("The level's own variants", None));
        }
        options.push(("A house rule", Some(Subject::HouseRules)));
        if study.moment.is_none() {
            options.push(("Break points and other terms", Some(Subject::Terms)));
        }
        options.extend(study.units().map(|unit| (unit.name.as_str(), Some(Subject::Unit(unit.id)))));
        let current = match self {
            Self::Nothing => 0,
            Self::Variants => 1,
            Self::Key(subject, ..) => options.iter().position(|option| option.1 == Some(*subject)).unwrap_or(0),
        };
        if let Some(index) = widgets::dropdown(ui, name, options.iter().map(|option| option.0), current) {
            *self = match options[index].1.and_then(|subject| Some((subject, subject.keys(level).into_iter().next()?)))
            {
                Some((subject, key)) => Self::of(study, subject, &key),
                None if index == 0 => Self::Nothing,
                None => Self::Variants,
            };
            return true;
        }
        let Self::Key(subject, key, list) = self else { return false };
        let keys = subject.keys(level);
        let names = keys.iter().map(|key| subject.title(level, key));
        let current = keys.iter().position(|it| it.name == key.name);
        if let Some(index) = widgets::dropdown(ui, &format!("{name}: key"), names, current.unwrap_or(0)) {
            *self = Self::of(study, *subject, &keys[index]);
            return true;
        }
        let typed = text_field(&format!("{name}: values")).hint("Its values").limit(400).edit(ui, list);
        ui.label(theme::muted(format!("{} Put commas between the values.", key.help)).size(12.5));
        typed.changed
    }
}

/// Opened from the title screen, it offers the bundled `levels`.
pub fn form_ui(
    ui: &mut Ui,
    lab: &mut Lab,
    levels: &[(&str, Arc<Level>)],
    requests: &mut Vec<Request>,
    intents: &mut Intents,
) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 5.0);
    let (_, back) = egui::Sides::new().height(theme::TOUCH).show(
        ui,
        |ui| ui.label(theme::heading("The lab", 30.0)),
        |ui| button("Back").key(egui::Key::Escape).pressed(ui),
    );
    if back {
        intents.push(Intent::LeaveLab);
    }
    widgets::footer(ui, "go", |ui| foot_ui(ui, lab, requests, intents));

    let Lab { study, form, origin, .. } = lab;
    egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
        let moment = study.moment.as_ref().map(|moment| narrate::moment(&study.level, moment.clock));
        let about = format!("{}, from {}", study.level.title, moment.as_deref().unwrap_or("the start"));
        if *origin == Screen::Title {
            let listed = levels.iter().position(|(_, level)| level.source == study.level.source && moment.is_none());
            let titles = levels.iter().map(|(_, level)| format!("{}: {}", level.book.rulebook().title, level.title));
            let titles = titles.chain(listed.is_none().then_some(about));
            let chosen = widgets::dropdown(ui, "Level", titles, listed.unwrap_or(levels.len()))
                .and_then(|index| levels.get(index));
            intents.extend(chosen.map(|(_, level)| Intent::Study(Study { level: level.clone(), moment: None })));
        } else {
            ui.label(theme::muted(about + "."));
        }
        seats::seats_ui(ui, &study.level, &mut form.players, false);
        ui.label(theme::muted("Rush goes straight at the enemy, and is the quickest.").size(12.5));
        let mut is_changed = false;
        for (index, name) in ["Vary", "And vary"].into_iter().enumerate() {
            if index == 0 || form.axes.iter().any(|axis| !matches!(axis, Axis::Nothing)) {
                ui.label(theme::bold(name).color(theme::GOLD));
                is_changed |= form.axes[index].ui(ui, study, name, index == 0 && !study.variants().is_empty());
            }
        }
        if is_changed {
            form.cases = cases(study, &form.axes);
        }
    });
}

fn foot_ui(
    ui: &mut Ui,
    Lab { study, form, sitting, .. }: &mut Lab,
    requests: &mut Vec<Request>,
    intents: &mut Intents,
) {
    ui.separator();
    if let Err(complaint) = &form.cases {
        ui.label(RichText::new(format!("Cannot be fought: {complaint}")).size(13.5).color(theme::BRIGHT_GOLD));
    }
    widgets::choice(ui, &mut form.battles, &[("100", 100), ("1,000", 1000), ("10,000", 10_000)]);
    ui.horizontal(|ui| {
        let fought = sitting.as_ref().filter(|sitting| sitting.done() > 0);
        if button("Save CSV").width(96.0).enabled(fought.is_some()).pressed(ui) {
            intents.extend(
                fought.map(|it| Intent::Print(Printout::Figures(study.level.clone(), it.players, it.cases.clone()))),
            );
        }
        let width = ui.available_width();
        if sitting.as_ref().is_some_and(|sitting| !sitting.is_finished()) {
            if button("Stop").width(width).key(egui::Key::Enter).pressed(ui) {
                requests.push(Request::Stop);
            }
        } else {
            let label = format!("Fight this {} times", grouped(form.battles));
            let fight = button(&label).named("Fight").width(width).primary(true).enabled(form.cases.is_ok());
            if fight.key(egui::Key::Enter).pressed(ui) {
                requests.push(Request::Fight);
            }
        }
    });
}
