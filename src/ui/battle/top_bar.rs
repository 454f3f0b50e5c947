//! The bar over the table: whose turn, which phase, and how to win.

use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, vec2};

use super::scoreboard;
use crate::battle::{Clock, Level, Order, Phase, brief, narrate};
use crate::players::{Player, Temperament};
use crate::ui::dialogs::Dialog;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, input, theme};
use crate::view::Scene;

pub fn top_bar_ui(ui: &mut Ui, play: &Play, scene: &Scene, intents: &mut Intents) {
    let level = &scene.level;
    let clock = scene.state.clock;
    let width = ui.available_width();
    ui.horizontal_centered(|ui| {
        // The narrower the window, the less there is room to say.
        if width > 1320.0 {
            ui.scope(|ui| {
                ui.set_max_width(width - 1160.0);
                ui.add(egui::Label::new(theme::heading(&level.title, 24.0)).truncate());
            });
            ui.add_space(8.0);
        }
        turn_ui(
            ui,
            level,
            clock,
            play.players().0[level.seat(clock.side)],
            if width > 600.0 { 0.3 * width } else { width - 150.0 },
        );
        let is_roomy = width > 600.0;
        if is_roomy {
            // The dice that end a phase belong to those that follow it.
            let is_between = play.game().battle().pending().is_some_and(|pending| pending.order == Order::EndPhase);
            phases_ui(ui, level, clock, is_between, width > 1100.0);
        }
        if is_roomy && !scoreboard::is_kept(level) {
            strengths_ui(ui, scene);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if button("Menu").bare().width(58.0).pressed(ui) {
                intents.push(Intent::Open(Dialog::Menu));
            }
            if is_roomy {
                let save = || Intent::Open(Dialog::save(play.game()));
                intents.extend(button("Save").bare().width(54.0).pressed(ui).then(save));
                if button("Rules").bare().width(58.0).pressed(ui) {
                    intents.push(Intent::Open(Dialog::Rules(None)));
                }
            }
            if play.online.is_none() {
                hint_ui(ui, play, intents);
            }
            if !is_roomy {
                return;
            }
            ui.add_space(12.0);
            let objective = egui::Label::new(RichText::new(brief::objective(level)).size(14.0).color(theme::GOLD))
                .truncate()
                .sense(Sense::click());
            if ui.add(objective).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                intents.push(Intent::Open(Dialog::Briefing));
            }
        });
    });
}

fn hint_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let is_thinking = play.adviser.is_thinking();
    let hint = button(if is_thinking { "Hint…" } else { "Hint" }).bare().width(54.0);
    // While a die is wanted, I is its 18.
    let may_ask = play.awaits_order() && !is_thinking;
    if hint.enabled(may_ask).pressed(ui) || may_ask && input::key_pressed(ui, egui::Key::I) {
        intents.push(Command::Advise.into());
    }
}

/// The turn in small type over whose it is, which is set smaller rather than cut.
fn turn_ui(ui: &mut Ui, level: &Level, clock: Clock, player: Player, most_width: f32) {
    const LEAST_WIDTH: f32 = 130.0;
    let (turn, side) = narrate::turn_and_side(level, clock);
    let temperament = player.temperament().filter(|&it| it != Temperament::Steady);
    let turn = temperament.map_or(turn.clone(), |it| format!("{turn} · {}", <&str>::from(it)));
    widgets::side_mark(ui, level, level.seat(clock.side));
    let painter = ui.painter().clone();
    let turn = painter.layout_no_wrap(turn, egui::FontId::proportional(12.0), theme::MUTED);
    let set = |size: f32| painter.layout(side.to_owned(), theme::bold_font(size), theme::CREAM, most_width);
    let room = theme::TOUCH - turn.size().y;
    let side =
        [17.0, 15.0, 13.0, 11.0].into_iter().map(set).find(|side| side.size().y <= room).unwrap_or_else(|| set(9.0));
    let (rect, _) = ui.allocate_exact_size(vec2(side.size().x.max(LEAST_WIDTH), theme::TOUCH), Sense::hover());
    let top = rect.left_top() + vec2(0.0, ((room - side.size().y) / 2.0).max(0.0));
    painter.galley(top + vec2(0.0, turn.size().y), side, theme::CREAM);
    painter.galley(top, turn, theme::MUTED);
}

/// How much of each army is left.
fn strengths_ui(ui: &mut Ui, scene: &Scene) {
    ui.add_space(8.0);
    let (rect, response) = ui.allocate_exact_size(vec2(116.0, 32.0), Sense::hover());
    response.on_hover_text("How much of its strength each side has left");
    for (seat, row) in [rect.left_top() + vec2(0.0, 8.0), rect.left_top() + vec2(0.0, 24.0)].into_iter().enumerate() {
        let share = scene.share_left(seat);
        widgets::paint_side(ui.painter(), row + vec2(5.0, 0.0), 9.0, &scene.level, seat);
        let bar = egui::Rect::from_center_size(row + vec2(46.0, 0.0), vec2(64.0, 7.0));
        widgets::paint_strength(ui.painter(), bar, share, &scene.level, seat);
        let figure = format!("{:.0}%", 100.0 * share);
        ui.painter().text(
            row + vec2(116.0, 0.0),
            egui::Align2::RIGHT_CENTER,
            figure,
            theme::bold_font(12.0),
            theme::CREAM,
        );
    }
}

fn phases_ui(ui: &mut Ui, level: &Level, clock: Clock, is_between: bool, has_room: bool) {
    let turn = level
        .book
        .stages()
        .iter()
        .filter(|stage| stage.is_joint || stage.seat == level.seat(clock.side))
        .map(|stage| stage.phase);
    let phases: Vec<_> = if clock.phase == Phase::DEPLOY {
        vec![clock.phase]
    } else {
        turn.filter(|&phase| has_room || phase == clock.phase).collect()
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    for phase in phases {
        let (fill, ink) =
            if phase == clock.phase && !is_between { (theme::GOLD, theme::INK) } else { (theme::CARD, theme::MUTED) };
        let text = ui.painter().layout_no_wrap(narrate::titled(phase.as_str()), theme::bold_font(13.5), ink);
        let (rect, _) = ui.allocate_exact_size(vec2(text.size().x + 24.0, 28.0), Sense::hover());
        ui.painter().rect_filled(rect, 14, fill);
        ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
    }
}
