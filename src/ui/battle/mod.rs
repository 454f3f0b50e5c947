//! The battle screen.

pub(super) mod camera;
mod controls;
mod footer;
mod gestures;
mod hand;
mod hints;
mod labels;
mod odds_card;
pub mod orders;
mod overlay;
pub mod picker;
mod real_dice;
pub mod steering;
mod thrown;

mod top_bar;
pub mod tray;
mod umpire;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Sense};

pub use controls::{Controls, Desk, Labeller, OrderButton};
pub use footer::{footer_ui, transport_ui};
pub use hand::{Armed, Hand, Plan};
pub(super) use labels::paint_labels;
pub use overlay::{handle_of, outline};
pub(super) use real_dice::retype_ui;
pub(super) use thrown::{paint_melee, paint_roll};

use super::canvas::{Canvas, Projector};
use super::settings::Settings;
use super::{Intents, Pace, Play, Screen, UiSystems, input, theme, widgets};
use crate::view::{Ghosts, Lens, Scene};

const PANEL_WIDTH: f32 = 330.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_systems(OnExit(Screen::Battle), |mut ghosts: ResMut<Ghosts>| ghosts.0.clear())
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Battle)).in_set(UiSystems::Screen));
}

/// What the dice keep of a short panel, however long the card above them.
const LEAST_TRAY: f32 = 120.0;

/// The orders and then the dice: in a column, side by side on an upright tablet, or as one scroll on a phone.
///
/// No scroll is ever inside another, where it would trap a finger.
fn panel_ui(ui: &mut egui::Ui, play: &Play, scene: &Scene, hand: &mut Hand, has_hints: bool, intents: &mut Intents) {
    let question = play.game().battle().pending().map(|pending| (pending.question.unit, pending.tape.len()));
    let clock = scene.state.clock;
    let mut scroll = egui::ScrollArea::vertical().id_salt("orders").min_scrolled_height(0.0);
    // Whatever there is to decide is at the top.
    if widgets::has_changed(
        ui,
        "subject",
        (&hand.selected, question, clock.turn, clock.side, clock.phase, play.is_umpired),
    ) {
        scroll = scroll.vertical_scroll_offset(0.0);
    }
    let mut orders_ui = |ui: &mut egui::Ui, intents: &mut Intents| {
        if play.is_umpired {
            return umpire::umpire_ui(ui, play, hand.selected.first().copied(), intents);
        }
        ui.scope(|ui| orders::orders_ui(ui, play, scene, hand, intents));
        if has_hints && hand.reason.is_none() {
            hints::hint_ui(ui, play, scene, hand, intents);
        }
    };
    if !widgets::is_upright(ui) {
        scroll
            .auto_shrink([false, true])
            .max_height(ui.available_height() - LEAST_TRAY)
            .show(ui, |ui| orders_ui(ui, intents));
        ui.separator();
        tray::tray_ui(ui, play.game(), scene.events_seen, intents);
    } else if ui.available_width() > 2.0 * PANEL_WIDTH - 60.0 {
        ui.columns(2, |columns| {
            scroll.auto_shrink(false).show(&mut columns[0], |ui| orders_ui(ui, intents));
            tray::tray_ui(&mut columns[1], play.game(), scene.events_seen, intents);
        });
    } else {
        scroll.auto_shrink(false).show(ui, |ui| {
            orders_ui(ui, intents);
            ui.separator();
            tray::lines_ui(ui, play.game(), scene.events_seen, intents);
        });
    }
}

/// `Play` is borrowed mutably only for previews, which leave the battle as they found it.
fn draw(
    mut canvas: Canvas,
    mut play: ResMut<Play>,
    mut hand: ResMut<Hand>,
    mut lens: ResMut<Lens>,
    mut ghosts: ResMut<Ghosts>,
    scene: Res<Scene>,
    (settings, pace): (Res<Settings>, Res<Pace>),
) {
    canvas.draw("battle", |ui, intents| {
        hand.uses_touch = input::uses_touch(ui.ctx());
        hand.keep_up(&mut play, &scene);
        egui::Panel::top("bar")
            .exact_size(52.0)
            .show_separator_line(false)
            .frame(widgets::panel(theme::NIGHT, egui::Margin::symmetric(16, 4)))
            .show(ui, |ui| {
                top_bar::top_bar_ui(ui, &play, &scene, intents);
            });
        widgets::side_panel(ui, "panel", widgets::Side::Right, PANEL_WIDTH)
            .frame(widgets::panel(theme::PANEL, 14))
            .show(ui, |ui| {
                if play.is_umpired {
                    return panel_ui(ui, &play, &scene, &mut hand, false, intents);
                }
                egui::Panel::bottom("footer")
                    .frame(egui::Frame::NONE)
                    .show_separator_line(false)
                    .show(ui, |ui| footer_ui(ui, &play, &scene, &mut hand, intents));
                ui.shrink_clip_rect(ui.available_rect_before_wrap().expand2(egui::vec2(14.0, 2.0)));
                if hand.picker.is_some() {
                    return picker::picker_ui(ui, play.field(), &scene, &mut hand, intents);
                }
                let selected = hand.selected.clone();
                panel_ui(ui, &play, &scene, &mut hand, settings.hints, intents);
                if hand.selected != selected
                    && let Some(pose) = hand.selected.first().and_then(|&unit| scene.pose(unit))
                {
                    lens.reveal(pose.at);
                }
            });

        let controls = controls::controls_of(play.field());
        let is_taken_over = controls.is_some_and(|controls| controls.takes_over());
        if let Some(it) = controls {
            it.track_ui(ui, &mut Desk::new(&play, &scene, &mut hand, intents));
        }

        // The table is a widget like any other, so nothing clicks or scrolls through a panel.
        let rect = ui.available_rect_before_wrap();
        let table = ui.allocate_rect(rect, Sense::click_and_drag());
        lens.show_in(ui, rect);
        camera::read(ui, &table, hand.grip == hand::Grip::Table, play.review.is_none(), &scene, &mut lens);
        let painter = ui.painter_at(rect);
        if play.is_umpired {
            let mut chosen = hand.selected.first().copied();
            intents.extend(umpire::table_ui(&painter, &table, &lens, &scene, &mut chosen).map(Into::into));
            hand.select(chosen);
        } else {
            gestures::read_common(ui, &table, &scene, &mut hand, intents);
            if !is_taken_over {
                gestures::read(ui, &table, &lens, &scene, &mut play, &mut hand, intents);
            }
        }
        if hand.sharpen_odds(&mut play, *pace) {
            ui.ctx().request_repaint();
        }

        if !is_taken_over {
            overlay::paint_under_labels(&painter, &lens, &scene, &play, &hand);
        }
        paint_labels(&painter, &lens, &scene, Some(&hand));
        overlay::paint_over_labels(&painter, &lens, &scene, &play, &hand);
        if let Some(controls) = controls.filter(|_| !play.is_umpired) {
            controls.table_ui(ui, &table, &painter, &lens, &mut Desk::new(&play, &scene, &mut hand, intents));
        }
        overlay::paint_advice(&painter, &lens, &play, &hand);
        paint_roll(&painter, &lens, &scene);
        odds_card::show(ui, rect, &lens, &scene, play.field(), &hand);
        camera::zoom_buttons_ui(ui, rect, &scene, &mut lens);
        if ghosts.set_if_neq(Ghosts(hand.ghosts(play.field()))) {
            ui.ctx().request_repaint();
        }
    });
}
