//! Finding the best of some plans within a budget: all get the same dice, and the laggards are dropped as it goes.

use super::{Arena, Trial};
use crate::players::route::Routes;

/// How many standard errors of a lead are put down to luck.
const WARINESS: f64 = 0.8;

struct Runner {
    entry: Trial,
    /// The sum, and the sum of squares, of what it gained over the first plan with the same dice.
    lead: [f64; 2],
    trials: u32,
}

impl Runner {
    /// Its lead, less what could be luck, so that the first plan stands unless another is really better.
    fn merit(&self) -> f64 {
        let trials = f64::from(self.trials.max(1));
        let [sum, squares] = self.lead;
        let error = ((squares / trials - (sum / trials).powi(2)).max(0.0) / trials).sqrt();
        sum / trials - self.entry.doubt - WARINESS * error
    }
}

pub struct Race {
    /// The plan to beat comes first, and is never dropped.
    runners: Vec<Runner>,
    /// How many are still running, and which is next.
    running: usize,
    next: usize,
    trial: u64,
    /// What the plan to beat scored with this trial's dice.
    par: f64,
    /// The steps that each leg may take, the steps taken in this one, and the legs left.
    a_leg: u32,
    spent: u32,
    legs: u32,
}

impl Race {
    pub fn new(entries: Vec<Trial>, steps: u32, first_trial: u64) -> Self {
        let runners: Vec<_> = entries.into_iter().map(|entry| Runner { entry, lead: [0.0; 2], trials: 0 }).collect();
        let legs = (runners.len().saturating_sub(1) / 3).max(1).ilog2() + 1;
        Self {
            running: runners.len(),
            runners,
            next: 0,
            trial: first_trial,
            par: 0.0,
            a_leg: steps / legs,
            spent: 0,
            legs,
        }
    }

    /// Plays one plan out once. At the finish, returns those that were never dropped, best first.
    pub fn step(&mut self, arena: &mut Arena, routes: &mut Routes) -> Option<Vec<Trial>> {
        if self.running <= 1 || self.legs == 0 {
            self.runners.truncate(self.running);
            self.runners.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            return Some(self.runners.drain(..).map(|runner| runner.entry).collect());
        }
        let runner = &mut self.runners[self.next];
        let (score, steps) = arena.play_out(&mut runner.entry, self.trial, routes);
        if self.next == 0 {
            self.par = score;
        }
        let lead = score - self.par;
        runner.lead = [runner.lead[0] + lead, runner.lead[1] + lead * lead];
        runner.trials += 1;
        self.spent += steps;
        self.next = (self.next + 1) % self.running;
        if self.next == 0 {
            self.trial += 1;
            // Trials go in pairs, since they may alternate between a bold enemy and a patient one.
            if self.spent >= self.a_leg && self.trial.is_multiple_of(2) {
                self.spent = 0;
                self.legs -= 1;
                self.runners[1..self.running].sort_by(|a, b| b.merit().total_cmp(&a.merit()));
                self.running = if self.legs > 0 { 1 + self.running / 2 } else { self.running };
            }
        }
        None
    }
}
