//! The panel: a creature's card, what it has left to spend, and what it can be told to do.

use bevy_egui::egui::{self, RichText, Ui};

use super::{reactions, regrouping};
use crate::battle::narrate::titled;
use crate::battle::{Field, Order, Phase, Refusal, Spell};
use crate::books::shield_wall::creature::{Creature, Hoist, Style, creature};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::rules::round::{ACT, DECLARE, REGROUP};
use crate::books::shield_wall::rules::spells::{self, BALL, CONE, HEAL};
use crate::books::shield_wall::rules::{chain, manoeuvres, movement, round};
use crate::books::shield_wall::view::acting;
use crate::ui::battle::{Armed, Desk};
use crate::ui::widgets::{self, button};
use crate::ui::{input, theme};

pub fn panel_ui(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 5.0);
    if reactions::question_ui(ui, desk) || reactions::habits_ui(ui, desk) {
        return;
    }
    let clock = desk.scene.state.clock;
    let actor = acting(desk.scene);
    if let Some(unit) = desk.hand.selected.first().copied().filter(|&unit| Some(unit) != actor) {
        card_ui(ui, desk, unit);
        if button("Back").width(ui.available_width()).pressed(ui) {
            desk.hand.select([]);
        }
        return;
    }
    match (clock.phase, actor) {
        (ACT, Some(unit)) => {
            card_ui(ui, desk, unit);
            if let Some(it) = round::actor(desk.field).filter(|_| desk.is_live()) {
                choices_ui(ui, desk, &it);
            }
        }
        (DECLARE, _) if desk.is_live() => declare_ui(ui, desk),
        (REGROUP, _) if desk.is_live() => regrouping::regroup_ui(ui, desk),
        (Phase::DEPLOY, _) if desk.is_live() => {
            ui.label(theme::heading("Take your places", 26.0));
            ui.label(theme::muted("Drag each creature to any square of the marked zone."));
        }
        _ => _ = ui.label(theme::heading(format!("{}: {}", desk.scene.level.side(clock.side).name, clock.phase), 26.0)),
    }
}

fn card_ui(ui: &mut Ui, desk: &Desk, unit: crate::battle::UnitId) {
    let scene = desk.scene;
    let card = desk.scene.card(unit);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.set_height(28.0);
            widgets::side_mark(ui, &scene.level, scene.seat_of(unit));
            ui.add(egui::Label::new(theme::heading(scene.level.name_of(unit), 26.0)).truncate());
        });
        ui.label(theme::muted(&card.kind).size(13.0));
        for (name, value) in card.rows.iter().filter(|(_, value)| value != "none") {
            widgets::fact(ui, name, value);
        }
    });
    // The position may be ahead of the scene, as it is in a replay.
    if let Some(it) = creature(desk.field, unit).ok().filter(|_| desk.is_live() && desk.field.clock().turn > 0) {
        purse_ui(ui, desk.field, &it);
    }
}

/// What it has left, each lit until it is spent.
fn purse_ui(ui: &mut Ui, field: Field, it: &Creature) {
    let turn = it.turn;
    let feet = if it.turn.is_member { movement::step_left(it) } else { movement::feet_left(it) };
    let mut coins = vec![
        ("Action".to_owned(), turn.actions > 0),
        ("Bonus".to_owned(), turn.bonus_action),
        ("Reaction".to_owned(), turn.reaction),
    ];
    if turn.is_member && it.profile.style != Style::None {
        coins.push(("2nd reaction".to_owned(), turn.second_reaction));
    }
    coins.push((format!("{} {feet} ft", if turn.is_member { "Step" } else { "Move" }), feet > 0));
    let march = manoeuvres::march_left(field, it);
    if turn.is_member {
        coins.push((format!("With the wall {march} ft"), march > 0));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        ui.spacing_mut().interact_size.y = 20.0;
        for (name, is_left) in coins {
            let (fill, ink) = if is_left { (theme::CREAM, theme::INK) } else { (theme::CARD, theme::MUTED) };
            let text = ui.painter().layout_no_wrap(name, theme::bold_font(11.5), ink);
            let (rect, _) = ui.allocate_exact_size(egui::vec2(text.size().x + 12.0, 20.0), egui::Sense::hover());
            ui.painter().rect_filled(rect, 10, fill);
            ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
            if !is_left {
                ui.painter().hline(rect.shrink(4.0).x_range(), rect.center().y, (1.0, ink));
            }
        }
    });
}

enum Press {
    Give(Order),
    Aim(Spell),
    StartDash,
    Habits,
}

fn choices(field: Field, it: &Creature) -> Vec<(String, Result<Press, Refusal>)> {
    let give = |order: Order| field.check(&order).map(|_| Press::Give(order));
    let act = |label: &str, action: Feat| (label.to_owned(), give(WallOrder::Act { unit: it.id, action }.into()));
    let mut choices = Vec::new();
    if it.health.prone {
        choices.push(act("Stand up", Feat::STAND));
    }
    let hoist = if it.health.hoist == Hoist::Dipping { "Keep aloft" } else { "Hoist" };
    if it.profile.banner {
        choices.push(act(hoist, Feat::RAISE));
    }
    for spell in [CONE, BALL, HEAL].into_iter().filter(|&spell| spells::uses_left(it.powers, spell) > 0) {
        let label = format!("{} ×{}", titled(spell.as_str()), spells::uses_left(it.powers, spell));
        choices.push((label, round::check_action(it).map(|()| Press::Aim(spell))));
    }
    if it.powers.second_actions > 0 {
        choices.push(act("2nd action", Feat::SECOND_ACTION));
    }
    if it.powers.second_winds > 0 {
        choices.push(act("2nd wind", Feat::SECOND_WIND));
    }
    choices.extend([act("Dodge", Feat::DODGE), act("Disengage", Feat::DISENGAGE)]);
    choices.push(if it.turn.is_member {
        ("Wall dash".to_owned(), manoeuvres::check_dash_leader(field, it.id).map(|_| Press::StartDash))
    } else {
        act("Dash", Feat::DASH)
    });
    choices.push(("Reactions".to_owned(), Ok(Press::Habits)));
    choices
}

fn choices_ui(ui: &mut Ui, desk: &mut Desk, it: &Creature) {
    let choices = choices(desk.field, it);
    let aiming = if let Some(Armed::Spell(spell)) = desk.hand.armed { Some(spell) } else { None };
    let mut chosen = None;
    let mut complaint = desk.draft().and_then(|order| desk.field.check(order).err());
    let is_dashing = matches!(desk.draft().and_then(Order::own), Some(WallOrder::Dash { .. }));
    for row in choices.chunks(if choices.len() == 4 { 2 } else { 3 }) {
        let width = widgets::share(ui, row.len());
        ui.horizontal(|ui| {
            for (label, verdict) in row {
                let is_lit = match verdict {
                    Ok(Press::Aim(spell)) => aiming == Some(*spell),
                    Ok(Press::StartDash) => is_dashing,
                    Ok(Press::Give(order)) if let Some(WallOrder::Act { action, .. }) = order.own() => {
                        [Feat::STAND, Feat::RAISE].contains(action)
                    }
                    _ => false,
                };
                let rect = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(width, theme::TOUCH));
                if button(label).width(width).primary(is_lit).enabled(verdict.is_ok()).pressed(ui) {
                    chosen = verdict.as_ref().ok();
                } else if ui.rect_contains_pointer(rect) {
                    complaint = verdict.as_ref().err().copied().or(complaint);
                }
            }
        });
    }
    let advice = match aiming {
        _ if is_dashing && desk.draft().is_some_and(|order| order.marches().is_empty()) => {
            "Now click where the wall is to go, or drag it or its members, up to 15 ft more."
        }
        _ if let Some(refusal) = complaint => &refusal.explain(desk.field.level),
        Some(HEAL) => "Now pick a hurt friend within 5 ft.",
        Some(_) => "Now pick where the fire goes.",
        None if it.turn.is_member => "Click a foe to attack. Drag any member, or the whole wall by its handle.",
        None => "Click a foe to attack, or a lit square to move.",
    };
    ui.label(RichText::new(input::worded(ui.ctx(), advice)).size(13.0).color(if complaint.is_some() {
        theme::GOLD
    } else {
        theme::MUTED
    }));
    if chosen.is_some() {
        desk.rub_out();
    }
    match chosen {
        Some(Press::Give(order)) => desk.give(order.clone()),
        Some(&Press::Aim(spell)) if aiming != Some(spell) => desk.hand.armed = Some(Armed::Spell(spell)),
        Some(Press::StartDash) if !is_dashing => desk.pencil(WallOrder::Dash { unit: it.id, moves: Vec::new() }.into()),
        Some(Press::Habits) => reactions::open_habits(ui),
        _ => {}
    }
}

fn declare_ui(ui: &mut Ui, desk: &mut Desk) {
    let field = desk.field;
    ui.label(theme::heading("A new round", 26.0));
    let Some(order) = chain::declaration(field) else { return };
    let names: Vec<_> = order.units().map(|unit| field.level.name_of(unit)).collect();
    ui.label(theme::muted(format!(
        "{} are a chain. In formation they frighten the foes that they hit, and gain from their shape, but move only 15 ft.",
        names.join(", ")
    )));
    if button("Fight without formation").width(ui.available_width()).pressed(ui) {
        desk.give(Order::EndPhase);
    }
    if button("Reactions").width(ui.available_width()).pressed(ui) {
        reactions::open_habits(ui);
    }
}
