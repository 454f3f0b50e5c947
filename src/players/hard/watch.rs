//! What `hard` makes of its enemy, from the moves that it has seen him make.

use serde::{Deserialize, Serialize};

use crate::battle::{Acted, Battle, Field, Phase, Piece, SideId, UnitId};
use crate::players::{Computer, Player, Players, Tactics, holds_ground, impatience, pace};
use crate::table::Point;

/// An enemy is headlong while this share of his moves have been straight at the nearest foe.
const MOSTLY: f64 = 0.75;

/// How the enemy plays in one trial of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// He answers as `normal` would, and then waits to be attacked.
    Patient,
    /// He keeps coming, but picks his fights.
    Bold,
    /// He goes for whoever is nearest, as `rush` does.
    Headlong,
}

/// For one side of one battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Watch {
    /// The last turn in which he was seen to begin moving.
    turn: u16,
    /// Where `rush` would then have put his units, until what he did has been counted.
    expected: Vec<(UnitId, Point)>,
    moves: u32,
    headlong: u32,
}

impl Watch {
    /// Called while it is his turn.
    pub fn note(&mut self, battle: &Battle) {
        let clock = battle.clock();
        let field = battle.field();
        if clock.phase != Phase::MOVE || clock.turn == self.turn || field.provided::<dyn Tactics>().is_none() {
            return;
        }
        self.turn = clock.turn;
        let Ok(mut scratch) = Battle::new(battle.level().clone(), 0) else { return };
        scratch.restore(&battle.snapshot());
        scratch.take_dice_for_each_unit(0);
        let mut rush = Computer::new(Players([Player::Rush; 2]), 0);
        while scratch.clock() == clock && rush.order(&mut scratch).is_some_and(|order| scratch.apply(&order).is_ok()) {}
        let is_free = |piece: &&Piece| !piece.engaged && !holds_ground(field, piece.id);
        self.expected =
            field.army(clock.side).filter(is_free).map(|it| (it.id, scratch.field().base(it.id).at)).collect();
    }

    /// How to have him play in even trials and in odd ones.
    pub fn tempers(&mut self, now: Field) -> [Temper; 2] {
        for (unit, expected) in std::mem::take(&mut self.expected) {
            let Ok(piece) = now.piece(unit) else { continue };
            let is_headlong = piece.base.at.is_within(pace(now, piece) / 10, expected);
            self.moves = self.moves.saturating_add(1);
            self.headlong = self.headlong.saturating_add(is_headlong.into());
        }
        if self.moves > 0 && f64::from(self.headlong) >= MOSTLY * f64::from(self.moves) {
            [Temper::Headlong; 2]
        } else if keeps_coming(now, now.level.enemy_of(now.clock().side).id) {
            [Temper::Patient, Temper::Bold]
        } else {
            [Temper::Patient; 2]
        }
    }
}

/// Whether an enemy stood still in its last turn. One that was always expected to walk into the trap would be waited
/// for all day.
pub fn stands_fast(field: Field, enemy: SideId) -> bool {
    field.clock().turn > 1 && field.army(enemy).all(|piece| piece.engaged || !field.read::<Acted>(piece.id).moved)
}

/// Whether an enemy may come on regardless, and there is still time to wait for it.
fn keeps_coming(field: Field, enemy: SideId) -> bool {
    field.clock().turn <= 1 || !stands_fast(field, enemy) && impatience(field, field.clock().side) <= 0.7
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::books::SHELF;

    /// What is made of an enemy who moves second, after four turns.
    fn impression_of(enemy: Player) -> [Temper; 2] {
        let level = Arc::new(SHELF.bundled("pitched-battle").unwrap());
        let mut battle = Battle::new(level.clone(), 0).unwrap();
        let mut computer = Computer::new(Players([Player::Idle, enemy]), 0);
        let mut watch = Watch::default();
        while battle.clock().turn <= 4 {
            match level.seat(battle.clock().side) {
                0 => _ = watch.tempers(battle.field()),
                _ => watch.note(&battle),
            }
            let order = computer.order(&mut battle).unwrap();
            battle.apply(&order).unwrap();
        }
        watch.tempers(battle.field())
    }

    #[test]
    fn an_enemy_is_known_by_his_moves() {
        assert_eq!(impression_of(Player::Rush), [Temper::Headlong; 2]);
        assert_eq!(impression_of(Player::NORMAL), [Temper::Patient, Temper::Bold]);
        assert_eq!(impression_of(Player::Idle), [Temper::Patient; 2]);
    }
}
