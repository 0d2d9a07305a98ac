//! A search as one HTML file that plays offline.
//!
//! The page holds a trace of the real engine, and a player for it. [`animate`] shows any
//! [`Problem`] as a tree. The problems of this crate have pages with their own pictures: see the
//! `animate` function of each one's module.

mod best;
mod page;
mod record;

pub use best::animate_best;
pub use page::Page;
pub(crate) use record::{Move, Scene};

use crate::Problem;

/// The steps that a trace has at most, unless another limit is given. They make a few megabytes.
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
    let chosen = |problem: &P, choice: &P::Choice| Move::new(label(problem, choice), []);
    Page::new(
        title,
        "any",
        vec![Scene::record(problem, most_steps, chosen, |_| Vec::new())],
    )
}

impl TooLarge {
    #[allow(dead_code, reason = "only the problems' features use it")]
    pub(crate) fn check(count: usize, most: usize, things: &'static str) -> Result<(), Self> {
        if count <= most {
            Ok(())
        } else {
            Err(Self { most, things })
        }
    }
}
