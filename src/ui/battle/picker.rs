//! The formation picker: every choice with its footprint, pace, chance and effects, or why it is not open.

use bevy_egui::egui::{
    self, Painter, Pos2, Rect, RichText, Sense, Stroke, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};

use super::hand::Hand;
use super::plan::Plan;
use crate::battle::{Field, Level, UnitId};
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intents, probe, theme};
use crate::view::{Offer, Scene, vec};

const SKETCH: egui::Vec2 = vec2(52.0, 48.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Picker {
    pub unit: UnitId,
    /// A depth other than the unit's own.
    pub ranks: Option<u16>,
    /// The choice under the pointer.
    pub pointed_at: Option<Offer>,
}

pub fn picker_ui(ui: &mut Ui, field: Field, scene: &Scene, hand: &mut Hand, intents: &mut Intents) {
    let Some(mut picker) = hand.picker.take() else { return };
    let offers = scene.look.formations(field, picker.unit, picker.ranks);
    ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
    let (_, is_closed) = egui::Sides::new().height(theme::TOUCH).shrink_left().truncate().show(
        ui,
        |ui| ui.label(theme::heading(field.level.name_of(picker.unit), 24.0)),
        |ui| button("Close").key(egui::Key::O).pressed(ui),
    );
    let (files, ranks) = offers.first().map_or((0, 0), |offer| (offer.files, offer.ranks));
    if let Some(step) = widgets::stepper(ui, "Ranks", &format!("{files} wide, {ranks} deep")) {
        // Some depths come to the same thing, since every file but the last is full.
        let depths = (1..=8).map(|count| (ranks as i64 + step * count).clamp(1, 1000) as u16);
        let is_new = |&depth: &u16| {
            scene.look.formations(field, picker.unit, Some(depth)).first().is_some_and(|offer| offer.ranks != ranks)
        };
        picker.ranks = depths.into_iter().find(is_new).or(picker.ranks);
        hand.drop_plan();
    }
    let largest = offers
        .iter()
        .map(|offer| vec([offer.base.width, offer.base.depth].into()))
        .fold(bevy::math::Vec2::ONE, |a, b| a.max(b));
    picker.pointed_at = None;
    egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
        for offer in offers {
            let is_chosen = matches!(&hand.plan, Some(Plan::Form(chosen)) if *chosen == offer);
            let row = ui
                .scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                    offer_ui(ui, field.level, &offer, largest.x, scene.seat_of(picker.unit), is_chosen)
                })
                .response;
            row.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, offer.refusal.is_none(), offer.formation.title())
            });
            probe::mark(ui.ctx(), offer.formation.title(), row.rect.center());
            if row.clicked() && is_chosen {
                intents.extend(hand.confirm(field));
            } else if row.clicked() && offer.refusal.is_none() {
                hand.pin(Plan::Form(offer));
            } else if (row.hovered() || row.has_focus()) && !offer.is_current {
                picker.pointed_at = Some(offer);
            }
        }
    });
    if is_closed {
        hand.drop_plan();
    } else {
        hand.picker = Some(picker);
    }
}

fn offer_ui(ui: &mut Ui, level: &Level, offer: &Offer, widest: f32, seat: usize, is_chosen: bool) {
    let is_open = offer.refusal.is_none();
    let fill = if is_open && ui.response().hovered() { theme::RAISED } else { theme::CARD };
    let border = Stroke::new(1.5, if is_chosen { theme::GOLD } else { fill });
    widgets::panel(fill, 6).corner_radius(8).stroke(border).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let (sketch, _) = ui.allocate_exact_size(SKETCH, Sense::hover());
            let colour = if is_open || offer.is_current {
                theme::side_tone(level, seat).lerp_to_gamma(theme::CREAM, 0.3)
            } else {
                theme::MUTED.gamma_multiply(0.5)
            };
            paint_sketch(ui.painter(), sketch, offer, widest, colour);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let ink = if is_open || offer.is_current { theme::CREAM } else { theme::MUTED };
                let cost = if offer.is_current {
                    "as now".to_owned()
                } else if !is_open {
                    String::new()
                } else if offer.chance < 1.0 {
                    format!("{:.0}% to form", 100.0 * offer.chance)
                } else {
                    "no roll".to_owned()
                };
                egui::Sides::new().height(17.0).show(
                    ui,
                    |ui| ui.label(theme::bold(offer.formation.title()).color(ink)),
                    |ui| ui.label(theme::bold(cost).size(12.5).color(theme::GOLD)),
                );
                let spends = if is_open && offer.spends_move { " · takes its move" } else { "" };
                let facts =
                    format!("{} × {} · pace {}{spends}", offer.base.width, level.measure(offer.base.depth), offer.pace);
                ui.label(RichText::new(facts).size(12.0).color(ink));
                ui.label(theme::muted(offer.effects).size(12.0));
                if let Some(refusal) = offer.refusal.filter(|_| !offer.is_current) {
                    ui.label(RichText::new(refusal.explain(level)).size(12.0).color(theme::GOLD));
                }
            });
        });
    });
}

/// The footprint, shrunk less than the widest is, so that a phalanx can still be made out beside a skirmish line.
fn paint_sketch(painter: &Painter, within: Rect, offer: &Offer, widest: f32, colour: egui::Color32) {
    let size = vec([offer.base.width, offer.base.depth].into());
    let scale = (within.width() / (size.x * widest).sqrt()).min(within.height() / size.y);
    let rect = Rect::from_center_size(within.center(), vec2(size.x, size.y) * scale);
    painter.rect_filled(rect.expand(1.0), 1, theme::NIGHT);
    let dot = (rect.width() / offer.files.max(1) as f32 * 0.45).min(1.5);
    for share in places(offer) {
        painter.circle_filled(rect.lerp_inside(share.to_vec2()), dot, colour);
    }
}

/// Each place in the ranks, as shares of the width from the left and of the depth from the front.
pub fn places(&Offer { files, ranks, .. }: &Offer) -> impl Iterator<Item = Pos2> {
    let share = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
    (0..ranks)
        .flat_map(move |rank| (0..files).map(move |file| Pos2::new(share(file, files), share(rank, ranks))))
        .take(600)
}
