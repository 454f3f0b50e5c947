//! The end of the round: every shape that the chain can reach, one click each, beside Charge.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Key, Rect, RichText, Sense, Stroke, Ui, vec2};

use super::{recall, remember};
use crate::battle::Order;
use crate::battle::narrate::{counted, titled};
use crate::books::shield_wall::creature::foes;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::regroups::{self, Regroup};
use crate::books::shield_wall::rules::manoeuvres;
use crate::books::shield_wall::squares::Body;
use crate::ui::battle::Desk;
use crate::ui::widgets::{self, button};
use crate::ui::{probe, theme};

const A_ROW: usize = 4;

/// The offer under the pointer, for the table to show.
#[derive(Clone)]
pub struct PointedAt(pub Order);

/// The offers, and the position that they were worked out for.
#[derive(Clone)]
struct Offers(u64, Arc<Vec<Regroup>>);

pub fn regroup_ui(ui: &mut Ui, desk: &mut Desk) {
    let field = desk.field;
    let side = desk.field.clock().side;
    ui.label(theme::heading("Regroup or charge", 26.0));
    if let Err(refusal) = manoeuvres::check_regrouping(field, manoeuvres::REGROUP) {
        ui.label(theme::muted(refusal.explain(field.level)));
        return;
    }
    let known = recall::<Offers>(ui).filter(|offers| offers.0 == desk.position).map(|offers| offers.1);
    let offers = known.unwrap_or_else(|| Arc::new(regroups::of(field, side)));
    remember(ui, Some(Offers(desk.position, offers.clone())));
    let enemies: Vec<_> = foes(field, side).map(|foe| foe.body).collect();
    let mut pointed_at = None;
    let width = widgets::share(ui, A_ROW);
    for (row, offers) in offers.chunks(A_ROW).enumerate() {
        ui.horizontal(|ui| {
            for (column, offer) in offers.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(vec2(width, 62.0), Sense::click());
                let name = format!("{} {}", offer.figure.shape.title(), row * A_ROW + column + 1);
                response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
                probe::mark(ui.ctx(), &name, rect.center());
                ui.painter().rect_filled(rect, 7, if response.hovered() { theme::RAISED } else { theme::CARD });
                paint_offer(
                    ui.painter(),
                    rect,
                    offer,
                    &enemies,
                    theme::side_tone(field.level, 1 - field.level.seat(side)),
                );
                if response.clicked() && desk.uses_touch() {
                    desk.pencil(offer.order.clone());
                } else if response.clicked() {
                    desk.give(offer.order.clone());
                    desk.give(Order::EndPhase);
                } else if response.hovered() || response.has_focus() {
                    pointed_at = Some(offer);
                }
            }
        });
    }
    remember(ui, pointed_at.map(|offer| PointedAt(offer.order.clone())));
    if button("Charge!").width(ui.available_width()).key(Key::C).pressed(ui) {
        desk.give(WallOrder::BreakRanks.into());
        desk.give(Order::EndPhase);
    }
    let advice = match (pointed_at, desk.draft().and_then(|order| field.check(order).err())) {
        (Some(offer), _) => {
            format!("{}. Getting there invites {}.", titled(offer.figure.shape.virtue()), counted(offer.provocations, "opportunity attack"))
        }
        (_, Some(refusal)) => refusal.explain(field.level),
        _ => "Pick a shape, drag into one, or stay. A number counts the free blows that it invites. Charge! gives up next round's formation for +5 initiative.".to_owned(),
    };
    ui.label(RichText::new(advice).size(13.0).color(theme::MUTED));
}

/// The shape from above, with the foes who are near it.
fn paint_offer(painter: &egui::Painter, rect: Rect, offer: &Regroup, enemies: &[Body], foe_colour: egui::Color32) {
    let (sketch, caption) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - 16.0);
    let flat = |body: Body| egui::pos2(body.corner.x as f32, -body.corner.y as f32);
    let bounds = Rect::from_points(&offer.places.iter().map(|&place| flat(place)).collect::<Vec<_>>()).expand(1.0);
    let pitch = (sketch.size() / bounds.size()).min_elem().min(11.0);
    let spot = |body: Body| sketch.center() + (flat(body) - bounds.center()) * pitch;
    let near = enemies.iter().flat_map(|foe| foe.squares()).map(|square| spot(Body::small(square)));
    for at in near.filter(|&at| sketch.shrink(pitch * 0.3).contains(at)) {
        painter.circle_stroke(at, pitch * 0.3, Stroke::new(1.0, foe_colour.lerp_to_gamma(theme::CREAM, 0.4)));
    }
    for &place in offer.places.iter() {
        painter.circle_filled(spot(place), pitch * 0.46, theme::GOLD);
    }
    let risk = if offer.provocations > 0 { format!(" · {}", offer.provocations) } else { String::new() };
    painter.text(
        caption.center(),
        Align2::CENTER_CENTER,
        format!("{}{risk}", offer.figure.shape.title()),
        theme::bold_font(12.0),
        theme::CREAM,
    );
}
