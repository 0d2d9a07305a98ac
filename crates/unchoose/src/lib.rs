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

#![cfg_attr(
    not(all(feature = "combinatorics", feature = "queens", feature = "sudoku", feature = "words")),
    allow(dead_code, unused_imports, reason = "each problem uses only a part of what they share")
)]

mod engine;
mod square;

pub use engine::{
    Control, Estimate, Figure, Observer, Parallel, Position, PositionError, Problem, Search, Solutions, Stats, Stop,
    UndoMistake, check_undo,
};
pub use square::Square;

#[cfg(feature = "animation")]
pub mod animation;
#[cfg(feature = "shared")]
mod processor;
#[cfg(feature = "shared")]
mod solving;
#[cfg(feature = "shared")]
mod stream;
#[cfg(feature = "shared")]
mod text;

#[cfg(feature = "shared")]
pub use {
    solving::{Forecast, Work},
    stream::{Answered, Entry, InputError, Inputs},
    text::{InputFormat, ReadError},
};

#[cfg(feature = "combinatorics")]
pub mod combinatorics;
#[cfg(feature = "queens")]
pub mod queens;
#[cfg(feature = "sudoku")]
pub mod sudoku;
#[cfg(feature = "words")]
pub mod words;
