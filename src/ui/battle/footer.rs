//! The foot of the panel: undo, redo and the end of the phase; a plan to confirm; or the replay's controls.

use bevy_egui::egui::{self, Key, Ui};

use super::controls::controls_of;
use super::hand::Hand;
use super::log;
use super::plan::Plan;
use crate::battle::{Order, Phase, narrate};
use crate::players::Player;
use crate::ui::adviser::Counsel;
use crate::ui::dialogs::Dialog;
use crate::ui::input::{self, DOUBLE_CLICK};
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, Screen, theme};
use crate::view::Scene;

pub fn footer_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, intents: &mut Intents) {
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(8.0);
    if let Some(review) = play.review {
        transport_ui(ui, play, scene, review.rolling, intents);
        leave_replay_ui(ui, play, intents);
    } else if scene.state.winner.is_some() {
        if button("Result").width(ui.available_width()).primary(true).pressed(ui) {
            intents.push(Intent::Go(Screen::Result));
        }
    } else if hand.is_pinned
        || hand.plan.is_some() && input::cursor::is_shown(ui.ctx()) && !input::cursor::is_held(ui.ctx())
    {
        if let Some(counsel) = &hand.counsel {
            counsel_ui(ui, counsel);
        }
        ui.horizontal(|ui| confirm_ui(ui, play, hand, intents));
    } else {
        let is_grinding = hand.is_live
            && play.online.is_none()
            && play.field().clock().phase == Phase::MOVE
            && play.field().pieces.iter().any(|piece| piece.engaged)
            && play.notes.marches.iter().all(|standing| standing.side != play.field().clock().side);
        // On a phone its room is needed while anyone could still be moved.
        let has_room = !widgets::is_narrow(ui) || !hand.selected.is_empty() || hand.ready.len() < 3;
        if is_grinding && has_room && hand.selected.iter().all(|&unit| play.field().check_unengaged(unit).is_err()) {
            let fight_on = button("Fight on until something changes").key(Key::D).width(ui.available_width());
            if fight_on.pressed(ui) {
                intents.push(Command::FightOn.into());
            }
        }
        if widgets::is_narrow(ui) {
            log::latest_blow_ui(ui, play.game(), scene.events_seen);
        }
        ui.horizontal(|ui| phase_ui(ui, play, scene, hand, intents));
    }
}

/// A hint: the order and why, what could go wrong, and the plan that it is a part of.
fn counsel_ui(ui: &mut Ui, counsel: &Counsel) {
    let is_narrow = widgets::is_narrow(ui);
    widgets::panel(theme::CREAM, if is_narrow { 6 } else { 10 }).corner_radius(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let size = if is_narrow { 12.0 } else { 13.0 };
        ui.label(egui::RichText::new(&counsel.reason).size(size + 1.0).color(theme::INK));
        for (title, text) in [("Risk. ", counsel.risk.as_ref()), ("Plan. ", counsel.gist.as_ref())] {
            let Some(text) = text else { continue };
            let mut line = egui::text::LayoutJob::default();
            line.append(title, 0.0, egui::TextFormat::simple(theme::bold_font(size), theme::INK));
            line.append(text, 0.0, egui::TextFormat::simple(egui::FontId::proportional(size), theme::INK));
            ui.label(line);
        }
    });
}

fn confirm_ui(ui: &mut Ui, play: &Play, hand: &mut Hand, intents: &mut Intents) {
    if button("Cancel").width(100.0).pressed(ui) {
        hand.drop_plan();
    }
    let is_legal = hand.plan.as_ref().is_some_and(Plan::is_legal);
    if button("Confirm").width(ui.available_width()).primary(true).enabled(is_legal).key(Key::Enter).pressed(ui) {
        intents.extend(hand.confirm(play.field()));
    }
}

fn phase_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &Hand, intents: &mut Intents) {
    if play.online.as_ref().is_some_and(|visit| visit.guest.seat().is_none()) {
        let can_skip = scene.is_busy();
        let skip = button(if can_skip { "Skip ahead" } else { "Watching" }).width(ui.available_width());
        return intents.extend(skip.enabled(can_skip).key(Key::Enter).pressed(ui).then(|| Command::Skip.into()));
    }
    if play.online.is_some() || play.players().0.contains(&Player::Human) {
        undo_ui(ui, play, hand, intents);
    } else if button("To the result").width(142.0).pressed(ui) {
        intents.push(Command::SkipToTheEnd.into());
    }
    let is_settled = has_settled(ui, hand.is_live);
    let phase = play.field().clock().phase;
    let ending = controls_of(play.field()).and_then(|controls| controls.ending(play.field()));
    let is_waiting = play.online.is_some() && !hand.is_live && !scene.is_busy();
    let label = match phase {
        _ if is_waiting && play.is_asked() => "Answer first",
        _ if is_waiting => "Waiting…",
        _ if !hand.is_live => "Skip ahead",
        _ if let Some((label, _)) = ending => label,
        Phase::DEPLOY => "End deployment",
        Phase::SHOOT => "End shooting",
        _ => "End moves",
    };
    // Enter puts down what the cursor is holding.
    let is_occupied = is_waiting || play.game().battle().pending().is_some() || input::cursor::is_held(ui.ctx());
    if button(label).width(ui.available_width()).primary(hand.is_live).enabled(!is_occupied).key(Key::Enter).pressed(ui)
        && is_settled
    {
        intents.extend(ending.and_then(|(_, first)| first).filter(|_| hand.is_live).map(Intent::from));
        if !hand.is_live {
            intents.push(Command::Skip.into());
        } else if let Some(dialog) = reminder(play, hand) {
            intents.push(Intent::Open(dialog));
        } else {
            intents.push(Order::EndPhase.into());
        }
    }
}

fn undo_ui(ui: &mut Ui, play: &Play, hand: &Hand, intents: &mut Intents) {
    let redo_keys = input::redo_pressed(ui);
    let can_undo = (hand.is_live || play.online.is_some()) && play.can_undo() || play.can_withdraw();
    if button("Undo").width(68.0).enabled(can_undo).repeatable().pressed(ui) || input::undo_pressed(ui) {
        intents.push(Command::Undo.into());
    }
    if button("Redo").width(68.0).enabled(hand.is_live && play.can_redo()).repeatable().pressed(ui) || redo_keys {
        intents.push(Command::Redo.into());
    }
}

/// What the player may have overlooked in this phase.
fn reminder(play: &Play, hand: &Hand) -> Option<Dialog> {
    let level = play.game().level();
    let clock = play.field().clock();
    let unfired = hand.ready.iter().filter(|unit| clock.phase == Phase::SHOOT && !hand.holding.contains(unit));
    let unfired: Vec<_> = unfired.map(|&unit| level.name_of(unit).into_owned()).collect();
    if !unfired.is_empty() {
        return Some(Dialog::HoldFire(unfired));
    }
    let halted: Vec<_> = play.notes.marches.halted(clock).map(|standing| standing.name(level)).collect();
    (!halted.is_empty()).then_some(Dialog::Halted(halted))
}

/// False for a moment after Skip ahead has become the end of the phase, since a press was then meant for that.
fn has_settled(ui: &Ui, is_live: bool) -> bool {
    let memory = egui::Id::new("skip ahead");
    let now = ui.input(|input| input.time);
    if !is_live {
        ui.data_mut(|data| _ = data.insert_temp(memory, now));
        return true;
    }
    let is_settled = ui.data(|data| data.get_temp::<f64>(memory)).is_none_or(|skipping| now - skipping > DOUBLE_CLICK);
    if !is_settled {
        ui.ctx().request_repaint();
    }
    is_settled
}

/// The controls of a replay.
pub fn transport_ui(ui: &mut Ui, play: &Play, scene: &Scene, rolling: bool, intents: &mut Intents) {
    let steps = play.game().steps();
    let shown = scene.steps_queued;
    ui.label(theme::muted(format!("Step {shown} of {}", steps.len())));
    let mut wanted = shown;
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().interact_size.y = 28.0;
    if ui.add(egui::Slider::new(&mut wanted, 0..=steps.len()).show_value(false)).changed() {
        intents.push(Command::Review(wanted).into());
    }
    // Steps in which nothing is seen to happen, such as the end of a quiet phase, are passed over.
    let shows_something =
        |index: &usize| steps[*index].events.iter().any(|event| narrate::event(&scene.level, event).is_some());
    let earlier = (0..shown.min(steps.len())).rfind(shows_something);
    let later = (shown..steps.len()).find(shows_something);
    let third = widgets::share(ui, 3);
    ui.horizontal(|ui| {
        if button("Back").width(third).enabled(shown > 0).key(Key::ArrowLeft).repeatable().pressed(ui) {
            intents.push(Command::Review(earlier.unwrap_or(0)).into());
        }
        if button(if rolling { "Pause" } else { "Play" })
            .width(third)
            .enabled(later.is_some())
            .key(Key::Space)
            .pressed(ui)
        {
            intents.push(Command::Roll(!rolling).into());
        }
        if button("Forward").width(third).enabled(later.is_some()).key(Key::ArrowRight).repeatable().pressed(ui) {
            intents.extend(later.map(|index| Command::ReviewStep(index).into()));
        }
    });
}

fn leave_replay_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let is_over = play.game().state().winner.is_some();
    if button(if is_over { "Back to the result" } else { "Back to the battle" })
        .width(ui.available_width())
        .primary(true)
        .key(Key::Enter)
        .pressed(ui)
    {
        intents.push(Command::LeaveReview.into());
        if is_over {
            intents.push(Intent::Go(Screen::Result));
        }
    }
}
