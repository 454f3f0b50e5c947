//! The battle screen of Shield Wall, which has its own panel, its own gestures and an initiative track.

mod gestures;
mod marks;
mod outlook;
mod panel;
mod reactions;
mod regrouping;
mod tokens;
mod track;

use bevy::math::Vec2;
use bevy_egui::egui::{Id, Painter, Response, Ui};

use super::ShieldWall;
use super::rules::chain;
use super::rules::round::{ACT, DECLARE, REGROUP};
use crate::battle::{Field, Order};
use crate::ui::battle::{Controls, Desk};
use crate::view::{Lens, Scene};

impl Controls for ShieldWall {
    fn paint_marks(&self, painter: &Painter, lens: &Lens, scene: &Scene) {
        tokens::paint_tokens(painter, lens, scene);
    }

    fn captions(&self, scene: &Scene) -> Vec<(Vec2, String)> {
        let title = |mark| if let marks::Mark::Title(at, title) = mark { Some((at, title)) } else { None };
        marks::of(scene).into_iter().filter_map(title).collect()
    }

    fn takes_over(&self) -> bool {
        true
    }

    fn status_ui(&self, ui: &mut Ui, desk: &mut Desk) {
        panel::panel_ui(ui, desk);
    }

    fn track_ui(&self, ui: &mut Ui, desk: &mut Desk) {
        track::track_ui(ui, desk);
    }

    fn table_ui(&self, ui: &Ui, table: &Response, painter: &Painter, lens: &Lens, desk: &mut Desk) {
        gestures::table_ui(ui, table, painter, lens, desk);
    }

    fn ending(&self, field: Field) -> Option<(&'static str, Option<Order>)> {
        match field.clock().phase {
            DECLARE if let Some(order) = chain::declaration(field) => Some(("Battle Formation", Some(order))),
            DECLARE => Some(("Begin the round", None)),
            ACT => Some(("End turn", None)),
            REGROUP => Some(("End round", None)),
            _ => None,
        }
    }
}

/// What egui keeps from one frame to the next, between the panel and the table.
fn recall<T: Clone + Send + Sync + 'static>(ui: &Ui) -> Option<T> {
    ui.data(|data| data.get_temp::<Option<T>>(Id::new("shield wall"))).flatten()
}

fn remember<T: Clone + Send + Sync + 'static>(ui: &Ui, value: Option<T>) {
    ui.data_mut(|data| _ = data.insert_temp(Id::new("shield wall"), value));
}
