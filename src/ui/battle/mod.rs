//! The battle screen.

mod army;
pub(super) mod camera;
mod choices;
mod controls;
mod deputy;
mod duties;
mod footer;
mod generalship;
mod gestures;
mod hand;
mod hints;
mod labels;
mod lettering;
pub mod log;
mod marching;
mod odds_card;
pub mod orders;
mod overlay;
mod panel;
pub mod picker;
mod plan;
mod real_dice;
pub mod scoreboard;
pub mod steering;
mod thrown;
mod top_bar;
mod tray;
mod umpire;
mod wings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

pub use controls::{Controls, Desk, OrderButton};
pub use footer::{footer_ui, transport_ui};
pub(super) use generalship::plans_ui;
pub use hand::{Armed, Hand};
pub use labels::Lettered;
pub(super) use labels::{Naming, paint_labels};
pub(super) use marching::paint_diamond;
pub use overlay::{handle_of, outline};
pub use plan::Plan;
pub(super) use real_dice::retype_ui;
pub(super) use thrown::{paint_melee, paint_roll};

use self::camera::Arrows;
use self::hand::Grip;
use super::canvas::{Canvas, Projector};
use super::input::{cursor, focus};
use super::online::strip;
use super::settings::Settings;
use super::{Intents, Pace, Play, Screen, UiSystems, input, theme, widgets};
use crate::view::{Ghosts, Lens, Pose, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_systems(OnExit(Screen::Battle), |mut ghosts: ResMut<Ghosts>| ghosts.0.clear())
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Battle)).in_set(UiSystems::Screen));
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
            .frame(widgets::panel(theme::NIGHT, egui::Margin::symmetric(12, 4)))
            .show(ui, |ui| top_bar::top_bar_ui(ui, &play, &scene, intents));
        if scoreboard::is_kept(&scene.level) {
            egui::Panel::top("scoreboard")
                .exact_size(scoreboard::HEIGHT)
                .show_separator_line(false)
                .frame(widgets::panel(theme::NIGHT, egui::Margin::symmetric(6, 0)))
                .show(ui, |ui| scoreboard::strip_ui(ui, &scene, intents));
        }
        if let Some(visit) = &mut play.online {
            strip::strip_ui(ui, visit, scene.state.winner.is_some(), intents);
        }
        panel::panel_ui(ui, &play, &scene, &mut hand, settings.hints, intents);
        follow_the_hand(ui, &hand, &scene, &mut lens);
        table_ui(ui, &mut play, &scene, &mut hand, &mut lens, intents);
        // What was picked on the table itself is in view already.
        widgets::has_changed(ui, "subject", hand.subject());
        // A move is only a ghost until the server has taken it.
        let unconfirmed = play.online.iter().flat_map(|visit| visit.marches_on_their_way());
        let unconfirmed = unconfirmed.map(|march| (march.unit, Pose::of(&march.end(play.field()))));
        let wanted = Ghosts(hand.ghosts(play.field()).into_iter().chain(unconfirmed).collect());
        if hand.sharpen_odds(&mut play, *pace) | ghosts.set_if_neq(wanted) {
            ui.ctx().request_repaint();
        }
    });
}

/// What has been picked up is next to be worked on the table, so the keys, the camera and the cursor go to it.
fn follow_the_hand(ui: &Ui, hand: &Hand, scene: &Scene, lens: &mut Lens) {
    let is_aiming = matches!(hand.grip, Grip::Leading | Grip::Sending | Grip::Aiming(_))
        || matches!(hand.armed, Some(Armed::Spell(_)));
    if widgets::has_changed(ui, "in hand", (&hand.selected, is_aiming, hand.is_pinned)) {
        focus::release(ui.ctx());
        ui.ctx().request_repaint();
    }
    let subject = hand.subject();
    let is_new = widgets::has_changed(ui, "subject", subject);
    let Some(pose) = subject.and_then(|unit| scene.pose(unit)).filter(|_| hand.grip == Grip::Nothing) else { return };
    if is_new {
        lens.reveal(pose.at);
    }
    if is_new || lens.is_gliding() {
        cursor::lead(ui.ctx(), lens.pos(pose.at));
    }
}

fn table_ui(ui: &mut Ui, play: &mut Play, scene: &Scene, hand: &mut Hand, lens: &mut Lens, intents: &mut Intents) {
    let controls = controls::controls_of(play.field());
    let is_taken_over = controls.is_some_and(|controls| controls.takes_over());
    if let Some(controls) = controls {
        controls.track_ui(ui, &mut Desk::new(play, scene, hand, intents));
    }
    let table = camera::table_ui(ui, scene, lens);
    let home = hand.subject().or(hand.ready.first().copied()).and_then(|unit| scene.pose(unit));
    let arrows =
        if play.review.is_some() { Arrows::Nothing } else { Arrows::Point(home.map(|pose| lens.pos(pose.at))) };
    camera::read(ui, &table, hand.grip == Grip::Table, arrows, scene, lens);
    let painter = ui.painter_at(table.rect);
    let is_pointing = play.online.as_ref().is_some_and(|visit| visit.is_pointing);
    if let Some(visit) = play.online.as_mut().filter(|_| is_pointing) {
        strip::read_pointing(ui, &table, lens, visit, intents);
    } else if play.is_umpired {
        let mut chosen = hand.selected.first().copied();
        intents.extend(umpire::table_ui(&painter, &table, lens, scene, &mut chosen).map(Into::into));
        hand.select(chosen);
    } else {
        gestures::read_common(ui, &table, scene, hand, intents);
        if !is_taken_over {
            gestures::read(ui, &table, lens, scene, play, hand, intents);
        }
    }

    let plans = generalship::on_show(play, scene, hand);
    generalship::paint_arrows(&painter, lens, scene, &plans);
    if !is_taken_over {
        overlay::paint_under_labels(&painter, lens, scene, play, hand);
        marching::paint(&painter, lens, scene, play, hand);
    }
    paint_labels(&painter, lens, scene, &hand.naming(play, lens));
    overlay::paint_over_labels(&painter, lens, scene, play, hand);
    generalship::paint_tasks(&painter, lens, scene, &plans);
    marching::paint_over_labels(&painter, lens, play.field(), hand);
    if let Some(controls) = controls.filter(|_| !play.is_umpired && !is_pointing) {
        controls.table_ui(ui, &table, &painter, lens, &mut Desk::new(play, scene, hand, intents));
    }
    overlay::paint_advice(&painter, lens, play, hand);
    paint_roll(&painter, lens, scene);
    if let Some(visit) = &play.online {
        strip::paint_bubbles(&painter, lens, visit, &scene.level);
    }
    if arrows != Arrows::Nothing {
        cursor::paint(&painter);
    }
    if !widgets::is_narrow(ui) {
        odds_card::float(ui, lens, scene, play.field(), hand);
    }
    camera::zoom_buttons_ui(ui, &table, scene, lens);
}
