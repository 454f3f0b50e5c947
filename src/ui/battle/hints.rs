//! A level's hints, one at a time, each when it is of use.

use bevy_egui::egui::{RichText, Ui};

use super::hand::Hand;
use crate::battle::{Hint, OrderKind};
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intents, Play, input, theme};
use crate::view::Scene;

pub fn hint_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &Hand, intents: &mut Intents) {
    let clock = scene.state.clock;
    let can = |kind| {
        hand.open_orders.contains(&kind)
            || kind == OrderKind::Move && hand.ready.iter().any(|&unit| play.field().may_move(unit))
    };
    let has_applied = |rule| play.game().standing_events().any(|event| event.rules().any(|cited| cited == rule));
    let applies = |hint: &Hint| {
        hint.side.is_none_or(|side| side == clock.side)
            && hint.turn.is_none_or(|turn| turn == clock.turn)
            && hint.phase.is_none_or(|phase| phase == clock.phase)
            && hint.can.is_none_or(can)
            && hint.after.is_none_or(has_applied)
            && !hint.before.is_some_and(has_applied)
    };
    let mut unread = scene
        .level
        .hints
        .iter()
        .enumerate()
        .filter(|(index, _)| hand.is_live && !play.notes.hints_read.contains(index));
    let Some((index, hint)) = unread.find(|(_, hint)| applies(hint)) else { return };
    let (margin, size) = if widgets::is_narrow(ui) { (6, 12.5) } else { (10, 13.5) };
    widgets::panel(theme::CREAM, margin).corner_radius(8).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 66.0);
                ui.label(RichText::new(input::worded(ui.ctx(), &hint.text)).size(size).color(theme::INK));
            });
            if button("Got it").width(58.0).pressed(ui) {
                intents.push(Command::DismissHint(index).into());
            }
        });
    });
}
