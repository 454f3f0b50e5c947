//! `table.victory`: how a battle ends.

use std::cmp::Ordering;

use bevy_ecs::prelude::*;

use super::VICTORY;
use crate::battle::{
    Changes, Clock, Event, Events, Field, Layout, Level, Setting, SideId, Status, Strength, Units, Victory, Winner,
};

#[derive(Resource, Clone, Default)]
pub struct Verdict(pub Option<Winner>);

/// Who holds each of [`Level::places`].
#[derive(Resource, Clone, Default)]
pub struct Holders(pub Vec<Option<SideId>>);

/// What has become of one side's units.
#[derive(Clone, Copy, Default)]
struct Tally {
    started: usize,
    destroyed: usize,
    exited: usize,
}

fn tally(level: &Level, units: &Units<(&SideId, &Status)>) -> [Tally; 2] {
    let mut tallies = [Tally::default(); 2];
    for (_, (&side, &status)) in units.iter() {
        let tally = &mut tallies[level.seat(side)];
        tally.started += 1;
        tally.destroyed += usize::from(status == Status::Eliminated);
        tally.exited += usize::from(status == Status::Exited);
    }
    tallies
}

/// What one side has lost, in whatever its book counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub started: u32,
    /// Struck down, whatever then became of their unit.
    pub fallen: u32,
    /// Those, and all that was left of each eliminated unit.
    pub destroyed: u32,
}

impl Losses {
    pub fn of(field: Field, side: SideId) -> Self {
        let mut losses = Self::default();
        for unit in field.ids().filter(|&unit| field.get(unit) == Some(&side)) {
            let Strength { started, left } = field.book().strength(field, unit);
            losses.started += started;
            losses.fallen += started - left;
            losses.destroyed += if field.read::<Status>(unit) == Status::Eliminated { started } else { started - left };
        }
        losses
    }

    /// `Greater` if this is the smaller share of its army.
    pub fn compare(self, other: Self) -> Ordering {
        let share = |a: Self, b: Self| u64::from(a.destroyed) * u64::from(b.started);
        share(other, self).cmp(&share(self, other))
    }
}

/// The winner, given how the first side compares with the second.
fn better(level: &Level, first_side: Ordering) -> Winner {
    match first_side {
        Ordering::Greater => Winner::Side(level.sides[0].id),
        Ordering::Less => Winner::Side(level.sides[1].id),
        Ordering::Equal => Winner::Draw,
    }
}

fn declare(winner: Winner, verdict: &mut Verdict, events: &mut Events) {
    verdict.0 = Some(winner);
    events.push(Event::End { rule: VICTORY, winner });
}

/// Deployment takes nothing: a unit can be put down and picked up again.
pub(super) fn has_battle_begun(clock: Res<Clock>) -> bool {
    clock.turn > 0
}

/// A place is held by the last side to have been alone in it.
pub(super) fn take_places(
    setting: Res<Setting>,
    layout: Res<Layout>,
    mut holders: ResMut<Holders>,
    mut events: ResMut<Events>,
) {
    for ((place, feature), holder) in setting.0.places().zip(&mut holders.0) {
        let mut sides =
            layout.pieces().iter().filter(|piece| feature.shape.contains(piece.base.at)).map(|piece| piece.side);
        if let Some(side) = sides.next()
            && sides.all(|other| other == side)
            && holder.replace(side) != Some(side)
        {
            events.push(Event::Capture { rule: VICTORY, place: place.to_owned(), side });
        }
    }
}

/// A side that is wiped out loses, and one that has got its units off the table wins.
pub(super) fn end_at_once(
    setting: Res<Setting>,
    units: Units<(&SideId, &Status)>,
    changes: Changes<Changed<Status>>,
    mut verdict: ResMut<Verdict>,
    mut events: ResMut<Events>,
) {
    if changes.is_empty() && !verdict.is_changed() {
        return;
    }
    let level = &setting.0;
    let tallies = tally(level, &units);
    let [first_stands, second_stands] = tallies.map(|side| side.destroyed < side.started);
    match level.victory {
        _ if verdict.0.is_some() => {}
        _ if !(first_stands && second_stands) => {
            declare(better(level, first_stands.cmp(&second_stands)), &mut verdict, &mut events)
        }
        Victory::Exit { side, count, .. } if tallies[level.seat(side)].exited >= count => {
            declare(Winner::Side(side), &mut verdict, &mut events);
        }
        _ => {}
    }
}

pub(super) fn judge_the_day(world: &mut World) {
    let field = Field::new(world);
    let level = field.level;
    let holders = field.resource::<Holders>();
    let winner = match level.victory {
        Victory::MostKills => {
            let [first, second] = level.sides.each_ref().map(|side| Losses::of(field, side.id));
            better(level, first.compare(second))
        }
        Victory::Hold { .. } => {
            let held = |seat: usize| holders.0.iter().filter(|holder| **holder == Some(level.sides[seat].id)).count();
            better(level, held(0).cmp(&held(1)))
        }
        Victory::Exit { side, .. } => Winner::Side(level.enemy_of(side).id),
        // Had it no unit left, it would have lost already.
        Victory::Survive { side } => Winner::Side(side),
    };
    world.resource_scope(|world, mut verdict| declare(winner, &mut verdict, &mut world.resource_mut()));
}
