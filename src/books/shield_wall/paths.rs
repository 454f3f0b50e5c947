//! `hero.move` and `hero.frightened`: the ways that a creature can go, and what they cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::creature::{Creature, creature, within};
use super::rules::reactions;
use super::situation::Reaction;
use super::squares::{Body, FEET, Grid, Ground, Patch, Square, WAYS};
use crate::battle::{Field, Piece, UnitId};
use crate::table::Segment;

/// A search's weights. Feet come first; of equal ways the safer wins, and then the straighter.
const A_FOOT: u32 = 64;
const A_DIAGONAL: u32 = 1;
const A_PROVOCATION: u32 = 16;
/// For a way that avoids opportunity attacks at any price.
const A_SHUNNED_PROVOCATION: u32 = 1 << 20;

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Cell {
    ground: Ground,
    is_taken: bool,
    /// A bit for each foe that could strike at a creature leaving its reach from here.
    threats: u32,
}

/// The table as one creature finds it.
pub struct Going<'w> {
    field: Field<'w>,
    grid: &'w Grid,
    /// The squares that it has cells for.
    patch: Patch,
    body: Body,
    cells: Rc<Vec<Cell>>,
    /// It has disengaged, so no cell holds a threat to it.
    is_safe: bool,
    dread: Option<Body>,
}

/// The squares of a move, its start first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub squares: Vec<Square>,
    /// The feet spent on reaching each.
    pub spent: Vec<u16>,
}

impl Path {
    pub fn staying(square: Square) -> Self {
        Self { squares: vec![square], spent: vec![0] }
    }

    pub fn feet(&self) -> u16 {
        self.spent.last().copied().unwrap_or(0)
    }

    pub fn end(&self) -> Square {
        self.squares.last().copied().unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
struct Visit {
    weight: u32,
    feet: u16,
    from: u16,
}

/// What a search has found of each square.
pub struct Ways {
    patch: Patch,
    visits: Vec<Visit>,
    /// The squares that can be stopped on, in the order that they were found.
    pub stops: Vec<Square>,
}

fn dread_of(field: Field, walker: &Creature) -> Option<Body> {
    Some(Body::of(&field.piece(walker.health.fears?).ok()?.base))
}

impl<'w> Going<'w> {
    /// Those in `moving` go at the same moment, and are in nobody's way.
    pub fn of(field: Field<'w>, walker: &Creature, moving: &[UnitId]) -> Self {
        let moving: FxHashSet<_> = moving.iter().collect();
        let standing = field.pieces.iter().filter(|piece| !moving.contains(&piece.id));
        Self::among(field, walker, field.resource::<Grid>().patch, standing, field.pieces)
    }

    /// The same, for a walker alone who goes no further than `feet`, so that those far off can be left out.
    pub fn around(field: Field<'w>, walker: &Creature, feet: u16) -> Self {
        let steps = i32::from(feet / FEET) + 1;
        let near: Vec<_> = within(field, steps, walker.body).map(|(piece, _)| piece).collect();
        // Foes take their bits in turn, so those between the near ones in level order must be counted too.
        let place = |piece: &Piece| field.pieces.element_offset(piece).unwrap_or(0);
        let mut foes = near.iter().filter(|piece| piece.side != walker.side);
        let span = match foes.next() {
            Some(first) => place(first)..place(foes.next_back().unwrap_or(first)) + 1,
            None => 0..0,
        };
        let patch = field.resource::<Grid>().patch.around(walker.body, steps);
        Self::among(field, walker, patch, near.into_iter(), &field.pieces[span])
    }

    fn among(
        field: Field<'w>,
        walker: &Creature,
        patch: Patch,
        standing: impl Iterator<Item = &'w Piece>,
        watching: &[Piece],
    ) -> Self {
        let grid = field.resource::<Grid>();
        let body = walker.body;
        let mut cells = Vec::with_capacity((patch.columns * patch.rows) as usize);
        for row in grid.rows_of(patch) {
            cells.extend(row.iter().map(|&ground| Cell { ground, is_taken: false, threats: 0 }));
        }
        for piece in standing.filter(|piece| piece.id != walker.id) {
            for index in Body::of(&piece.base).squares().filter_map(|square| patch.index(square)) {
                cells[index].ground = if piece.side == walker.side { Ground::Slow } else { Ground::Closed };
                cells[index].is_taken = true;
            }
        }
        let foes = watching.iter().filter(|piece| piece.side != walker.side && !walker.turn.disengaged);
        let foes = foes.filter_map(|piece| creature(field, piece.id).ok());
        let watchers = foes.filter(|foe| reactions::is_ready(field, foe, Reaction::Opportunity));
        for (foe, bit) in watchers.zip((0..u32::BITS).cycle()) {
            let reach =
                Body { corner: foe.body.corner - Square::new(1, 1) * body.size, size: foe.body.size + body.size + 1 };
            for index in reach.squares().filter_map(|square| patch.index(square)) {
                cells[index].threats |= 1 << bit;
            }
        }
        Self {
            field,
            grid,
            patch,
            body,
            cells: Rc::new(cells),
            is_safe: walker.turn.disengaged,
            dread: dread_of(field, walker),
        }
    }

    /// The same as [`Going::of`] for another of those who are `moving`, and quicker if the two are alike.
    pub fn for_fellow(&self, walker: &Creature, moving: &[UnitId]) -> Self {
        if walker.body.size != self.body.size || walker.turn.disengaged != self.is_safe {
            return Self::of(self.field, walker, moving);
        }
        Self { body: walker.body, cells: self.cells.clone(), dread: dread_of(self.field, walker), ..*self }
    }

    fn cell(&self, square: Square) -> Option<&Cell> {
        self.cells.get(self.patch.index(square)?).filter(|cell| cell.ground != Ground::Closed)
    }

    /// What it costs to enter, if it can be entered.
    fn toll(&self, corner: Square) -> Option<u16> {
        let toll = |square| self.cell(square).map(|cell| if cell.ground == Ground::Slow { 2 * FEET } else { FEET });
        if self.body.size == 1 {
            toll(corner)
        } else {
            self.body.on(corner).squares().try_fold(0, |most, it| Some(toll(it)?.max(most)))
        }
    }

    pub fn can_stop(&self, corner: Square) -> bool {
        let body = self.body.on(corner);
        // A large creature's squares may each be dry while its middle is over the water.
        let is_dry = || {
            self.field.table().closed_ground(&body.base().rect(), Segment::new(body.centre(), body.centre())).is_none()
        };
        body.squares().all(|square| self.cell(square).is_some_and(|cell| !cell.is_taken))
            && (body.size == 1 || is_dry())
    }

    pub fn is_dreaded(&self, from: Square, to: Square) -> bool {
        self.dread.is_some_and(|cause| self.body.on(to).steps_to(cause) < self.body.on(from).steps_to(cause))
    }

    /// Nobody slips between two corners of closed ground.
    fn is_pinched(&self, from: Square, way: Square) -> bool {
        let is_wall = |square| self.grid.ground(square) == Ground::Closed;
        way.x != 0 && way.y != 0 && is_wall(from + Square::new(way.x, 0)) && is_wall(from + Square::new(0, way.y))
    }

    /// Searches outward for up to `limit` feet, until it can stop where `steps_left` is none.
    fn search(&self, limit: u16, provocation: u32, steps_left: impl Fn(Body) -> Option<i32>) -> Ways {
        let unreached = Visit { weight: UNREACHED, feet: 0, from: 0 };
        let mut ways = Ways { patch: self.patch, visits: vec![unreached; self.cells.len()], stops: Vec::new() };
        let Some(start) = self.patch.index(self.body.corner) else { return ways };
        ways.visits[start] = Visit { weight: 0, feet: 0, from: start as u16 };
        let mut frontier = BinaryHeap::from([Reverse((0_u32, 0_u32, start as u16))]);
        while let Some(Reverse((_, weight, index))) = frontier.pop() {
            let here = ways.visits[usize::from(index)];
            let square = self.patch.square(index.into());
            if weight > here.weight {
                continue;
            }
            if usize::from(index) == start || self.can_stop(square) {
                ways.stops.push(square);
                if steps_left(self.body.on(square)).is_none() {
                    break;
                }
            }
            for way in WAYS {
                let next = square + way;
                let Some((to, toll)) = self.patch.index(next).zip(self.toll(next)) else { continue };
                let provoked = (self.cells[usize::from(index)].threats & !self.cells[to].threats).count_ones();
                let step =
                    A_FOOT * u32::from(toll) + A_DIAGONAL * (way.x * way.y).unsigned_abs() + provocation * provoked;
                let visit =
                    Visit { weight: weight.saturating_add(step), feet: here.feet.saturating_add(toll), from: index };
                if visit.weight < ways.visits[to].weight
                    && visit.feet <= limit
                    && !self.is_dreaded(square, next)
                    && !self.is_pinched(square, way)
                {
                    ways.visits[to] = visit;
                    let hope = A_FOOT * u32::from(FEET) * steps_left(self.body.on(next)).unwrap_or(0).unsigned_abs();
                    frontier.push(Reverse((visit.weight.saturating_add(hope), visit.weight, to as u16)));
                }
            }
        }
        ways
    }

    /// Everywhere that it can stop within `limit` feet, by the shortest way.
    pub fn within(&self, limit: u16) -> Ways {
        self.search(limit, A_PROVOCATION, |_| Some(0))
    }

    /// The shortest way to where `steps_left` is none, or a safer one if there is one within `budget` feet.
    fn best(&self, limit: u16, budget: u16, steps_left: impl Fn(Body) -> Option<i32>) -> Option<Path> {
        let find = |limit, provocation| {
            let ways = self.search(limit, provocation, &steps_left);
            ways.stops.last().filter(|&&end| steps_left(self.body.on(end)).is_none()).map(|&end| ways.path(end))
        };
        let shortest = find(limit, A_PROVOCATION)?;
        let is_exposed = shortest.feet() < budget && self.provoked(&shortest) != 0;
        is_exposed.then(|| find(budget, A_SHUNNED_PROVOCATION)).flatten().or(Some(shortest))
    }

    pub fn to(&self, goal: Square, limit: u16, budget: u16) -> Option<Path> {
        let steps_left =
            |body: Body| Some(Body::small(body.corner).steps_to(Body::small(goal))).filter(|&steps| steps > 0);
        self.can_stop(goal).then(|| self.best(limit, budget, steps_left)).flatten()
    }

    pub fn to_reach(&self, target: Body, budget: u16) -> Option<Path> {
        let steps_left = |body: Body| Some(body.steps_to(target) - 1).filter(|&steps| steps > 0);
        let is_near = steps_left(self.body).unwrap_or(0) <= i32::from(budget / FEET);
        is_near.then(|| self.best(budget, budget, steps_left)).flatten()
    }

    /// The furthest that it can stop, within `budget` feet, on the way to the side of `target` or as near as can be.
    pub fn toward(&self, target: Body, budget: u16) -> Square {
        self.furthest(&self.nearest(|body| body.steps_to(target) - 1), budget)
    }

    /// The shortest way, however long, to where no steps are left, or else to where fewest are.
    pub fn nearest(&self, steps_left: impl Fn(Body) -> i32) -> Path {
        let ways = self.search(u16::MAX, A_PROVOCATION, |body| Some(steps_left(body)).filter(|&steps| steps > 0));
        let nearest = ways.stops.iter().min_by_key(|&&stop| steps_left(self.body.on(stop)));
        ways.path(nearest.copied().unwrap_or(self.body.corner))
    }

    /// The last square of a path that it can stop on, within `budget` feet.
    pub fn furthest(&self, path: &Path, budget: u16) -> Square {
        let affordable = path.squares.iter().zip(&path.spent).take_while(|&(_, &feet)| feet <= budget);
        affordable.map(|(&square, _)| square).filter(|&square| self.can_stop(square)).last().unwrap_or(self.body.corner)
    }

    /// A bit for each foe whose opportunity attack a path invites.
    pub fn provoked(&self, path: &Path) -> u32 {
        let threats = |square| self.patch.index(square).map_or(0, |index| self.cells[index].threats);
        path.squares.windows(2).fold(0, |foes, step| foes | threats(step[0]) & !threats(step[1]))
    }
}

impl Ways {
    fn visit(&self, square: Square) -> Option<Visit> {
        self.visits.get(self.patch.index(square)?).copied().filter(|visit| visit.weight != UNREACHED)
    }

    pub fn feet(&self, square: Square) -> Option<u16> {
        self.visit(square).map(|visit| visit.feet)
    }

    pub fn path(&self, end: Square) -> Path {
        let back =
            |&square: &Square| Some(self.patch.square(self.visit(square)?.from.into())).filter(|&from| from != square);
        let mut squares: Vec<_> = std::iter::successors(Some(end), back).collect();
        squares.reverse();
        Path { spent: squares.iter().map(|&square| self.feet(square).unwrap_or(0)).collect(), squares }
    }
}
