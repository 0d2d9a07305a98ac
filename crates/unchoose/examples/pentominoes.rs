//! Counts the ways to tile a rectangle with the twelve pentominoes, as a long run.
//!
//! `pentominoes ROWS FOLDER` takes 3 to 6 rows. Stop it, and the same command goes on. It runs as
//! shards under `unchoose slurm --program`, or with a variable such as `UNCHOOSE_SHARD=5/64`.

use std::collections::BTreeSet;
use std::error::Error;

use unchoose::{Problem, Search};

const CELLS: i32 = 60;
const SHAPES: [&str; 12] = [
    ".xx/xx./.x.",
    "xxxxx",
    "xxxx/x...",
    "xxx./..xx",
    "xxx/xx.",
    "xxx/.x./.x.",
    "x.x/xxx",
    "xxx/x../x..",
    "xx./.xx/..x",
    ".x./xxx/.x.",
    "xxxx/.x..",
    "xx./.x./.xx",
];

/// Fills the first empty cell. Cells count down the columns, which are the shorter side.
#[derive(Debug, Clone)]
pub(crate) struct Tiling {
    /// For each cell, the placements that have it as their first.
    placements: Vec<Vec<Placement>>,
    covered: Placement,
}

/// A bit for each cell, and one for each shape.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placement {
    cells: u64,
    shapes: u16,
}

impl Problem for Tiling {
    type Choice = Placement;
    type Choices = Vec<Placement>;
    type Undo = Placement;

    fn is_solution(&self) -> bool {
        self.covered.cells == (1 << CELLS) - 1
    }

    fn choices(&self) -> Vec<Placement> {
        let Placement { cells, shapes } = self.covered;
        let fits = |other: &&Placement| other.cells & cells == 0 && other.shapes & shapes == 0;
        let first_empty = self.placements.get(cells.trailing_ones() as usize);
        first_empty.map_or(Vec::new(), |all| all.iter().filter(fits).copied().collect())
    }

    fn choose(&mut self, placement: Placement) -> Placement {
        let before = self.covered;
        self.covered.cells |= placement.cells;
        self.covered.shapes |= placement.shapes;
        before
    }

    fn unchoose(&mut self, before: Placement) {
        self.covered = before;
    }
}

impl Tiling {
    pub(crate) fn new(rows: i32) -> Self {
        let at = |cell: i32| {
            let bit = |&(right, down): &(i32, i32)| {
                let row = cell % rows + down;
                let place = cell + right * rows + down;
                ((0..rows).contains(&row) && place < CELLS).then(|| 1 << place)
            };
            let mut placements = Vec::new();
            for (number, shape) in SHAPES.into_iter().enumerate() {
                let shapes = 1 << number;
                let fitting = images(shape)
                    .into_iter()
                    .filter_map(|it| it.iter().map(bit).sum());
                placements.extend(fitting.map(|cells| Placement { cells, shapes }));
            }
            placements
        };
        Self {
            placements: (0..CELLS).map(at).collect(),
            covered: Placement {
                cells: 0,
                shapes: 0,
            },
        }
    }
}

/// A shape turned and mirrored, each as the steps right and down from its first cell.
fn images(shape: &str) -> BTreeSet<Vec<(i32, i32)>> {
    let mut cells = Vec::new();
    for (down, row) in (0..).zip(shape.split('/')) {
        let filled = row.match_indices('x');
        cells.extend(filled.map(|(right, _)| (right as i32, down)));
    }
    let image = |turn: usize| {
        for (right, down) in &mut cells {
            (*right, *down) = if turn == 4 {
                (*down, *right)
            } else {
                (*down, -*right)
            };
        }
        cells.sort_unstable();
        let first = cells[0];
        let from_first = |&(right, down): &(i32, i32)| (right - first.0, down - first.1);
        cells.iter().map(from_first).collect()
    };
    (0..8).map(image).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "give the number of rows, from 3 to 6, and a folder";
    let mut arguments = std::env::args().skip(1);
    let rows = arguments.next().and_then(|rows| rows.parse().ok());
    let rows = rows.filter(|rows| (3..=6).contains(rows)).ok_or(usage)?;
    let folder = arguments.next().ok_or(usage)?;

    let search = Search::new(Tiling::new(rows)).threads(0);
    let name = format!("pentominoes in {rows} rows");
    println!("{}", search.checkpoint(&name, folder).count()?);
    Ok(())
}
