//! A puzzle in the making: a full grid that loses each clue which it can spare.
//!
//! One pass is enough. A clue that was needed stays so, since fewer clues only allow more solutions.

use super::fill::full_grid;
use crate::engine::Random;
use crate::sudoku::Grid;
use crate::sudoku::size::Size;

pub(super) struct Draft {
    pub puzzle: Grid,
    size: Size,
    is_symmetric: bool,
    solution: Vec<u8>,
    /// The digits that are given in each unit.
    given: Vec<u32>,
    /// The cells whose clues are still to be tried. The last is on trial.
    untried: Vec<usize>,
}

impl Draft {
    pub fn new(size: Size, is_symmetric: bool, mut random: Random) -> Self {
        let solution = full_grid(size, &mut random);
        let cells = size.cells();
        let mut untried = Vec::from_iter(
            0..if is_symmetric {
                cells.div_ceil(2)
            } else {
                cells
            },
        );
        random.shuffle(&mut untried);
        Self {
            puzzle: Grid {
                digits: solution[..].into(),
                extras: None,
            },
            size,
            is_symmetric,
            solution,
            given: vec![size.all_digits(); size.units()],
            untried,
        }
    }

    /// Takes clues away until only a solver can tell whether one can be spared. Returns `false` if
    /// the puzzle is finished instead.
    pub fn start_trial(&mut self) -> bool {
        while let Some(&cell) = self.untried.last() {
            self.toggle(cell);
            if !self.with_its_image(cell).all(|cell| self.is_forced(cell)) {
                return true;
            }
            self.untried.pop();
        }
        false
    }

    pub fn end_trial(&mut self, is_unique: bool) {
        if let Some(cell) = self.untried.pop().filter(|_| !is_unique) {
            self.toggle(cell);
        }
    }

    /// Whether an empty cell sees every other digit.
    fn is_forced(&self, cell: usize) -> bool {
        let [row, column, its_box] = self.size.units_of(cell).map(|unit| self.given[unit]);
        (self.size.all_digits() & !(row | column | its_box)).is_power_of_two()
    }

    /// Takes a clue away, or puts it back.
    fn toggle(&mut self, cell: usize) {
        for cell in self.with_its_image(cell) {
            let digit = self.solution[cell];
            self.puzzle.digits[cell] ^= digit;
            for unit in self.size.units_of(cell) {
                self.given[unit] ^= 1 << (digit - 1);
            }
        }
    }

    /// In a symmetric puzzle a cell goes with the one that a half turn takes it to.
    fn with_its_image(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let image = self.size.cells() - 1 - cell;
        std::iter::once(cell).chain((self.is_symmetric && image != cell).then_some(image))
    }
}
