//! A backtracking toolkit: choose, explore, un-choose.
//!
//! Describe a search once, as a [`Problem`], and a [`Search`] gives it iteration, counting,
//! [threads](Parallel), limits, [pause and resume](Position) and a [time estimate](Estimate).
//! The classic problems come with it, each behind a Cargo feature of its module's name.
//!
//! ```
//! assert_eq!(unchoose::queens::solve(4)?, [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
//! assert_eq!(unchoose::queens::count(12)?, 14_200);
//! # Ok::<(), unchoose::queens::SizeError>(())
//! ```

#[cfg(feature = "animation")]
pub mod animation;
#[cfg(feature = "combinatorics")]
pub mod combinatorics;
mod engine;
#[cfg(feature = "queens")]
pub mod queens;
#[cfg(feature = "sudoku")]
pub mod sudoku;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "words")]
pub mod words;

pub use engine::{
    Control, Estimate, Figure, MAX_THREADS, Observer, Parallel, Position, PositionError, Problem, Search, Solutions,
    Stats, Stop, UndoMistake, all_cores, check_undo, map_in_order,
};
#[cfg(feature = "text")]
pub use text::{InputFormat, ReadError};
