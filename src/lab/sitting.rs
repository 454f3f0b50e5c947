//! A study fought a moment at a time, so that a window can draw its figures as they grow.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Case, LabError, Range, Tally};
use crate::players::Players;

/// How one battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The winner's seat.
    pub winner: Option<usize>,
    pub turns: u16,
}

pub struct Sitting {
    pub cases: Vec<Case>,
    /// For each case, in the order of their seeds.
    pub endings: Vec<Vec<Ending>>,
    pub players: Players,
    /// How many each case is to have.
    pub battles: usize,
    /// One for each core.
    benches: Vec<Bench>,
    /// Battles are numbered through the cases and then the seeds. They are counted in that order, however they finish.
    begun: AtomicUsize,
    uncounted: BTreeMap<usize, Tally>,
    counted: usize,
}

/// Where one core fights its battles.
struct Bench {
    /// One for each case.
    ranges: Vec<Range>,
    in_hand: Option<usize>,
    finished: Vec<(usize, Tally)>,
}

#[cfg(not(target_arch = "wasm32"))]
mod cores {
    use rayon::prelude::*;

    pub fn count() -> usize {
        rayon::current_num_threads()
    }

    pub fn each<T: Send, E: Send>(
        all: &mut [T],
        work: impl Fn(&mut T) -> Result<(), E> + Sync + Send,
    ) -> Result<(), E> {
        all.par_iter_mut().with_max_len(1).try_for_each(work)
    }
}

/// A page has one thread.
#[cfg(target_arch = "wasm32")]
mod cores {
    pub fn count() -> usize {
        1
    }

    pub fn each<T, E>(all: &mut [T], work: impl Fn(&mut T) -> Result<(), E>) -> Result<(), E> {
        all.iter_mut().try_for_each(work)
    }
}

impl Sitting {
    pub fn new(cases: Vec<Case>, players: Players, battles: usize) -> Result<Self, LabError> {
        let bench = |_| {
            let ranges = cases.iter().map(Case::range).collect::<Result<_, _>>()?;
            Ok(Bench { ranges, in_hand: None, finished: Vec::new() })
        };
        let benches = (0..cores::count()).map(bench).collect::<Result<_, _>>()?;
        let (begun, uncounted) = Default::default();
        Ok(Self {
            endings: vec![Vec::new(); cases.len()],
            cases,
            players,
            battles,
            benches,
            begun,
            uncounted,
            counted: 0,
        })
    }

    /// How many battles every case has had.
    pub fn done(&self) -> usize {
        self.counted / self.cases.len().max(1)
    }

    pub fn is_finished(&self) -> bool {
        self.benches.is_empty() || self.cases.is_empty() || self.done() >= self.battles
    }

    /// Keeps the figures so far.
    pub fn stop(&mut self) {
        self.benches.clear();
    }

    /// Fights on every core, with the seeds that `serried lab` uses. Each core has its own copy of `goes_on`, and asks
    /// it before each thought.
    pub fn work(&mut self, goes_on: impl FnMut() -> bool + Clone + Sync + Send) -> Result<(), LabError> {
        let Self { players, ref begun, .. } = *self;
        let cases = self.cases.len().max(1);
        let in_all = self.battles.saturating_mul(self.cases.len());
        cores::each(&mut self.benches, |bench| {
            let mut goes_on = goes_on.clone();
            while goes_on() {
                let is_fresh = bench.in_hand.is_none();
                let number = *bench.in_hand.get_or_insert_with(|| begun.fetch_add(1, Ordering::Relaxed));
                if number >= in_all {
                    break;
                }
                let range = &mut bench.ranges[number % cases];
                if is_fresh {
                    range.begin(players, (number / cases) as u64);
                }
                if let Some(tally) = range.step()? {
                    bench.finished.push((number, tally));
                    bench.in_hand = None;
                }
            }
            Ok(())
        })?;
        self.uncounted.extend(self.benches.iter_mut().flat_map(|bench| bench.finished.drain(..)));
        while let Some(tally) = self.uncounted.remove(&self.counted) {
            let case = self.counted % cases;
            let winner = tally.wins.iter().position(|&wins| wins > 0);
            self.endings[case].push(Ending { winner, turns: tally.turns as u16 });
            self.cases[case].tally = self.cases[case].tally.plus(tally);
            self.counted += 1;
        }
        Ok(())
    }
}
