//! From a board to what its checkpoints say of it, and back.

use super::{CheckpointError, MAX_COUNT_SIZE};
use crate::checkpoint::{SavedBoard, Subject};
use crate::queens::{Board, SizeError};

impl From<&Board> for Subject {
    fn from(board: &Board) -> Self {
        Self::Board(saved(board))
    }
}

pub(super) fn saved(board: &Board) -> SavedBoard {
    SavedBoard {
        size: board.size(),
        placed: board.placed().collect(),
        blocked: board.blocked().collect(),
    }
}

pub(super) fn board_of(subject: &Subject) -> Result<Board, CheckpointError> {
    let Subject::Board(saved) = subject else {
        return Err(CheckpointError::OtherSearch(subject.to_string()));
    };
    let mut board = empty_board(saved.size)?;
    let placed = saved.placed.iter().try_for_each(|&it| board.place(it));
    let blocked = saved.blocked.iter().try_for_each(|&it| board.block(it));
    placed.and(blocked).or(Err(CheckpointError::Damaged(0)))?;
    Ok(board)
}

/// Its error names the counter's limit, not that of a board.
pub(super) fn empty_board(size: usize) -> Result<Board, SizeError> {
    SizeError::check(size, MAX_COUNT_SIZE)?;
    Board::new(size)
}
