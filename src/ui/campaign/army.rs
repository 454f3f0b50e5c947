//! The Army page: a side's roster, and whom it rests, rebuilds and recruits.

use bevy_egui::egui::{self, Align, Color32, Label, Layout, Rect, Sense, Ui, vec2};

use super::screen::{card_ui, sides_ui};
use super::{Bidding, Campaigning};
use crate::battle::UnitId;
use crate::campaign::wording::supplies;
use crate::campaign::{CampOrders, Moment, Posting, Regiment, War};
use crate::ui::online::Visit;
use crate::ui::screens::section_ui;
use crate::ui::widgets::button;
use crate::ui::{Intents, theme};

const HALE: Color32 = Color32::from_rgb(0x9c, 0xc0, 0x70);

/// One side's orders, as they are being changed.
struct Camp<'a> {
    war: &'a War,
    seat: usize,
    orders: CampOrders,
    is_open: bool,
}

pub(super) fn army_ui(ui: &mut Ui, campaign: &mut Campaigning, visit: Option<&Visit>, intents: &mut Intents) {
    sides_ui(ui, campaign);
    let (war, seat) = (&campaign.war, campaign.seat);
    let is_open = campaign.gives_orders(seat) && !visit.is_some_and(Visit::has_marched);
    let mut camp = Camp { war, seat, orders: war.orders(seat).clone(), is_open };
    if is_open {
        let advise = |ui: &mut Ui| button("Advise me").pressed(ui);
        let about = |ui: &mut Ui| {
            ui.add(
                Label::new(theme::muted(
                    "Resting brings back half of a unit, after the battle. A supply rebuilds a third now.",
                ))
                .wrap(),
            )
        };
        if egui::Sides::new().shrink_left().wrap().show(ui, about, advise).1 {
            camp.orders = war.advice(seat);
        }
    }
    let posted = |posting| war.regiments(seat).filter(move |(_, regiment)| regiment.posting == posting);
    for (unit, regiment) in posted(Posting::Serving) {
        card_ui(ui, |ui| camp.serving_ui(ui, unit, regiment));
    }
    if posted(Posting::ForHire).next().is_some() && war.winner().is_none() {
        section_ui(ui, "To be recruited");
        for (unit, regiment) in posted(Posting::ForHire) {
            card_ui(ui, |ui| camp.recruit_ui(ui, unit, regiment));
        }
    }
    section_ui(ui, "How a campaign works");
    for (title, rule) in war.rules() {
        ui.label(theme::muted(format!("{title}. {rule}")));
    }
    if camp.orders != *war.orders(seat) {
        intents.push(Bidding::Order(seat, camp.orders).into());
    }
}

impl Camp<'_> {
    fn serving_ui(&mut self, ui: &mut Ui, unit: UnitId, regiment: Regiment) {
        let spent = self.orders.spent_on(unit);
        let rebuilt = regiment.rebuilt(spent);
        let is_resting = self.orders.rest.contains(&unit);
        self.row_ui(ui, unit, |camp, ui| {
            camp.duty_ui(ui, unit);
            if regiment.losses() > 0 && camp.is_open {
                camp.rebuild_ui(ui, unit, rebuilt);
            }
        });
        let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
        paint_strength(ui, bar, [regiment, rebuilt, if is_resting { rebuilt.rested() } else { rebuilt }]);
        let ladder = self.war.ladder();
        let mut strength = self.war.strength(rebuilt);
        if is_resting && rebuilt.losses() > 0 {
            strength += &format!(", and {} once rested", rebuilt.rested().left);
        }
        let next = ladder
            .next(regiment.experience)
            .map(|(rank, needed)| format!("{} of {needed} toward {rank}", regiment.experience));
        egui::Sides::new().show(
            ui,
            |ui| ui.label(theme::muted(strength)),
            |ui| ui.label(theme::muted(next.unwrap_or_default())),
        );
    }

    fn recruit_ui(&mut self, ui: &mut Ui, unit: UnitId, regiment: Regiment) {
        let cost = self.war.cost(unit);
        let is_recruited = self.orders.recruit.contains(&unit);
        self.row_ui(ui, unit, |camp, ui| {
            if is_recruited {
                camp.duty_ui(ui, unit);
            }
            let is_affordable = is_recruited || cost <= camp.war.supplies_left(camp.seat, &camp.orders);
            let label = if is_recruited { "Dismiss".to_owned() } else { format!("Recruit: {}", supplies(cost)) };
            let name = format!("Recruit {}", camp.war.roll().name_of(unit));
            if camp.is_open && button(&label).named(&name).enabled(is_affordable).pressed(ui) {
                camp.orders.rest.shift_remove(&unit);
                if !camp.orders.recruit.shift_remove(&unit) {
                    camp.orders.recruit.insert(unit);
                }
            }
        });
        let story = self.war.campaign.enrolment(unit).map_or("", |enrolment| &enrolment.story);
        ui.label(theme::muted(format!("{}. {story}", self.war.strength(regiment))));
    }

    /// A unit's name, kind and rank, with its buttons from the right.
    fn row_ui(&mut self, ui: &mut Ui, unit: UnitId, buttons_ui: impl FnOnce(&mut Self, &mut Ui)) {
        let war = self.war;
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), theme::TOUCH),
            Layout::right_to_left(Align::Center),
            |ui| {
                buttons_ui(self, ui);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let name = ui.add(Label::new(theme::bold(war.roll().name_of(unit)).size(15.5)).truncate());
                    if let Some(enrolment) =
                        war.campaign.enrolment(unit).filter(|enrolment| !enrolment.story.is_empty())
                    {
                        name.on_hover_text(&enrolment.story);
                    }
                    let rank = war.rank_of(unit);
                    let ink = if war.stars(unit).is_empty() { theme::MUTED } else { theme::GOLD };
                    let about = format!("{}{rank} · {}", war.stars(unit), war.kind_of(unit));
                    ui.add(Label::new(theme::muted(about).color(ink)).truncate());
                });
            },
        );
    }

    fn duty_ui(&mut self, ui: &mut Ui, unit: UnitId) {
        let is_resting = self.orders.rest.contains(&unit);
        let label = if is_resting { "Rests" } else { "Marches" };
        if !self.is_open {
            if matches!(self.war.moment(), Moment::Camp | Moment::Battle) {
                ui.label(theme::muted(label));
            }
            return;
        }
        let name = format!("Duty of {}", self.war.roll().name_of(unit));
        if button(label).named(&name).width(78.0).primary(!is_resting).repeatable().pressed(ui)
            && !self.orders.rest.shift_remove(&unit)
        {
            self.orders.rest.insert(unit);
        }
    }

    fn rebuild_ui(&mut self, ui: &mut Ui, unit: UnitId, rebuilt: Regiment) {
        let name = self.war.roll().name_of(unit);
        let spent = self.orders.spent_on(unit) as u8;
        let may_spend = rebuilt.losses() > 0 && self.war.supplies_left(self.seat, &self.orders) > 0;
        if button("Rebuild").named(&format!("Rebuild {name}")).width(70.0).enabled(may_spend).repeatable().pressed(ui) {
            self.orders.rebuild.insert(unit, spent + 1);
        }
        if spent > 0 && button("Undo").named(&format!("Rebuild {name} less")).width(48.0).repeatable().pressed(ui) {
            self.orders.rebuild.insert(unit, spent - 1);
            self.orders.rebuild.retain(|_, spent| *spent > 0);
        }
    }
}

/// As it is, once it is rebuilt, and once it has also rested.
pub(super) fn paint_strength(ui: &Ui, bar: Rect, [now, rebuilt, rested]: [Regiment; 3]) {
    ui.painter().rect_filled(bar, 2, theme::NIGHT);
    for (regiment, fill) in
        [(rested, HALE.lerp_to_gamma(theme::NIGHT, 0.6)), (rebuilt, theme::BRIGHT_GOLD), (now, HALE)]
    {
        ui.painter().rect_filled(bar.split_left_right_at_fraction(regiment.share() as f32).0, 2, fill);
    }
}
