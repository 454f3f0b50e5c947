//! The table that a random battle needs for its armies.

use std::sync::Arc;

use rand::Rng;

use super::landscape::{Landscape, camps, lay_out};
use super::terms::CAMPS;
use super::{Blueprint, Part};
use crate::battle::{Battle, Book, Level, QuickBattle, QuickTerms};
use crate::table::{Bounds, Length, Segment};

/// A table, and the ground that an army stands on, from its own edge.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub table: [Length; 2],
    margin: Length,
}

impl Room {
    /// It grows by a fifth for each further army of the usual size, and the armies start as far apart as ever.
    pub fn for_units(book: &dyn Book, units: usize) -> Self {
        let terms = &book.rulebook().quick_battle;
        let [width, depth] = terms.table;
        let further = (units.saturating_sub(1) / usize::from(terms.units.max(1))) as i64;
        Self {
            table: [width + width * further / 5, depth + depth * further / 10],
            margin: depth * 22 / 100 + depth * further / 20,
        }
    }

    /// Sets out each army along its own edge, with its first units in the middle and its last on the wings.
    pub fn draw_up(self, blueprint: &mut Blueprint) -> Result<(), String> {
        let level = blueprint.level().clone();
        let [first, second] = level.sides.each_ref().map(|side| level.army(side.id).collect::<Vec<_>>());
        let [width, depth] = self.table;
        let [west, east] = [width / 20, width - width / 20];
        let [south, north] = [self.margin, depth - self.margin];
        blueprint.draw_up(&first, Segment::new([west, south].into(), [east, south].into()), &second)?;
        blueprint.draw_up(&second, Segment::new([east, north].into(), [west, north].into()), &[])
    }

    /// Whether every base is within the margin of an edge.
    fn holds(self, level: &Arc<Level>) -> bool {
        let [south, north] = [self.margin * 21 / 20, self.table[1] - self.margin * 21 / 20];
        let is_clear = |Bounds { low, high }| high.y <= south.0 || low.y >= north.0;
        let battle = Battle::new(level.clone(), 0);
        battle.is_ok_and(|battle| battle.field().pieces.iter().all(|piece| is_clear(piece.rect.bounds())))
    }

    pub fn lay_out(self, quick: &QuickBattle, terms: QuickTerms, rng: &mut impl Rng) -> Landscape {
        let has_hill = matches!(terms, QuickTerms::Hill | QuickTerms::Camps);
        let mut landscape = lay_out(quick, self.table, self.margin * 11 / 10, has_hill, rng);
        if terms == QuickTerms::Camps {
            landscape.features.extend(camps(self.table, self.margin, CAMPS));
        }
        landscape
    }
}

/// Draws the armies up on the least table that keeps them off the ground between. Their units may be of any size.
pub(super) fn room_enough(blueprint: &mut Blueprint, units: usize) -> Result<Room, String> {
    let book = blueprint.level().book;
    let usual = usize::from(book.rulebook().quick_battle.units);
    let rooms = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64].map(|more| Room::for_units(book, units + more * usual));
    let is_enough = |room: &Room| {
        let size = [Part::Table.set("width", room.table[0]), Part::Table.set("depth", room.table[1])];
        blueprint.edit(&size).is_ok() && room.draw_up(blueprint).is_ok() && room.holds(blueprint.level())
    };
    rooms.into_iter().find(is_enough).ok_or_else(|| "these armies are too big for a quick battle's table".to_owned())
}
