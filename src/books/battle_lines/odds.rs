//! The chances of a charge. The first blows are exact; the melee's end is sampled, by playing the rules themselves.

use super::events::LineEvent;
use super::line::{Creature, Line};
use super::rules::ISOLATE;
use super::rules::melee::{Attack, Attacks, chance};
use super::rules::spacing::STRETCH;
use super::wording::times;
use crate::battle::rules::charge::Charge;
use crate::battle::{
    Action, Battle, Compared, Contacts, Contest, Effect, Event, Factor, Field, Handful, Odds, Outcomes, Phase, Status,
    Strike, Trial, UnitId, successes,
};

/// A melee that lasts longer than this many phases is counted as a tie.
const LONGEST_MELEE: u32 = 100;

/// What contact made of the charger and of the target.
struct Contact {
    lines: [Vec<UnitId>; 2],
    warnings: Vec<Factor>,
}

fn make_contact(scratch: &mut Battle, charge: Charge) -> Contact {
    let earlier = scratch.events().len();
    scratch.perform(Phase::MOVE, Action::Charge(charge));
    let mut contact = Contact { lines: [vec![charge.unit], vec![charge.target]], warnings: Vec::new() };
    for event in &scratch.events()[earlier..] {
        match *event {
            _ if let Some(&LineEvent::Scatter { rule, unit, ref lines }) = event.own() => {
                contact.lines[usize::from(unit == charge.target)] = lines.iter().map(|line| line.unit).collect();
                contact.warnings.push(Factor { rule, unit, effect: Effect::Count(lines.len() as u16) });
            }
            Event::Eliminate { rule: STRETCH, unit } => {
                contact.warnings.push(Factor { rule: STRETCH, unit, effect: Effect::Apply });
            }
            _ => {}
        }
    }
    contact
}

pub fn weigh(scratch: &mut Battle, charge: Charge) -> Odds {
    let Contact { lines: [ours, theirs], warnings } = make_contact(scratch, charge);
    let Attacks(mut attacks) = scratch.preview(scratch.clock().side, Phase::MELEE, Action::Advance);
    let is_between = |attack: &Attack, [from, to]: [&Vec<UnitId>; 2]| {
        from.contains(&attack.blow.striker) && to.contains(&attack.blow.target)
    };
    attacks.retain(|attack| is_between(attack, [&ours, &theirs]) || is_between(attack, [&theirs, &ours]));
    attacks.sort_by_key(|attack| !ours.contains(&attack.blow.striker));
    let field = scratch.field();
    Odds {
        melee: Some((charge.face, Outcomes::default())),
        strikes: attacks.iter().map(|attack| strike(field, attack)).collect(),
        comparison: attacks.first().and_then(|first| compare(field, first, &attacks)).unwrap_or_default(),
        warnings,
        ..Odds::default()
    }
}

fn strike(field: Field, attack: &Attack) -> Strike {
    let blow = &attack.blow;
    let dice = attack.dice();
    let needs = attack.needs;
    let damage = field.read::<Creature>(blow.striker).damage.units();
    Strike {
        rule: blow.rule,
        unit: blow.striker,
        target: blow.target,
        die: blow.die,
        factors: blow.factors.clone(),
        hits: successes((0..dice).map(|_| chance(needs))),
        mean_hits: f64::from(dice) * chance(needs),
        eliminates: 0.0,
        blows: None,
        handful: Some(Handful { dice, base: needs, needs: [needs; 2], damage }),
    }
}

/// An attack beside the one that answers it.
fn compare(field: Field, ours: &Attack, all: &[Attack]) -> Option<Vec<Compared>> {
    let answers = |attack: &&Attack| (attack.blow.target, attack.blow.striker) == (ours.blow.striker, ours.blow.target);
    let both = [ours, all.iter().find(answers)?];
    let creature = |unit| field.read::<Creature>(unit);
    let kills = |attack: &Attack| {
        let damage = f64::from(attack.dice()) * chance(attack.needs) * creature(attack.blow.striker).damage.units();
        format!("{:.1}", damage / creature(attack.blow.target).hit_dice.units())
    };
    let row = |attack: &Attack| attack.row.to_string();
    Some(vec![
        ("In the span", both.map(|attack| attack.in_span[0].to_string())),
        ("Multiplier", both.map(|attack| times(Effect::Ratio(attack.multiplier).value()))),
        ("Hit dice", both.map(|attack| creature(attack.blow.striker).hit_dice.to_string())),
        ("Row", both.map(row)),
        ("Against armour", both.map(|attack| creature(attack.blow.target).armour_class.to_string())),
        ("Needs on a d20", both.map(|attack| attack.needs.to_string())),
        ("Dice", both.map(|attack| attack.dice().to_string())),
        ("Fells at first", both.map(kills)),
    ])
}

/// The defender turns to face as soon as it may. Lines that step back or face a gap take no further part.
pub fn fight_it_out(scratch: &mut Battle, charge: Charge) -> Trial {
    let pair = [charge.unit, charge.target];
    let before = pair.map(|unit| u32::from(scratch.field().read::<Line>(unit).figures));
    let contest = Contest::of(scratch.field(), &charge);
    let Contact { lines, .. } = make_contact(scratch, charge);
    let meets = |field: Field, unit: UnitId, foes: &[UnitId]| {
        field.get::<Contacts>(unit).is_some_and(|own| own.engaged.iter().any(|contact| foes.contains(&contact.enemy)))
    };
    let is_gone = |field: Field, unit| field.read::<Status>(unit) == Status::Eliminated;
    let fighters = [0, 1].map(|party| {
        let field = scratch.field();
        let fights = |&unit: &UnitId| meets(field, unit, &lines[1 - party]) || is_gone(field, unit);
        lines[party].iter().copied().filter(fights).collect::<Vec<_>>()
    });
    if lines.iter().all(|lines| lines.len() == 1) && fighters.iter().all(|lines| !lines.is_empty()) {
        scratch.perform(ISOLATE, Action::Charge(charge));
    }
    let allies = contest.allies().iter().copied().filter(|&unit| meets(scratch.field(), unit, &lines[1]));
    let attackers: Vec<_> = fighters[0].iter().copied().chain(allies).collect();
    let mut phases = 0;
    while phases < LONGEST_MELEE && attackers.iter().any(|&unit| meets(scratch.field(), unit, &fighters[1])) {
        scratch.perform(Phase::MELEE, Action::Advance);
        scratch.perform(Phase::COHESION, Action::Advance);
        phases += 1;
        contest.turn_to_face(scratch, None);
    }
    let field = scratch.field();
    let are_gone = |lines: &[UnitId]| !lines.is_empty() && lines.iter().all(|&unit| is_gone(field, unit));
    let left = lines.map(|lines| lines.iter().map(|&unit| u32::from(field.read::<Line>(unit).figures)).sum::<u32>());
    Trial {
        is_won: are_gone(&fighters[1]) && !are_gone(&attackers),
        is_lost: are_gone(&fighters[0]) && !are_gone(&fighters[1]),
        turns: phases.div_ceil(2),
        own_losses: before[0] - left[0],
        enemy_losses: before[1] - left[1],
    }
}
