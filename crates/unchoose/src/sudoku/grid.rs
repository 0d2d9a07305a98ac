//! A puzzle or a solution, and the rules that relate the two.

use std::fmt;

use smallvec::SmallVec;

use super::size::{LARGEST_SIDE, SIDES, Size};
use crate::Square;

pub(super) const USUAL_SYMBOLS: &[u8] = b"123456789ABCDEFGHIJKLMNOP";

/// A square of cells, row by row. Each holds a digit from 1 to the side's length, or 0 if it is
/// empty.
///
/// Its side is 4, 6, 8, 9, 12, 16 or 25. As text it is one line of symbols, with `.` for an empty cell.
///
/// ```
/// use unchoose::sudoku::Grid;
///
/// let puzzle = Grid::new(&[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// assert_eq!(puzzle, "1... ..2. .3.. ...4".parse()?);
/// assert_eq!(puzzle.to_string(), "1.....2..3.....4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub(super) digits: SmallVec<[u8; 81]>,
    pub(super) extras: Option<Box<Extras>>,
}

/// What few grids need. It is kept apart, so that millions of plain ones stay small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Extras {
    /// For each cell the digits that it may hold, with digit 1 as the lowest bit.
    pub allowed: Vec<u32>,
    pub symbols: &'static [u8],
}

/// Digits that make no [`Grid`].
///
/// ```
/// use unchoose::sudoku::{Grid, GridError};
///
/// assert_eq!(Grid::new(&[0; 80]), Err(GridError::Cells(80)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// There are this many.
    #[error("the puzzle has {0} cells, and needs 16, 36, 64, 81, 144, 256 or 625")]
    Cells(usize),
    /// This one is above the side's length.
    #[error("the digit {0} is too large for this grid")]
    Digit(u8),
}

/// Two cells of one row, column or box that hold the same symbol.
///
/// ```
/// let puzzle: unchoose::sudoku::Grid = "1..1 .... .... ....".parse()?;
/// assert_eq!(puzzle.clash().unwrap().to_string(), "the cells 0,0 and 0,3 both hold 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the cells {first} and {second} both hold {symbol}")]
pub struct Clash {
    /// The earlier cell.
    pub first: Square,
    /// The later one.
    pub second: Square,
    /// What they hold.
    pub symbol: char,
}

impl Grid {
    /// A grid of these digits, row by row.
    ///
    /// # Errors
    /// If their number fits no grid, or one is too large.
    pub fn new(digits: &[u8]) -> Result<Self, GridError> {
        let side = SIDES
            .into_iter()
            .find(|side| side * side == digits.len())
            .ok_or(GridError::Cells(digits.len()))?;
        match digits.iter().find(|&&digit| usize::from(digit) > side) {
            Some(&digit) => Err(GridError::Digit(digit)),
            None => Ok(Self {
                digits: digits.into(),
                extras: None,
            }),
        }
    }

    /// The digits, row by row.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The number of cells in a row.
    pub fn side(&self) -> usize {
        self.digits.len().isqrt()
    }

    /// The rows and the columns of a box: 2×3 in a grid of 6×6, 2×4 in 8×8, and 3×4 in 12×12.
    pub fn box_shape(&self) -> (usize, usize) {
        let size = self.size();
        (size.box_height, size.box_width)
    }

    pub(super) fn size(&self) -> Size {
        Size::of(self.side())
    }

    /// The symbols for the digits from 1 up, in the alphabet that the puzzle was written in.
    pub fn symbols(&self) -> &'static [u8] {
        &self
            .extras
            .as_ref()
            .map_or(USUAL_SYMBOLS, |extras| extras.symbols)[..self.side()]
    }

    /// The digits that the cell with this number may hold by its given digit or its pencilmarks,
    /// with digit 1 as the lowest bit.
    pub fn allowed(&self, cell: usize) -> u32 {
        let marks = self
            .extras
            .as_ref()
            .and_then(|extras| extras.allowed.get(cell))
            .copied();
        match self.digits.get(cell) {
            None => 0,
            Some(0) => marks.unwrap_or((1 << self.side()) - 1),
            Some(digit) => 1 << (digit - 1),
        }
    }

    /// The first two cells that break the rules, if any do.
    pub fn clash(&self) -> Option<Clash> {
        let size = self.size();
        let square = |cell| Square {
            row: cell / size.side,
            column: cell % size.side,
        };
        let mut used = [0u32; 3 * LARGEST_SIDE];
        for (cell, &digit) in self.digits.iter().enumerate() {
            for unit in size.units_of(cell).into_iter().filter(|_| digit > 0) {
                if used[unit] >> digit & 1 == 1 {
                    let is_twin = |&other: &usize| {
                        self.digits[other] == digit && size.units_of(other).contains(&unit)
                    };
                    return Some(Clash {
                        first: square((0..cell).find(is_twin)?),
                        second: square(cell),
                        symbol: self.symbols()[usize::from(digit - 1)].into(),
                    });
                }
                used[unit] |= 1 << digit;
            }
        }
        None
    }

    /// Whether `solution` is full, keeps the rules, and keeps this puzzle's digits and pencilmarks.
    pub fn is_solved_by(&self, solution: &Self) -> bool {
        let fits =
            |(cell, &digit): (usize, &u8)| digit > 0 && self.allowed(cell) >> (digit - 1) & 1 == 1;
        self.side() == solution.side()
            && solution.digits.iter().enumerate().all(fits)
            && solution.clash().is_none()
    }

    /// Appends the grid's text.
    pub fn write(&self, out: &mut Vec<u8>) {
        if let Ok(digits) = <[u8; 81]>::try_from(&self.digits[..]) {
            out.extend_from_slice(
                &digits.map(|digit| if digit == 0 { b'.' } else { b'0' + digit }),
            );
        } else {
            let symbols = self.symbols();
            out.extend(self.digits.iter().map(|&digit| {
                digit
                    .checked_sub(1)
                    .map_or(b'.', |at| symbols[usize::from(at)])
            }));
        }
    }

    /// Other digits in this grid's alphabet.
    pub(super) fn with_digits(&self, digits: &[u8]) -> Self {
        let symbols = self
            .extras
            .as_ref()
            .map(|extras| extras.symbols)
            .filter(|&symbols| symbols != USUAL_SYMBOLS);
        Self {
            digits: digits.into(),
            extras: symbols.map(|symbols| {
                Box::new(Extras {
                    allowed: Vec::new(),
                    symbols,
                })
            }),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        out.write_str(&String::from_utf8_lossy(&text))
    }
}
