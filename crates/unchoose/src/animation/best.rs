//! The page of a search for the best solution.

use std::cell::Cell;
use std::fmt::Display;

use serde_json::json;

use super::record::Captions;
use super::{Move, Page, Scene};
use crate::{Goal, Optimise, Search};

/// Like [`animate`](super::animate), for branch and bound. It shows the best so far, and for each
/// subtree that is cut, its bound.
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
    let solutions = Cell::new(0);
    let captions = Captions {
        chosen: &|problem, choice| Move::new(label(problem, choice), []),
        rejected: &|_| Vec::new(),
        solved: &|solution: &P| {
            solutions.set(solutions.get() + 1);
            Move::new(solution.cost(), [])
        },
        pruned: &|problem: &P| Move::new(problem.bound(), []),
    };
    // The solutions, counted from 1, that were the best so far.
    let mut improvements: Vec<usize> = Vec::new();
    let run = |search: &mut Search<P, _>| {
        let _ = search.best_with(|_| improvements.push(solutions.get()));
    };
    let mut scene = Scene::record_run(problem, most_steps, captions, run);
    scene.setup = json!({ "minimises": P::GOAL == Goal::Minimise, "improvements": improvements });
    Page::new(title, "best", vec![scene])
}
