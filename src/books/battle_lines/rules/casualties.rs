//! `line.casualties`: from hit dice lost to soldiers fallen.

use crate::battle::{Deed, Event, Facing, Footprint, Position, RuleId, Status, Tray, Units};
use crate::books::battle_lines::line::{Creature, HitDice, Line, Toll};
use crate::table::Base;

pub const CASUALTIES: RuleId = RuleId::new("line.casualties");

pub(super) fn remove_the_fallen(
    mut units: Units<(&Creature, &mut Line, &mut Toll, &mut Status, (&mut Position, &Facing, &mut Footprint))>,
    mut tray: Tray,
) {
    units.for_each(|unit, (creature, mut line, mut toll, mut status, (mut position, facing, mut footprint))| {
        let fallen = (toll.wounds.0 / creature.hit_dice.0.max(1)).clamp(0, line.figures.into()) as u16;
        if fallen == 0 {
            return;
        }
        tray.tell(CASUALTIES, unit, Deed::Fall, (line.figures - fallen + 1..=line.figures).collect());
        toll.wounds = toll.wounds - creature.hit_dice * fallen.into();
        line.lose(fallen, &mut toll);

        let old = Base { at: position.0, facing: facing.0, width: footprint.width, depth: footprint.depth };
        position.0 = line.on(creature, &old).at;
        *footprint = line.footprint(creature);
        if line.figures == 0 {
            *status = Status::Eliminated;
            toll.wounds = HitDice::ZERO;
            tray.events.push(Event::Eliminate { rule: CASUALTIES, unit });
        }
    });
}
