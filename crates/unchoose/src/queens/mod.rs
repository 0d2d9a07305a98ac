//! N-Queens: n queens on a board of n × n squares, no two of which attack each other.
//!
//! A solution is given as its *columns*: the column of the queen in each row, counted from 0.
//!
//! A [`Solver`] answers every question, and picks the search that suits it:
//!
//! ```
//! use unchoose::queens::{Board, Solver};
//!
//! // Nauck's puzzle of 1850.
//! let mut board = Board::new(8)?;
//! board.place((3, 3))?;
//! board.place((4, 1))?;
//! assert_eq!(Solver::new(board).count()?, 2);
//! # Ok::<(), unchoose::queens::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | answer the usual questions in one call | [`solve`], [`solutions`], [`count()`], [`count_unique`], [`construct`], [`check`] |
//! | read a board from text | [`read`] |
//! | count for hours, on a GPU or in shards | the [`count`](mod@count) module |
//! | run or watch a method on the engine | a [`Search`](crate::Search) of [`Brute`], [`Sets`], [`Bitmask`], [`Unique`] or [`Completion`] |

#[cfg(feature = "animation")]
pub(crate) mod animate;
mod bits;
mod board;
mod check;
mod complete;
mod construct;
pub mod count;
mod error;
mod methods;
mod print;
mod question;
mod read;
mod shortcuts;
mod solver;
mod symmetry;

pub use crate::size_error::SizeError;
#[cfg(feature = "animation")]
pub use animate::{ANIMATION_STEPS, animate};
pub use bits::Mask;
pub use board::{Board, BoardError, MAX_SIZE};
pub use check::{Attack, Flaw, Line, check};
pub use complete::{Completer, Completion};
pub use construct::{MAX_CONSTRUCT_SIZE, construct};
pub use error::Error;
pub use methods::{Bitmask, Brute, Queens, Sets};
pub use print::Format;
pub use question::Question;
pub use read::{Given, read, read_as};
pub use shortcuts::{count, count_unique, draw, solutions, solve};
pub use solver::{Method, Solver};
pub use symmetry::Unique;
