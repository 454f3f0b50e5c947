//! The two rounds of a melee, and who has won it.

use std::cmp::Ordering;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::BOUT;
use crate::battle::{
    Action, Contacts, Deed, Die, Effect, Event, Events, Factor, Field, Ordered, Outcome, Question, Roll, RuleId,
    SideId, Throw, Tray, UnitId, Units,
};
use crate::books::divisions::numbers::Numbers;
use crate::books::divisions::stands::{A_RANK, Stands};
use crate::table::Face;

pub const FIRST_ROUND: RuleId = RuleId("division.first-round");
pub const SECOND_ROUND: RuleId = RuleId("division.second-round");
pub const CASUALTIES: RuleId = RuleId("division.casualties");
pub const RESULT: RuleId = RuleId("division.result");
pub const FLANK: RuleId = RuleId("division.flank");

/// `division.flank`: the attacker and the target of each melee, in the order of the charges.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Melees {
    melees: Vec<[UnitId; 2]>,
}

/// The melee being fought.
#[derive(Resource, Default)]
pub struct Bout {
    /// The division whose bound it is comes first.
    pub pair: Option<[UnitId; 2]>,
    /// The hits that each has dealt.
    hits: [u8; 2],
    pub loser: Option<UnitId>,
    /// Those that have lost stands, and have yet to close up.
    pub thinned: Vec<UnitId>,
}

impl Bout {
    pub fn inflict(&mut self, hits: u8, unit: UnitId, stands: &mut Stands, tray: &mut Tray) {
        let lost = stands.suffer(hits);
        if !lost.is_empty() && !self.thinned.contains(&unit) {
            self.thinned.push(unit);
        }
        tray.tell(CASUALTIES, unit, Deed::Fall, lost);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    First,
    Second,
}

impl Round {
    pub fn rule(self) -> RuleId {
        if self == Self::First { FIRST_ROUND } else { SECOND_ROUND }
    }

    /// The place of each stand that rolls, and the highest face with which it hits, when fighting on `face`.
    pub fn dice(self, numbers: &Numbers, stands: &Stands, face: Face) -> Vec<(u16, u8)> {
        let front = (1..).zip(stands.front.iter().map(|&weight| numbers.punch(weight)));
        let rear = (1 + A_RANK as u16..).zip(stands.rear.iter().map(|&weight| numbers.punch(weight).fresh));
        match self {
            Self::First if face != Face::Front => Vec::new(),
            Self::First => front.map(|(place, punch)| (place, punch.opening)).collect(),
            Self::Second => front.map(|(place, punch)| (place, punch.tired)).chain(rear).collect(),
        }
    }
}

/// `division.result`: `Greater` if the first division has won, given the hits that each dealt.
pub fn result([ours, theirs]: [&Stands; 2], [dealt, taken]: [u8; 2]) -> Ordering {
    match (ours.count() > 0, theirs.count() > 0) {
        (true, true) => dealt.cmp(&taken),
        (we_stand, they_stand) => we_stand.cmp(&they_stand),
    }
}

pub(super) fn join_the_queue(ordered: Res<Ordered>, mut melees: ResMut<Melees>) {
    if let Action::Charge(charge) = ordered.0 {
        melees.melees.retain(|pair| !(pair.contains(&charge.unit) && pair.contains(&charge.target)));
        melees.melees.push([charge.unit, charge.target]);
    }
}

/// An earlier melee may have ended a later one.
pub(super) fn fight_each(world: &mut World) {
    let is_locked = |field: Field, [unit, enemy]: [UnitId; 2]| {
        field.get::<Contacts>(unit).is_some_and(|contacts| contacts.face_of(enemy).is_some())
    };
    let mut melees = std::mem::take(&mut world.resource_mut::<Melees>().melees);
    for mut pair in melees.iter().copied() {
        let field = Field::new(world);
        if is_locked(field, pair) {
            pair.sort_by_key(|&unit| field.get(unit) != Some(&field.clock().side));
            world.insert_resource(Bout { pair: Some(pair), ..Bout::default() });
            world.run_schedule(BOUT);
        }
    }
    melees.retain(|&pair| is_locked(Field::new(world), pair));
    world.resource_mut::<Melees>().melees = melees;
}

/// `division.together`: both sides roll, and only then take their losses.
pub(super) fn fight(
    round: Round,
) -> impl FnMut(Res<Numbers>, ResMut<Bout>, Units<(&SideId, &Contacts, &mut Stands)>, Tray) {
    move |numbers, mut bout, mut units, mut tray| {
        let is_standing = |unit: &UnitId| units.get(*unit).is_some_and(|(.., stands)| stands.count() > 0);
        let Some(pair @ [first, second]) = bout.pair.filter(|pair| pair.iter().all(is_standing)) else { return };
        let hits = [(first, second), (second, first)].map(|(unit, target)| {
            let Some(((&side, contacts, stands), (_, theirs, _))) = units.get(unit).zip(units.get(target)) else {
                return 0;
            };
            let question = Question { rule: round.rule(), side, unit, target: Some(target), die: Die::D10 };
            let dice = round.dice(&numbers, stands, contacts.face_of(target).unwrap_or_default());
            let is_unanswered = round == Round::First && theirs.face_of(unit) != Some(Face::Front);
            let factors = Vec::from_iter(is_unanswered.then_some(Factor { rule: FLANK, unit, effect: Effect::Apply }));
            throw(question, &dice, factors, &mut tray)
        });
        for (party, unit) in pair.into_iter().enumerate() {
            bout.hits[party] += hits[party];
            if let Some((.., mut stands)) = units.get_mut(unit) {
                bout.inflict(hits[1 - party], unit, &mut stands, &mut tray);
            }
        }
    }
}

/// A d10 for each stand. Returns the hits.
pub(super) fn throw(question: Question, dice: &[(u16, u8)], factors: Vec<Factor>, tray: &mut Tray) -> u8 {
    let mut roll = Roll { factors, at_most: dice.iter().map(|&(_, most)| most.into()).max(), ..Roll::of(question) };
    for &(place, most) in dice {
        let face = tray.dice.face(question, dice.len());
        roll.add(face, Throw::new(place, 0, most, if face <= most { Outcome::Hit } else { Outcome::Miss }));
    }
    let hits = roll.count(Outcome::Hit) as u8;
    tray.show(Roll { hits: Some(hits.into()), ..roll });
    hits
}

pub(super) fn decide(mut bout: ResMut<Bout>, units: Units<&Stands>, mut events: ResMut<Events>) {
    let Some([unit, target]) = bout.pair else { return };
    let Some((ours, theirs)) = units.get(unit).zip(units.get(target)) else { return };
    let (winner, loser) = match result([ours, theirs], bout.hits) {
        Ordering::Greater => (Some(unit), Some(target)),
        Ordering::Less => (Some(target), Some(unit)),
        Ordering::Equal => (None, None),
    };
    bout.loser = loser;
    events.push(Event::Decide { rule: RESULT, unit, target, hits: bout.hits.map(u16::from), winner });
}
