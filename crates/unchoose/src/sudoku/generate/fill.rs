//! A random full grid. It depends on no solver, so that a seed keeps its puzzles when those change.

use crate::engine::Random;
use crate::sudoku::size::{Size, ones};

/// A start that needs more tries than this for each cell is given up for a new one.
const TRIES_A_CELL: usize = 4;

struct Filling<'a> {
    size: Size,
    digits: Vec<u8>,
    /// The digits that each unit lacks.
    lacking: Vec<u32>,
    /// Each with its units.
    empty_cells: Vec<(usize, [usize; 3])>,
    tries_left: usize,
    random: &'a mut Random,
}

pub(super) fn full_grid(size: Size, random: &mut Random) -> Vec<u8> {
    let mut filling = Filling {
        size,
        digits: vec![0; size.cells()],
        lacking: vec![size.all_digits(); size.units()],
        empty_cells: Vec::from_iter((0..size.cells()).map(|cell| (cell, size.units_of(cell)))),
        tries_left: 0,
        random,
    };
    while !filling.fill() {
        filling.tries_left = TRIES_A_CELL * filling.size.cells();
    }
    filling.digits
}

impl Filling<'_> {
    /// Tries the digits of the tightest cell in a random order. A failure leaves all as it was.
    fn fill(&mut self) -> bool {
        let Some(at) = self.tightest() else {
            return true;
        };
        let (cell, units) = self.empty_cells.remove(at);
        let mut untried = self.candidates(units);
        while untried != 0 && self.tries_left > 0 {
            self.tries_left -= 1;
            let skipped = self.random.index(untried.count_ones() as usize);
            let digit = ones(untried).nth(skipped).unwrap_or_default();
            untried ^= 1 << digit;
            self.digits[cell] = digit as u8 + 1;
            self.toggle(units, digit);
            if self.fill() {
                return true;
            }
            self.toggle(units, digit);
        }
        self.empty_cells.insert(at, (cell, units));
        false
    }

    /// The first empty cell with no choice, or else with the fewest candidates.
    fn tightest(&self) -> Option<usize> {
        let mut tightest = None;
        let mut fewest = u32::MAX;
        for (at, &(_, units)) in self.empty_cells.iter().enumerate() {
            let candidates = self.candidates(units).count_ones();
            if candidates < 2 {
                return Some(at);
            } else if candidates < fewest {
                fewest = candidates;
                tightest = Some(at);
            }
        }
        tightest
    }

    fn candidates(&self, [row, column, its_box]: [usize; 3]) -> u32 {
        self.lacking[row] & self.lacking[column] & self.lacking[its_box]
    }

    fn toggle(&mut self, units: [usize; 3], digit: usize) {
        for unit in units {
            self.lacking[unit] ^= 1 << digit;
        }
    }
}
