//! Entering the result of a battle that was fought on a real table.

use bevy_egui::egui::{self, Label, Sense, Ui, vec2};
use strum::IntoEnumIterator;

use super::army::paint_strength;
use super::screen::{cards_ui, side_heading_ui};
use crate::battle::Winner;
use crate::battle::narrate::titled;
use crate::battle::rules::points::Degree;
use crate::campaign::{Conduct, Dispatch, Regiment, War};
use crate::files::campaign::BattleResult;
use crate::ui::theme;
use crate::ui::widgets::{self, button};

pub(super) struct Entry {
    pub dispatch: Dispatch,
    /// Somebody has said who won.
    pub has_a_result: bool,
}

pub(super) fn entry_ui(ui: &mut Ui, war: &War, entry: &mut Entry) {
    ui.label(theme::heading(format!("The result at {}", war.stage().name), 22.0));
    result_ui(ui, war, entry);
    let conducts = &mut entry.dispatch.units;
    for seat in 0..2 {
        side_heading_ui(ui, war, seat);
        let army = war.marching(seat, war.orders(seat));
        cards_ui(ui, &army, |ui, &(unit, regiment)| {
            let Some(mut conduct) = conducts.get(&unit).copied() else { return };
            conduct_ui(ui, war, &war.roll().name_of(unit), regiment, &mut conduct);
            // A side has one foremost unit.
            for (friend, other) in conducts.iter_mut() {
                other.is_foremost &= !conduct.is_foremost || army.iter().all(|(own, _)| own != friend);
            }
            conducts.insert(unit, conduct);
        });
    }
}

fn result_ui(ui: &mut Ui, war: &War, Entry { dispatch, has_a_result }: &mut Entry) {
    let [first, second] = &war.roll().sides;
    let mut winner = has_a_result.then(|| dispatch.result.winner());
    let winners =
        [(&*first.name, Winner::Side(first.id)), ("A draw", Winner::Draw), (&second.name, Winner::Side(second.id))];
    ui.label(theme::bold("Who won?").color(theme::GOLD));
    widgets::choice(ui, &mut winner, &winners.map(|(label, winner)| (label, Some(winner))));
    let mut degree = dispatch.result.degree().unwrap_or(Degree::Marginal);
    let names: Vec<_> = Degree::iter().map(|degree| titled(degree.into())).collect();
    let degrees: Vec<_> = names.iter().map(String::as_str).zip(Degree::iter()).collect();
    if let Some(Winner::Side(_)) = winner {
        widgets::choice(ui, &mut degree, &degrees);
        ui.label(theme::muted(Degree::guide()));
    }
    *has_a_result = winner.is_some();
    dispatch.result =
        if let Some(Winner::Side(side)) = winner { BattleResult::Won(side, degree) } else { BattleResult::Draw };
}

fn conduct_ui(ui: &mut Ui, war: &War, name: &str, marched: Regiment, conduct: &mut Conduct) {
    let mut left = if conduct.broken_on.is_some() { 0 } else { marched.left - conduct.losses };
    let state = if left == 0 { "Broken".to_owned() } else { war.strength(Regiment { left, ..marched }) };
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.add(Label::new(theme::bold(name)).truncate()),
        |ui| ui.label(theme::muted(state)),
    );
    ui.horizontal(|ui| {
        let step =
            |ui: &mut Ui, sign, way| button(sign).named(&format!("{name} {way}")).width(0.0).repeatable().pressed(ui);
        left = left.saturating_sub(step(ui, "−", "less").into());
        let (room, bar) = ui.allocate_exact_size(vec2(ui.available_width() - 206.0, theme::TOUCH), Sense::CLICK);
        paint_strength(ui, room.shrink2(vec2(0.0, 16.0)), [Regiment { left, ..marched }; 3]);
        if let Some(at) = bar.interact_pointer_pos().filter(|_| bar.clicked()) {
            left = ((at.x - room.left()) / room.width() * marched.whole as f32).round() as u32;
        }
        left += u32::from(step(ui, "+", "more"));
        if button("Broken").named(&format!("{name} broken")).width(64.0).primary(left == 0).pressed(ui) {
            left = if left == 0 { marched.left } else { 0 };
        }
        let name = format!("{name} foremost");
        conduct.is_foremost ^=
            button("Foremost").named(&name).width(78.0).primary(conduct.is_foremost).enabled(left > 0).pressed(ui);
    });
    conduct.losses = marched.left.saturating_sub(left);
    conduct.broken_on = (left == 0).then_some(1);
    conduct.is_foremost &= left > 0;
}
