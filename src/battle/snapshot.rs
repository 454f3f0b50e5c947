//! Saving and restoring the world as plain columns, since a `World` cannot be cloned and is dear to build.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::{Roster, SideId, UnitId};

/// Everything that the rules can change, at one moment.
pub struct Snapshot {
    units: Vec<(UnitId, Option<SideId>)>,
    columns: Vec<Box<dyn Column>>,
}

trait Column: Send + Sync {
    fn restore(&self, world: &mut World, roster: &Roster);
}

struct Components<C>(Vec<Option<C>>);

impl<C: Component<Mutability = Mutable> + Clone> Column for Components<C> {
    fn restore(&self, world: &mut World, roster: &Roster) {
        for (saved, &(_, entity)) in self.0.iter().zip(&roster.0) {
            match (saved, world.get_mut::<C>(entity)) {
                (Some(saved), Some(mut live)) => live.clone_from(saved),
                (Some(saved), None) => _ = world.entity_mut(entity).insert(saved.clone()),
                (None, Some(_)) => _ = world.entity_mut(entity).remove::<C>(),
                (None, None) => {}
            }
        }
    }
}

struct Single<R>(R);

impl<R: Resource<Mutability = Mutable> + Clone> Column for Single<R> {
    fn restore(&self, world: &mut World, _: &Roster) {
        world.resource_mut::<R>().clone_from(&self.0);
    }
}

/// How to save each tracked component and resource.
#[derive(Default)]
pub(super) struct Columns(Vec<fn(&World, &Roster) -> Box<dyn Column>>);

impl Columns {
    pub fn add_component<C: Component<Mutability = Mutable> + Clone>(&mut self) {
        self.0.push(|world, roster| {
            Box::new(Components(roster.0.iter().map(|&(_, entity)| world.get::<C>(entity).cloned()).collect()))
        });
    }

    pub fn add_resource<R: Resource<Mutability = Mutable> + Clone>(&mut self) {
        self.0.push(|world, _| Box::new(Single(world.resource::<R>().clone())));
    }

    pub fn save(&self, world: &World) -> Snapshot {
        let roster = world.resource::<Roster>();
        Snapshot {
            units: roster.0.iter().map(|&(id, entity)| (id, world.get(entity).copied())).collect(),
            columns: self.0.iter().map(|save| save(world, roster)).collect(),
        }
    }
}

impl Snapshot {
    pub(super) fn restore(&self, world: &mut World) {
        let mut roster = std::mem::take(&mut *world.resource_mut::<Roster>());
        // A snapshot may come from another world, or from before a unit existed.
        if !roster.ids().eq(self.units.iter().map(|&(id, _)| id)) {
            for (_, entity) in roster.0.drain(..) {
                world.despawn(entity);
            }
            // Bevy keeps a note of each removed component until it is told that nobody will read them.
            world.clear_trackers();
            for &(id, side) in &self.units {
                let mut unit = world.spawn(id);
                if let Some(side) = side {
                    unit.insert(side);
                }
                roster.0.push((id, unit.id()));
            }
        }
        for column in &self.columns {
            column.restore(world, &roster);
        }
        *world.resource_mut() = roster;
    }
}
