//! Exact chances, from every way that the dice of a melee's two rounds can fall. A crowded melee is sampled instead.

use std::cmp::Ordering;

use super::numbers::Numbers;
use super::rules::lights::{self, EVADE, LIGHTS};
use super::rules::melee::{FIRST_ROUND, FLANK, RESULT, Round, SECOND_ROUND, result};
use super::rules::retreat::{RETREAT, Retreat};
use super::stands::{A_RANK, Stands, Troops};
use crate::battle::rules::charge::Charge;
use crate::battle::{
    Action, Battle, Contacts, Contest, Die, Effect, Event, Factor, Field, Odds, Outcomes, Phase, Piece, RuleId, Strike,
    Trial, UnitId, successes,
};
use crate::table::Face;

/// The most hits that a division can score in two rounds, and one for none.
const TOTALS: usize = 3 * A_RANK + 1;

pub fn of(field: Field, action: Action) -> Option<Odds> {
    match action {
        Action::Shoot { unit, target, .. } => Some(shot(field, unit, target)),
        Action::Charge(charge) if field.read::<Troops>(charge.target).is_light() => Some(chase(field, &charge)),
        Action::Charge(charge) => melee(field, &charge),
        _ => None,
    }
}

/// Rounded, so that a sum of tenths reads as the figure that it is.
fn tidy(chance: f64) -> f64 {
    (chance * 1e10).round() / 1e10
}

fn strike(
    rule: RuleId,
    [unit, target]: [UnitId; 2],
    hits: Vec<(u16, f64)>,
    needed: u8,
    factors: Vec<Factor>,
) -> Strike {
    let mean_hits = tidy(hits.iter().map(|&(hits, chance)| f64::from(hits) * chance).sum());
    let eliminates =
        tidy(hits.iter().filter(|&&(hits, _)| hits >= needed.into()).map(|&(_, chance)| chance).sum()) + 0.0;
    let hits = hits.into_iter().map(|(hits, chance)| (hits, tidy(chance))).collect();
    Strike { rule, unit, target, die: Die::D10, factors, hits, mean_hits, eliminates, blows: None, handful: None }
}

fn shot(field: Field, unit: UnitId, target: UnitId) -> Odds {
    let most = field.resource::<Numbers>().shots_hit_on;
    let factor = Factor { rule: LIGHTS, unit, effect: Effect::Replace(most as i8) };
    let strike =
        strike(LIGHTS, [unit, target], hits(&[(1, most)]), field.read::<Stands>(target).hits_left(), vec![factor]);
    Odds { exact: true, strikes: vec![strike], notes: vec![factor], ..Odds::default() }
}

fn chase(field: Field, charge: &Charge) -> Odds {
    let is_caught = lights::escape(field, charge).is_none();
    let outcomes = Outcomes { win: is_caught.into(), tie: (!is_caught).into(), lose: 0.0 };
    let warning =
        Factor { rule: EVADE, unit: charge.target, effect: if is_caught { Effect::Cancel } else { Effect::Apply } };
    Odds { exact: true, melee: Some((charge.face, outcomes)), warnings: vec![warning], ..Odds::default() }
}

fn hits(dice: &[(u16, u8)]) -> Vec<(u16, f64)> {
    successes(dice.iter().map(|&(_, most)| f64::from(most) / 10.0))
}

/// One way that a melee may have gone so far.
#[derive(Clone)]
pub struct Course {
    pub chance: f64,
    pub stands: [Stands; 2],
    /// The hits that each has dealt.
    pub hits: [u8; 2],
}

/// Every way that both rounds may go, when the second division is struck on `face`.
pub fn courses(numbers: &Numbers, stands: [Stands; 2], face: Face) -> Vec<Course> {
    let fight = |courses: Vec<Course>, round: Round| {
        let mut next = Vec::new();
        for course in courses {
            if course.stands.iter().any(|stands| stands.count() == 0) {
                next.push(course);
                continue;
            }
            let [ours, theirs] = [(0, Face::Front), (1, face)]
                .map(|(party, face)| hits(&round.dice(numbers, &course.stands[party], face)));
            for (&(dealt, one), &(taken, other)) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
                let mut after = Course { chance: course.chance * one * other, ..course.clone() };
                for (party, hits) in [dealt as u8, taken as u8].into_iter().enumerate() {
                    after.hits[party] += hits;
                    after.stands[1 - party].suffer(hits);
                }
                next.push(after);
            }
        }
        next
    };
    [Round::First, Round::Second].into_iter().fold(vec![Course { chance: 1.0, stands, hits: [0; 2] }], fight)
}

fn melee(field: Field, charge: &Charge) -> Option<Odds> {
    let (numbers, pair, face) = (field.resource::<Numbers>(), [charge.unit, charge.target], charge.face);
    let (stands, faces) = (pair.map(|unit| field.read::<Stands>(unit)), [Face::Front, face]);
    let (mut outcomes, mut totals) = (Outcomes::default(), [[0.0; TOTALS]; 2]);
    for course in courses(numbers, stands.clone(), face) {
        *match result(course.stands.each_ref(), course.hits) {
            Ordering::Greater => &mut outcomes.win,
            Ordering::Equal => &mut outcomes.tie,
            Ordering::Less => &mut outcomes.lose,
        } += course.chance;
        (0..2).for_each(|party| totals[party][usize::from(course.hits[party])] += course.chance);
    }
    let dice = |round: Round| [0, 1].map(|party| round.dice(numbers, &stands[party], faces[party]));
    let (first, second) = (dice(Round::First), dice(Round::Second));
    let strikes = [0, 1].map(|party| {
        let count = |rule, dice: &Vec<_>| Factor { rule, unit: pair[party], effect: Effect::Count(dice.len() as u16) };
        let factors = vec![count(FIRST_ROUND, &first[party]), count(SECOND_ROUND, &second[party])];
        let hits = (0..).zip(totals[party]).filter(|&(_, chance)| chance > 0.0).collect();
        strike(RESULT, [pair[party], pair[1 - party]], hits, stands[1 - party].hits_left(), factors)
    });
    let needs = |dice: &[(u16, u8)], is_rear: bool| {
        let rank = dice.iter().filter(|&&(place, _)| (usize::from(place) > A_RANK) == is_rear);
        let faces: Vec<_> = rank.map(|(_, most)| most.to_string()).collect();
        if faces.is_empty() { "no dice".to_owned() } else { format!("≤ {}", faces.join(" ")) }
    };
    let comparison = vec![
        ("Round 1", first.each_ref().map(|dice| needs(dice, false))),
        ("Round 2, front", second.each_ref().map(|dice| needs(dice, false))),
        ("Round 2, rear", second.each_ref().map(|dice| needs(dice, true))),
        ("Mean hits", strikes.each_ref().map(|strike| format!("{:.2}", strike.mean_hits))),
    ];
    let flank = (face != Face::Front).then_some(Factor { rule: FLANK, unit: charge.unit, effect: Effect::Apply });
    let exact = !Contest::is_crowded(field, charge);
    let outcomes = Outcomes { win: tidy(outcomes.win), tie: tidy(outcomes.tie), lose: tidy(outcomes.lose) };
    Some(Odds {
        exact,
        melee: Some((face, if exact { outcomes } else { Outcomes::default() })),
        strikes: strikes.into(),
        notes: flank.into_iter().collect(),
        warnings: cornered(field, charge)?,
        comparison,
        ..Odds::default()
    })
}

/// This bound's melees, in their order. The charge has won if anyone beats its target.
pub fn fight_it_out(scratch: &mut Battle, charge: Charge) -> Option<Trial> {
    let pair = [charge.unit, charge.target];
    let stands = |battle: &Battle| pair.map(|unit| u32::from(battle.field().read::<Stands>(unit).count()));
    let before = stands(scratch);
    scratch.act_for(*scratch.field().get(charge.unit)?);
    scratch.perform(Phase::MOVE, Action::Charge(charge));
    let earlier = scratch.events().len();
    scratch.perform(Phase::MELEE, Action::Advance);
    let is_beaten = |loser: UnitId| {
        scratch.events()[earlier..].iter().any(|event| match *event {
            Event::Decide { unit, target, winner: Some(winner), .. } => {
                winner != loser && [unit, target].contains(&loser)
            }
            _ => false,
        })
    };
    let after = stands(scratch);
    Some(Trial {
        is_won: is_beaten(charge.target),
        is_lost: is_beaten(charge.unit) && !is_beaten(charge.target),
        turns: 1,
        own_losses: before[0] - after[0],
        enemy_losses: before[1] - after[1],
    })
}

/// Those of the two that could not survive falling back.
fn cornered(field: Field, charge: &Charge) -> Option<Vec<Factor>> {
    let charger = Piece { base: charge.end, rect: charge.end.rect(), ..*field.piece(charge.unit).ok()? };
    let pieces: Vec<_> =
        field.pieces.iter().map(|piece| if piece.id == charger.id { charger } else { *piece }).collect();
    let (field, side) = (field.with_pieces(&pieces), field.read::<Contacts>(charge.target).side_for(charge.face));
    let both = [(&charger, Face::Front), (field.piece(charge.target).ok()?, side)];
    let doomed = both.into_iter().filter(|&(piece, side)| Retreat::of(field, piece, side).is_fatal(field));
    Some(doomed.map(|(piece, _)| Factor { rule: RETREAT, unit: piece.id, effect: Effect::Cancel }).collect())
}
