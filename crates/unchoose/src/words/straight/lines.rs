//! The straight lines of a grid.

use crate::Square;
use crate::words::Grid;
use crate::words::grid::EIGHT_STEPS;

/// One of the eight directions, in one grid.
#[derive(Clone, Copy)]
pub(super) struct Direction<'a> {
    grid: &'a Grid,
    /// Its place among the [`EIGHT_STEPS`].
    number: u8,
    down: isize,
    right: isize,
}

/// Where a word lies. Placements are in the order in which a search finds them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::words) struct Placement {
    start: u32,
    direction: u8,
}

/// A set of placements, with a bit for each cell and direction.
pub(super) struct Placements(Vec<u8>);

impl<'a> Direction<'a> {
    pub fn all(grid: &'a Grid) -> impl ExactSizeIterator<Item = Self> {
        (0..8).map(|number| Self::numbered(grid, number))
    }

    fn numbered(grid: &'a Grid, number: u8) -> Self {
        let (down, right) = EIGHT_STEPS[usize::from(number)];
        Self {
            grid,
            number,
            down,
            right,
        }
    }

    /// Whether the cells' numbers rise along it.
    pub fn is_forward(self) -> bool {
        (self.down, self.right) > (0, 0)
    }

    /// The cells from this one to the edge.
    pub fn cells_from(self, cell: usize) -> impl Iterator<Item = usize> + use<'a> {
        let steps = self.steps_to_edge(cell, 1);
        (0..=steps as isize).map(move |steps| self.moved(cell, steps))
    }

    /// The cell at which each line starts.
    pub fn line_starts(self) -> impl Iterator<Item = usize> + use<'a> {
        let (width, height) = (self.grid.width, self.grid.height());
        let rim_of = move |row: usize| {
            let is_inner = row > 0 && row + 1 < height && width > 1;
            (row * width..(row + 1) * width).step_by(if is_inner { width - 1 } else { 1 })
        };
        (0..height)
            .flat_map(rim_of)
            .filter(move |&cell| self.steps_to_edge(cell, -1) == 0)
    }

    /// The placement of a word of so many letters that ends at this cell.
    pub fn ending_at(self, cell: usize, letters: usize) -> Placement {
        Placement {
            start: self.moved(cell, 1 - letters as isize) as u32,
            direction: self.number,
        }
    }

    fn moved(self, cell: usize, steps: isize) -> usize {
        cell.wrapping_add_signed(steps * (self.down * self.grid.width as isize + self.right))
    }

    /// Onward if `sign` is 1, and back if it is -1.
    #[inline]
    fn steps_to_edge(self, cell: usize, sign: isize) -> usize {
        let Square { row, column } = self.grid.square(cell);
        let room = |step: isize, at: usize, len: usize| match sign * step {
            0 => usize::MAX,
            1 => len - 1 - at,
            _ => at,
        };
        room(self.down, row, self.grid.height()).min(room(self.right, column, self.grid.width))
    }
}

impl Placement {
    pub fn path(self, grid: &Grid, letters: usize) -> Vec<Square> {
        let cells = Direction::numbered(grid, self.direction).cells_from(self.start as usize);
        cells.take(letters).map(|cell| grid.square(cell)).collect()
    }
}

impl Placements {
    pub fn none_in(grid: &Grid) -> Self {
        Self(vec![0; grid.codes.len()])
    }

    pub fn insert(&mut self, placement: Placement) {
        self.0[placement.start as usize] |= 1 << placement.direction;
    }

    pub fn in_order(self) -> impl Iterator<Item = Placement> {
        let starts = (0..).zip(self.0).filter(|&(_, bits)| bits != 0);
        starts.flat_map(|(start, bits)| {
            let directions = (0..8).filter(move |direction| bits >> direction & 1 == 1);
            directions.map(move |direction| Placement { start, direction })
        })
    }
}
