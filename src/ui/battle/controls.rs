//! What a book adds to the battle screen.

use bevy::prelude::Resource;
use bevy_egui::egui::{Painter, Ui};

use super::hand::{Hand, Plan};
use crate::battle::{Field, Order, UnitId};
use crate::ui::Intents;
use crate::view::{Lens, Scene};

pub trait Controls: Send + Sync {
    /// At the head of the panel, whatever is selected.
    fn status_ui(&self, _: &mut Ui, _: &mut Desk) {}

    /// Under the orders of a unit that the player commands.
    fn unit_ui(&self, _: &mut Ui, _: &mut Desk, _: UnitId) {}

    /// Over the table. A widget put here takes the pointer before the table does.
    fn table_ui(&self, _: &Ui, _: &Painter, _: &Lens, _: &mut Desk) {}
}

/// A book's [`Controls`], which it installs in each battle.
#[derive(Resource)]
pub struct Console(pub &'static dyn Controls);

/// What a book's controls may see and do.
pub struct Desk<'a> {
    pub field: Field<'a>,
    pub scene: &'a Scene,
    pub hand: &'a mut Hand,
    pub intents: &'a mut Intents,
}

impl Desk<'_> {
    pub(super) fn controls(&self) -> Option<&'static dyn Controls> {
        self.field.extension::<Console>().map(|console| console.0)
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
