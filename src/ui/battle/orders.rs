//! The orders panel: the selected unit's card, and what it can be told to do.

use bevy_egui::egui::{self, Key, Ui};

use super::choices::choices_ui;
use super::controls::{Desk, controls_of};
use super::hand::Hand;
use super::real_dice::{retype_ui, throw_ui};
use super::{deputy, duties, generalship, wings};
use crate::battle::{Die, Phase, UnitId};
use crate::ui::input::{cursor, key_pressed};
use crate::ui::{Intents, Play, theme, widgets};
use crate::view::Scene;

pub fn orders_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, intents: &mut Intents) {
    let controls = controls_of(play.field());
    if play.review.is_none() && play.game().battle().pending().is_none() {
        retype_ui(ui, play, intents);
    }
    let pending = Desk::new(play, scene, hand, intents).pending;
    if let Some(question) = pending.map(|pending| pending.question).filter(|it| it.die != Die::Choice) {
        return throw_ui(ui, play, question, intents);
    }
    if hand.handing_over.is_some() && (hand.selected.is_empty() || controls.is_some_and(|it| it.takes_over())) {
        return deputy::panel_ui(ui, play, hand, intents);
    }
    let desk = &mut Desk::new(play, scene, hand, intents);
    if let Some(controls) = controls.filter(|controls| play.review.is_none() || controls.takes_over()) {
        controls.status_ui(ui, desk);
        if controls.takes_over() {
            return deputy::button_ui(ui, play, hand);
        }
    }
    if hand.is_live {
        duties::activations_ui(ui, play.field());
    }
    wings::read_keys(ui, play, hand);
    match hand.selected[..] {
        [] => {
            wings::halt_ui(ui, play, hand, intents);
            situation_ui(ui, play, scene, hand);
        }
        [unit] => unit_ui(ui, play, scene, unit, hand, intents),
        _ => wings::group_ui(ui, play, hand, intents),
    }
    deputy::read_key(ui, play, hand);
    if hand.is_live && (key_pressed(ui, Key::N) || !cursor::is_shown(ui.ctx()) && key_pressed(ui, Key::Space)) {
        hand.select(hand.next_unit());
    }
}

/// On a phone the orders come before the particulars, so that they need no scrolling.
fn unit_ui(ui: &mut Ui, play: &Play, scene: &Scene, unit: UnitId, hand: &mut Hand, intents: &mut Intents) {
    let is_narrow = widgets::is_narrow(ui);
    name_ui(ui, scene, unit);
    duties::unit_ui(ui, scene.field(), unit);
    if !is_narrow {
        card_ui(ui, scene, unit);
    }
    if hand.commanded(play.field()).is_some() {
        choices_ui(ui, play, scene, unit, hand, intents);
        if let Some(controls) = controls_of(play.field()) {
            controls.unit_ui(ui, &mut Desk::new(play, scene, hand, intents), unit);
        }
    }
    if is_narrow {
        card_ui(ui, scene, unit);
    }
}

/// What is going on, while no unit is selected.
fn situation_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand) {
    let clock = scene.state.clock;
    let next = hand.next_unit();
    let seat = play.online.as_ref().and_then(|visit| visit.guest.seat()).filter(|_| hand.is_live);
    let side = seat.map_or(&scene.level.side(clock.side).name, |seat| &seat.title);
    let (title, advice) = match clock.phase {
        _ if play.review.is_some() => {
            ("Replay".to_owned(), "Step through the battle, or click a line below to see it again.")
        }
        _ if scene.state.winner.is_some() => ("The battle is over".to_owned(), "Click a line below to see it again."),
        _ if play.online.is_some() && !hand.is_live && !scene.is_busy() => {
            (format!("{side}: {}", clock.phase), "Click a unit to see its card, or a line under Dice to see it again.")
        }
        _ if !hand.is_live => (format!("{side}: {}", clock.phase), "Click the table to skip ahead."),
        Phase::DEPLOY => (
            format!("{side} to deploy"),
            "Drag your units anywhere in the marked zone, and turn them by their handles.",
        ),
        Phase::SHOOT => (format!("{side} to shoot"), "Select a unit with a gold diamond, then a target."),
        _ if next.is_none() && play.referee.memory().handed_over(clock.side).next().is_some() => {
            (format!("{side} to move"), "End the moves, and the computer will move the commands that it has.")
        }
        _ if next.is_none() => (format!("{side} to move"), "Every unit has its orders."),
        _ if cursor::is_shown(ui.ctx()) => (
            format!("{side} to move"),
            "Space picks a unit, then its place. Enter confirms, or else ends the moves. F1 lists the keys.",
        ),
        _ => (
            format!("{side} to move"),
            "Drag a unit, or select it to see what it can do. A gold diamond marks those yet to move.",
        ),
    };
    // A phone's top bar has said whose turn it is.
    let is_terse = widgets::is_narrow(ui) && hand.is_live;
    if !is_terse {
        ui.label(theme::heading(title, 26.0));
        widgets::advice(ui, advice);
    }
    wings::commands_ui(ui, play, hand);
    if hand.is_live {
        deputy::button_ui(ui, play, hand);
    }
    if play.review.is_some() && play.game().state().winner.is_some() {
        generalship::plans_ui(ui, play, clock.turn);
    }
    if is_terse {
        widgets::advice(ui, advice);
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    for side in &scene.level.sides {
        widgets::fact(ui, &side.name, &format!("lost {}", scene.losses(side.id)));
    }
}

fn name_ui(ui: &mut Ui, scene: &Scene, unit: UnitId) {
    ui.horizontal(|ui| {
        widgets::side_mark(ui, &scene.level, scene.seat_of(unit));
        let size = if widgets::is_narrow(ui) { 20.0 } else { 26.0 };
        ui.add(egui::Label::new(theme::heading(scene.level.name_of(unit), size)).truncate());
    });
}

fn card_ui(ui: &mut Ui, scene: &Scene, unit: UnitId) {
    let card = scene.card(unit);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(theme::muted(&card.kind).size(13.0));
        widgets::fact(ui, "Strength", &format!("{} of {}", card.strength, card.full_strength));
        for (name, value) in card.rows.iter() {
            widgets::fact(ui, name, value);
        }
        if let Some(state) = scene.state.units.get(&unit) {
            let under = scene.level.table.features.iter().filter(|feature| feature.shape.contains(state.at));
            let ground: Vec<_> = under.map(|feature| feature.kind.to_string().replace('-', " ")).collect();
            if !ground.is_empty() {
                widgets::fact(ui, "Ground", &ground.join(", "));
            }
        }
        for contact in scene.state.units.get(&unit).iter().flat_map(|unit| &unit.contacts.engaged) {
            widgets::fact(ui, &format!("On its {}", contact.face.name()), &scene.level.name_of(contact.enemy));
        }
    });
}
