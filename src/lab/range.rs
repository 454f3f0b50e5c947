//! One world, fought over again and again, since a world is dear to build.

use std::sync::Arc;

use super::{LabError, Tally};
use crate::battle::rules::victory::Losses;
use crate::battle::{Battle, Decision, Level, Order, Snapshot, State, Status, Strength, Winner};
use crate::players::{Computer, Players, Thought};

pub struct Range {
    battle: Battle,
    start: Snapshot,
    /// A battle is called at this melee, for whoever wins it, if it has not ended before.
    melees: Option<u32>,
    fight: Option<Fight>,
}

struct Fight {
    computer: Computer,
    seed: u64,
    melees: u32,
}

impl Range {
    pub fn new(level: Arc<Level>) -> Result<Self, LabError> {
        Self::from(level, None)
    }

    /// Starting from some moment of a battle, or from its beginning.
    pub fn from(level: Arc<Level>, moment: Option<&State>) -> Result<Self, LabError> {
        let unsound = |error: serde_json::Error| LabError::Setup(error.to_string());
        let mut battle = Battle::new(level, 0).map_err(unsound)?;
        moment.map(|state| battle.load(state)).transpose().map_err(unsound)?;
        Ok(Self { start: battle.snapshot(), battle, melees: None, fight: None })
    }

    pub fn start_from(&mut self, moment: &State) -> Result<(), LabError> {
        self.battle.load(moment).map_err(|error| LabError::Setup(error.to_string()))?;
        self.start = self.battle.snapshot();
        Ok(())
    }

    pub fn called_at(self, melees: Option<u32>) -> Self {
        Self { melees, ..self }
    }

    /// The battle that `serried run` plays with the same seed and players.
    pub fn fight(&mut self, players: Players, seed: u64) -> Result<Tally, LabError> {
        self.fight_after(&[], players, seed)
    }

    /// Gives whichever of `orders` these dice still allow, and then leaves it to the players.
    pub fn fight_after(&mut self, orders: &[Order], players: Players, seed: u64) -> Result<Tally, LabError> {
        self.begin(players, seed);
        for order in orders {
            if let Ok(Some(tally)) = self.give(order) {
                return Ok(tally);
            }
        }
        loop {
            if let Some(tally) = self.step()? {
                return Ok(tally);
            }
        }
    }

    pub fn begin(&mut self, players: Players, seed: u64) {
        self.battle.restore(&self.start);
        self.battle.reseed(seed, 0);
        self.fight = Some(Fight { computer: Computer::new(players, seed), seed, melees: 0 });
    }

    /// Takes the battle one thought further, and returns its result once it has one.
    pub fn step(&mut self) -> Result<Option<Tally>, LabError> {
        match self.fight.as_mut().map_or(Thought::Nothing, |fight| fight.computer.think(&mut self.battle)) {
            Thought::Order(order) => self.give(&order),
            Thought::Unfinished => Ok(None),
            Thought::Nothing => {
                let winner = self.battle.winner().ok_or(LabError::Unfinished)?;
                Ok(Some(self.finish(Some(winner).filter(|_| self.melees.is_none_or(|_| self.is_routed())))))
            }
        }
    }

    /// Whether a side has nothing left, so that no further melee could be fought.
    fn is_routed(&self) -> bool {
        self.battle.level().sides.iter().any(|side| self.battle.field().army(side.id).next().is_none())
    }

    fn give(&mut self, order: &Order) -> Result<Option<Tally>, LabError> {
        let Some(fight) = &mut self.fight else { return Ok(None) };
        let battle = &mut self.battle;
        battle.apply(order).map_err(|rejection| LabError::Refused(fight.seed, rejection.explain(battle.level())))?;
        if self.melees.is_some() {
            for event in battle.events().iter() {
                if let Some(Decision { winner, .. }) = event.decision() {
                    fight.melees += 1;
                    if Some(fight.melees) == self.melees {
                        let side = winner.and_then(|unit| battle.field().get(unit).copied());
                        return Ok(Some(self.finish(side.map(Winner::Side))));
                    }
                }
            }
        }
        Ok(None)
    }

    fn finish(&mut self, winner: Option<Winner>) -> Tally {
        self.fight = None;
        let field = self.battle.field();
        let turn = self.battle.clock().turn;
        let level = field.level;
        let mut tally =
            Tally { battles: 1, turns: turn.into(), full_length: (turn == level.turns).into(), ..Tally::default() };
        // A squad that has joined another is gone, but not lost. A hero who is down is lost, but not gone.
        let is_lost = |&unit: &_| {
            let Strength { started, left } = level.book.strength(field, unit);
            started > 0 && (left == 0 || field.read::<Status>(unit) == Status::Eliminated)
        };
        for (seat, side) in level.sides.iter().enumerate() {
            tally.wins[seat] = (winner == Some(Winner::Side(side.id))).into();
            tally.units_lost[seat] =
                field.ids().filter(is_lost).filter(|&unit| field.get(unit) == Some(&side.id)).count() as u64;
            tally.fallen[seat] = Losses::of(field, side.id).fallen.into();
        }
        tally
    }
}
