//! What a checkpoint belongs to.

use std::fmt;

use crate::Square;

/// A description names so many squares of a kind.
const MOST_NAMED: usize = 4;

/// The problem and input that a checkpoint belongs to.
///
/// ```
/// use unchoose::checkpoint::{SavedBoard, Subject};
///
/// assert_eq!(Subject::Board(SavedBoard::empty(27)).to_string(), "the count of size 27");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The queens counter's.
    Board(SavedBoard),
    /// A [`LongRun`](super::LongRun)'s.
    Search(SavedSearch),
}

/// The board of a count of queens.
///
/// ```
/// use unchoose::checkpoint::SavedBoard;
///
/// let board = SavedBoard { blocked: vec![(0, 1).into()], ..SavedBoard::empty(20) };
/// assert_eq!(board.to_string(), "size 20 with 0,1 blocked");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedBoard {
    /// The length of its side.
    pub size: usize,
    /// The placed queens, row by row.
    pub placed: Vec<Square>,
    /// The blocked squares, row by row.
    pub blocked: Vec<Square>,
}

/// What tells one long run from another.
///
/// ```
/// use unchoose::checkpoint::{Merged, Subject};
///
#[doc = include_str!("../engine/stairs.txt")]
/// # let folder = tempfile::tempdir()?;
/// unchoose::Search::new(Stairs { steps_left: 4 }).checkpoint("stairs", &folder).count()?;
/// let subject = Merged::read([&folder])?.unwrap().subject;
/// assert!(matches!(subject, Subject::Search(saved) if saved.name == "stairs"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedSearch {
    /// The name that its program gave, up to 200 bytes.
    pub name: String,
    /// What it asks for.
    pub kind: Kind,
    pub(super) pieces: u32,
    /// Fingerprints: of the name and the problem's root, and of how its tree was cut into pieces.
    pub(super) input: u64,
    pub(super) tree: u64,
}

/// What a long run asks for.
///
/// ```
/// assert_eq!(unchoose::checkpoint::Kind::Fold.to_string(), "fold");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The number of solutions.
    Count,
    /// A value made of them all.
    Fold,
    /// The best one.
    Best,
    /// The number of solutions, of any size, as exact cover counts them.
    LargeCount,
}

impl Subject {
    /// What it asks for.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Board(_) => Kind::Count,
            Self::Search(search) => search.kind,
        }
    }

    /// Describes this subject to someone who expected `wanted`.
    pub(super) fn unlike(&self, wanted: &Self) -> String {
        match (self, wanted) {
            (Self::Search(found), Self::Search(wanted)) => {
                format!("{self}{}", found.difference(wanted))
            }
            (Self::Board(found), Self::Board(wanted)) => match found.difference(wanted) {
                Some(square) => format!("{self} (the boards differ at {square})"),
                None => self.to_string(),
            },
            _ => self.to_string(),
        }
    }
}

impl SavedBoard {
    /// A board on which nothing is placed or blocked.
    pub fn empty(size: usize) -> Self {
        Self {
            size,
            placed: Vec::new(),
            blocked: Vec::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.placed.is_empty() && self.blocked.is_empty()
    }

    /// A square that differs, if their descriptions don't.
    fn difference(&self, other: &Self) -> Option<Square> {
        let squares = |board: &Self| [&board.placed[..], &board.blocked].concat();
        let mut pairs = squares(self).into_iter().zip(squares(other));
        let (one, other_one) = pairs.find(|(one, other)| one != other)?;
        (self.to_string() == other.to_string()).then_some(one.min(other_one))
    }
}

impl SavedSearch {
    fn difference(&self, other: &Self) -> &'static str {
        if self.name != other.name || self.kind != other.kind {
            ""
        } else if self.input != other.input {
            " of another input"
        } else {
            " of another tree: the choices differ, or their order does, as that of a HashSet may"
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => write!(out, "the count of {board}"),
            Self::Search(SavedSearch { name, kind, .. }) => write!(out, "the {kind} {name:?}"),
        }
    }
}

impl fmt::Display for SavedBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "size {}", self.size)?;
        let marks = [(&self.placed, "placed"), (&self.blocked, "blocked")];
        let marks = marks.iter().filter(|(squares, _)| !squares.is_empty());
        for (joint, (squares, mark)) in ["with", "and"].iter().zip(marks) {
            if squares.len() > MOST_NAMED {
                write!(out, " {joint} {} squares {mark}", squares.len())?;
            } else {
                let squares = Vec::from_iter(squares.iter().map(Square::to_string));
                write!(out, " {joint} {} {mark}", squares.join(" "))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Count | Self::LargeCount => "count",
            Self::Fold => "fold",
            Self::Best => "optimisation",
        })
    }
}
