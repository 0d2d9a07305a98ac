//! The searches of the built-in problems' page, opened from the text of its fields.
//!
//! This is what runs inside the page. With it, another front end gets the same steps and sentences.
//!
//! ```
//! use unchoose::playground::{self, Input};
//!
//! let input = Input::default().with("problem", "permutations").with("items", "a, b, c");
//! let mut run = playground::open(&input, None)?;
//! while !run.is_over() {
//!     run.advance(1000);
//! }
//! assert_eq!(run.solutions(), 6);
//! assert_eq!(run.frame(1).unwrap().sentence, "Put a in place 0.");
//! # Ok::<(), playground::FieldError>(())
//! ```

use crate::animation::DEFAULT_STEPS;
use crate::animation::live::Open;
pub use crate::animation::live::{FieldError, Frame, Input, Look, Progress, Row, Run, Setup, Tile};
use crate::{combinatorics, cover, queens, sudoku, words};

/// Each with its usual limit of steps.
const PROBLEMS: [(&str, (Open, usize)); 7] = [
    ("queens", (queens::animate::open, queens::ANIMATION_STEPS)),
    (
        "permutations",
        (combinatorics::animate::open_permutations, DEFAULT_STEPS),
    ),
    (
        "combinations",
        (combinatorics::animate::open_combinations, DEFAULT_STEPS),
    ),
    (
        "subsets",
        (combinatorics::animate::open_subsets, DEFAULT_STEPS),
    ),
    ("sudoku", (sudoku::animate::open, DEFAULT_STEPS)),
    ("words", (words::animate::open, DEFAULT_STEPS)),
    ("cover", (cover::animate::open, DEFAULT_STEPS)),
];

/// The search that the fields describe, not yet started. The manual's page on the animation lists
/// their keys.
///
/// # Errors
/// The first field that can't be read, or that asks for too much.
pub fn open(input: &Input, most_steps: Option<usize>) -> Result<Run, FieldError> {
    let (open, usual_steps) = input.option("problem", &PROBLEMS)?.unwrap_or(PROBLEMS[0].1);
    open(input, most_steps.unwrap_or(usual_steps))
}
