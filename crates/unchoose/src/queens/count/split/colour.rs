//! The two colours of the squares, and how a row of one colour is numbered.

use super::MAX_COUNT_SIZE;

/// The colour of a square: black where row + column is even.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Black,
    White,
}

impl Colour {
    /// 1 if this colour's squares in `row` are on odd columns, 0 if on even ones.
    pub fn column_parity(self, row: usize) -> usize {
        (row + self as usize) % 2
    }

    /// From a mask of this colour's squares in `row` to the masks of their rising and their falling
    /// diagonals. One colour has every second diagonal, so their numbers halve.
    pub fn diagonal_shifts(self, row: usize) -> (usize, usize) {
        let parity = self.column_parity(row);
        ((parity + row) / 2, (parity + MAX_COUNT_SIZE - row) / 2)
    }

    /// This colour's lines, if black has `black` of `all`.
    pub fn share(self, black: u16, all: u16) -> u16 {
        match self {
            Self::Black => black,
            Self::White => all ^ black,
        }
    }
}
