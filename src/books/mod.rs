//! The rule books. Nothing outside this folder names one.

pub mod battle_lines;
pub mod divisions;
pub mod formations;
pub mod pike_and_shot;
pub mod shield_wall;

use crate::files::Shelf;

/// The registry: a new book is one folder and one entry here.
pub const SHELF: Shelf = Shelf(&[
    &pike_and_shot::PikeAndShot,
    &formations::Formations,
    &battle_lines::BattleLines,
    &divisions::Divisions,
    &shield_wall::ShieldWall,
]);
