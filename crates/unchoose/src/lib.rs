//! A backtracking toolkit: choose, explore, un-choose.
//!
//! Describe a search once, as a [`Problem`]: a partial solution that can take one more choice, and
//! take it back. This one climbs a staircase by one or two steps at a time.
//!
//! ```
//! use unchoose::{Problem, Search};
//!
//! #[derive(Debug, Clone, PartialEq)]
//! struct Stairs {
//!     steps_left: u32,
//! }
//!
//! impl Problem for Stairs {
//!     type Choice = u32;
//!     type Choices = std::ops::RangeInclusive<u32>;
//!     type Undo = u32;
//!
//!     // Is this a solution?
//!     fn is_solution(&self) -> bool {
//!         self.steps_left == 0
//!     }
//!
//!     // What may come next? Leaving out what is hopeless makes the search fast.
//!     fn choices(&self) -> Self::Choices {
//!         1..=self.steps_left.min(2)
//!     }
//!
//!     // How is a choice made?
//!     fn choose(&mut self, stride: u32) -> u32 {
//!         self.steps_left -= stride;
//!         stride
//!     }
//!
//!     // And how is it taken back?
//!     fn unchoose(&mut self, stride: u32) {
//!         self.steps_left += stride;
//!     }
//! }
//!
//! let stairs = Stairs { steps_left: 10 };
//! unchoose::check_undo(stairs.clone(), 1000)?;
//! assert_eq!(Search::new(stairs.clone()).count(), Ok(89));
//! assert_eq!(Search::new(stairs).threads(0).count(), Ok(89));
//! # Ok::<(), unchoose::UndoMistake>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | list, count or limit the solutions | [`Search`] |
//! | write a small problem as two closures | [`Search::from_fn`] |
//! | find the best solution | [`Optimise`] |
//! | do any of that on all cores | [`Search::threads`] |
//! | cancel it, or see how far it is | [`Control`] |
//! | save and resume | [`Position`] |
//! | outlast a crash, or use many machines | `Search::checkpoint` |
//! | know beforehand how long it takes | [`Estimate`] |
//! | watch it | [`Observer`], or `animation::animate` |
//!
//! # The classic problems
//!
//! Each is behind a Cargo feature of its module's name, and has one entry.
//!
//! | Module | Entry |
//! | --- | --- |
//! | `queens` | `Solver` |
//! | `sudoku` | `Solver` |
//! | `words` | `Finder`, or `Boggle` for that game |
//! | `cover` | `Solver`, for a problem that you state as data |
//! | `combinatorics` | `permutations`, `combinations` and `subsets` |
//!
//! A solver takes `threads`, `max_solutions`, `timeout` and `control` as a [`Search`] does,
//! wherever they apply, and runs on all cores by default. It too returns `Ok` only if it finished.

#![cfg_attr(
    not(feature = "playground"),
    allow(
        dead_code,
        unused_imports,
        reason = "each problem uses only a part of what they share"
    )
)]

mod engine;
mod square;

pub use engine::{
    Best, Control, Estimate, Figure, Goal, Observer, OneThread, Optimise, Parallel, Position,
    PositionError, Problem, Search, Sequence, Solutions, Stats, Stop, Threads, UndoMistake,
    Verdict, check_undo,
};
pub use square::Square;

#[cfg(feature = "animation")]
pub mod animation;
#[cfg(feature = "checkpoint")]
pub mod checkpoint;
#[cfg(feature = "shared")]
mod processor;
#[cfg(feature = "checkpoint")]
mod size_error;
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
#[cfg(feature = "cover")]
pub mod cover;
#[cfg(feature = "playground")]
pub mod playground;
#[cfg(feature = "queens")]
pub mod queens;
#[cfg(feature = "sudoku")]
pub mod sudoku;
#[cfg(feature = "words")]
pub mod words;
