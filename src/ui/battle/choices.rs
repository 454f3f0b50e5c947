//! What one unit can be told to do, as buttons. One that the rules refuse is greyed, and says why.

use bevy_egui::egui::{self, Key, RichText, Ui};

use super::controls::{OrderButton, controls_of};
use super::hand::{Grip, Hand};
use super::picker::Picker;
use super::plan::Plan;
use super::steering::line_of;
use crate::battle::narrate::titled;
use crate::battle::{Order, OrderKind, Phase, Refusal, Spell, UnitId, rules};
use crate::players::can_march;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intents, Play, theme};
use crate::view::Scene;

/// For the first spells in the list. Any more have buttons alone.
const SPELL_KEYS: [Key; 2] = [Key::B, Key::K];

/// Something to do with a unit, which the rules may refuse.
struct Offered {
    label: String,
    key: Option<Key>,
    verdict: Result<Press, Refusal>,
}

enum Press {
    Lead,
    Send,
    Halt,
    /// Shows the best target, then the next best.
    Aim,
    Cast(Spell),
    PickFormation,
    Give(OrderButton),
    Hold,
    Select(Vec<UnitId>),
}

fn choices(play: &Play, scene: &Scene, unit: UnitId, hand: &Hand) -> Vec<Offered> {
    let field = play.field();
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
        if play.notes.marches.of(unit).is_some() {
            choices.push(choice("End march", Key::W, Ok(Press::Halt)));
        } else if phase == Phase::MOVE && can_march(field, unit) {
            choices.push(choice("March to", Key::W, Ok(Press::Send)));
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

pub fn choices_ui(ui: &mut Ui, play: &Play, scene: &Scene, unit: UnitId, hand: &mut Hand, intents: &mut Intents) {
    let field = play.field();
    let choices = choices(play, scene, unit, hand);
    let across = match choices.len() {
        5 if widgets::is_narrow(ui) => 5,
        _ if widgets::is_narrow(ui) => 4,
        4 => 2,
        _ => 3,
    };
    let mut chosen = None;
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    for row in choices.chunks(across) {
        let width = widgets::share(ui, row.len());
        ui.horizontal(|ui| {
            for Offered { label, key, verdict } in row {
                let is_lit = match verdict {
                    Ok(Press::Lead) => hand.grip == Grip::Leading,
                    Ok(Press::Send) => hand.grip == Grip::Sending,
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
    if hand.grip == Grip::Sending {
        ui.label(theme::muted("Now pick the spot. It will keep marching until it gets there."));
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
        Some(Press::Send) => {
            hand.drop_plan();
            hand.grip = Grip::Sending;
        }
        Some(Press::Halt) => intents.push(Command::Halt(vec![unit]).into()),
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
