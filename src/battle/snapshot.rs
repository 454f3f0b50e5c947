//! Saving and restoring the world as plain columns, since a `World` cannot be cloned and is dear to build.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::{Changes, Roster, SideId, UnitId, UnitWorld};

/// Everything that the rules can change, at one moment.
pub struct Snapshot {
    units: Vec<(UnitId, Option<SideId>)>,
    columns: Vec<Box<dyn Column>>,
}

trait Column: Send + Sync {
    fn restore(&self, world: &mut World, entities: &[Entity]);
}

struct Components<C>(Vec<Option<C>>);

impl<C: Component<Mutability = Mutable> + Clone> Column for Components<C> {
    fn restore(&self, world: &mut World, entities: &[Entity]) {
        for (saved, &entity) in self.0.iter().zip(entities) {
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
    fn restore(&self, world: &mut World, _: &[Entity]) {
        world.resource_mut::<R>().clone_from(&self.0);
    }
}

type Saver = fn(&World, &[Entity]) -> Box<dyn Column>;

/// How to save each tracked component and resource, and how to tell whose components have changed.
#[derive(Default)]
pub(super) struct Columns {
    savers: Vec<Saver>,
    watchers: Vec<fn(&mut World) -> Vec<UnitId>>,
}

fn changed<C: Component>(changes: Changes<Changed<C>>) -> Vec<UnitId> {
    changes.ids().into_vec()
}

impl Columns {
    pub fn add_component<C: Component<Mutability = Mutable> + Clone>(&mut self) {
        self.savers.push(|world, entities| {
            Box::new(Components(entities.iter().map(|&entity| world.get::<C>(entity).cloned()).collect()))
        });
        self.watchers.push(|world| world.run_system_cached(changed::<C>).unwrap_or_default());
    }

    pub fn add_resource<R: Resource<Mutability = Mutable> + Clone>(&mut self) {
        self.savers.push(|world, _| Box::new(Single(world.resource::<R>().clone())));
    }

    pub fn save(&self, world: &World, is_wanted: impl Fn(UnitId) -> bool) -> Snapshot {
        let roster = world.resource::<Roster>();
        let (ids, entities): (Vec<_>, Vec<_>) =
            roster.ids().zip(roster.entities()).filter(|it| is_wanted(it.0)).unzip();
        let sides = entities.iter().map(|&entity| world.get(entity).copied());
        Snapshot {
            units: ids.into_iter().zip(sides).collect(),
            columns: self.savers.iter().map(|save| save(world, &entities)).collect(),
        }
    }

    /// The units that have been written to since this was last called, in level order.
    pub fn touched(&self, world: &mut World) -> Vec<UnitId> {
        let mut touched: Vec<_> = self.watchers.iter().flat_map(|watcher| watcher(world)).collect();
        let roster = world.resource::<Roster>();
        touched.sort_by_cached_key(|&unit| roster.number(unit));
        touched.dedup();
        touched
    }
}

impl Snapshot {
    pub(super) fn restore(&self, world: &mut World) {
        // A snapshot may come from another world, or from before a unit existed.
        if !world.resource::<Roster>().ids().eq(self.units.iter().map(|&(id, _)| id)) {
            Roster::dismiss(world, |_| true);
            for &(id, side) in &self.units {
                let mut unit = world.enlist(id);
                if let Some(side) = side {
                    unit.insert(side);
                }
            }
        }
        let entities: Vec<_> = world.resource::<Roster>().entities().collect();
        for column in &self.columns {
            column.restore(world, &entities);
        }
    }
}
