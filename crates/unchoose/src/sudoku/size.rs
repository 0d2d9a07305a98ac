//! The sizes of grids, and the shapes of their boxes.

pub(super) const SIDES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];
pub(super) const LARGEST_SIDE: usize = SIDES[SIDES.len() - 1];

/// Rows, columns and boxes are the *units*, and are numbered in that order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub side: usize,
    pub box_height: usize,
    pub box_width: usize,
}

impl Size {
    /// Its boxes are as near to square as they can be, and never higher than wide.
    pub fn of(side: usize) -> Self {
        let box_height = (1..=side.isqrt())
            .rfind(|&height| side.is_multiple_of(height))
            .unwrap_or(1);
        Self {
            side,
            box_height,
            box_width: side / box_height,
        }
    }

    pub fn cells(self) -> usize {
        self.side * self.side
    }

    pub fn units(self) -> usize {
        3 * self.side
    }

    /// Every digit, with digit 1 as the lowest bit.
    pub fn all_digits(self) -> u32 {
        (1 << self.side) - 1
    }

    /// The row, the column and the box of a cell.
    pub fn units_of(self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.side, cell % self.side);
        let its_box = row - row % self.box_height + column / self.box_width;
        [row, self.side + column, 2 * self.side + its_box]
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
