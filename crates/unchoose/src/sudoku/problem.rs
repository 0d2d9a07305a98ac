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

/// What a node's choices are the choices of.
#[derive(Clone, Copy)]
pub(super) enum Branch {
    /// A cell with the fewest candidates.
    Cell(usize),
    /// A digit with even fewer places in a unit.
    Digit { unit: usize, digit: u8 },
    /// The least of three or more digits, here as bits, that have the same two places in a unit.
    Crowded { unit: usize, digits: u32 },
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

    /// `None` once the grid is full.
    pub(super) fn branch(&self) -> Option<Branch> {
        let candidates: Vec<u32> = (0..self.digits.len())
            .map(|cell| self.candidates(cell))
            .collect();
        let empty = (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0);
        let cell = empty.min_by_key(|&cell| candidates[cell].count_ones())?;
        let scarcer_digit = match candidates[cell].count_ones() {
            0 | 1 => None,
            fewest => self.scarcest_digit(&candidates, fewest),
        };
        Some(scarcer_digit.unwrap_or(Branch::Cell(cell)))
    }

    pub(super) fn choices_of(&self, branch: Branch) -> Vec<(usize, u8)> {
        let places = |unit: usize, digit: u8| {
            let fits = |&&cell: &&usize| self.candidates(cell) >> (digit - 1) & 1 == 1;
            let cells = self.layout.cells_of[unit].iter().filter(fits);
            cells.map(|&cell| (cell, digit)).collect()
        };
        match branch {
            Branch::Cell(cell) => ones(self.candidates(cell))
                .map(|bit| (cell, bit as u8 + 1))
                .collect(),
            Branch::Digit { unit, digit } => places(unit, digit),
            Branch::Crowded { unit, digits } => places(unit, least(digits)),
        }
    }

    /// A digit for which a unit has fewer than `limit` places, and at most two.
    fn scarcest_digit(&self, candidates: &[u32], limit: u32) -> Option<Branch> {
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
                let digit = least(lacking & !more);
                scarcest = (places, Some(Branch::Digit { unit, digit }));
            }
            if let Some(digits) =
                three_for_two_cells(cells.iter().map(|&cell| candidates[cell] & !more_than[2]))
            {
                return Some(Branch::Crowded { unit, digits });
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

fn least(digits: u32) -> u8 {
    digits.trailing_zeros() as u8 + 1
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
        self.branch()
            .map_or(Vec::new(), |branch| self.choices_of(branch))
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
