//! One colour's squares in one row.

use crate::queens::count::split::{Colour, Split};

/// Bit `i` of a mask is the colour's `i`th square.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The squares that the board leaves open.
    pub open: u16,
    /// The diagonals of the first square. Those of the next are one higher.
    pub rising: usize,
    pub falling: usize,
}

impl Row {
    pub fn new(split: &Split, colour: Colour, row: usize) -> Self {
        let (rising, falling) = colour.diagonal_shifts(row);
        Self {
            open: split.open_squares(colour, row),
            rising,
            falling,
        }
    }
}
