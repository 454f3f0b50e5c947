//! The book's one button.

use bevy_egui::egui::Key;

use super::PikeAndShot;
use super::orders::ShotOrder;
use super::troops::{Numbers, profile};
use crate::battle::{Ammo, Field, UnitId};
use crate::ui::battle::{Controls, OrderButton};

impl Controls for PikeAndShot {
    fn buttons(&self, field: Field, unit: UnitId) -> Vec<OrderButton> {
        let is_unloaded = profile(field, unit).shoots && !field.read::<Ammo>(unit).is_loaded();
        if is_unloaded && field.resource::<Numbers>().reload {
            vec![OrderButton { is_urgent: true, ..OrderButton::new("Reload", Key::R, ShotOrder::Reload { unit }) }]
        } else {
            Vec::new()
        }
    }
}
