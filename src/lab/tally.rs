//! What some battles came to.

/// The totals of some battles. They are sums, so they do not depend on how the work was shared out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub battles: u64,
    pub wins: [u64; 2],
    pub turns: u64,
    /// The battles that lasted into their final turn.
    pub full_length: u64,
    pub units_lost: [u64; 2],
    /// Men struck down, in a book that counts them. Those who rout are not among them.
    pub fallen: [u64; 2],
}

impl Tally {
    pub fn draws(&self) -> u64 {
        self.battles - self.wins[0] - self.wins[1]
    }

    /// A total as a mean over the battles.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.battles.max(1) as f64
    }

    /// Wilson's 95% interval for one side's share of wins.
    pub fn interval(&self, seat: usize) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        if self.battles == 0 {
            return [0.0, 1.0];
        }
        let n = self.battles as f64;
        let share = self.mean(self.wins[seat]);
        let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        [-spread, spread].map(|side| ((share + Z * Z / (2.0 * n) + side) / (1.0 + Z * Z / n)).clamp(0.0, 1.0))
    }

    /// To as many places as a report gives.
    pub fn rounded(figure: f64) -> f64 {
        (figure * 1e4).round() / 1e4
    }

    pub fn plus(self, other: Self) -> Self {
        let both = |a: [u64; 2], b: [u64; 2]| [a[0] + b[0], a[1] + b[1]];
        Self {
            battles: self.battles + other.battles,
            wins: both(self.wins, other.wins),
            turns: self.turns + other.turns,
            full_length: self.full_length + other.full_length,
            units_lost: both(self.units_lost, other.units_lost),
            fallen: both(self.fallen, other.fallen),
        }
    }
}
