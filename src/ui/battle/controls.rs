//! What a book adds to the battle screen.

use bevy::math::Vec2;
use bevy_egui::egui::{Key, Painter, Response, Ui};

use super::hand::{Grip, Hand};
use super::plan::Plan;
use crate::battle::{Field, Odds, Order, Pending, Refusal, UnitId};
use crate::ui::{Intents, Play};
use crate::view::{Lens, Scene};

pub trait Controls: Send + Sync {
    /// Whether these stand in for the usual panel and gestures, rather than adding to them.
    fn takes_over(&self) -> bool {
        false
    }

    /// Beside Move and Charge, for a unit that is not in melee. One that the rules refuse is greyed.
    fn buttons(&self, _: Field, _: UnitId) -> Vec<OrderButton> {
        Vec::new()
    }

    /// Painted over the table and under its labels, on every screen that shows it.
    fn paint_marks(&self, _: &Painter, _: &Lens, _: &Scene) {}

    /// Notes to be written near places on the table, where there is room.
    fn captions(&self, _: &Scene) -> Vec<(Vec2, String)> {
        Vec::new()
    }

    /// Along the top of the table.
    fn track_ui(&self, _: &mut Ui, _: &mut Desk) {}

    /// What the button that ends one of the book's own phases says, and any order that it gives first.
    fn ending(&self, _: Field) -> Option<(&'static str, Option<Order>)> {
        None
    }

    /// At the head of the panel, whatever is selected.
    fn status_ui(&self, _: &mut Ui, _: &mut Desk) {}

    /// Under the orders of a unit that the player commands.
    fn unit_ui(&self, _: &mut Ui, _: &mut Desk, _: UnitId) {}

    /// Over the table. A widget put here takes the pointer before the table does.
    fn table_ui(&self, _: &Ui, _table: &Response, _: &Painter, _: &Lens, _: &mut Desk) {}
}

/// One of a book's own orders, as the panel offers it.
pub struct OrderButton {
    pub label: &'static str,
    pub key: Key,
    pub order: Order,
    /// It is lit, as the obvious thing to do.
    pub is_urgent: bool,
    /// Said under the buttons while it can be pressed.
    pub help: Option<&'static str>,
}

impl OrderButton {
    pub fn new(label: &'static str, key: Key, order: impl Into<Order>) -> Self {
        Self { label, key, order: order.into(), is_urgent: false, help: None }
    }
}

/// What a book's controls may see and do.
pub struct Desk<'a> {
    pub field: Field<'a>,
    /// The question that waits for a person, once the table has caught up with it.
    pub pending: Option<&'a Pending>,
    /// Differs whenever the position does.
    pub position: u64,
    pub scene: &'a Scene,
    pub hand: &'a mut Hand,
    pub intents: &'a mut Intents,
}

pub(super) fn controls_of(field: Field) -> Option<&'static dyn Controls> {
    field.provided()
}

impl<'a> Desk<'a> {
    pub(super) fn new(play: &'a Play, scene: &'a Scene, hand: &'a mut Hand, intents: &'a mut Intents) -> Self {
        let pending =
            play.game().battle().pending().filter(|_| play.review.is_none() && !scene.is_busy() && play.is_asked());
        let position = play.revision ^ play.game().seed().rotate_left(32);
        Self { field: play.field(), pending, position, scene, hand, intents }
    }

    /// Whether orders can be given now.
    pub fn is_live(&self) -> bool {
        self.hand.is_live
    }

    pub fn uses_touch(&self) -> bool {
        self.hand.uses_touch
    }

    /// The attack or the draft that waits to be confirmed.
    pub fn pinned(&self) -> Option<&Order> {
        self.draft().or(self.hand.plan.as_ref().filter(|_| self.hand.is_pinned).and_then(Plan::order))
    }

    /// Shows an attack's odds: until it is confirmed or cancelled if `pins`, and otherwise in passing.
    pub fn weigh(&mut self, order: Order, odds: Result<Odds, Refusal>, pins: bool) {
        if pins {
            self.hand.pin(Plan::Attack(order, odds));
        } else if !self.hand.is_pinned {
            self.hand.plan = Some(Plan::Attack(order, odds));
        }
    }

    pub fn stop_weighing(&mut self) {
        self.hand.plan.take_if(|_| !self.hand.is_pinned);
    }

    /// Gives a drag that has hold of nothing to the camera, or takes it back.
    pub fn pan_by_drag(&mut self, pans: bool) {
        self.hand.grip = if pans { Grip::Table } else { Grip::Nothing };
    }

    /// The selected unit, if the player can give it orders now.
    pub fn commanded(&self) -> Option<UnitId> {
        self.hand.commanded(self.field)
    }

    /// The order that waits to be confirmed.
    pub fn draft(&self) -> Option<&Order> {
        if let Some(Plan::Draft(order, _)) = &self.hand.plan { Some(order) } else { None }
    }

    /// Puts an order up to be confirmed or cancelled.
    pub fn pencil(&mut self, order: Order) {
        let refusal = self.field.check(&order).err();
        self.hand.pin(Plan::Draft(order, refusal));
    }

    pub fn rub_out(&mut self) {
        self.hand.drop_plan();
    }

    pub fn give(&mut self, order: Order) {
        self.hand.drop_plan();
        self.intents.push(order.into());
    }
}
