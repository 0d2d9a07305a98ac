//! The question: a board, with any queens that are placed and squares that are blocked.

use super::Attack;
use super::SizeError;
use super::bits::Bits;
use crate::Square;

/// The largest [`Board`]: a row fits a 128-bit mask.
pub const MAX_SIZE: usize = 128;

/// A square that can't be used as asked.
///
/// ```
/// use unchoose::queens::{Board, BoardError};
///
/// assert!(matches!(Board::new(8)?.place((8, 0)), Err(BoardError::OffBoard(..))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The board, whose size is given, has no such square.
    #[error("square {0} is off the {1}×{1} board, whose rows and columns count from 0")]
    OffBoard(Square, usize),
    /// It would be blocked and hold a queen.
    #[error("square {0} is blocked, but holds a queen")]
    QueenOnBlock(Square),
}

/// A board to be filled with queens.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Board, Sets};
///
/// let mut board = Board::new(8)?;
/// board.place((3, 3))?;
/// board.block((0, 1))?;
/// assert_eq!(Search::new(Sets::new(&board)).count(), Ok(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    /// One mask of columns for each row.
    placed: Vec<u128>,
    blocked: Vec<u128>,
}

impl Board {
    /// An empty board of `size` × `size`.
    ///
    /// # Errors
    /// If `size` is above [`MAX_SIZE`].
    pub fn new(size: usize) -> Result<Self, SizeError> {
        SizeError::check(size, MAX_SIZE)?;
        Ok(Self {
            placed: vec![0; size],
            blocked: vec![0; size],
        })
    }

    /// The length of its side.
    pub fn size(&self) -> usize {
        self.placed.len()
    }

    /// Requires a queen on `square`. If queens attack each other, the board has no solution.
    ///
    /// # Errors
    /// If the square is off the board or blocked.
    pub fn place(&mut self, square: impl Into<Square>) -> Result<(), BoardError> {
        mark(square.into(), &mut self.placed, &self.blocked)
    }

    /// Forbids a queen on `square`. Queens still attack across it.
    ///
    /// # Errors
    /// If the square is off the board or holds a queen.
    pub fn block(&mut self, square: impl Into<Square>) -> Result<(), BoardError> {
        mark(square.into(), &mut self.blocked, &self.placed)
    }

    /// The placed queens, row by row.
    pub fn placed(&self) -> impl Iterator<Item = Square> + Clone {
        squares(&self.placed)
    }

    /// The blocked squares, row by row.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + Clone {
        squares(&self.blocked)
    }

    /// Whether nothing is placed or blocked.
    pub fn is_empty(&self) -> bool {
        self.placed().chain(self.blocked()).next().is_none()
    }

    /// Two placed queens that attack each other, if there are any.
    pub fn clash(&self) -> Option<Attack> {
        self.placed().find_map(|queen| self.attack_on(queen))
    }

    /// A placed queen that attacks `square` from elsewhere.
    pub fn attack_on(&self, square: Square) -> Option<Attack> {
        self.placed()
            .find_map(|queen| Attack::between(queen, square))
    }

    /// For each row, the mask of the columns that are neither blocked nor attacked by a placed
    /// queen.
    pub(super) fn allowed(&self) -> Vec<u128> {
        let whole_row = u128::MAX.unbounded_shr((MAX_SIZE - self.size()) as u32);
        let mut allowed: Vec<u128> = self
            .blocked
            .iter()
            .map(|blocked| whole_row & !blocked)
            .collect();
        for queen in self.placed() {
            keep_peaceful(&mut allowed, queen);
        }
        allowed
    }
}

/// Leaves in each row's mask only the squares that can hold a queen if `queen` does.
pub(super) fn keep_peaceful(allowed: &mut [u128], queen: Square) {
    let bit = 1 << queen.column;
    for (row, allowed) in allowed.iter_mut().enumerate() {
        let distance = row.abs_diff(queen.row);
        *allowed &= if distance == 0 {
            bit
        } else {
            !(bit | bit << distance | bit >> distance)
        };
    }
}

pub(super) fn squares(rows: &[u128]) -> impl Iterator<Item = Square> + Clone {
    let in_row =
        |(row, &mask)| Bits(mask).map(move |bit: u128| (row, bit.trailing_zeros() as usize).into());
    rows.iter().enumerate().flat_map(in_row)
}

fn mark(square: Square, marks: &mut [u128], other_marks: &[u128]) -> Result<(), BoardError> {
    if square.row.max(square.column) >= marks.len() {
        return Err(BoardError::OffBoard(square, marks.len()));
    }
    if other_marks[square.row] >> square.column & 1 == 1 {
        return Err(BoardError::QueenOnBlock(square));
    }
    marks[square.row] |= 1 << square.column;
    Ok(())
}
