//! `fight.attack`: one unit's men against another's, on the way through gather, modify, roll and apply.

use bevy_ecs::prelude::*;

use super::wounds::WOUNDS;
use crate::battle::{Blow, Deed, Dice, Die, Effect, Outcome, Question, Roll, RuleId, Throw, Tray};
use crate::books::formations::men::{Men, Place};
use crate::books::formations::numbers::Damage;
use crate::books::formations::troop::{Troop, TroopsMut};
use crate::table::{Face, Length};

pub const ATTACK: RuleId = RuleId::new("fight.attack");
pub const ARQUEBUS: RuleId = RuleId::new("fight.arquebus");

/// The attacks of the flight or round being played.
#[derive(Resource, Default)]
pub struct Attacks(pub Vec<Attack>);

#[derive(Clone, Debug)]
pub struct Attack {
    /// Who strikes whom, and the factors that the rules have named.
    pub blow: Blow,
    /// The face that the strikers fight from, in melee.
    pub from: Option<Face>,
    /// What a d20 needs before any factor.
    pub base: i32,
    /// What the factors add to every man's d20.
    pub bonus: i32,
    /// The target's armour and formation count for nothing.
    pub pierces: bool,
    pub damage: Damage,
    /// For a man who has lost his weapon.
    pub spare_damage: Damage,
    pub damage_times: u16,
    /// A hit counts only if this further die shows its highest face.
    pub deflection: Option<Die>,
    pub is_gunpowder: bool,
    /// The men in a position to strike.
    pub line: Vec<Post>,
    /// The men who can be struck.
    pub foes: Vec<Post>,
    pub pairs: Vec<Pair>,
    /// A man whose foe is already down turns on the next one along.
    pub may_switch: bool,
    /// The unit's d10, and with its weapon speed the count that it strikes on.
    pub initiative: (u8, i32),
    pub is_struck: bool,
    pub kills: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub place: Place,
    /// How far along the strikers' face it is.
    pub along: Length,
    /// The change in armour class of whoever stands here.
    pub guard: i8,
    pub is_hit: bool,
    /// He has spent this turn getting past a hedge.
    pub has_passed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub place: Place,
    /// An index into the foes.
    pub foe: usize,
    pub bonus: i8,
}

impl Post {
    pub fn new(place: Place, along: Length) -> Self {
        Self { place, along, guard: 0, is_hit: false, has_passed: false }
    }
}

impl Pair {
    pub fn new(place: Place, foe: usize) -> Self {
        Self { place, foe, bonus: 0 }
    }
}

/// A 1 always misses and a 20 always hits.
pub fn to_hit(needs: i32) -> u8 {
    needs.clamp(2, 20) as u8
}

impl Attack {
    pub fn new(rule: RuleId, striker: &Troop, target: &Troop, base: i32, damage: Damage) -> Self {
        let side = *striker.side;
        let face = target.contacts.face_of(*striker.id);
        Self {
            blow: Blow { rule, side, striker: *striker.id, target: *target.id, face, die: Die::D20, factors: vec![] },
            from: striker.contacts.face_of(*target.id),
            base,
            bonus: 0,
            pierces: false,
            damage,
            spare_damage: damage,
            damage_times: 1,
            deflection: None,
            is_gunpowder: false,
            line: vec![],
            foes: vec![],
            pairs: vec![],
            may_switch: false,
            initiative: (0, 0),
            is_struck: false,
            kills: 0,
        }
    }

    /// A bonus or penalty to hit that is the striker's own.
    pub fn add(&mut self, rule: RuleId, bonus: i8) {
        self.bonus += i32::from(bonus);
        self.blow.favour_striker(rule, Effect::Add(bonus));
    }

    /// A change in the armour class of all the target's men.
    pub fn shelter(&mut self, rule: RuleId, change: i8) {
        self.bonus += i32::from(change);
        self.blow.favour_target(rule, Effect::Armour(change));
    }

    pub fn double_damage(&mut self, rule: RuleId) {
        self.damage_times *= 2;
        self.blow.favour_striker(rule, Effect::DOUBLE);
    }

    pub fn needs(&self, pair: Pair) -> u8 {
        let guard = self.foes.get(pair.foe).map_or(0, |foe| foe.guard);
        to_hit(self.base - self.bonus - i32::from(pair.bonus) - i32::from(guard)).max(self.backfires_on() + 1)
    }

    fn backfires_on(&self) -> u8 {
        if self.is_gunpowder { 2 } else { 0 }
    }

    /// The index of the foe nearest to a point along the face.
    pub fn nearest_foe(&self, along: Length) -> Option<usize> {
        let after = self.foes.partition_point(|foe| foe.along < along);
        (after.saturating_sub(1)..self.foes.len().min(after + 1))
            .min_by_key(|&foe| (self.foes[foe].along - along).abs())
    }

    /// Each pair whose striker stands, with his number and his damage.
    pub fn strikers(&self, men: &Men) -> Vec<(Pair, u16, Damage)> {
        let armed = |man| if men.man(man).is_disarmed { self.spare_damage } else { self.damage };
        self.pairs.iter().filter_map(|&pair| men.at(pair.place).map(|man| (pair, man, armed(man)))).collect()
    }

    /// Rolls for `strikers`, and wounds whoever they hit.
    pub fn resolve(&mut self, strikers: &[(Pair, u16, Damage)], troops: &mut TroopsMut, tray: &mut Tray) {
        let Blow { rule, side, striker: unit, target, die, .. } = self.blow;
        let question = Question { rule, side, unit, target: Some(target), die };
        let mut roll = Roll {
            factors: self.blow.factors.clone(),
            needs: Some(self.base.clamp(0, 99) as u8),
            ..Roll::of(question)
        };
        if let Some(mut enemy) = troops.get_mut(target) {
            for &(pair, man, damage) in strikers {
                let mut hand = Thrower { dice: &mut tray.dice, question, size: strikers.len() };
                let face = hand.throw(die);
                roll.add(face, self.land(self.aimed(pair, &enemy.men), man, face, damage, &mut enemy.men, hand));
            }
        }
        let mut burnt = Vec::new();
        if let Some(mut own) = troops.get_mut(unit) {
            for throw in roll.men.iter().filter(|throw| throw.outcome == Outcome::Backfire) {
                own.men.foul(throw.man);
                if own.men.wound(throw.man, throw.damage) {
                    burnt.push(throw.man);
                }
            }
        }
        let fallen: Vec<_> =
            roll.men.iter().filter(|throw| throw.outcome == Outcome::Kill).map(|throw| throw.foe).collect();
        self.kills = fallen.len() as u16;
        self.is_struck = true;
        tray.show(Roll { hits: Some(roll.count(Outcome::Hit) as u16 + self.kills), ..roll });
        tray.tell(WOUNDS, target, Deed::Fall, fallen);
        tray.tell(ARQUEBUS, unit, Deed::Fall, burnt);
    }

    fn aimed(&self, pair: Pair, enemy: &Men) -> Pair {
        let stands = |&foe: &usize| self.foes.get(foe).is_some_and(|foe| enemy.at(foe.place).is_some());
        let choices = [pair.foe, pair.foe + 1, pair.foe.wrapping_sub(1)];
        Pair { foe: choices.into_iter().filter(|_| self.may_switch).find(stands).unwrap_or(pair.foe), ..pair }
    }

    fn land(&mut self, pair: Pair, man: u16, face: u8, damage: Damage, enemy: &mut Men, mut hand: Thrower) -> Throw {
        let foe = self.foes.get(pair.foe).and_then(|foe| enemy.holder(foe.place)).unwrap_or(0);
        let mut throw = Throw::new(man, foe, self.needs(pair), Outcome::Miss);
        if face <= self.backfires_on() {
            throw.damage = hand.follow(Die::D6, &mut throw).into();
            return Throw { outcome: Outcome::Backfire, ..throw };
        }
        if face < throw.needs {
            return throw;
        }
        if self.deflection.is_some_and(|die| hand.follow(die, &mut throw) < die.highest()) {
            return Throw { outcome: Outcome::Turned, ..throw };
        }
        let mut total = u16::from(damage.plus);
        let mut dice_left = damage.dice;
        while dice_left > 0 {
            let face = hand.follow(damage.die, &mut throw);
            total = total.saturating_add(face.into());
            dice_left -= u8::from(!(self.is_gunpowder && face == damage.die.highest()));
        }
        if let Some(foe) = self.foes.get_mut(pair.foe) {
            foe.is_hit = true;
        }
        let damage = total.saturating_mul(self.damage_times);
        Throw { damage, outcome: if enemy.wound(foe, damage) { Outcome::Kill } else { Outcome::Hit }, ..throw }
    }
}

/// The dice of one man among `size`.
pub struct Thrower<'a> {
    pub dice: &'a mut Dice,
    pub question: Question,
    pub size: usize,
}

impl Thrower<'_> {
    pub fn throw(&mut self, die: Die) -> u8 {
        self.dice.face(Question { die, ..self.question }, self.size)
    }

    /// A further die, which is noted with the first.
    pub fn follow(&mut self, die: Die, first: &mut Throw) -> u8 {
        let face = self.throw(die);
        first.then.push(face);
        face
    }
}
