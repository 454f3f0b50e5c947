//! Choosing an army from a book's list, and drawing it up.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Blueprint, Edit, Part};
use crate::battle::{Battle, Book, Recruit};
use crate::table::{Base, Bearing, Length, Point};

/// How many of each entry of a side's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army(pub Vec<u8>);

impl Army {
    /// What a side may take, each with its cost.
    pub fn list(book: &dyn Book, seat: usize) -> Vec<(&'static Recruit, u8)> {
        let book = book.rulebook();
        let costs = book.quick_battle.lists.get(seat).or(book.quick_battle.lists.first()).into_iter().flatten();
        costs.filter_map(|(name, &cost)| Some((book.recruits.iter().find(|it| it.name == *name)?, cost))).collect()
    }

    pub fn cost(&self, book: &dyn Book, seat: usize) -> u32 {
        Self::list(book, seat).iter().zip(&self.0).map(|(&(_, cost), &count)| u32::from(cost) * u32::from(count)).sum()
    }

    /// As much as `points` will buy, with no more than half of it in one kind of troops where that can be helped.
    pub(super) fn random(book: &dyn Book, seat: usize, points: u32, rng: &mut impl Rng) -> Self {
        let list = Self::list(book, seat);
        let mut army = Self(vec![0; list.len()]);
        loop {
            let left = points - army.cost(book, seat);
            let cost = |index: usize| u32::from(list[index].1);
            let is_open = |&index: &usize| cost(index) <= left && cost(index) * u32::from(army.0[index]) < points / 2;
            let Some(&index) = (0..list.len()).filter(is_open).collect::<Vec<_>>().choose(rng) else { return army };
            army.0[index] += 1;
        }
    }

    /// Adds it to a level, in rows near its own edge and within `depth` of it.
    pub(super) fn draw_up(&self, blueprint: &mut Blueprint, seat: usize, depth: Length) -> Result<(), String> {
        let level = blueprint.level().clone();
        let facing = Bearing::new(180 * seat as i32);
        // The first of the list stand in the middle, and the last on the wings.
        let list = Self::list(level.book, seat);
        for (&(recruit, _), _) in
            list.iter().zip(&self.0).flat_map(|(entry, &count)| (0..count).map(move |it| (entry, it)))
        {
            blueprint.edit(&[blueprint.recruit(recruit, seat, level.table.middle(), facing)])?;
        }
        // Only the book knows how big the bases are.
        let battle = Battle::new(blueprint.level().clone(), 0).map_err(|error| error.to_string())?;
        let units = blueprint.level().units.iter().enumerate().skip(level.units.len());
        let bases: Vec<_> = units.map(|(index, unit)| (index, battle.field().base(unit.id))).collect();

        let gap = level.book.surface().gap(level.table.width / 30);
        let mut edits = Vec::<Edit>::new();
        let mut front = depth;
        for row in rows(&bases, level.table.width * 9 / 10, gap) {
            let span = row.iter().fold(-gap, |span, (_, base)| span + base.width + gap);
            let mut west = (level.table.width - span) / 2;
            for (index, base) in &row {
                let inset = front - base.depth / 2;
                let at = [west + base.width / 2, if seat == 0 { inset } else { level.table.depth - inset }];
                let at = Point::from(at.map(|length| Length(length.0 / 100 * 100)));
                edits.push(Part::Unit(*index).set("at", at));
                west = west + base.width + gap;
            }
            front = front - row.iter().map(|(_, base)| base.depth).max().unwrap_or_default() - gap / 2;
        }
        blueprint.edit(&edits).map(drop)
    }
}

/// Each row from west to east, filled from its middle outward.
fn rows(bases: &[(usize, Base)], room: Length, gap: Length) -> Vec<Vec<(usize, Base)>> {
    let mut rows = Vec::<Vec<_>>::new();
    let mut span = Length::ZERO;
    for &(index, base) in bases {
        span = span + base.width + gap;
        match rows.last_mut().filter(|_| span - gap <= room) {
            Some(row) => row.insert(row.len() * (row.len() % 2), (index, base)),
            None => {
                rows.push(vec![(index, base)]);
                span = base.width + gap;
            }
        }
    }
    rows
}
