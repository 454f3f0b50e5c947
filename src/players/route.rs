//! How far a unit has to walk to a goal, round whatever ground is closed to it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{Tactics, objective};
use crate::battle::rules::march::check_footing;
use crate::battle::{Field, Formation, Piece};
use crate::table::{Base, Bearing, Length, Point};

const CELLS_A_SIDE: i64 = 40;

/// Closed ground is dear rather than forbidden, so that a goal inside it still draws a unit to its edge.
const CLOSED_COST: i64 = 25;

/// Which cells each unit can stand in, in each formation. The ground never changes, so it is surveyed once.
#[derive(Default)]
pub struct Routes(BTreeMap<(&'static str, Formation), Vec<bool>>);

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
        let open = self.0.entry((piece.id.as_str(), field.read(piece.id))).or_insert_with(|| {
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
        let (mut distances, diagonal) =
            (vec![i64::MAX; open.len()], Point::default().distance(Point::new(grid.cell, grid.cell)).0);
        grid.around(goal).for_each(|cell| distances[cell] = grid.point(cell).distance(goal).0);
        let mut frontier: BinaryHeap<_> = grid.around(goal).map(|cell| Reverse((distances[cell], cell))).collect();
        while let Some(Reverse((distance, cell))) = frontier.pop() {
            if distance > distances[cell] {
                continue;
            }
            for next in grid.around(grid.point(cell)) {
                let is_straight = [1, grid.columns as usize].contains(&next.abs_diff(cell));
                let step = if is_straight { grid.cell } else { diagonal };
                let through = distance + step * if open[next] { 1 } else { CLOSED_COST };
                if through < distances[next] {
                    distances[next] = through;
                    frontier.push(Reverse((through, next)));
                }
            }
        }
        Route { grid, goal, distances }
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
