//! The readable solver, for every size. It is the reference for the tuned ones.

use std::fmt;
use std::sync::Arc;

use super::Grid;
use super::size::ones;
use crate::Problem;

/// Fills the cell with the fewest candidates first, unless a digit has even fewer places left in
/// some row, column or box. Those three kinds of group are the *units*.
///
/// ```
/// use unchoose::Search;
/// use unchoose::sudoku::Sudoku;
///
/// let problem = Sudoku::new(&"1.....2..3.....4".parse()?);
/// let solution = Search::new(problem).first(Sudoku::grid)?.unwrap();
/// assert_eq!(solution.to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Sudoku {
    layout: Arc<Layout>,
    digits: Vec<u8>,
    empty_cells: usize,
    /// The digits in each unit, with digit 1 as the lowest bit.
    used: Vec<u32>,
}

#[derive(Debug, PartialEq, Eq)]
struct Layout {
    puzzle: Grid,
    allowed: Vec<u32>,
    units_of: Vec<[usize; 3]>,
    cells_of: Vec<Vec<usize>>,
}

impl Sudoku {
    /// The search of `puzzle`.
    pub fn new(puzzle: &Grid) -> Self {
        let size = puzzle.size();
        let cells = size.cells();
        let units_of = Vec::from_iter((0..cells).map(|cell| size.units_of(cell)));
        let mut cells_of = vec![Vec::new(); size.units()];
        (0..cells).for_each(|cell| {
            units_of[cell]
                .iter()
                .for_each(|&unit| cells_of[unit].push(cell))
        });
        let allowed = (0..cells).map(|cell| puzzle.allowed(cell)).collect();
        let layout = Arc::new(Layout {
            puzzle: puzzle.clone(),
            allowed,
            units_of,
            cells_of,
        });
        let mut search = Self {
            layout,
            digits: vec![0; cells],
            empty_cells: cells,
            used: vec![0; size.units()],
        };
        for (cell, &digit) in puzzle.digits().iter().enumerate() {
            // A given that clashes stays out, and its cell is left without a candidate.
            if digit > 0 && search.candidates(cell) != 0 {
                search.choose((cell, digit));
            }
        }
        search
    }

    /// The digits so far.
    pub fn grid(&self) -> Grid {
        self.layout.puzzle.with_digits(&self.digits)
    }

    /// The digits so far, with the puzzle's pencilmarks.
    pub(super) fn as_puzzle(&self) -> Grid {
        Grid {
            digits: self.digits[..].into(),
            extras: self.layout.puzzle.extras.clone(),
        }
    }

    /// The digits that an empty cell can still take, with digit 1 as the lowest bit.
    pub(super) fn candidates(&self, cell: usize) -> u32 {
        let [row, column, its_box] = self.layout.units_of[cell].map(|unit| self.used[unit]);
        if self.digits[cell] == 0 {
            self.layout.allowed[cell] & !(row | column | its_box)
        } else {
            0
        }
    }

    /// A unit and the bit of a digit that it lacks, for which it has fewer than `limit` places, and
    /// at most two.
    fn scarcest_digit(&self, candidates: &[u32], limit: u32) -> Option<(usize, u32)> {
        let mut scarcest = (limit, None);
        for (unit, cells) in self.layout.cells_of.iter().enumerate() {
            // The digits with more than 0, 1 and 2 places.
            let mut more_than = [0; 3];
            for &cell in cells {
                let [none, one, two] = more_than;
                more_than = [
                    none | candidates[cell],
                    one | none & candidates[cell],
                    two | one & candidates[cell],
                ];
            }
            let lacking = ((1 << cells.len()) - 1) & !self.used[unit];
            if let Some((places, more)) = (0..scarcest.0)
                .zip(more_than)
                .find(|&(_, more)| lacking & !more != 0)
            {
                scarcest = (
                    places,
                    Some((unit, 1 << (lacking & !more).trailing_zeros())),
                );
            }
            if let Some(crowded) =
                three_for_two_cells(cells.iter().map(|&cell| candidates[cell] & !more_than[2]))
            {
                return Some((unit, 1 << crowded.trailing_zeros()));
            }
        }
        scarcest.1
    }

    fn toggle(&mut self, cell: usize, digit: u8) {
        self.digits[cell] ^= digit;
        self.layout.units_of[cell]
            .iter()
            .for_each(|&unit| self.used[unit] ^= 1 << (digit - 1));
    }
}

/// Three digits that have only the same two places. Any choice for one fails at once, whereas other
/// choices could put the failure off for millions of nodes.
fn three_for_two_cells(scarce_candidates: impl Iterator<Item = u32> + Clone) -> Option<u32> {
    let mut crowded = scarce_candidates.filter(|digits| digits.count_ones() >= 3);
    while let Some(digits) = crowded.next() {
        if let Some(shared) = crowded
            .clone()
            .map(|others| digits & others)
            .find(|shared| shared.count_ones() >= 3)
        {
            return Some(shared);
        }
    }
    None
}

/// Positions and checkpoints know a search by this text, so it must stay as it is.
impl fmt::Debug for Sudoku {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sudoku")
            .field("layout", &self.layout)
            .field("digits", &self.digits)
            .field("empty_cells", &self.empty_cells)
            .field("used", &self.used)
            .field("seed", &None::<u64>)
            .finish()
    }
}

impl Problem for Sudoku {
    /// A cell's number, and a digit for it.
    type Choice = (usize, u8);
    type Choices = Vec<(usize, u8)>;
    type Undo = (usize, u8);

    fn is_solution(&self) -> bool {
        self.empty_cells == 0
    }

    fn choices(&self) -> Self::Choices {
        let candidates: Vec<u32> = (0..self.digits.len())
            .map(|cell| self.candidates(cell))
            .collect();
        let empty = (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0);
        let Some(cell) = empty.min_by_key(|&cell| candidates[cell].count_ones()) else {
            return Vec::new();
        };
        let fewest = candidates[cell].count_ones();
        let scarcer_digit = if fewest > 1 {
            self.scarcest_digit(&candidates, fewest)
        } else {
            None
        };
        match scarcer_digit {
            None => ones(candidates[cell])
                .map(|bit| (cell, bit as u8 + 1))
                .collect(),
            Some((unit, bit)) => {
                let places = self.layout.cells_of[unit]
                    .iter()
                    .filter(|&&cell| candidates[cell] & bit != 0);
                places.map(|&cell| (cell, bit.ilog2() as u8 + 1)).collect()
            }
        }
    }

    fn choose(&mut self, (cell, digit): (usize, u8)) -> (usize, u8) {
        self.toggle(cell, digit);
        self.empty_cells -= 1;
        (cell, digit)
    }

    fn unchoose(&mut self, (cell, digit): (usize, u8)) {
        self.toggle(cell, digit);
        self.empty_cells += 1;
    }
}
