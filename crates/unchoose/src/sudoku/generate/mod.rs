//! New puzzles.

mod draft;
mod fill;

use std::ops::Range;

use draft::Draft;

use super::Grid;
use super::batch::BatchSolver;
use super::size::{SIDES, Size};
use crate::engine::{Random, jobs};
use crate::solving::{Settings, settings};
use crate::{Control, Stop};

/// So many small puzzles are made side by side, which keeps the vector lanes full.
const SMALL_AT_ONCE: usize = 128;

/// Makes puzzles that have exactly one solution, and no clue to spare.
///
/// The seed fixes them, on any threads and on every platform. Asking for more gives the same ones
/// first. Each is drawn by itself, so small ones may come twice. One of 25×25 may take a minute.
///
/// ```
/// use unchoose::sudoku::{Answer, Generator, solve};
///
/// let puzzles = Generator::new(9)?.symmetric(true).generate(3, 2026)?;
/// assert!(puzzles.iter().all(|puzzle| matches!(solve(puzzle), Answer::Unique(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    size: Size,
    is_symmetric: bool,
    settings: Settings,
}

/// A side that a [`Generator`] doesn't take.
///
/// ```
/// use unchoose::sudoku::{Generator, SideError};
///
/// assert_eq!(Generator::new(7).unwrap_err(), SideError(7));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a grid has 4, 6, 8, 9, 12, 16 or 25 cells in a row, not {0}")]
pub struct SideError(pub usize);

impl Generator {
    /// A generator of puzzles with `side` cells in a row, on all cores.
    ///
    /// # Errors
    /// If that is no size of a grid.
    pub fn new(side: usize) -> Result<Self, SideError> {
        if !SIDES.contains(&side) {
            return Err(SideError(side));
        }
        Ok(Self {
            size: Size::of(side),
            is_symmetric: false,
            settings: Settings::default(),
        })
    }

    settings!(threads, timeout, control, work);

    /// Whether the clues make a pattern that a half turn keeps. Then no such pair can be spared.
    #[must_use]
    pub fn symmetric(mut self, is_symmetric: bool) -> Self {
        self.is_symmetric = is_symmetric;
        self
    }

    /// The first `count` puzzles of a seed.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn generate(&self, count: usize, seed: u64) -> Result<Vec<Grid>, Stop> {
        let mut puzzles = Vec::new();
        self.for_each_batch(count, seed, |batch| {
            puzzles.extend(batch);
            Ok::<_, Stop>(())
        })?;
        Ok(puzzles)
    }

    /// Gives `consume` the same puzzles, some at a time and in order, in bounded memory.
    ///
    /// # Errors
    /// If it was stopped, or `consume` fails.
    pub fn for_each_batch<E: From<Stop> + Send>(
        &self,
        count: usize,
        seed: u64,
        mut consume: impl FnMut(Vec<Grid>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let at_once = if self.size.side <= 9 {
            SMALL_AT_ONCE
        } else {
            1
        };
        let firsts = (0..count).step_by(at_once);
        let threads = self.settings.threads().min(firsts.len().max(1));
        let batches = firsts.map(|first| first..count.min(first.saturating_add(at_once)));
        let new_worker = || {
            let mut solver = BatchSolver::new(&self.settings);
            move |numbers, control: &Control| self.make(numbers, seed, &mut solver, control)
        };
        let mut made = 0;
        self.settings.call(|control| {
            jobs::in_order(threads, batches, control, new_worker, |puzzles| {
                let puzzles = puzzles?;
                made += puzzles.len();
                control.report(made as f64 / count as f64);
                consume(puzzles)
            })
        })
    }

    fn make(
        &self,
        numbers: Range<usize>,
        seed: u64,
        solver: &mut BatchSolver,
        control: &Control,
    ) -> Result<Vec<Grid>, Stop> {
        let draft = |number| Draft::new(self.size, self.is_symmetric, Random::stream(seed, number));
        let mut drafts = Vec::from_iter(numbers.map(draft));
        let mut on_trial = Vec::from_iter(&mut drafts);
        while !on_trial.is_empty() {
            control.check()?;
            on_trial.retain_mut(|draft| draft.start_trial());
            let puzzles = Vec::from_iter(on_trial.iter().map(|draft| &draft.puzzle));
            let mut counts = Vec::with_capacity(puzzles.len());
            solver.find(&puzzles, 2, control, |found| counts.push(found.solutions))?;
            for (draft, solutions) in on_trial.iter_mut().zip(counts) {
                draft.end_trial(solutions == 1);
            }
        }
        Ok(drafts.into_iter().map(|draft| draft.puzzle).collect())
    }
}
