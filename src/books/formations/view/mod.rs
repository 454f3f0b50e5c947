//! How Formations looks on the table.

mod action;
mod card;
mod figures;
mod parade;

use bevy::prelude::*;

use self::parade::Parade;
use super::Formations;
use super::rules::spells;
use super::troop::{CLOUD, FIRE, troop};
use crate::battle::rules::march::Way;
use crate::battle::{Event, Field, Spell, UnitId};
use crate::table::Length;
use crate::view::{Card, Figure, Flourish, Look, Mood, Offer, Remains, Scene, Staging};

/// Feet to an inch of modelling, at which men in a phalanx stand shoulder to shoulder.
const INCH: f32 = 8.0;

impl Look for Formations {
    fn inch(&self) -> f32 {
        INCH
    }

    fn card(&self, field: Field, unit: UnitId) -> Card {
        troop(field, unit).map(|troop| card::card(field, &troop)).unwrap_or_default()
    }

    fn figures(&self, scene: &Scene, unit: UnitId, mood: Mood) -> Vec<Figure> {
        Parade::of(scene.field(), unit).map(|parade| figures::of(&parade, mood)).unwrap_or_default()
    }

    fn fixtures(&self, field: Field, unit: UnitId) -> Vec<Figure> {
        field.get(unit).map(figures::clouds).unwrap_or_default()
    }

    fn staging(&self, scene: &Scene, event: &Event) -> Option<Staging> {
        action::staging(scene, event)
    }

    fn remains(&self, scene: &Scene, event: &Event) -> Vec<Remains> {
        action::remains(scene, event).unwrap_or_default()
    }

    fn flourishes(&self, scene: &Scene, event: &Event) -> Vec<Flourish> {
        action::flourishes(scene, event).unwrap_or_default()
    }

    fn formations(&self, field: Field, unit: UnitId, ranks: Option<u16>) -> Vec<Offer> {
        troop(field, unit).map(|troop| card::offers(field, &troop, ranks)).unwrap_or_default()
    }

    fn hazard(&self, field: Field, unit: UnitId, way: &Way) -> Option<String> {
        card::hazard(field, &troop(field, unit).ok()?, way)
    }

    fn spells(&self, field: Field, unit: UnitId) -> Vec<(Spell, Length)> {
        let Ok(wizard) = troop(field, unit) else { return Vec::new() };
        let known = [FIRE, CLOUD].into_iter().filter(|spell| wizard.magic.spells.contains(spell));
        known.map(|spell| (spell, spells::range(wizard.kit.level, spell))).collect()
    }
}
