//! `army.break`, `army.command` and `army.general`: how much an army, or a part of it, can bear to lose.

use bevy_ecs::prelude::*;

use super::melee::release;
use super::victory::{self, Losses};
use super::{MELEE, Reckon, Survey};
use crate::battle::{
    Aftermath, Contacts, Event, Field, Muster, RuleId, RunRules, Service, SideId, Status, UnitId, UnitWorld, Wing,
    Winner,
};

pub const BREAK: RuleId = RuleId::new("army.break");
pub const COMMAND: RuleId = RuleId::new("army.command");
pub const GENERAL: RuleId = RuleId::new("army.general");

/// How near some units are to their break point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strain {
    pub whole: u32,
    /// With the units of fallen generals counted double.
    pub lost: u32,
    /// The least loss that breaks them.
    pub limit: u32,
}

impl Strain {
    pub fn of_side(field: Field, side: SideId) -> Option<Self> {
        let break_point = field.level.side(side).break_point?;
        Some(Self::of(field, break_point, |unit| unit.side == side))
    }

    pub fn of_wing(field: Field, wing: &Wing) -> Option<Self> {
        let break_point = wing.break_point?;
        Some(Self::of(field, break_point, |unit| unit.wing.as_ref() == Some(&wing.id)))
    }

    fn of(field: Field, break_point: u8, is_counted: impl Fn(&Muster) -> bool) -> Self {
        let losses = Losses::among(field, field.ids().filter(|&unit| field.muster(unit).is_some_and(&is_counted)));
        let generals = field.level.wings.iter().filter_map(|wing| field.muster(wing.general?));
        let mourning: u32 =
            generals.filter(|unit| is_counted(unit)).map(|unit| lost_with_a_general(field, unit.id)).sum();
        let limit = (losses.started * u32::from(break_point)).div_ceil(100).max(1);
        Self { whole: losses.started, lost: losses.destroyed + mourning, limit }
    }

    pub fn is_broken(self) -> bool {
        self.lost >= self.limit
    }

    /// How much more would break them.
    pub fn margin(self) -> u32 {
        self.limit.saturating_sub(self.lost)
    }

    pub fn percent_lost(self) -> u32 {
        self.lost * 100 / self.whole.max(1)
    }

    /// From 0 when it is fresh to 1 when it breaks.
    pub fn share(self) -> f64 {
        (f64::from(self.lost) / f64::from(self.limit)).min(1.0)
    }
}

/// `army.general`: what his unit counts for a second time.
fn lost_with_a_general(field: Field, unit: UnitId) -> u32 {
    let Some(service) = field.get::<Service>(unit) else { return 0 };
    let is_destroyed = field.read::<Status>(unit) == Status::Eliminated && !service.quit;
    service.spent + if is_destroyed { field.book().strength(field, unit).started } else { 0 }
}

pub fn has_broken(field: Field, side: SideId) -> bool {
    Strain::of_side(field, side).is_some_and(Strain::is_broken)
}

/// `army.command`
pub(super) fn commands_quit(world: &mut World) {
    let field = Field::new(world);
    let broken = field.level.wings.iter().filter_map(|wing| {
        let strain = Strain::of_wing(field, wing).filter(|strain| strain.is_broken())?;
        let leaving: Vec<_> = field.ids().filter(|&unit| is_left_in(field, wing, unit)).collect();
        (!leaving.is_empty()).then(|| (wing.id.clone(), strain.percent_lost(), leaving))
    });
    for (command, lost, leaving) in broken.collect::<Vec<_>>() {
        world.tell(Event::Quit { rule: COMMAND, command, lost });
        for unit in leaving {
            quit(world, unit);
        }
        world.run_rules(Survey);
        world.run_rules(Aftermath);
    }
}

fn is_left_in(field: Field, wing: &Wing, unit: UnitId) -> bool {
    let is_in_play = matches!(field.read(unit), Status::Active | Status::Reserve) || victory::will_return(field, unit);
    is_in_play && field.muster(unit).is_some_and(|muster| muster.wing.as_ref() == Some(&wing.id))
}

fn quit(world: &mut World, unit: UnitId) {
    let service = Service { quit: true, astray: false, sheltered_from: Vec::new(), ..Field::new(world).read(unit) };
    world.enlist(unit).insert(service);
    take_off(world, COMMAND, unit);
}

/// Eliminates a unit, and frees any enemy that it was fighting.
pub(super) fn take_off(world: &mut World, rule: RuleId, unit: UnitId) {
    let field = Field::new(world);
    let contacts: Contacts = field.read(unit);
    let was_destroyed = field.read::<Status>(unit) == Status::Eliminated;
    world.enlist(unit).insert((Status::Eliminated, Contacts::default()));
    if !was_destroyed {
        world.tell(Event::Eliminate { rule, unit });
    }
    for contact in contacts.engaged {
        release(world, MELEE, contact.enemy, unit);
    }
}

/// `army.break`. A command's going may also have left its side with nobody.
pub(super) fn armies_break(world: &mut World) {
    let field = Field::new(world);
    let level = field.level;
    let broken = level.sides.iter().filter_map(|side| {
        let strain = Strain::of_side(field, side.id).filter(|strain| strain.is_broken())?;
        Some((side.id, strain.percent_lost(), level.enemy_of(side.id).id))
    });
    let broken: Vec<_> = broken.collect();
    for &(side, lost, _) in &broken {
        world.tell(Event::Break { rule: BREAK, side, lost });
    }
    match broken[..] {
        [] => world.run_rules(Reckon),
        [(.., enemy)] => victory::declare(world, BREAK, Winner::Side(enemy)),
        _ => victory::judge_the_day(world),
    }
}
