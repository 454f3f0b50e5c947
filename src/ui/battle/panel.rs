//! The battle's panel: the orders, then the dice or the order of battle, then the footer.

use bevy_egui::egui::{self, Key, Ui};

use super::hand::Hand;
use super::{army, footer_ui, hints, log, odds_card, orders, picker, umpire};
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intents, Play, theme};
use crate::view::Scene;

const WIDTH: f32 = 330.0;
/// What the dice keep of a short panel, however long the card above them.
const LEAST_TRAY: f32 = 130.0;
/// The share of a phone's height that it takes.
const PHONE_SHARE: f32 = 0.46;

pub fn panel_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, has_hints: bool, intents: &mut Intents) {
    let mut panel =
        widgets::side_panel(ui, "panel", widgets::Side::Right, WIDTH).frame(widgets::panel(theme::PANEL, 14));
    if widgets::is_narrow(ui) {
        let height = (PHONE_SHARE * ui.available_height()).clamp(280.0, 400.0);
        panel = panel.exact_size(height).frame(widgets::panel(theme::PANEL, egui::Margin::symmetric(10, 8)));
    }
    panel.show(ui, |ui| {
        if play.is_umpired {
            return body_ui(ui, play, scene, hand, false, intents);
        }
        widgets::footer(ui, "footer", |ui| footer_ui(ui, play, scene, hand, intents));
        ui.shrink_clip_rect(ui.available_rect_before_wrap().expand2(egui::vec2(14.0, 2.0)));
        if hand.picker.is_some() {
            picker::picker_ui(ui, play.field(), scene, hand, intents);
        } else {
            body_ui(ui, play, scene, hand, has_hints, intents);
        }
    });
}

/// In a column, side by side on an upright tablet, or as one scroll on a phone.
///
/// No scroll is ever inside another, where it would trap a finger.
fn body_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, has_hints: bool, intents: &mut Intents) {
    let question = play.game().battle().pending().map(|pending| (pending.question.unit, pending.tape.len()));
    let clock = scene.state.clock;
    let mut scroll = egui::ScrollArea::vertical().id_salt("orders").min_scrolled_height(0.0);
    // Whatever there is to decide is at the top.
    let attack = hand.plan.as_ref().and_then(|plan| plan.order()?.target()).filter(|_| widgets::is_narrow(ui));
    let subject = (&hand.selected, attack, question, clock.turn, clock.side, clock.phase, play.is_umpired);
    if widgets::has_changed(ui, "subject", subject) {
        scroll = scroll.vertical_scroll_offset(0.0);
    }
    if !widgets::is_upright(ui) {
        let scroll = scroll.auto_shrink([false, true]).max_height(ui.available_height() - LEAST_TRAY);
        scroll.show_keyed(ui, |ui| orders_ui(ui, play, scene, hand, has_hints, intents));
        ui.separator();
        pages_ui(ui, play, scene, hand, intents);
    } else if !widgets::is_narrow(ui) {
        ui.columns(2, |columns| {
            scroll
                .auto_shrink(false)
                .show_keyed(&mut columns[0], |ui| orders_ui(ui, play, scene, hand, has_hints, intents));
            pages_ui(&mut columns[1], play, scene, hand, intents);
        });
    } else {
        scroll.auto_shrink(false).show_keyed(ui, |ui| {
            // There is no room for the odds beside their target.
            odds_card::docked_ui(ui, scene, hand);
            orders_ui(ui, play, scene, hand, has_hints, intents);
            ui.separator();
            tabs_ui(ui, hand);
            if hand.shows_the_army {
                army::army_ui(ui, play, scene, hand);
            } else {
                log::lines_ui(ui, play.game(), scene.events_seen, intents);
            }
        });
    }
}

fn orders_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, has_hints: bool, intents: &mut Intents) {
    if play.is_umpired {
        return umpire::umpire_ui(ui, play, hand.selected.first().copied(), intents);
    }
    let has_hints = has_hints && hand.counsel.is_none();
    let comes_first = widgets::is_narrow(ui);
    if has_hints && comes_first {
        ui.spacing_mut().item_spacing.y = 5.0;
        hints::hint_ui(ui, play, scene, hand, intents);
    }
    ui.push_id("orders", |ui| orders::orders_ui(ui, play, scene, hand, intents));
    if has_hints && !comes_first {
        hints::hint_ui(ui, play, scene, hand, intents);
    }
}

fn pages_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, intents: &mut Intents) {
    tabs_ui(ui, hand);
    if hand.shows_the_army {
        let scroll = egui::ScrollArea::vertical().id_salt("army").auto_shrink(false).min_scrolled_height(0.0);
        scroll.show_keyed(ui, |ui| army::army_ui(ui, play, scene, hand));
    } else {
        log::scroll_ui(ui, play.game(), scene.events_seen, intents);
    }
}

fn tabs_ui(ui: &mut Ui, hand: &mut Hand) {
    ui.horizontal(|ui| {
        let half = widgets::share(ui, 2);
        for (label, is_the_army) in [("Dice", false), ("Order of battle", true)] {
            let is_open = hand.shows_the_army == is_the_army;
            let tab = button(label).bare().width(half);
            let tab = if is_open { tab } else { tab.key(Key::U) }.show(ui);
            if is_open {
                ui.painter().hline(tab.response.rect.x_range(), tab.response.rect.bottom() - 1.0, (2.5, theme::GOLD));
            } else if tab.inner {
                hand.shows_the_army = is_the_army;
                ui.ctx().request_repaint();
            }
        }
    });
}
