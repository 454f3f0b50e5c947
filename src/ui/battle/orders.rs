//! The orders panel: the selected unit's card, and what it can be told to do.

use bevy_egui::egui::{self, Key, RichText, Ui};

use super::controls::{Desk, OrderButton, controls_of};
use super::hand::{Grip, Hand, Plan};
use super::picker::Picker;
use super::real_dice::{retype_ui, throw_ui};
use super::steering::line_of;
use crate::battle::narrate::titled;
use crate::battle::{Die, Field, Order, OrderKind, Phase, Refusal, Spell, UnitId, rules};
use crate::ui::input::key_pressed;
use crate::ui::widgets::{self, button};
use crate::ui::{Intents, Play, theme};
use crate::view::Scene;

/// For the first spells in the list. Any more have buttons alone.
const SPELL_KEYS: [Key; 2] = [Key::B, Key::K];

pub fn orders_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, intents: &mut Intents) {
    let controls = controls_of(play.field());
    if play.review.is_none() && play.game().battle().pending().is_none() {
        retype_ui(ui, play, intents);
    }
    let desk = &mut Desk::new(play, scene, hand, intents);
    if let Some(question) = desk.pending.map(|pending| pending.question).filter(|it| it.die != Die::Choice) {
        return throw_ui(ui, play, question, intents);
    }
    if let Some(controls) = controls.filter(|controls| play.review.is_none() || controls.takes_over()) {
        controls.status_ui(ui, desk);
        if controls.takes_over() {
            return;
        }
    }
    match hand.selected[..] {
        [] => situation_ui(ui, play, scene, hand),
        [unit] => {
            card_ui(ui, scene, unit);
            if hand.commanded(play.field()).is_some() {
                choices_ui(ui, play.field(), scene, unit, hand, intents);
                let desk = &mut Desk::new(play, scene, hand, intents);
                if let Some(controls) = controls {
                    controls.unit_ui(ui, desk, unit);
                }
            }
        }
        _ => {
            ui.label(theme::heading(format!("{} units", hand.selected.len()), 26.0));
            ui.label(theme::muted("Drag any one of them, and they all move in step."));
            if button("Put them down").width(ui.available_width()).pressed(ui) {
                hand.select([]);
            }
        }
    }
    if hand.is_live && (key_pressed(ui, Key::N) || key_pressed(ui, Key::Space)) {
        hand.select(hand.next_unit());
    }
}

/// What is going on, while no unit is selected.
fn situation_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand) {
    let clock = scene.state.clock;
    let next = hand.next_unit();
    let side = &scene.level.side(clock.side).name;
    let (title, advice) = match clock.phase {
        _ if play.review.is_some() => {
            ("Replay".to_owned(), "Step through the battle, or click a line below to see it again.")
        }
        _ if scene.state.winner.is_some() => ("The battle is over".to_owned(), "Click a line below to see it again."),
        _ if !hand.is_live => (format!("{side}: {}", clock.phase), "Click the table to skip ahead."),
        Phase::DEPLOY => (
            format!("{side} to deploy"),
            "Drag your units anywhere in the marked zone, and turn them by their handles.",
        ),
        Phase::SHOOT => (format!("{side} to shoot"), "Select a unit with a gold edge to its name, then a target."),
        _ if next.is_none() => (format!("{side} to move"), "Every unit has its orders."),
        _ => (
            format!("{side} to move"),
            "Drag a unit to move it, or select it to see what it can do. A gold edge marks those yet to move.",
        ),
    };
    ui.label(theme::heading(title, 26.0));
    widgets::advice(ui, advice);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for side in &scene.level.sides {
            widgets::fact(ui, &side.name, &format!("lost {}", scene.losses(side.id)));
        }
    });
    if next.is_some() && button("Next unit").key(Key::N).repeatable().width(ui.available_width()).pressed(ui) {
        hand.select(next);
    }
}

fn card_ui(ui: &mut Ui, scene: &Scene, unit: UnitId) {
    let card = scene.card(unit);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.set_height(30.0);
            widgets::side_mark(ui, scene.seat_of(unit));
            ui.add(egui::Label::new(theme::heading(scene.level.name_of(unit), 26.0)).truncate());
        });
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

/// Something to do with a unit, which the rules may refuse.
struct Offered {
    label: String,
    key: Option<Key>,
    verdict: Result<Press, Refusal>,
}

enum Press {
    Lead,
    /// Shows the best target, then the next best.
    Aim,
    Cast(Spell),
    PickFormation,
    Give(OrderButton),
    Hold,
    Select(Vec<UnitId>),
}

fn choices(field: Field, scene: &Scene, unit: UnitId, hand: &Hand) -> Vec<Offered> {
    let choice = |label: &str, key, verdict| Offered { label: label.to_owned(), key: Some(key), verdict };
    let give =
        |button: OrderButton| choice(button.label, button.key, field.check(&button.order).map(|_| Press::Give(button)));
    // With no target open, the nearest enemy shows why.
    let aim = |order: fn(UnitId, UnitId) -> Order| {
        let at = field.base(unit).at;
        let nearest = field.enemies(field.clock().side).min_by_key(|enemy| enemy.base.at.distance_squared(at));
        let refusal = nearest.map_or(Err(Refusal::new(rules::TURN, unit, "has no enemy on the table")), |enemy| {
            field.check(&order(unit, enemy.id))
        });
        if hand.prospect.attacks.is_empty() { refusal.map(|_| Press::Aim) } else { Ok(Press::Aim) }
    };
    let mut choices = Vec::new();
    let phase = field.clock().phase;
    if phase == Phase::SHOOT {
        let spells = scene.look.spells(field, unit);
        if spells.is_empty() || field.book().range(field, unit).is_some() {
            choices.push(choice("Shoot", Key::S, aim(|unit, target| Order::Shoot { unit, target })));
        }
        let may_cast = field.check_readiness(unit, OrderKind::Cast).and(field.check_unengaged(unit));
        for (index, (spell, _)) in spells.into_iter().enumerate() {
            let verdict = may_cast.map(|()| Press::Cast(spell));
            choices.push(Offered { label: titled(spell.as_str()), key: SPELL_KEYS.get(index).copied(), verdict });
        }
    } else if field.check_unengaged(unit).is_err() {
        let turn = OrderButton::new("Turn to face", Key::T, Order::TurnToFace { unit });
        choices.push(give(OrderButton { is_urgent: true, ..turn }));
    } else {
        choices.push(choice("Move", Key::M, field.check_readiness(unit, OrderKind::Move).map(|()| Press::Lead)));
        if phase == Phase::MOVE {
            choices.push(choice("Charge", Key::C, aim(|unit, target| Order::Charge { unit, target })));
        }
        if !scene.look.formations(field, unit, None).is_empty() {
            choices.push(choice("Formation", Key::O, Ok(Press::PickFormation)));
        }
        if phase == Phase::MOVE
            && let Some(controls) = controls_of(field)
        {
            choices.extend(controls.buttons(field, unit).into_iter().map(give));
        }
        let line = line_of(field, unit);
        if line.len() > 1 && field.may_move(unit) {
            choices.push(choice("Whole line", Key::L, Ok(Press::Select(line))));
        }
    }
    match hand.next_unit() {
        _ if hand.ready.contains(&unit) && phase != Phase::DEPLOY => {
            choices.push(choice("Hold", Key::H, Ok(Press::Hold)))
        }
        Some(next) if next != unit => choices.push(choice("Next unit", Key::N, Ok(Press::Select(vec![next])))),
        _ => {}
    }
    choices
}

fn choices_ui(ui: &mut Ui, field: Field, scene: &Scene, unit: UnitId, hand: &mut Hand, intents: &mut Intents) {
    let choices = choices(field, scene, unit, hand);
    let mut chosen = None;
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    for row in choices.chunks(if choices.len() == 4 { 2 } else { 3 }) {
        let width = widgets::share(ui, row.len());
        ui.horizontal(|ui| {
            for Offered { label, key, verdict } in row {
                let is_lit = match verdict {
                    Ok(Press::Lead) => hand.grip == Grip::Leading,
                    Ok(Press::Aim) => hand.is_pinned && matches!(hand.plan, Some(Plan::Attack(..))),
                    Ok(Press::Cast(spell)) => hand.grip == Grip::Aiming(*spell),
                    Ok(Press::Give(button)) => button.is_urgent,
                    _ => false,
                };
                let rect = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(width, theme::TOUCH));
                let button = key.map_or(button(label), |key| button(label).key(key));
                if button.width(width).primary(is_lit).enabled(verdict.is_ok()).pressed(ui) {
                    chosen = verdict.as_ref().ok();
                } else if verdict.is_err() && ui.rect_contains_pointer(rect) {
                    hand.asked_about = Some(label.clone());
                }
            }
        });
    }
    // There is room for one reason: that of the greyed order last pointed at, or else of the first.
    let refused = || choices.iter().filter_map(|choice| Some((&choice.label, choice.verdict.as_ref().err()?)));
    if let Some((_, refusal)) =
        refused().find(|(label, _)| hand.asked_about.as_ref() == Some(label)).or(refused().next())
    {
        ui.label(RichText::new(refusal.explain(field.level)).size(13.0).color(theme::GOLD));
        ui.add_space(-4.0);
        widgets::rule_link(ui, field.level, refusal.rule, theme::MUTED, intents);
    }
    for choice in &choices {
        if let Ok(Press::Give(OrderButton { help: Some(help), .. })) = choice.verdict {
            ui.label(theme::muted(help));
        }
    }
    if hand.grip == Grip::Leading {
        ui.label(theme::muted("Now pick its place on the table."));
    }
    if let Grip::Aiming(_) = hand.grip {
        ui.label(theme::muted("Now pick the spot, inside the gold ring."));
    }
    match chosen {
        Some(&Press::Cast(spell)) => {
            hand.drop_plan();
            hand.grip = Grip::Aiming(spell);
        }
        Some(Press::PickFormation) => {
            hand.drop_plan();
            hand.picker = Some(Picker { unit, ranks: None, pointed_at: None });
        }
        Some(Press::Lead) => {
            hand.drop_plan();
            hand.grip = Grip::Leading;
        }
        Some(Press::Aim) => {
            let attacks = &hand.prospect.attacks;
            let shown = attacks.iter().position(|(order, _)| {
                hand.is_pinned && matches!(&hand.plan, Some(Plan::Attack(pinned, _)) if pinned == order)
            });
            if let Some((order, odds)) = attacks.iter().cycle().nth(shown.map_or(0, |index| index + 1)).cloned() {
                hand.pin(Plan::Attack(order, Ok(odds)));
            }
        }
        Some(Press::Give(button)) => intents.push(button.order.clone().into()),
        Some(Press::Hold) => {
            hand.holding.push(unit);
            hand.select(hand.next_unit());
        }
        Some(Press::Select(units)) => hand.select(units.iter().copied()),
        None => {}
    }
}
