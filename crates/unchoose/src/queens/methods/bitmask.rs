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
    row: usize,
    attacked: Masks<M>,
    columns: Vec<usize>,
    allowed: Vec<M>,
}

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
        let allowed = board.allowed().into_iter().filter_map(M::from).collect();
        Ok(Self {
            attacked: Masks {
                columns: none,
                falling: none,
                rising: none,
            },
            row: 0,
            columns: vec![0; board.size()],
            allowed,
        })
    }

    /// The three masks for the next row.
    pub(super) fn attacked(&self) -> Masks<M> {
        self.attacked
    }
}

impl<M: Mask> Problem for Bitmask<M> {
    type Choice = M;
    type Choices = Bits<M>;
    type Undo = Masks<M>;

    fn is_solution(&self) -> bool {
        self.row == self.allowed.len()
    }

    fn choices(&self) -> Bits<M> {
        let Masks {
            columns,
            falling,
            rising,
        } = self.attacked;
        Bits(self.allowed.get(self.row).map_or(M::zero(), |&allowed| {
            allowed & !(columns | falling | rising)
        }))
    }

    fn choose(&mut self, queen: M) -> Masks<M> {
        let before = self.attacked;
        self.attacked = Masks {
            columns: before.columns | queen,
            falling: (before.falling | queen) << 1,
            rising: (before.rising | queen) >> 1,
        };
        self.columns[self.row] = queen.trailing_zeros() as usize;
        self.row += 1;
        before
    }

    fn unchoose(&mut self, before: Masks<M>) {
        self.row -= 1;
        self.columns[self.row] = 0;
        self.attacked = before;
    }
}

impl<M: Mask> Queens for Bitmask<M> {
    fn columns(&self) -> &[usize] {
        &self.columns[..self.row]
    }
}
