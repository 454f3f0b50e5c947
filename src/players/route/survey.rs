//! What each step across the table costs one kind of unit, found by asking the rules.

use pathfinding::directed::dijkstra::dijkstra_reach;

use crate::battle::rules::march::{self, Way};
use crate::battle::{Field, Piece};
use crate::players::{Tactics, pace};
use crate::table::{Base, Bearing, Length, Point, Rect, Table, Terrain};

const CELLS_A_SIDE: i64 = 48;
/// A step to a neighbouring cell, or a knight's move. Each is undone by the one that is half the list away.
#[rustfmt::skip]
const STEPS: [[i64; 2]; 16] = [
    [0, 1], [1, 2], [1, 1], [2, 1], [1, 0], [2, -1], [1, -1], [1, -2],
    [0, -1], [-1, -2], [-1, -1], [-2, -1], [-1, 0], [-2, 1], [-1, 1], [-1, 2],
];
/// A step's toll over open ground, and where it cannot be taken.
const OPEN: u8 = 12;
const CLOSED: u8 = 0;
/// How many times longer it is worth going, to keep off ground that a unit would rather not cross.
const SHUNNED: u8 = 4;

#[derive(Clone, Copy)]
pub struct Grid {
    pub cell: Length,
    columns: i64,
    rows: i64,
}

impl Grid {
    pub fn over(table: &Table) -> Self {
        let cell = (table.width.max(table.depth) / CELLS_A_SIDE).max(Length(2));
        let [columns, rows] = [table.width, table.depth].map(|side| (side.0 / cell.0).max(1));
        Self { cell, columns, rows }
    }

    pub fn cells(self) -> std::ops::Range<usize> {
        0..(self.columns * self.rows) as usize
    }

    /// A cell's middle.
    pub fn point(self, cell: usize) -> Point {
        let [x, y] = [cell as i64 % self.columns, cell as i64 / self.columns];
        Point::new((2 * x + 1) * self.cell.0 / 2, (2 * y + 1) * self.cell.0 / 2)
    }

    fn cell_at(self, column: i64, row: i64) -> Option<usize> {
        let is_on_the_grid = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_on_the_grid.then_some((row * self.columns + column) as usize)
    }

    fn beyond(self, cell: usize, [east, north]: [i64; 2]) -> Option<usize> {
        self.cell_at(cell as i64 % self.columns + east, cell as i64 / self.columns + north)
    }

    /// The cells whose middles lie round a point, so many deep on every side.
    pub fn around(self, point: Point, deep: i64) -> impl Iterator<Item = usize> {
        let span = move |at: i64, count: i64| {
            let before = (at - self.cell.0 / 2).div_euclid(self.cell.0).clamp(-1, count - 1);
            before + 1 - deep..=before + deep
        };
        span(point.y, self.rows)
            .flat_map(move |row| span(point.x, self.columns).filter_map(move |column| self.cell_at(column, row)))
    }
}

/// All about a unit that decides which ground suits it. Units of one gait share a survey.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Gait {
    width: Length,
    /// Its toll in the middle of each feature.
    tolls: Vec<u8>,
}

impl Gait {
    pub fn of(field: Field, piece: &Piece) -> Self {
        let half_a_cell = Grid::over(field.table()).cell.0 / 2;
        let toll = |at: Point| {
            let speck = Base { at, facing: Bearing::default(), width: Length(40), depth: Length::ZERO };
            toll(field, piece, &Way::of(&speck, at + Point::new(0, 40)))
        };
        Self {
            // Rounded up, so that a line need not be surveyed again for each man that it loses.
            width: Length((piece.base.width.0 + half_a_cell - 1) / half_a_cell * half_a_cell),
            tolls: field.table().features.iter().map(|feature| toll(feature.shape.heart())).collect(),
        }
    }
}

/// What it costs a unit to go one way, as far as its book is concerned.
fn toll(field: Field, piece: &Piece, way: &Way) -> u8 {
    let book = field.book();
    let Some(strip) = way.strip else { return OPEN };
    if book.check_ground(field, piece.id, &strip).and(book.check_way(field, piece.id, way)).is_err() {
        return CLOSED;
    }
    let shuns = |at| field.provided::<dyn Tactics>().is_some_and(|tactics| tactics.shuns(field, piece.id, at));
    if strip.corners().into_iter().chain([strip.centre]).any(shuns) {
        return OPEN * SHUNNED;
    }
    let allowed = march::allowance(field, piece.id, way).length.max(Length(1));
    (i64::from(OPEN) * pace(field, piece).0 / allowed.0).clamp(1, u8::MAX.into()) as u8
}

/// Whether a unit could march straight to a spot, at no less than its pace.
pub fn is_plain_sailing(field: Field, piece: &Piece, to: Point) -> bool {
    straight_toll(field, piece, to).is_some_and(|toll| toll <= OPEN)
}

/// Whether it could at any pace, without going where it would rather not.
pub fn is_passable(field: Field, piece: &Piece, to: Point) -> bool {
    straight_toll(field, piece, to).is_some()
}

fn straight_toll(field: Field, piece: &Piece, to: Point) -> Option<u8> {
    let way = Way::of(&Base { depth: Length::ZERO, ..piece.base }, to);
    let is_dry = way.strip.is_none_or(|strip| field.table().closed_ground(&strip, way.path).is_none());
    let shuns = |at| field.provided::<dyn Tactics>().is_some_and(|tactics| tactics.shuns(field, piece.id, at));
    let toll = Some(toll(field, piece, &way)).filter(|&toll| toll != CLOSED && toll != OPEN * SHUNNED);
    toll.filter(|_| is_dry && !way.path.samples(12).any(shuns))
}

pub struct Survey {
    pub grid: Grid,
    /// For each cell, the toll of each of [`STEPS`].
    tolls: Vec<[u8; STEPS.len()]>,
    /// Cells with the same number can be reached from one another.
    regions: Vec<usize>,
    lengths: [i64; STEPS.len()],
}

impl Survey {
    pub fn of(field: Field, piece: &Piece, gait: &Gait) -> Self {
        let table = field.table();
        let grid = Grid::over(table);
        let mut tolls = vec![[CLOSED; STEPS.len()]; grid.cells().len()];
        for cell in grid.cells() {
            let at = grid.point(cell);
            let reach = gait.width + grid.cell * 5;
            let surroundings = Base { at, facing: Bearing::default(), width: reach, depth: reach }.rect();
            let is_featureless = table.holds(&surroundings) && !table.has_under(&surroundings, matters);
            for (step, &offset) in STEPS.iter().enumerate().take(STEPS.len() / 2) {
                let Some(next) = grid.beyond(cell, offset) else { continue };
                let toll = if is_featureless { OPEN } else { step_toll(field, piece, gait, [at, grid.point(next)]) };
                tolls[cell][step] = toll;
                tolls[next][step + STEPS.len() / 2] = toll;
            }
        }
        let lengths = STEPS.map(|[x, y]| Point::new(x * grid.cell.0, y * grid.cell.0).distance(Point::default()).0);
        let mut survey = Self { grid, tolls, regions: Vec::new(), lengths };
        survey.regions = survey.find_regions();
        survey
    }

    fn find_regions(&self) -> Vec<usize> {
        let mut regions = vec![usize::MAX; self.tolls.len()];
        for start in self.grid.cells() {
            if regions[start] == usize::MAX {
                for reached in dijkstra_reach(&start, |&cell| self.steps(cell).map(|(next, _)| (next, 0))) {
                    regions[reached.node] = start;
                }
            }
        }
        regions
    }

    /// Each cell that one step reaches, and how far a unit would go over open ground in the same time.
    pub fn steps(&self, cell: usize) -> impl Iterator<Item = (usize, i64)> {
        (0..STEPS.len()).filter_map(move |step| {
            let toll = Some(self.tolls[cell][step]).filter(|&toll| toll != CLOSED)?;
            Some((self.grid.beyond(cell, STEPS[step])?, self.lengths[step] * i64::from(toll) / i64::from(OPEN)))
        })
    }

    pub fn region(&self, cell: usize) -> usize {
        self.regions[cell]
    }

    /// The region that a unit at a point is in: that of the freest cell near it.
    pub fn region_at(&self, at: Point) -> Option<usize> {
        let freest = |deep| {
            let cells = self.grid.around(at, deep).map(|cell| (self.steps(cell).count(), cell));
            cells.max().filter(|&(steps, _)| steps > 1)
        };
        (1..=4).find_map(freest).map(|(_, cell)| self.region(cell))
    }
}

fn matters(kind: Terrain) -> bool {
    !matches!(kind, Terrain::Area | Terrain::Field | Terrain::Camp | Terrain::Hill)
}

fn step_toll(field: Field, piece: &Piece, gait: &Gait, [from, to]: [Point; 2]) -> u8 {
    let table = field.table();
    let rank = Base { at: from, facing: Bearing::default(), width: gait.width, depth: Length::ZERO };
    let way = Way::of(&rank, to);
    let Some(strip) = way.strip else { return CLOSED };
    // A bridge may be narrower than a cell, so any step that passes near one is taken to be on it.
    let cell = Grid::over(table).cell;
    let is_at_a_crossing = || {
        let mut crossings = table.features_of(Terrain::is_crossing);
        crossings.any(|crossing| crossing.shape.distance_to(strip.centre) <= cell * 3 / 4)
    };
    let is_closed = match table.closed_ground(&strip, way.path) {
        Some(ground) if ground.kind == Terrain::River && is_at_a_crossing() => {
            table.has_under(&strip, |kind| kind.is_closed() && kind != Terrain::River)
        }
        ground => ground.is_some(),
    };
    let middle_rank = Rect { half_depth: Length::ZERO, ..strip };
    if is_closed || !table.holds(&middle_rank) { CLOSED } else { toll(field, piece, &way) }
}
