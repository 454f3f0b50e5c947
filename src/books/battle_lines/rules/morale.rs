//! `line.morale`: when a line has had enough.

use bevy_ecs::prelude::*;

use crate::battle::{Contacts, Die, Effect, Event, Factor, Question, RuleId, SideId, Status, Strength, Tray, Units};
use crate::books::battle_lines::events::LineEvent;
use crate::books::battle_lines::line::{Creature, Line, Toll};
use crate::books::battle_lines::numbers::Numbers;

pub const MORALE: RuleId = RuleId::new("line.morale");

const STRAIN_A_QUARTER: i8 = 2;

pub(super) fn test(
    numbers: Res<Numbers>,
    mut units: Units<(&SideId, &Creature, &Line, &Contacts, &mut Toll, &mut Status)>,
    mut tray: Tray,
) {
    let mut shaken = Vec::new();
    units.for_each(|unit, (&side, creature, line, _, mut toll, status)| {
        let strength = toll.strength(line);
        let due = toll.morale_rolls..strength.quarters_lost();
        if *status != Status::Active || due.is_empty() {
            return;
        }
        toll.morale_rolls = due.end;
        let mut stands = |quarter: u8| {
            let strain = Factor { rule: MORALE, unit, effect: Effect::Add(STRAIN_A_QUARTER * quarter as i8) };
            let question = Question { rule: MORALE, side, unit, target: None, die: Die::D10 };
            tray.test(question, 2, numbers.morale(creature.training), Vec::from_iter((quarter > 0).then_some(strain)))
        };
        if !due.into_iter().all(&mut stands) {
            shaken.push((unit, strength));
        }
    });
    for &(unit, strength) in &shaken {
        let Some((.., contacts, _, mut status)) = units.get_mut(unit) else { continue };
        if shaken.iter().any(|&(foe, theirs)| contacts.face_of(foe).is_some() && !has_lost_more(strength, theirs)) {
            tray.events.push(LineEvent::Rally { rule: MORALE, unit });
        } else {
            *status = Status::Eliminated;
            tray.events.push(Event::Eliminate { rule: MORALE, unit });
        }
    }
}

fn has_lost_more(ours: Strength, theirs: Strength) -> bool {
    u64::from(ours.left) * u64::from(theirs.started) < u64::from(theirs.left) * u64::from(ours.started)
}
