//! How far a unit has to walk to a goal, round whatever ground is closed to it.

use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::{Tactics, objective};
use crate::battle::rules::march::check_footing;
use crate::battle::{Field, Formation, Piece, UnitId};
use crate::table::{Base, Bearing, Length, Point};

const CELLS_A_SIDE: i64 = 40;

/// Closed ground is dear rather than forbidden, so that a goal inside it still draws a unit to its edge.
const CLOSED_COST: i64 = 25;

/// Which cells each unit can stand in, in each formation. The ground never changes, so it is surveyed once.
#[derive(Default)]
pub struct Routes(FxHashMap<(UnitId, Formation), Vec<bool>>);

#[derive(Clone, Copy)]
struct Grid {
    cell: i64,
    columns: i64,
    rows: i64,
}

impl Grid {
    fn over(field: Field) -> Self {
        let table = field.table();
        let cell = (table.width.max(table.depth).0 / CELLS_A_SIDE).max(1);
        Self { cell, columns: table.width.0 / cell + 1, rows: table.depth.0 / cell + 1 }
    }

    fn cells(self) -> impl Iterator<Item = usize> {
        0..(self.columns * self.rows) as usize
    }

    fn point(self, cell: usize) -> Point {
        Point::new(cell as i64 % self.columns * self.cell, cell as i64 / self.columns * self.cell)
    }

    /// How far each cell is from `goal`.
    fn distances(self, goal: Point, open: &[bool]) -> Vec<i64> {
        let diagonal = Point::default().distance(Point::new(self.cell, self.cell)).0;
        let cost = move |from: Option<usize>, to: usize| {
            let Some(from) = from else { return self.point(to).distance(goal).0 };
            let is_straight = [1, self.columns as usize].contains(&to.abs_diff(from));
            let step = if is_straight { self.cell } else { diagonal };
            if open[to] { step } else { step * CLOSED_COST }
        };
        // The search starts from no cell, which stands for the goal itself.
        let onward = |&from: &Option<usize>| {
            self.around(from.map_or(goal, |cell| self.point(cell))).map(move |to| (Some(to), cost(from, to)))
        };
        let mut distances = vec![i64::MAX; open.len()];
        for reached in dijkstra_reach(&None, onward) {
            if let Some(cell) = reached.node {
                distances[cell] = reached.total_cost;
            }
        }
        distances
    }

    /// The cell nearest `point`, and its neighbours.
    fn around(self, point: Point) -> impl Iterator<Item = usize> {
        let near = move |at: i64, count: i64| {
            let middle = ((at + self.cell / 2) / self.cell).clamp(0, count - 1);
            (middle - 1).max(0)..=(middle + 1).min(count - 1)
        };
        near(point.y, self.rows)
            .flat_map(move |row| near(point.x, self.columns).map(move |column| (row * self.columns + column) as usize))
    }
}

/// The walking distance to one goal from anywhere.
pub struct Route {
    grid: Grid,
    goal: Point,
    /// Empty on a bare table, where the way is always straight.
    distances: Vec<i64>,
}

impl Routes {
    pub fn to(&mut self, field: Field, piece: &Piece, tactics: &dyn Tactics, goal: Point) -> Route {
        let grid = Grid::over(field);
        // Nobody leaves a melee, so to a unit with somewhere to go it is as good as a wall.
        let is_leaving = objective::is_leaving(field, piece);
        let melees: Vec<_> = field.pieces.iter().filter(|other| is_leaving && other.engaged).collect();
        if field.table().features.is_empty() && melees.is_empty() {
            return Route { grid, goal, distances: Vec::new() };
        }
        let open = self.0.entry((piece.id, field.read(piece.id))).or_insert_with(|| {
            // A square base, since the unit may pass a cell in any direction. A long line would fit nowhere.
            let side = if field.book().rulebook().long_lines {
                piece.base.width.min(Length(3 * grid.cell))
            } else {
                piece.base.width
            };
            let is_open = |at| {
                let square = Base { at, facing: Bearing::default(), depth: side, width: side };
                check_footing(field, piece.id, &square).is_ok()
                    && !square.rect().corners().iter().any(|&corner| tactics.shuns(field, piece.id, corner))
            };
            grid.cells().map(|cell| is_open(grid.point(cell))).collect()
        });
        let is_clear = |at| melees.iter().all(|other| other.rect.distance_to(at) > piece.base.width / 2);
        let open: Vec<_> = grid.cells().map(|cell| open[cell] && is_clear(grid.point(cell))).collect();
        Route { grid, goal, distances: grid.distances(goal, &open) }
    }
}

impl Route {
    pub fn distance(&self, from: Point) -> Length {
        let through = |cell| Some(self.distances.get(cell)? + self.grid.point(cell).distance(from).0);
        self.grid.around(from).filter_map(through).min().map_or(from.distance(self.goal), Length)
    }

    /// Places along the way from `from`, nearest first, as far as `reach`.
    pub fn waypoints(&self, from: Point, reach: Length) -> Vec<Point> {
        let onward = |at: &Point| {
            let best = self.grid.around(*at).filter_map(|cell| Some((self.distances.get(cell)?, cell))).min()?;
            Some(self.grid.point(best.1)).filter(|next| next != at)
        };
        let straight = Bearing::between(from, self.goal)
            .map(|way| from + way.direction().times(reach.min(from.distance(self.goal))));
        std::iter::successors(onward(&from), onward)
            .take_while(|point| point.is_within(reach, from))
            .chain(straight)
            .collect()
    }
}
