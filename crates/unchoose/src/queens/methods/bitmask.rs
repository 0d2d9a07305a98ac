//! Backtracking with three masks.

use super::Queens;
use crate::Problem;
use crate::queens::bits::{Bits, Mask};
use crate::queens::{Board, SizeError};

/// [`Sets`](super::Sets) with each set as the bits of an integer, so that one expression gives all
/// the open squares of a row.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Bitmask, Board};
///
/// let mut search = Search::new(Bitmask::<u32>::new(&Board::new(4)?)?);
/// assert_eq!(search.count(), Ok(2));
/// assert_eq!(search.stats().nodes, 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmask<M> {
    size: u8,
    row: u8,
    attacked: Masks<M>,
    columns: ByRow<usize>,
    /// Past the last row, nothing is allowed.
    allowed: ByRow<M>,
}

/// It has a place for every `u8`, so a row needs no bounds check.
type ByRow<T> = [T; 256];

/// The squares of the next row that are attacked from above. Bit `c` stands for column `c`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Masks<M> {
    /// Straight down.
    pub columns: M,
    /// Down and to the right.
    pub falling: M,
    /// Down and to the left.
    pub rising: M,
}

impl<M: Mask> Bitmask<M> {
    /// The search of `board`.
    ///
    /// # Errors
    /// If the board has more columns than `M` has bits.
    pub fn new(board: &Board) -> Result<Self, SizeError> {
        let none = M::zero();
        SizeError::check(board.size(), none.count_zeros() as usize)?;
        let rows = board.allowed();
        let allowed = |row| rows.get(row).copied().and_then(M::from).unwrap_or(none);
        Ok(Self {
            attacked: Masks {
                columns: none,
                falling: none,
                rising: none,
            },
            size: board.size() as u8,
            row: 0,
            columns: [0; _],
            allowed: std::array::from_fn(allowed),
        })
    }

    /// The three masks for the next row.
    pub(in crate::queens) fn attacked(&self) -> Masks<M> {
        self.attacked
    }
}

impl<M: Mask> Problem for Bitmask<M> {
    type Choice = M;
    type Choices = Bits<M>;
    type Undo = Masks<M>;

    fn is_solution(&self) -> bool {
        self.row == self.size
    }

    fn choices(&self) -> Bits<M> {
        let Masks {
            columns,
            falling,
            rising,
        } = self.attacked;
        Bits(self.allowed[usize::from(self.row)] & !(columns | falling | rising))
    }

    fn choose(&mut self, queen: M) -> Masks<M> {
        let before = self.attacked;
        self.attacked = Masks {
            columns: before.columns | queen,
            falling: (before.falling | queen) << 1,
            rising: (before.rising | queen) >> 1,
        };
        self.columns[usize::from(self.row)] = queen.trailing_zeros() as usize;
        self.row += 1;
        before
    }

    fn unchoose(&mut self, before: Masks<M>) {
        self.row -= 1;
        self.columns[usize::from(self.row)] = 0;
        self.attacked = before;
    }
}

impl<M: Mask> Queens for Bitmask<M> {
    fn columns(&self) -> &[usize] {
        &self.columns[..usize::from(self.row)]
    }
}
