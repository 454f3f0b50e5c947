//! `table.reserves`: units that come on during the battle.

use bevy_ecs::prelude::*;

use super::RESERVES;
use super::march::check_free;
use crate::battle::{Arrival, Clock, Dice, Die, Event, Field, Question, Setting, Status, UnitId, UnitWorld};
use crate::table::{Base, Edge, Length, Point};

/// Exclusive, since each arrival changes where there is room for the next.
pub(super) fn bring_on(world: &mut World) {
    let level = world.resource::<Setting>().0.clone();
    let clock = *world.resource::<Clock>();
    for muster in level.units.iter().filter(|muster| muster.side == clock.side) {
        let Some(Arrival { turn, roll, edge }) = muster.arrives else { continue };
        let unit = muster.id;
        if turn > clock.turn || Field::new(world).read::<Status>(unit) != Status::Reserve {
            continue;
        }
        if let Some(needs) = roll {
            let question = Question { rule: RESERVES, side: clock.side, unit, target: None, die: Die::D6 };
            let roll = world.resource_mut::<Dice>().test(question, needs);
            let passed = roll.passed();
            world.tell(Event::Roll(roll));
            if !passed {
                continue;
            }
        }
        let event = match entry(Field::new(world), unit, edge) {
            Some(base) => {
                world.enlist(unit).insert(Status::Active);
                world.stand(unit, base);
                Event::Arrive { rule: RESERVES, unit, to: base.at, facing: base.facing }
            }
            None => Event::Wait { rule: RESERVES, unit },
        };
        world.tell(event);
    }
}

/// The unit's own place, or the nearest free one along its edge.
pub fn entry(field: Field, unit: UnitId, edge: Edge) -> Option<Base> {
    let table = field.table();
    let base = field.base(unit);
    let inset = |edge: Edge| base.rect().extent(edge.outward().direction());
    let within = |at: i64, inset: Length, side: Length| at.min((side - inset).0).max(inset.0);
    let own = Point::new(
        within(base.at.x, inset(Edge::East), table.width),
        within(base.at.y, inset(Edge::North), table.depth),
    );

    let outward = edge.outward().direction();
    let on_edge = table.foot(edge, own) - outward.times(inset(edge));
    let surface = field.book().surface();
    let stride = surface.step(base.width / 40).max(Length(1));
    let along = (0..=table.width.max(table.depth).0 / stride.0).flat_map(|count| [count, -count]);
    std::iter::once(own)
        .chain(along.map(|count| on_edge + outward.right().times(stride * count)))
        .map(|at| surface.snapped(base.placed(at, base.facing)))
        .find(|base| check_free(field, unit, base).is_ok())
}
