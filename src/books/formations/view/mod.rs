//! How Formations looks on the table.

mod action;
mod card;
mod figures;
mod parade;

use bevy::prelude::*;

use self::parade::Parade;
use super::keys::Sheet;
use super::numbers::Numbers;
use super::rules::spells;
use super::troop::troop;
use crate::battle::rules::march::Way;
use crate::battle::{Event, Field, Keys, Level, Spell, State, UnitId};
use crate::table::Length;
use crate::view::{Card, Figure, Flourish, Look, Mood, Offer, Remains, Scene, Staging, vec};

/// Feet to an inch of modelling, at which men in a phalanx stand shoulder to shoulder.
const INCH: f32 = 8.0;

pub struct Painted(pub Numbers);

impl Look for Painted {
    fn inch(&self) -> f32 {
        INCH
    }

    fn size(&self, keys: &Keys) -> Vec2 {
        Sheet::of(&self.0, keys)
            .map(|sheet| sheet.men.footprint())
            .map_or(Vec2::ZERO, |size| vec([size.width, size.depth].into()))
    }

    fn card(&self, level: &Level, keys: &Keys) -> Card {
        Sheet::of(&self.0, keys).map(|sheet| card::card(&self.0, level, &sheet)).unwrap_or_default()
    }

    fn figures(&self, state: &State, unit: UnitId, mood: Mood) -> Vec<Figure> {
        Parade::of(&self.0, state, unit).map(|parade| figures::of(&parade, mood)).unwrap_or_default()
    }

    fn fixtures(&self, keys: &Keys) -> Vec<Figure> {
        figures::clouds(keys)
    }

    fn staging(&self, scene: &Scene, event: &Event) -> Option<Staging> {
        action::staging(scene, event)
    }

    fn foresee(&self, state: &mut State, event: &Event) -> Option<UnitId> {
        action::foresee(&self.0, state, event)
    }

    fn remains(&self, scene: &Scene, event: &Event) -> Vec<Remains> {
        action::remains(&self.0, scene, event).unwrap_or_default()
    }

    fn flourishes(&self, scene: &Scene, event: &Event) -> Vec<Flourish> {
        action::flourishes(&self.0, scene, event).unwrap_or_default()
    }

    fn formations(&self, field: Field, unit: UnitId, ranks: Option<u16>) -> Vec<Offer> {
        troop(field, unit).map(|troop| card::offers(field, &troop, ranks)).unwrap_or_default()
    }

    fn hazard(&self, field: Field, unit: UnitId, way: &Way) -> Option<String> {
        card::hazard(field, &troop(field, unit).ok()?, way)
    }

    fn spells(&self, field: Field, unit: UnitId) -> Vec<(Spell, Length)> {
        let Ok(wizard) = troop(field, unit) else { return Vec::new() };
        let known = [spells::FIRE, spells::CLOUD].into_iter().filter(|spell| wizard.magic.spells.contains(spell));
        known.map(|spell| (spell, spells::range(wizard.kit.level, spell))).collect()
    }
}
