//! A study fought a moment at a time on one thread, so that a window can draw its figures as they grow.

use super::{Case, LabError, Range};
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
    ranges: Vec<Range>,
    fought: usize,
}

impl Sitting {
    pub fn new(cases: Vec<Case>, players: Players, battles: usize) -> Result<Self, LabError> {
        let ranges = cases.iter().map(Case::range).collect::<Result<_, _>>()?;
        Ok(Self { endings: vec![Vec::new(); cases.len()], cases, players, battles, ranges, fought: 0 })
    }

    /// How many battles every case has had.
    pub fn done(&self) -> usize {
        self.fought / self.cases.len().max(1)
    }

    pub fn is_finished(&self) -> bool {
        self.ranges.is_empty() || self.done() >= self.battles
    }

    /// Keeps the figures so far.
    pub fn stop(&mut self) {
        self.ranges.clear();
    }

    /// Takes the battle in hand one thought further. The cases take turns, with the seeds that `serried lab` uses.
    pub fn step(&mut self) -> Result<(), LabError> {
        let case = self.fought % self.cases.len().max(1);
        let seed = self.done() as u64;
        let Some(range) = self.ranges.get_mut(case) else { return Ok(()) };
        if !range.is_fighting() {
            range.begin(self.players, seed);
        }
        if let Some(tally) = range.step()? {
            let winner = tally.wins.iter().position(|&wins| wins > 0);
            self.endings[case].push(Ending { winner, turns: tally.turns as u16 });
            self.cases[case].tally = self.cases[case].tally.plus(tally);
            self.fought += 1;
        }
        Ok(())
    }
}
