//! The bar over the table: whose turn, which phase, and how to win.

use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, vec2};

use crate::battle::{Clock, Level, Order, Phase, narrate};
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
        if width > 1220.0 {
            ui.scope(|ui| {
                ui.set_max_width(width - 1060.0);
                ui.add(egui::Label::new(theme::heading(&level.title, 24.0)).truncate());
            });
            ui.add_space(8.0);
        }
        ui.allocate_ui_with_layout(vec2(208.0, theme::TOUCH), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(208.0);
            widgets::side_mark(ui, level.seat(clock.side));
            ui.add(egui::Label::new(narrate::moment(level, clock)).truncate());
        });
        let is_roomy = width > 600.0;
        if is_roomy {
            // The dice that end a phase belong to those that follow it.
            let is_between = play.game().battle().pending().is_some_and(|pending| pending.order == Order::EndPhase);
            phases_ui(ui, level, clock, is_between, width > 900.0);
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
            let is_thinking = play.adviser.is_thinking();
            let hint = button(if is_thinking { "Hint…" } else { "Hint" }).bare().width(54.0);
            // While a die is wanted, I is its 18.
            let may_ask = play.awaits_order() && !is_thinking;
            let is_asked = hint.enabled(may_ask).pressed(ui) || may_ask && input::key_pressed(ui, egui::Key::I);
            if is_asked {
                intents.push(Command::Advise.into());
            }
            if !is_roomy {
                return;
            }
            ui.add_space(12.0);
            let objective = egui::Label::new(RichText::new(narrate::objective(level)).size(14.0).color(theme::GOLD))
                .truncate()
                .sense(Sense::click());
            if ui.add(objective).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                intents.push(Intent::Open(Dialog::Briefing));
            }
        });
    });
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
