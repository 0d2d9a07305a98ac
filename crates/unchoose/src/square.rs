//! A place on a board or in a grid.

use std::fmt;

/// A square of a board or a cell of a grid, counted from 0 at the top left. Squares order row by
/// row.
///
/// ```
/// use unchoose::Square;
///
/// let square = Square::from((3, 1));
/// assert_eq!(square, Square { row: 3, column: 1 });
/// assert_eq!(square.to_string(), "3,1");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted downwards.
    pub row: usize,
    /// Counted to the right.
    pub column: usize,
}

impl From<(usize, usize)> for Square {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.row, self.column)
    }
}
