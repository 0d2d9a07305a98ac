//! The page of a user's own problem.

use std::cell::Cell;
use std::fmt::Display;

use serde_json::json;

use super::recorder::{Captions, Recorder};
use super::{DEFAULT_STEPS, Page};
use crate::{Goal, Optimise, Problem};

/// How to record a search for a page.
///
/// ```
/// use unchoose::animation::Recording;
///
#[doc = include_str!("../engine/stairs.txt")]
/// let page = Recording::new("Stairs", |_, stride| format!("up {stride}"))
///     .state(|stairs: &Stairs| format!("{} steps left", stairs.steps_left))
///     .search(Stairs { steps_left: 4 });
/// assert!(!page.is_cut());
/// ```
pub struct Recording<'a, P: Problem> {
    title: &'a str,
    most_steps: usize,
    captions: Captions<'a, P>,
}

impl<'a, P: Problem> Recording<'a, P> {
    /// `label` names a choice that is about to be made.
    pub fn new(title: &'a str, label: impl Fn(&P, &P::Choice) -> String + 'a) -> Self {
        Self {
            title,
            most_steps: DEFAULT_STEPS,
            captions: Captions {
                label: Box::new(label),
                state: Box::new(|_| String::new()),
            },
        }
    }

    /// Shows this text of the problem at each step, with what has changed marked. Its lines and
    /// spaces are kept, so it may be a grid.
    #[must_use]
    pub fn state(mut self, text: impl Fn(&P) -> String + 'a) -> Self {
        self.captions.state = Box::new(text);
        self
    }

    /// Cuts the trace after this many steps, instead of [`DEFAULT_STEPS`]. It is also cut once its
    /// different labels and states take 32 MB.
    #[must_use]
    pub fn max_steps(mut self, steps: usize) -> Self {
        self.most_steps = steps;
        self
    }

    /// Records the search for every solution.
    pub fn search(self, problem: P) -> Page {
        let no_text = &|_: &P| String::new();
        let recorder = Recorder::new(self.captions, self.most_steps, no_text, no_text);
        let trace = recorder.record(problem, |search| _ = search.count());
        Page::recorded(self.title, trace, None)
    }

    /// Records the search for the best solution.
    pub fn best(self, problem: P) -> Page
    where
        P: Optimise<Cost: Display>,
    {
        let solutions = Cell::new(0);
        let cost = &|solution: &P| {
            solutions.set(solutions.get() + 1);
            solution.cost().to_string()
        };
        let bound = &|problem: &P| problem.bound().to_string();
        // The solutions, counted from 1, that were the best so far.
        let mut improvements: Vec<usize> = Vec::new();
        let recorder = Recorder::new(self.captions, self.most_steps, cost, bound);
        let trace = recorder.record(problem, |search| {
            _ = search.best_with(|_| improvements.push(solutions.get()));
        });
        let best = json!({ "minimises": P::GOAL == Goal::Minimise, "improvements": improvements });
        Page::recorded(self.title, trace, Some(best))
    }
}
