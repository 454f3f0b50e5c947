//! `fight.wounds`: what becomes of the gaps that the fallen leave.

use bevy_ecs::prelude::*;

use crate::battle::{Changes, Contacts, Deed, Event, Events, RuleId, Status, Tray, Units};
use crate::books::formations::men::Men;
use crate::books::formations::troop::TroopsMut;

pub const WOUNDS: RuleId = RuleId::new("fight.wounds");

/// A man shot down on the way in does not shield the one behind him from the melee.
pub(super) fn fill_the_fighting_line(mut units: Units<(&Contacts, &mut Men)>, mut tray: Tray) {
    units.for_each(|unit, (contacts, mut men)| {
        if !contacts.engaged.is_empty() && men.has_gaps() {
            tray.tell(WOUNDS, unit, Deed::StepUp, men.step_up().into_iter().flatten().collect());
        }
    });
}

pub(super) fn remove_the_slain(
    changes: Changes<Changed<Men>>,
    mut units: Units<(&Men, &mut Status)>,
    mut events: ResMut<Events>,
) {
    for unit in changes.ids() {
        if let Some((men, mut status)) = units.get_mut(unit)
            && *status == Status::Active
            && men.standing() == 0
        {
            *status = Status::Eliminated;
            events.push(Event::Eliminate { rule: WOUNDS, unit });
        }
    }
}

/// Files fill from behind, and empty files close toward the middle.
pub(super) fn close_ranks(mut troops: TroopsMut) {
    troops.for_each(|_, mut troop| {
        if *troop.status == Status::Active && troop.men.has_gaps() {
            troop.men.close();
            troop.refit();
        }
    });
}
