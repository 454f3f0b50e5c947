//! What a book tells the view about its units.

use std::sync::Arc;

use bevy::prelude::*;

use crate::battle::{Keys, Level, Roll};

pub trait Look: Send + Sync {
    /// How many of the book's units of length an inch of modelling covers. Sprites and scenery scale by it.
    fn inch(&self) -> f32;

    fn card(&self, level: &Level, keys: &Keys) -> Card;

    /// The figures on a unit's base. The list is the same length in every mood, so that each can walk.
    fn figures(&self, keys: &Keys, mood: Mood) -> Vec<Figure>;

    /// The sprites that a unit's casualties leave on the cloth.
    fn fallen(&self, keys: &Keys) -> &'static [&'static str];

    /// Whether a blow is shooting, with its smoke, rather than a clash.
    fn is_shot(&self, roll: &Roll) -> bool;
}

/// A book's [`Look`], which it installs in each battle.
#[derive(Resource)]
pub struct Livery(pub Arc<dyn Look>);

/// What a player needs to know of a unit.
#[derive(Clone, Debug, Default)]
pub struct Card {
    pub kind: &'static str,
    pub strength: u16,
    pub full_strength: u16,
    /// Whether it has ammunition, if it shoots at all.
    pub loaded: Option<bool>,
    pub rows: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mood {
    /// From 0 for fresh to 1 for broken.
    pub losses: f32,
    pub engaged: bool,
    /// An enemy is close.
    pub alert: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub sprite: &'static str,
    /// Modelling inches to the right of the base's centre, and ahead of it.
    pub at: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
    pub scale: Vec2,
    /// Held above the heads, as a pike is.
    pub aloft: bool,
    pub standing: bool,
}
