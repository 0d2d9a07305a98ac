//! The kinds of board that a solver takes.

use super::{Board, Error, Flaw, Given, check};

/// What a [`Solver`](super::Solver) is asked about. It is made from a size, a [`Board`], or what
/// [`read`](super::read) gives.
///
/// ```
/// use unchoose::queens::{Question, read};
///
/// let question = Question::from(read("1 3 0 2\n1 3 2 0")?);
/// assert_eq!((question.size(), question.boards()), (4, 2));
/// assert!(matches!(question.flaws()[..], [(1, _)]));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question(pub(super) Kind);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Kind {
    /// It may be larger than any [`Board`].
    Empty(usize),
    Constrained(Board),
    Full(Vec<FullBoard>),
}

/// A board with a queen in each row. It is its own one solution, or has none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct FullBoard {
    pub columns: Vec<usize>,
    pub flaw: Option<Flaw>,
}

impl Question {
    /// The length of the board's side, or of the largest board's.
    pub fn size(&self) -> usize {
        match &self.0 {
            Kind::Empty(size) => *size,
            Kind::Constrained(board) => board.size(),
            Kind::Full(boards) => boards
                .iter()
                .map(|board| board.columns.len())
                .max()
                .unwrap_or(0),
        }
    }

    /// The number of boards. Only full ones come several at a time.
    pub fn boards(&self) -> usize {
        if let Kind::Full(boards) = &self.0 {
            boards.len()
        } else {
            1
        }
    }

    /// The boards, counted from 0, whose own queens already break the rules.
    pub fn flaws(&self) -> Vec<(usize, Flaw)> {
        match &self.0 {
            Kind::Empty(_) => Vec::new(),
            Kind::Constrained(board) => {
                Vec::from_iter(board.clash().map(|attack| (0, attack.into())))
            }
            Kind::Full(boards) => (0..)
                .zip(boards)
                .filter_map(|(number, board)| Some((number, board.flaw?)))
                .collect(),
        }
    }

    /// Its one board, to be marked or animated.
    ///
    /// # Errors
    /// If it has several, or that one is too large or has a queen off its edge.
    pub fn to_board(&self) -> Result<Board, Error> {
        match &self.0 {
            Kind::Empty(size) => Ok(Board::new(*size)?),
            Kind::Constrained(board) => Ok(board.clone()),
            Kind::Full(boards) => {
                let [FullBoard { columns, .. }] = &boards[..] else {
                    return Err(Error::NotOneBoard(boards.len()));
                };
                let mut board = Board::new(columns.len())?;
                columns
                    .iter()
                    .copied()
                    .enumerate()
                    .try_for_each(|queen| board.place(queen))?;
                Ok(board)
            }
        }
    }
}

impl From<usize> for Question {
    fn from(size: usize) -> Self {
        Self(Kind::Empty(size))
    }
}

impl From<Board> for Question {
    fn from(board: Board) -> Self {
        Self(if board.is_empty() {
            Kind::Empty(board.size())
        } else {
            Kind::Constrained(board)
        })
    }
}

impl From<&Board> for Question {
    fn from(board: &Board) -> Self {
        board.clone().into()
    }
}

impl From<Given> for Question {
    fn from(given: Given) -> Self {
        let checked = |columns: Vec<usize>| FullBoard {
            flaw: check(&columns).err(),
            columns,
        };
        match given {
            Given::Board(board) => board.into(),
            Given::Full(boards) => Self(Kind::Full(boards.into_iter().map(checked).collect())),
        }
    }
}
