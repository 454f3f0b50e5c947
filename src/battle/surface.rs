//! How bases may stand on a book's table. Each method takes what would suit an open table, and may answer otherwise.

use crate::table::{Base, Length};

pub trait Surface: Sync {
    /// The nearest place to `base` where a base can stand.
    fn snapped(&self, base: Base) -> Base {
        base
    }

    /// How far to shift something at a time.
    fn step(&self, usual: Length) -> Length {
        usual
    }

    /// The room to leave between two units that are set out side by side.
    fn gap(&self, usual: Length) -> Length {
        usual
    }

    /// The room to leave round a fight.
    fn margin(&self, usual: Length) -> Length {
        usual
    }

    /// How wide a new road or river is.
    fn path_width(&self, usual: Length) -> Length {
        usual
    }

    /// Whether it matters which way a unit faces.
    fn has_facings(&self) -> bool {
        true
    }
}

/// A base may stand anywhere, at any angle.
pub struct OpenTable;

impl Surface for OpenTable {}
