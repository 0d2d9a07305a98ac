//! Exact cover: a search of your own, stated as data.
//!
//! Choose some *options*, each a set of *items*, so that every primary item is covered exactly once
//! and every secondary item at most once. A primary item may also ask for another number of
//! options, options may share a secondary item if they give it the same colour, and they may have
//! costs. The terms and the text format are Donald Knuth's.
//!
//! ```
//! use unchoose::cover::{Builder, Solver};
//!
//! // The ways to lay dominoes on a chessboard.
//! let mut board = Builder::new();
//! board.primary((0..64).map(|cell| (cell / 8, cell % 8)))?;
//! for line in 0..8 {
//!     for along in 0..7 {
//!         board.option([(line, along), (line, along + 1)])?;
//!         board.option([(along, line), (along + 1, line)])?;
//!     }
//! }
//! assert_eq!(Solver::new(&board.build()).count()?, 12_988_816u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | state a problem | [`Builder`], or [`read`] for text |
//! | list, count, estimate, or find any or the cheapest | [`Solver`] |
//! | save a count, or split it into shards | [`Solver::count_in`] and [`total`] |
//! | see how the search works | [`AlgorithmX`], or `animate` |

mod algorithm_x;
#[cfg(feature = "animation")]
pub(crate) mod animate;
mod any;
mod bits;
mod builder;
mod cheapest;
mod error;
mod estimate;
mod explore;
mod long_count;
mod matrix;
mod print;
mod problem;
mod ragged;
mod read;
mod reordered;
#[cfg(test)]
mod samples;
mod solution;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;
mod tuned;

pub use algorithm_x::AlgorithmX;
#[cfg(feature = "animation")]
pub use animate::animate;
pub use builder::{Builder, MAX_SIZE};
pub use error::{BuildError, WriteError};
pub use long_count::total;
pub use num_bigint::BigUint;
pub use print::Format;
pub use problem::Cover;
pub use read::{File, read};
pub use solution::Solution;
pub use solver::{DEFAULT_MEMORY, Solver};
