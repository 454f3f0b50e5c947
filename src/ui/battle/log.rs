//! The log: the latest turn first, and in each its fights before anything else.

use bevy_egui::egui::{self, Id, RichText, Sense, Ui, UiBuilder};

use super::tray::line_ui;
use crate::battle::chronicle::{self, Told, Turn};
use crate::battle::narrate::{self, counted};
use crate::battle::{Event, Game, Level};
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intents, probe, theme};

/// How many turns are laid out before the player asks for more.
const PAGE: usize = 4;
/// The latest fight starts open. So do others, in a turn with no more than a few, until there are enough lines.
const FEW: usize = 3;
const ENOUGH_LINES: usize = 16;

/// Under a heading, where it is all that its panel shows.
pub fn tray_ui(ui: &mut Ui, game: &Game, seen: usize, intents: &mut Intents) {
    ui.label(theme::heading("Dice", 22.0));
    scroll_ui(ui, game, seen, intents);
}

/// Shows the first `seen` events of the game, in all the room that is left.
pub(super) fn scroll_ui(ui: &mut Ui, game: &Game, seen: usize, intents: &mut Intents) {
    let mut scroll = egui::ScrollArea::vertical().id_salt("dice").auto_shrink(false).min_scrolled_height(0.0);
    // A new roll is never left above the top of a log that has been scrolled.
    if widgets::has_changed(ui, "events seen", seen) {
        scroll = scroll.vertical_scroll_offset(0.0);
    }
    scroll.show_keyed(ui, |ui| lines_ui(ui, game, seen, intents));
}

/// The same, for a panel that does its own scrolling.
pub(super) fn lines_ui(ui: &mut Ui, game: &Game, seen: usize, intents: &mut Intents) {
    let turns = chronicle::turns(game, seen);
    if turns.is_empty() {
        ui.label(theme::muted("Every roll will be shown here, with its arithmetic."));
    }
    let memory = ui.id().with("turns");
    let limit = ui.data(|data| data.get_temp(memory)).unwrap_or(PAGE);
    ui.spacing_mut().item_spacing.y = 5.0;
    let mut log = Log { level: game.level(), seed: game.seed(), standing: game.standing(), lines_open: 0, intents };
    for turn in turns.iter().rev().take(limit) {
        log.turn_ui(ui, turn);
    }
    if turns.len() > limit && button("Earlier").width(ui.available_width()).pressed(ui) {
        ui.data_mut(|data| _ = data.insert_temp(memory, limit + PAGE));
    }
}

/// One line, for a panel that keeps the log out of sight.
pub(super) fn latest_blow_ui(ui: &mut Ui, game: &Game, seen: usize) {
    let standing = game.standing();
    let told = chronicle::turns(game, seen).into_iter().rev().take(2).flat_map(|turn| turn.events.into_iter().rev());
    let latest = told.filter(|told| standing[told.step]).find_map(|told| match told.event {
        Event::Roll(roll) => Some((roll.hits?, narrate::event(game.level(), told.event)?)),
        _ => None,
    });
    let Some((hits, line)) = latest else { return };
    let hits = counted(hits, "hit");
    let upshot = if line.headline.contains(&hits) { "" } else { &hits };
    egui::Sides::new().height(14.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(line.headline).size(12.5)),
        |ui| ui.label(theme::bold(upshot).size(12.5).color(theme::GOLD)),
    );
}

struct Log<'a> {
    level: &'a Level,
    /// It tells one battle's folds from another's.
    seed: u64,
    standing: Vec<bool>,
    /// In the fights that start open.
    lines_open: usize,
    intents: &'a mut Intents,
}

impl Log<'_> {
    fn turn_ui(&mut self, ui: &mut Ui, turn: &Turn) {
        let (fights, mut rest) = turn.sorted(self.level);
        rest.retain(|told| narrate::entry(self.level, told.event, true).is_some());
        if fights.is_empty() && rest.is_empty() {
            return;
        }
        ui.label(theme::muted(narrate::turn(self.level, turn.number)).size(12.0));
        for fight in &fights {
            let starts_open = self.lines_open == 0 || fights.len() <= FEW && self.lines_open < ENOUGH_LINES;
            if starts_open {
                self.lines_open += fight.events.len();
            }
            let upshot = fight.upshot(self.level, &self.standing);
            self.fold_ui(ui, &fight.title(self.level), &upshot, starts_open, &fight.events);
        }
        if rest.len() > FEW && self.lines_open > 0 {
            self.fold_ui(ui, "Elsewhere", &counted(rest.len(), "line"), false, &rest);
        } else {
            self.lines_ui(ui, &rest);
        }
    }

    /// A heading that opens and closes its lines. Until it is pressed, it is as `starts_open` says.
    fn fold_ui(&mut self, ui: &mut Ui, title: &str, upshot: &str, starts_open: bool, lines: &[Told]) {
        let id = Id::new(("fold", self.seed, lines.first().map(|told| told.number)));
        let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
        let heading = ui.scope_builder(UiBuilder::new().id(id).sense(Sense::click()), |ui| {
            let fill = if ui.response().hovered() { theme::RAISED } else { theme::NIGHT };
            widgets::panel(fill, 7).corner_radius(8).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 1.0;
                let sign = if is_open { "−" } else { "+" };
                ui.label(theme::bold(format!("{sign} {title}")).size(13.0).color(theme::GOLD));
                ui.label(RichText::new(upshot).size(12.5));
            });
        });
        if ui.clip_rect().contains(heading.response.rect.center()) {
            probe::mark(ui.ctx(), title, heading.response.rect.center());
        }
        if heading.response.clicked() {
            ui.data_mut(|data| _ = data.insert_temp(id, !is_open));
        }
        if is_open {
            self.lines_ui(ui, lines);
        }
    }

    /// The newest order comes first, but its own lines stay in the order that they happened.
    fn lines_ui(&mut self, ui: &mut Ui, lines: &[Told]) {
        for &told in lines.chunk_by(|a, b| a.step == b.step).rev().flatten() {
            line_ui(ui, self.level, told, self.standing[told.step], self.intents);
        }
    }
}
