//! A search as one HTML file that plays offline.
//!
//! [`animate`] records any [`Problem`], and a [`Recording`] adds its state at each step. The problems
//! of this crate have an `animate` function each. Their pages hold the engine itself, as
//! WebAssembly, so that the reader can change the input.

pub(crate) mod live;
mod page;
mod recorder;
mod recording;
mod step;

use std::fmt::Display;

pub use page::Page;
pub use recording::Recording;
pub(crate) use step::Kind;

use crate::{Optimise, Problem};

/// The steps that a search is shown for, unless another limit is given.
pub const DEFAULT_STEPS: usize = 3_000_000;

/// A problem that is too large to be watched.
///
/// ```
/// # #[cfg(feature = "combinatorics")] {
/// use unchoose::combinatorics::{animate, permutations};
///
/// let error = animate(&permutations(0..101), 1000).err().unwrap();
/// assert_eq!(error.to_string(), "an animation can show up to 100 items");
/// # }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("an animation can show up to {most} {things}")]
pub struct TooLarge {
    /// The limit.
    pub most: usize,
    /// What it counts.
    pub things: &'static str,
}

/// The page for any problem. `label` names a choice that is about to be made.
///
/// ```
/// use unchoose::animation::animate;
///
#[doc = include_str!("../engine/stairs.txt")]
/// let stairs = Stairs { steps_left: 4 };
/// let page = animate("Stairs", stairs, 1000, |_, stride| format!("up {stride}"));
/// assert!(!page.is_cut() && page.html().starts_with("<!doctype html>"));
/// ```
pub fn animate<P: Problem>(
    title: &str,
    problem: P,
    most_steps: usize,
    label: impl Fn(&P, &P::Choice) -> String,
) -> Page {
    Recording::new(title, label)
        .max_steps(most_steps)
        .search(problem)
}

/// Like [`animate`], for branch and bound. It shows the best so far, and for each subtree that is
/// cut, its bound.
///
/// ```
/// use unchoose::animation::animate_best;
///
#[doc = include_str!("../engine/change.txt")]
/// let page = animate_best("Change", Change::of(10), 1000, |_, coin| coin.to_string());
/// assert!(!page.is_cut());
/// ```
pub fn animate_best<P: Optimise<Cost: Display>>(
    title: &str,
    problem: P,
    most_steps: usize,
    label: impl Fn(&P, &P::Choice) -> String,
) -> Page {
    Recording::new(title, label)
        .max_steps(most_steps)
        .best(problem)
}

impl TooLarge {
    pub(crate) fn check(count: usize, most: usize, things: &'static str) -> Result<(), Self> {
        if count <= most {
            Ok(())
        } else {
            Err(Self { most, things })
        }
    }
}
