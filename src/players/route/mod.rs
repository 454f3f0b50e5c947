//! How far a unit has to march to get somewhere, round ground that is closed to it and allowing for what slows it.

mod strides;
mod survey;
mod trek;

use std::sync::Arc;

use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

pub use self::survey::is_passable;
use self::survey::{Gait, Grid, Survey, is_plain_sailing};
pub use self::trek::Trek;
use super::pace;
use crate::battle::{Field, Gate, Piece};
use crate::table::{Bearing, Length, Point, Table};

/// How many times longer it is worth going, to keep clear of a melee.
const THROUGH_A_MELEE: i64 = 8;
/// How many routes are remembered.
const REMEMBERED: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Spot(Point),
    /// Anywhere in the feature of that number.
    Place(usize),
    Gate(Gate),
}

impl Destination {
    /// The part of it that is nearest to a point, as the crow flies.
    pub fn nearest(&self, table: &Table, from: Point) -> Point {
        match self {
            Self::Spot(spot) => *spot,
            Self::Place(number) => table.features.get(*number).map_or(from, |feature| feature.shape.nearest(from)),
            Self::Gate(gate) => gate.nearest(table, from).map_or(from, |(_, spot)| spot),
        }
    }

    pub fn is_reached(&self, table: &Table, at: Point) -> bool {
        match self {
            Self::Gate(gate) => gate.is_passed(table, at),
            Self::Place(number) => table.features.get(*number).is_some_and(|feature| feature.shape.contains(at)),
            Self::Spot(spot) => *spot == at,
        }
    }
}

/// For each cell that leads to a destination: how far it is, and the next cell on the way.
type Bearings = Vec<Option<(i64, Option<usize>)>>;

/// What has been worked out about the ground. It saves time, and never changes an answer.
#[derive(Default)]
pub struct Routes {
    surveys: FxHashMap<Gait, Arc<Survey>>,
    known: Vec<((Gait, usize, Destination), Arc<Bearings>)>,
}

/// The way to one destination from anywhere that a unit could get to.
#[derive(Clone)]
pub struct Route {
    pub destination: Destination,
    grid: Grid,
    /// None where the way is straight.
    bearings: Option<Arc<Bearings>>,
}

impl Routes {
    pub fn to(&mut self, field: Field, piece: &Piece, destination: Destination) -> Route {
        // Nobody leaves a melee, so to a unit on its way off the table it is as good as a wall.
        let is_leaving = matches!(destination, Destination::Gate(_));
        let melees: Vec<_> = field.pieces.iter().filter(|other| is_leaving && other.engaged).collect();
        let spot = destination.nearest(field.table(), piece.base.at);
        let is_straight = melees.is_empty() && is_plain_sailing(field, piece, spot);
        let bearings = if is_straight { None } else { self.bearings(field, piece, &destination, &melees) };
        Route { destination, grid: Grid::over(field.table()), bearings }
    }

    fn bearings(&mut self, field: Field, piece: &Piece, to: &Destination, melees: &[&Piece]) -> Option<Arc<Bearings>> {
        let gait = Gait::of(field, piece);
        let survey = self.surveys.entry(gait.clone()).or_insert_with(|| Survey::of(field, piece, &gait).into());
        let region = survey.region_at(piece.base.at)?;
        let is_crowded = |at| melees.iter().any(|other| other.rect.distance_to(at) <= piece.base.width / 2);
        if !melees.is_empty() {
            return Some(search(field.table(), survey, region, to, is_crowded).into());
        }
        let key = (gait, region, to.clone());
        if let Some((_, bearings)) = self.known.iter().find(|(known, _)| *known == key) {
            return Some(bearings.clone());
        }
        let bearings = Arc::new(search(field.table(), survey, region, to, is_crowded));
        self.known.truncate(REMEMBERED);
        self.known.insert(0, (key, bearings.clone()));
        Some(bearings)
    }
}

/// Spreads outward from the destination, or if that cannot be reached, from as near to it as can be.
fn search(
    table: &Table,
    survey: &Survey,
    region: usize,
    to: &Destination,
    is_crowded: impl Fn(Point) -> bool,
) -> Bearings {
    let grid = survey.grid;
    let crow_flies = |cell| to.nearest(table, grid.point(cell)).distance(grid.point(cell)).0;
    let in_reach = grid.cells().filter(|&cell| survey.region(cell) == region);
    let mut ends: Vec<_> = in_reach.map(|cell| (Some(cell), crow_flies(cell))).collect();
    let nearest = ends.iter().map(|&(_, distance)| distance).min().unwrap_or(0);
    ends.retain(|&(_, distance)| distance <= nearest + grid.cell.0);
    let tolls: Vec<_> =
        grid.cells().map(|cell| if is_crowded(grid.point(cell)) { THROUGH_A_MELEE } else { 1 }).collect();
    // The search starts from no cell, which stands for the destination itself.
    let onward = |from: &Option<usize>| {
        let steps = from.iter().flat_map(|&cell| survey.steps(cell)).map(|(to, length)| (Some(to), length * tolls[to]));
        let firsts = ends.iter().copied().take(if from.is_none() { ends.len() } else { 0 });
        firsts.chain(steps).collect::<smallvec::SmallVec<[_; 16]>>()
    };
    let mut bearings = vec![None; grid.cells().len()];
    for reached in dijkstra_reach(&None, onward) {
        if let Some(cell) = reached.node {
            bearings[cell] = Some((reached.total_cost, reached.parent.flatten()));
        }
    }
    bearings
}

impl Route {
    pub fn straight(field: Field, to: Point) -> Self {
        Self { destination: Destination::Spot(to), grid: Grid::over(field.table()), bearings: None }
    }

    pub fn is_straight(&self) -> bool {
        self.bearings.is_none()
    }

    /// The best cell to join the route at, and how far it is from a point by way of it.
    fn joining(&self, from: Point) -> Option<(i64, usize)> {
        let bearings = self.bearings.as_ref()?;
        let through = |cell: usize| Some((bearings[cell]?.0 + self.grid.point(cell).distance(from).0, cell));
        (1..=4).find_map(|deep| self.grid.around(from, deep).filter_map(through).min())
    }

    /// How far a unit would go over open ground, in the time that it takes from there.
    pub fn distance(&self, table: &Table, from: Point) -> Length {
        let crow_flies = self.destination.nearest(table, from).distance(from);
        match self.joining(from) {
            _ if self.is_straight() || crow_flies <= self.grid.cell => crow_flies,
            Some((distance, _)) => Length(distance),
            // There is no way from there.
            None => crow_flies + (table.width + table.depth) * 4,
        }
    }

    /// How many moves it would take a unit.
    pub fn moves(&self, field: Field, piece: &Piece) -> f64 {
        self.distance(field.table(), piece.base.at).units() / pace(field, piece).units()
    }

    /// Places along the way from `from`, nearest first, as far as `reach`. The last is as the crow flies.
    pub fn waypoints(&self, table: &Table, from: Point, reach: Length) -> Vec<Point> {
        let next = |&cell: &usize| self.bearings.as_ref()?[cell]?.1;
        let cells = std::iter::successors(self.joining(from).map(|(_, cell)| cell), next);
        let along = cells.map(|cell| self.grid.point(cell)).take_while(|point| point.is_within(reach, from));
        let goal = self.destination.nearest(table, from);
        let straight =
            Bearing::between(from, goal).map(|way| from + way.direction().times(reach.min(from.distance(goal))));
        along.chain(straight).collect()
    }

    /// The way to set off from a point, looking so far ahead.
    pub fn heading(&self, table: &Table, from: Point, ahead: Length) -> Option<Bearing> {
        let waypoints = self.waypoints(table, from, ahead.max(self.grid.cell * 3));
        let is_nearly_there = self.distance(table, from) <= self.grid.cell * 3;
        let skipped = usize::from(!self.is_straight() && !is_nearly_there && waypoints.len() > 1);
        Bearing::between(from, *waypoints.iter().rev().nth(skipped)?)
    }
}
