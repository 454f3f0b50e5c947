//! Ways of looking at the world: by id and in level order for systems, and read-only for checks.

use std::sync::Arc;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, ROQueryItem, ReadOnlyQueryData, ReleaseStateQueryData, SingleEntityQueryData};
use bevy_ecs::system::SystemParam;

use super::rules::{Survey, TURN};
use super::{
    Book, Clock, Contacts, Edition, Event, Events, Facing, Footprint, Formation, Level, Position, Reason, Refusal,
    SideId, Status, UnitId,
};
use crate::table::{Base, Rect, Table};

/// The level being played.
#[derive(Resource, Clone)]
pub struct Ground(pub Arc<Level>);

/// Every unit in level order. Query order is not stable, so rules walk this instead.
#[derive(Resource, Clone, Default)]
pub struct Roster(pub(super) Vec<(UnitId, Entity)>);

impl Roster {
    pub fn entity(&self, id: UnitId) -> Option<Entity> {
        self.0.iter().find(|(unit, _)| *unit == id).map(|&(_, entity)| entity)
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> {
        self.0.iter().map(|&(id, _)| id)
    }
}

/// What an exclusive system needs, to change one unit between two looks at the [`Field`].
pub trait UnitWorld {
    fn unit_mut<C: Component<Mutability = Mutable>>(&mut self, unit: UnitId) -> Option<Mut<'_, C>>;

    /// The unit with an id, which is added to the roster if it is new.
    fn enlist(&mut self, unit: UnitId) -> EntityWorldMut<'_>;

    /// Gives a unit a base, and brings the [`Layout`] up to date.
    fn stand(&mut self, unit: UnitId, base: Base);

    fn tell(&mut self, event: Event);
}

impl UnitWorld for World {
    fn unit_mut<C: Component<Mutability = Mutable>>(&mut self, unit: UnitId) -> Option<Mut<'_, C>> {
        self.get_mut(self.resource::<Roster>().entity(unit)?)
    }

    fn enlist(&mut self, unit: UnitId) -> EntityWorldMut<'_> {
        let entity = self.resource::<Roster>().entity(unit).unwrap_or_else(|| {
            let entity = self.spawn(unit).id();
            self.resource_mut::<Roster>().0.push((unit, entity));
            entity
        });
        self.entity_mut(entity)
    }

    fn stand(&mut self, unit: UnitId, Base { at, facing, width, depth }: Base) {
        if let Some(entity) = self.resource::<Roster>().entity(unit) {
            self.entity_mut(entity).insert((Position(at), Facing(facing), Footprint { width, depth }));
            self.run_schedule(Survey);
        }
    }

    fn tell(&mut self, event: Event) {
        self.resource_mut::<Events>().push(event);
    }
}

/// A query over units that looks them up by [`UnitId`] and walks them in level order.
#[derive(SystemParam)]
pub struct Units<'w, 's, D: QueryData + 'static> {
    roster: Res<'w, Roster>,
    query: Query<'w, 's, D>,
}

impl<'s, D: QueryData> Units<'_, 's, D> {
    pub fn get(&self, id: UnitId) -> Option<ROQueryItem<'_, 's, D>> {
        self.query.get(self.roster.entity(id)?).ok()
    }

    pub fn get_mut(&mut self, id: UnitId) -> Option<D::Item<'_, 's>> {
        self.query.get_mut(self.roster.entity(id)?).ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = (UnitId, ROQueryItem<'_, 's, D>)> {
        self.roster.0.iter().filter_map(|&(id, entity)| Some((id, self.query.get(entity).ok()?)))
    }

    pub fn for_each(&mut self, mut change: impl FnMut(UnitId, D::Item<'_, 's>)) {
        for &(id, entity) in &self.roster.0 {
            if let Ok(unit) = self.query.get_mut(entity) {
                change(id, unit);
            }
        }
    }
}

/// A unit that is on the table.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub id: UnitId,
    pub side: SideId,
    pub base: Base,
    pub rect: Rect,
    pub engaged: bool,
    /// Its men stand far enough apart for friends to pass between them.
    pub is_open: bool,
}

impl Piece {
    /// Whether the two may move, see and shoot through each other.
    pub fn lets_through(&self, other: &Self) -> bool {
        self.side == other.side && (self.is_open || other.is_open)
    }
}

/// The bases on the table, side by side in memory for the geometry to scan. Derived, so never saved.
#[derive(Resource, Default)]
pub struct Layout(pub Vec<Piece>);

pub(super) fn survey(
    mut layout: ResMut<Layout>,
    units: Units<(&SideId, &Status, &Position, &Facing, &Footprint, &Contacts, Option<&Formation>)>,
) {
    layout.0.clear();
    for (id, (&side, status, position, facing, size, contacts, formation)) in units.iter() {
        if *status == Status::Active {
            let base = Base { at: position.0, facing: facing.0, width: size.width, depth: size.depth };
            let engaged = !contacts.engaged.is_empty();
            let is_open = formation == Some(&Formation::Skirmish) && !engaged;
            layout.0.push(Piece { id, side, base, rect: base.rect(), engaged, is_open });
        }
    }
}

/// A battle that can be looked at but not changed: all that a legality check is given.
#[derive(Clone, Copy)]
pub struct Field<'w> {
    world: &'w World,
    roster: &'w Roster,
    pub level: &'w Level,
    pub pieces: &'w [Piece],
}

impl<'w> Field<'w> {
    pub fn new(world: &'w World) -> Self {
        let (level, pieces) = (&world.resource::<Ground>().0, &world.resource::<Layout>().0);
        Self { world, roster: world.resource(), level, pieces }
    }

    pub fn book(self) -> &'static dyn Book {
        self.level.book
    }

    pub fn table(self) -> &'w Table {
        &self.level.table
    }

    pub fn clock(self) -> Clock {
        *self.world.resource()
    }

    pub fn edition(self) -> Edition {
        *self.world.resource()
    }

    pub fn ids(self) -> impl Iterator<Item = UnitId> {
        self.roster.ids()
    }

    pub fn resource<R: Resource>(self) -> &'w R {
        self.world.resource()
    }

    /// Something that a book installed for the layers above the engine, such as its tactics.
    pub fn extension<R: Resource>(self) -> Option<&'w R> {
        self.world.get_resource()
    }

    pub fn get<C: Component>(self, unit: UnitId) -> Option<&'w C> {
        self.world.get(self.roster.entity(unit)?)
    }

    /// Several of a unit's components, as a system's [`Units`] would give them.
    pub fn query<D: ReadOnlyQueryData + ReleaseStateQueryData + SingleEntityQueryData>(
        self,
        unit: UnitId,
    ) -> Option<D::Item<'w, 'static>> {
        self.world.get_entity(self.roster.entity(unit)?).ok()?.get_components::<D>().ok()
    }

    /// A unit's component, or its default where the unit has none.
    pub fn read<C: Component + Clone + Default>(self, unit: UnitId) -> C {
        self.get(unit).cloned().unwrap_or_default()
    }

    /// A unit's base, wherever it last stood or will stand.
    pub fn base(self, unit: UnitId) -> Base {
        let Footprint { width, depth } = self.read(unit);
        Base { at: self.read::<Position>(unit).0, facing: self.read::<Facing>(unit).0, width, depth }
    }

    pub fn piece(self, unit: UnitId) -> Result<&'w Piece, Refusal> {
        self.pieces.iter().find(|piece| piece.id == unit).ok_or_else(|| match self.get::<Status>(unit) {
            Some(Status::Reserve) => Refusal::new(TURN, unit, "has not come on yet"),
            Some(_) => Refusal::new(TURN, unit, "is no longer on the table"),
            None => Refusal { rule: TURN, reason: Reason::NoSuchUnit(unit) },
        })
    }

    pub fn army(self, side: SideId) -> impl Iterator<Item = &'w Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.side == side)
    }

    pub fn enemies(self, of: SideId) -> impl Iterator<Item = &'w Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.side != of)
    }

    /// An id for a unit that splits off from `unit`.
    pub fn next_id(self, unit: UnitId) -> UnitId {
        let stem = self.level.origin(unit).map_or(unit, |origin| origin.id);
        let mut ids = (2..=u16::MAX).map(|number| UnitId::from(format!("{stem}-{number}").as_str()));
        ids.find(|&id| self.roster.entity(id).is_none()).unwrap_or(unit)
    }

    /// The same field with other bases on it, to ask what would be legal then.
    pub fn with_pieces(self, pieces: &'w [Piece]) -> Self {
        Self { pieces, ..self }
    }
}
