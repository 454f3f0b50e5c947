//! The bases on the table, kept side by side in memory and indexed by place. All derived, so never saved.

use bevy_ecs::prelude::*;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use smallvec::SmallVec;

use super::{Changes, Contacts, Facing, Footprint, Formation, Position, Roster, SideId, Status, UnitId, Units};
use crate::table::{Base, Bounds, Rect};

/// With fewer units than this, it is quicker to look at them all than to keep an index.
const WORTH_AN_INDEX: usize = 64;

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
        (self.is_open || other.is_open) && self.side == other.side
    }

    pub fn moved_to(&self, base: Base) -> Self {
        Self { base, rect: base.rect(), ..*self }
    }
}

/// The box round a base, with its unit's number on the roster.
type Boxed = GeomWithData<Rectangle<[i64; 2]>, usize>;

#[derive(Resource, Default)]
pub struct Layout {
    /// In level order.
    pieces: Vec<Piece>,
    /// For each unit on the roster, where it is among the pieces.
    slots: Vec<Option<usize>>,
    index: Option<RTree<Boxed>>,
}

fn envelope(Bounds { low, high }: Bounds) -> AABB<[i64; 2]> {
    AABB::from_corners([low.x, low.y], [high.x, high.y])
}

fn boxed(rect: &Rect, number: usize) -> Boxed {
    Boxed::new(envelope(rect.bounds()).into(), number)
}

impl Layout {
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// `number` is the unit's on the roster.
    pub fn piece(&self, number: usize) -> Option<&Piece> {
        self.pieces.get((*self.slots.get(number)?)?)
    }

    pub(super) fn is_indexed(&self) -> bool {
        self.index.is_some()
    }

    /// From the index: the pieces whose boxes meet `bounds`, in level order.
    pub(super) fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> + Clone + use<'_> {
        let mut numbers = SmallVec::<[usize; 8]>::new();
        if let Some(index) = &self.index {
            numbers.extend(index.locate_in_envelope_intersecting(envelope(bounds)).map(|found| found.data));
        }
        numbers.sort_unstable();
        numbers.into_iter().filter_map(|number| self.piece(number))
    }

    fn of(units: impl Iterator<Item = Option<Piece>>) -> Self {
        let mut layout = Self::default();
        let mut boxes = Vec::new();
        for (number, piece) in units.enumerate() {
            layout.slots.push(piece.map(|_| layout.pieces.len()));
            if let Some(piece) = piece {
                layout.pieces.push(piece);
                boxes.push(boxed(&piece.rect, number));
            }
        }
        layout.index = (layout.slots.len() >= WORTH_AN_INDEX).then(|| RTree::bulk_load(boxes));
        layout
    }

    fn set(&mut self, number: usize, piece: Option<Piece>) {
        self.reindex(number, piece.map(|piece| piece.rect));
        match (self.slots[number], piece) {
            (Some(slot), Some(piece)) => self.pieces[slot] = piece,
            (None, Some(piece)) => self.put_on(number, piece),
            (Some(slot), None) => self.take_off(number, slot),
            (None, None) => {}
        }
    }

    fn reindex(&mut self, number: usize, new: Option<Rect>) {
        let Some(index) = &mut self.index else { return };
        let old = self.slots[number].map(|slot| self.pieces[slot].rect);
        if old == new {
            return;
        }
        if let Some(old) = old {
            index.remove(&boxed(&old, number));
        }
        if let Some(new) = new {
            index.insert(boxed(&new, number));
        }
    }

    fn put_on(&mut self, number: usize, piece: Piece) {
        let slot = self.slots[..number].iter().flatten().count();
        for later in self.slots[number..].iter_mut().flatten() {
            *later += 1;
        }
        self.slots[number] = Some(slot);
        self.pieces.insert(slot, piece);
    }

    fn take_off(&mut self, number: usize, slot: usize) {
        self.slots[number] = None;
        for later in self.slots[number..].iter_mut().flatten() {
            *later -= 1;
        }
        self.pieces.remove(slot);
    }
}

type Shifted = Or<(
    Changed<Status>,
    Changed<Position>,
    Changed<Facing>,
    Changed<Footprint>,
    Changed<Contacts>,
    Changed<Formation>,
)>;

pub(super) fn survey(
    mut layout: ResMut<Layout>,
    roster: Res<Roster>,
    shifted: Changes<Shifted>,
    units: Units<(&SideId, &Status, &Position, &Facing, &Footprint, &Contacts, Option<&Formation>)>,
) {
    let piece = |id| {
        let (&side, &status, position, facing, size, contacts, formation) = units.get(id)?;
        let base = Base { at: position.0, facing: facing.0, width: size.width, depth: size.depth };
        let engaged = !contacts.engaged.is_empty();
        let is_open = formation == Some(&Formation::Skirmish) && !engaged;
        (status == Status::Active).then(|| Piece { id, side, base, rect: base.rect(), engaged, is_open })
    };
    if roster.is_changed() {
        *layout = Layout::of(roster.ids().map(piece));
        return;
    }
    for id in shifted.ids() {
        if let Some(number) = roster.number(id) {
            layout.set(number, piece(id));
        }
    }
}
