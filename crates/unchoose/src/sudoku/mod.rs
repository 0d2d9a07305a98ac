//! Sudoku of 4×4, 9×9, 16×16 and 25×25: solving, proving uniqueness, counting and listing.
//!
//! | To | Use |
//! | --- | --- |
//! | get puzzles | `str::parse` for one [`Grid`], or a [`Reader`] for a file in any usual format |
//! | solve or count them | [`solve`] for one, or a [`Solver`] for many |
//! | list every solution, or watch the search | a [`Search`](crate::Search) of [`Sudoku`] |
//! | check a solution | [`Grid::is_solved_by`] |
//!
//! ```
//! use unchoose::sudoku::{Answer, solve};
//!
//! let puzzle = "1... ..2. .3.. ...4".parse()?;
//! let Answer::Unique(solution) = solve(&puzzle) else { panic!() };
//! assert_eq!(solution.to_string(), "1243342143122134");
//! # Ok::<(), unchoose::sudoku::BadEntry>(())
//! ```

#[cfg(feature = "animation")]
mod animate;
mod grid;
mod lanes;
mod problem;
mod read;
mod solver;

#[cfg(feature = "animation")]
pub use animate::animate;
pub use grid::{Cell, Clash, Grid, GridError};
pub use problem::Sudoku;
pub use read::{Entry, MAX_ENTRY_BYTES, Reader};
pub use solver::{Answer, Solver, solve};

pub use crate::ReadError as BadEntry;
