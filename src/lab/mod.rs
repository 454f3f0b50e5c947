//! Fighting one level many times.

mod duel;

use std::sync::Arc;

pub use duel::{Duel, Party};

use crate::battle::rules::victory::Losses;
use crate::battle::{Battle, Event, Level, Order, Rejection, Snapshot, State, Status, Winner};
use crate::players::{Computer, Players};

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
        let (n, share) = (self.battles.max(1) as f64, self.mean(self.wins[seat]));
        let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        [-spread, spread].map(|side| ((share + Z * Z / (2.0 * n) + side) / (1.0 + Z * Z / n)).clamp(0.0, 1.0))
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

#[derive(Clone, Debug, thiserror::Error)]
pub enum LabError {
    #[error("the level cannot be set up: {0}")]
    Setup(String),
    #[error("with seed {0} an order was refused: {1}")]
    Refused(u64, String),
    #[error("the lab needs two computer players")]
    Unfinished,
}

/// One world, fought over again and again, since a world is dear to build.
pub struct Range {
    battle: Battle,
    start: Snapshot,
}

impl Range {
    pub fn new(level: Arc<Level>) -> Result<Self, LabError> {
        let battle = Battle::new(level, 0).map_err(|error| LabError::Setup(error.to_string()))?;
        Ok(Self { start: battle.snapshot(), battle })
    }

    /// Starting from some moment of a battle.
    pub fn from(level: Arc<Level>, state: &State) -> Result<Self, LabError> {
        let mut battle = Self::new(level)?.battle;
        battle.load(state).map_err(|error| LabError::Setup(error.to_string()))?;
        Ok(Self { start: battle.snapshot(), battle })
    }

    /// The battle that `serried run` plays with the same seed and players.
    pub fn fight(&mut self, players: Players, seed: u64) -> Result<Tally, LabError> {
        self.fight_after(&[], players, seed)
    }

    /// Gives `orders` as far as the first melee that they decide, whose winner is counted as the battle's would be.
    pub fn fight_one_melee(&mut self, orders: &[Order], seed: u64) -> Tally {
        let battle = &mut self.battle;
        battle.restore(&self.start);
        battle.reseed(seed, 0);
        let winner = orders.iter().find_map(|order| {
            battle.apply(order).ok()?;
            battle
                .events()
                .iter()
                .find_map(|event| if let Event::Decide { winner, .. } = *event { Some(winner) } else { None })
        });
        let side = winner.flatten().and_then(|unit| battle.field().get(unit));
        let seat = side.map(|&side| battle.level().seat(side));
        Tally { battles: 1, wins: [0, 1].map(|each| (seat == Some(each)).into()), ..Tally::default() }
    }

    /// Gives whichever of `orders` these dice still allow, and then leaves it to the players.
    pub fn fight_after(&mut self, orders: &[Order], players: Players, seed: u64) -> Result<Tally, LabError> {
        let (battle, mut computer) = (&mut self.battle, Computer::new(players, seed));
        battle.restore(&self.start);
        battle.reseed(seed, 0);
        orders.iter().for_each(|order| _ = battle.apply(order));
        let level = battle.level().clone();
        while let Some(order) = computer.order(battle) {
            battle.apply(&order).map_err(|rejection: Rejection| LabError::Refused(seed, rejection.explain(&level)))?;
        }
        let turn = battle.clock().turn;
        let mut tally =
            Tally { battles: 1, turns: turn.into(), full_length: (turn == level.turns).into(), ..Tally::default() };
        if let Winner::Side(side) = battle.winner().ok_or(LabError::Unfinished)? {
            tally.wins[level.seat(side)] = 1;
        }
        let field = battle.field();
        // A squad that has joined another is gone, but not lost.
        let is_lost = |&unit: &_| {
            field.read::<Status>(unit) == Status::Eliminated && level.book.strength(field, unit).started > 0
        };
        for (seat, side) in level.sides.iter().enumerate() {
            tally.units_lost[seat] =
                field.ids().filter(is_lost).filter(|&unit| field.get(unit) == Some(&side.id)).count() as u64;
            tally.fallen[seat] = Losses::of(field, side.id).fallen.into();
        }
        Ok(tally)
    }
}

/// Fights `battles` battles on the current thread pool, with seeds counting up from `seed`.
#[cfg(not(target_arch = "wasm32"))]
pub fn fight(level: &Arc<Level>, players: Players, seed: u64, battles: u64) -> Result<Tally, LabError> {
    use rayon::prelude::*;

    (0..battles)
        .into_par_iter()
        .map_init(
            || Range::new(level.clone()),
            |range, index| range.as_mut().map_err(|error| error.clone())?.fight(players, seed.wrapping_add(index)),
        )
        .try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
}
