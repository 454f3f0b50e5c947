//! The Army page: a side's roster, and whom it rests, rebuilds and recruits.

use bevy_egui::egui::{self, Align, Color32, Label, Layout, Rect, Sense, Ui, vec2};
use indexmap::IndexMap;

use super::screen::{cards_ui, sides_ui};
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
    summaries: &'a IndexMap<UnitId, String>,
    seat: usize,
    orders: CampOrders,
    is_open: bool,
}

pub(super) fn army_ui(ui: &mut Ui, campaign: &mut Campaigning, visit: Option<&Visit>, intents: &mut Intents) {
    sides_ui(ui, campaign);
    let (war, seat) = (&campaign.war, campaign.seat);
    let is_open = campaign.gives_orders(seat) && !visit.is_some_and(Visit::has_marched);
    let mut camp = Camp { war, summaries: &campaign.summaries, seat, orders: war.orders(seat).clone(), is_open };
    if is_open {
        camp.advice_ui(ui);
    }
    let posted = |posting| war.regiments(seat).filter(|(_, regiment)| regiment.posting == posting).collect::<Vec<_>>();
    cards_ui(ui, &posted(Posting::Serving), |ui, &(unit, regiment)| camp.serving_ui(ui, unit, regiment));
    if !posted(Posting::ForHire).is_empty() && war.winner().is_none() {
        section_ui(ui, "To be recruited");
        cards_ui(ui, &posted(Posting::ForHire), |ui, &(unit, regiment)| camp.recruit_ui(ui, unit, regiment));
    }
    if camp.orders != *war.orders(seat) {
        intents.push(Bidding::Order(seat, camp.orders).into());
    }
}

impl Camp<'_> {
    fn advice_ui(&mut self, ui: &mut Ui) {
        let war = self.war;
        let advice = if war.decides(war.place()) {
            "This is the last battle, so there is nothing to rest for, and no reason to keep a supply.".to_owned()
        } else {
            format!(
                "One that rests gets back half its strength, after the battle. {} costs a supply, and brings back a third now.",
                war.ladder().remedy
            )
        };
        let advice_ui = |ui: &mut Ui| ui.add(Label::new(theme::muted(advice)).wrap());
        let button_ui = |ui: &mut Ui| button("Advise me").show(ui);
        let (_, advise) = egui::Sides::new().height(theme::TOUCH).shrink_left().wrap().show(ui, advice_ui, button_ui);
        advise
            .response
            .on_hover_text("Sends the strongest, and spends each supply where it adds most. You can change any of it.");
        if advise.inner {
            self.orders = war.advice(self.seat);
        }
    }

    fn serving_ui(&mut self, ui: &mut Ui, unit: UnitId, regiment: Regiment) {
        let spent = self.orders.spent_on(unit);
        let rebuilt = regiment.rebuilt(spent);
        let is_resting = self.orders.rest.contains(&unit) && !self.war.decides(self.war.place());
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

    /// A unit's name and rank, and then what it is, with its buttons from the right.
    fn row_ui(&mut self, ui: &mut Ui, unit: UnitId, buttons_ui: impl FnOnce(&mut Self, &mut Ui)) {
        let war = self.war;
        let name = Label::new(theme::bold(war.roll().name_of(unit)).size(15.5)).truncate();
        let ink = if war.stars(unit).is_empty() { theme::MUTED } else { theme::GOLD };
        let rank = theme::muted(war.rank_of(unit)).color(ink);
        egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.add(name), |ui| ui.label(rank));
        let summary = self.summaries.get(&unit).map_or("", String::as_str);
        let room = vec2(ui.available_width(), theme::TOUCH);
        ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
            buttons_ui(self, ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::muted(summary).size(13.0)).wrap())
            });
        });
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
        if button(self.war.ladder().remedy)
            .named(&format!("Rebuild {name}"))
            .width(70.0)
            .enabled(may_spend)
            .repeatable()
            .pressed(ui)
        {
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
