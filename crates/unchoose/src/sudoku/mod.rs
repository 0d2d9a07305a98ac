//! Sudoku from 4×4 to 25×25: solving, proving uniqueness, counting, listing and making puzzles.
//!
//! A [`Solver`] answers every question about one puzzle, a slice of them, or files of any length.
//!
//! ```
//! use unchoose::sudoku::{Answer, Solver};
//!
//! let puzzle = "1... ..2. .3.. ...4".parse()?;
//! let Answer::Unique(solution) = Solver::new().solve(&puzzle)? else { panic!() };
//! assert!(puzzle.is_solved_by(&solution));
//! println!("{}", solution.framed());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | solve one puzzle in one call | [`solve`] |
//! | read puzzles in any usual format | `str::parse` for one [`Grid`], a [`Reader`] for a file, or [`entries`] for several |
//! | make puzzles | a [`Generator`] |
//! | run or watch the readable solver on the engine | a [`Search`](crate::Search) of [`Sudoku`] |

#[cfg(feature = "animation")]
pub(crate) mod animate;
mod batch;
mod count;
mod found;
mod framed;
mod generate;
mod grid;
mod lanes;
mod learning;
mod problem;
mod read;
mod size;
mod solver;
mod svg;

#[cfg(feature = "animation")]
pub use animate::animate;
pub use generate::{Generator, SideError};
pub use grid::{Clash, Grid, GridError};
pub use problem::Sudoku;
pub use read::{Reader, entries};
pub use solver::{Answer, Solver, solve};
