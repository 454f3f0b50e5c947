//! The buttons of a squad of skirmishers. Formations themselves are chosen in the picker.

use bevy_egui::egui::Key;

use super::Formations;
use super::orders::FightOrder;
use super::rules::skirmish;
use super::troop::troop;
use crate::battle::{Field, UnitId};
use crate::ui::battle::{Controls, OrderButton};

const COVER: &str = "Cover saves its shot for the first enemy to move in its range and arc.";

impl Controls for Formations {
    fn buttons(&self, field: Field, unit: UnitId) -> Vec<OrderButton> {
        let Ok(squad) = troop(field, unit) else { return Vec::new() };
        let mut buttons = Vec::new();
        for order in skirmish::propose(field, &squad) {
            match order {
                FightOrder::Split { .. } => buttons.push(OrderButton::new("Split", Key::P, order)),
                FightOrder::Cover { .. } => {
                    buttons.push(OrderButton { help: Some(COVER), ..OrderButton::new("Cover", Key::V, order) })
                }
                // The joins come last, and one is enough.
                FightOrder::Join { .. } if field.check(&order.clone().into()).is_ok() => {
                    buttons.push(OrderButton::new("Join", Key::J, order));
                    break;
                }
                FightOrder::Join { .. } | FightOrder::Form { .. } => {}
            }
        }
        buttons
    }
}
