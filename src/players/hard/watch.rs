//! What `hard` makes of its enemy, from the moves that it has seen him make.

use crate::battle::{Acted, Battle, Clock, Field, Phase, Piece, SideId, Snapshot};
use crate::players::{Computer, Player, Players, Tactics, holds_ground, impatience, pace};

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
#[derive(Default)]
pub struct Watch {
    /// The battle as it was when he last began to move, until what he did has been counted.
    before: Option<(Clock, Snapshot)>,
    moves: u32,
    headlong: u32,
}

impl Watch {
    /// Called while it is his turn.
    pub fn note(&mut self, battle: &Battle) {
        let clock = battle.clock();
        let is_new = clock.phase == Phase::MOVE && self.before.as_ref().is_none_or(|(seen, _)| *seen != clock);
        if is_new && battle.field().provided::<dyn Tactics>().is_some() {
            self.before = Some((clock, battle.snapshot()));
        }
    }

    /// How to have him play in even trials and in odd ones.
    pub(super) fn tempers(&mut self, now: Field, scratch: &mut Battle) -> [Temper; 2] {
        self.count_his_last_turn(now, scratch);
        if self.moves > 0 && f64::from(self.headlong) >= MOSTLY * f64::from(self.moves) {
            [Temper::Headlong; 2]
        } else if keeps_coming(now, now.level.enemy_of(now.clock().side).id) {
            [Temper::Patient, Temper::Bold]
        } else {
            [Temper::Patient; 2]
        }
    }

    /// Has `rush` take that turn over again, and sees who ends where he put them.
    fn count_his_last_turn(&mut self, now: Field, scratch: &mut Battle) {
        let Some((clock, before)) = self.before.take() else { return };
        scratch.restore(&before);
        scratch.take_dice_for_each_unit(0);
        let is_free = |piece: &&Piece| !piece.engaged && !holds_ground(now, piece.id);
        let free: Vec<_> = scratch.field().army(clock.side).filter(is_free).map(|piece| piece.id).collect();
        let mut rush = Computer::new(Players([Player::Rush; 2]), 0);
        while scratch.clock() == clock && rush.order(scratch).is_some_and(|order| scratch.apply(&order).is_ok()) {}
        for piece in free.into_iter().filter_map(|unit| now.piece(unit).ok()) {
            self.moves += 1;
            self.headlong +=
                u32::from(piece.base.at.is_within(pace(now, piece) / 10, scratch.field().base(piece.id).at));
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
        let [mut battle, mut scratch] = [0, 1].map(|seed| Battle::new(level.clone(), seed).unwrap());
        let mut computer = Computer::new(Players([Player::Idle, enemy]), 0);
        let mut watch = Watch::default();
        while battle.clock().turn <= 4 {
            match level.seat(battle.clock().side) {
                0 => watch.count_his_last_turn(battle.field(), &mut scratch),
                _ => watch.note(&battle),
            }
            let order = computer.order(&mut battle).unwrap();
            battle.apply(&order).unwrap();
        }
        watch.tempers(battle.field(), &mut scratch)
    }

    #[test]
    fn an_enemy_is_known_by_his_moves() {
        assert_eq!(impression_of(Player::Rush), [Temper::Headlong; 2]);
        assert_eq!(impression_of(Player::Normal), [Temper::Patient, Temper::Bold]);
        assert_eq!(impression_of(Player::Idle), [Temper::Patient; 2]);
    }
}
