//! Choosing an army from a book's list.

use indexmap::IndexMap;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Blueprint;
use crate::battle::{Book, Price, Recruit};
use crate::table::Bearing;

/// How many armies are drawn to find a match, and the gap in cost, as a percentage, that is as good as none.
const CANDIDATES: usize = 100;
const FAIR_GAP: u32 = 2;

/// How many of each entry of a side's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army(pub Vec<u8>);

impl Army {
    pub const MOST_UNITS: usize = 20;

    /// What a side may take.
    pub fn list(book: &dyn Book, seat: usize) -> Vec<(&'static Recruit, Price)> {
        let book = book.rulebook();
        let prices = book.quick_battle.lists.get(seat).or(book.quick_battle.lists.first()).into_iter().flatten();
        prices.filter_map(|(name, &price)| Some((book.recruits.iter().find(|it| it.name == *name)?, price))).collect()
    }

    pub fn units(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn cost(&self, book: &dyn Book, seat: usize) -> u32 {
        Self::list(book, seat)
            .iter()
            .zip(&self.0)
            .map(|((_, price), &count)| u32::from(price.cost) * u32::from(count))
            .sum()
    }

    /// It grows by what it most lacks beside a random army of that size, and shrinks by its commonest kind.
    pub(super) fn brought_to(mut self, book: &dyn Book, seat: usize, units: usize, rng: &mut impl Rng) -> Self {
        for _ in units..self.units() {
            if let Some(commonest) = self.0.iter_mut().max_by_key(|count| **count) {
                *commonest -= 1;
            }
        }
        let model = Self::random(book, seat, units, rng);
        for _ in self.units()..units {
            let kinds = self.0.iter_mut().zip(model.0.iter().copied());
            if let Some((scarcest, _)) = kinds.max_by_key(|(count, usual)| usual.saturating_sub(**count)) {
                *scarcest += 1;
            }
        }
        self
    }

    pub(super) fn random(book: &dyn Book, seat: usize, units: usize, rng: &mut impl Rng) -> Self {
        Self(vec![0; Self::list(book, seat).len()]).filled(book, seat, units, rng)
    }

    /// With more drawn until it has `units`, and no more than half of them of one kind where that can be helped.
    fn filled(mut self, book: &dyn Book, seat: usize, units: usize, rng: &mut impl Rng) -> Self {
        let list = Self::list(book, seat);
        while self.units() < units {
            let wanted = units - self.units();
            let listed = book.rulebook().quick_battle.armies.choose(rng).map(|army| part_of(&list, army, wanted));
            let drawn = match listed.filter(|units| !units.is_empty()) {
                Some(units) => units,
                None => {
                    let is_open = |index: usize| 2 * usize::from(self.0[index]) < units;
                    let often = |index: usize| u32::from(list[index].1.often) * if is_open(index) { 100 } else { 1 };
                    let indices: Vec<_> = (0..list.len()).collect();
                    vec![indices.choose_weighted(rng, |&index| often(index)).copied().unwrap_or(0)]
                }
            };
            for index in drawn {
                self.0[index] += 1;
            }
        }
        self
    }

    /// An army for `seat` with as many units as this one of the other's, and a cost as near as can be to `percent` of its.
    pub(super) fn opponent(&self, book: &dyn Book, seat: usize, percent: u32, rng: &mut impl Rng) -> Self {
        let terms = &book.rulebook().quick_battle;
        let units = self.units();
        // Armies from one list are much alike, as those of one war are. Costs cannot tell how two strangers would fare.
        let is_akin = terms.lists.len() == 1 && terms.armies.is_empty();
        let candidates = (0..CANDIDATES).map(|_| {
            if is_akin {
                self.without(units.div_ceil(5), rng).filled(book, seat, units, rng)
            } else {
                Self::random(book, seat, units, rng)
            }
        });
        let cost = self.cost(book, 1 - seat) * percent / 100;
        let gap = |army: &Self| army.cost(book, seat).abs_diff(cost) * 100 / cost.max(1);
        // It is a mirror image only if nothing else comes near.
        let best = candidates.min_by_key(|army| gap(army).max(if army == self { FAIR_GAP + 1 } else { FAIR_GAP }));
        best.unwrap_or_else(|| self.clone())
    }

    fn without(&self, units: usize, rng: &mut impl Rng) -> Self {
        let mut army = self.clone();
        let all: Vec<_> =
            self.0.iter().enumerate().flat_map(|(index, &count)| std::iter::repeat_n(index, count.into())).collect();
        for &index in all.sample(rng, units) {
            army.0[index] -= 1;
        }
        army
    }

    /// Adds it to a level, all in one place.
    pub(super) fn enlist(&self, blueprint: &mut Blueprint, seat: usize) -> Result<(), String> {
        let level = blueprint.level().clone();
        for (&(recruit, _), &count) in Self::list(level.book, seat).iter().zip(&self.0) {
            for _ in 0..count {
                blueprint.edit(&[blueprint.recruit(recruit, seat, level.table.middle(), Bearing::default())])?;
            }
        }
        Ok(())
    }
}

/// The places in `list` of the units of one of a book's armies, or of a fair sample of them if fewer are `wanted`.
fn part_of(list: &[(&Recruit, Price)], army: &IndexMap<String, u8>, wanted: usize) -> Vec<usize> {
    let count = |recruit: &Recruit| army.get(&recruit.name).map_or(0, |&count| count.into());
    let all: Vec<_> =
        list.iter().enumerate().flat_map(|(index, (recruit, _))| std::iter::repeat_n(index, count(recruit))).collect();
    let taken = wanted.min(all.len());
    (0..taken).map(|number| all[number * all.len() / taken]).collect()
}
