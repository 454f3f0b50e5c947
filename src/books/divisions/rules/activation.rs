//! `division.activation`: how many units may act in a bound.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::{Acted, Clock, Die, Event, Field, Phase, Question, Refusal, RuleId, SideId, Tray, UnitId, Units};
use crate::books::divisions::stands::Troops;

pub const ACTIVATION: RuleId = RuleId::new("division.activation");

/// What this bound's dice allow.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Activation {
    pub divisions: u8,
    pub lights: u8,
    pub dice: [u8; 2],
}

impl Activation {
    pub fn of(dice: &[u8]) -> Self {
        let dice = [0, 1].map(|die| dice.get(die).copied().unwrap_or(1));
        let [divisions, lights] = dice.map(|face| 1 + face.div_ceil(2));
        Self { divisions, lights, dice }
    }

    pub fn allows(self, is_light: bool) -> usize {
        if is_light { self.lights } else { self.divisions }.into()
    }
}

pub(super) fn roll(clock: Res<Clock>, units: Units<&SideId>, mut activation: ResMut<Activation>, mut tray: Tray) {
    // Every roll is some unit's, so a side's is its first unit's.
    let Some((unit, _)) = units.iter().find(|&(_, &side)| side == clock.side) else { return };
    let question = Question { rule: ACTIVATION, side: clock.side, unit, target: None, die: Die::D6 };
    let roll = tray.dice.roll_together(question, 2);
    *activation = Activation::of(&roll.dice);
    tray.events.push(Event::Roll(roll));
}

/// Each unit that has acted: its side, and whether it is light. Nobody says which units are activated: they are these.
#[derive(Resource, Default)]
pub(super) struct Activated(Vec<(SideId, bool)>);

pub(super) fn note_the_activated(units: Query<(&Acted, &SideId, &Troops)>, mut activated: ResMut<Activated>) {
    activated.0.clear();
    for (&acted, &side, troops) in &units {
        if acted != Acted::default() {
            activated.0.push((side, troops.is_light()));
        }
    }
}

pub fn spent(field: Field, is_light: bool) -> usize {
    let wanted = (field.clock().side, is_light);
    field.resource::<Activated>().0.iter().filter(|&&unit| unit == wanted).count()
}

fn has_acted(field: Field, unit: UnitId) -> bool {
    field.read::<Acted>(unit) != Acted::default()
}

fn is_light(field: Field, unit: UnitId) -> bool {
    field.read::<Troops>(unit).is_light()
}

/// Whether there are activations left for all of `units`.
pub fn check(field: Field, units: impl IntoIterator<Item = UnitId>) -> Result<(), Refusal> {
    let mut wanted = [0; 2];
    for unit in units.into_iter().filter(|&unit| field.clock().phase != Phase::DEPLOY && !has_acted(field, unit)) {
        let is_light = is_light(field, unit);
        wanted[usize::from(is_light)] += 1;
        let complaint = if is_light {
            "cannot act: the dice allow no more light units this bound"
        } else {
            "cannot move: the dice allow no more divisions this bound"
        };
        let allowed = field.resource::<Activation>().allows(is_light);
        Refusal::new(ACTIVATION, unit, complaint)
            .when(spent(field, is_light) + wanted[usize::from(is_light)] > allowed)?;
    }
    Ok(())
}
