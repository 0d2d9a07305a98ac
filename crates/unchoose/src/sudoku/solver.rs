//! Answers for many puzzles, each from the solver that suits it.

use std::time::Duration;

use super::lanes::{Found, Lanes};
use super::{Grid, Sudoku};
use crate::{Control, Search, Stop};

/// A fresh start gets this many nodes for each cell.
const START_NODES: u64 = 4;
const LAST_TURN: Duration = Duration::from_millis(50);

/// What a puzzle turns out to have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// No solution. [`Grid::clash`] says whether its givens already break the rules.
    None,
    /// This solution, and no other.
    Unique(Grid),
    /// This solution and others. The same puzzle always gives the same one.
    Multiple(Grid),
}

/// Solves one puzzle. For many, a [`Solver`] is far faster.
pub fn solve(puzzle: &Grid) -> Answer {
    Solver::default().solve(&[puzzle], &Control::new()).expect("nothing stops it").swap_remove(0)
}

/// Solves puzzles of 9×9 side by side in vector lanes, and other sizes with [`Sudoku`].
///
/// It works on the calling thread. [`map_in_order`](crate::map_in_order) spreads batches over more.
#[derive(Default)]
pub struct Solver {
    lanes: Lanes,
    nodes: u64,
}

impl Solver {
    /// The name of the instruction set that it uses on this processor.
    pub fn kernel() -> &'static str {
        Lanes::kernel()
    }

    /// The guesses and other nodes that it has tried.
    pub fn nodes(&self) -> u64 {
        self.nodes + self.lanes.guesses
    }

    /// The answer for each puzzle. Batches of some hundreds keep the lanes full.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn solve(&mut self, puzzles: &[&Grid], control: &Control) -> Result<Vec<Answer>, Stop> {
        let mut answers = Vec::with_capacity(puzzles.len());
        self.solve_each(puzzles, control, |answer| answers.push(answer)).and(Ok(answers))
    }

    /// The same, but it gives `take` each answer in order.
    ///
    /// # Errors
    /// If `control` stops it. `take` has then had all answers before the first puzzle that is unfinished.
    pub fn solve_each(
        &mut self,
        puzzles: &[&Grid],
        control: &Control,
        mut take: impl FnMut(Answer),
    ) -> Result<(), Stop> {
        self.find(puzzles, 2, control, |Found { solutions, first }| {
            take(match first {
                None => Answer::None,
                Some(solution) if solutions == 1 => Answer::Unique(solution),
                Some(solution) => Answer::Multiple(solution),
            })
        })
    }

    /// The number of solutions of each puzzle, counted no further than `limit`.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn count(&mut self, puzzles: &[&Grid], limit: u64, control: &Control) -> Result<Vec<u64>, Stop> {
        let mut counts = Vec::with_capacity(puzzles.len());
        self.count_each(puzzles, limit, control, |count| counts.push(count)).and(Ok(counts))
    }

    /// The same, but it gives `take` each number in order.
    ///
    /// # Errors
    /// As for [`solve_each`](Self::solve_each).
    pub fn count_each(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        mut take: impl FnMut(u64),
    ) -> Result<(), Stop> {
        self.find(puzzles, limit.max(1), control, |found| take(found.solutions.min(limit)))
    }

    fn find(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        mut take: impl FnMut(Found),
    ) -> Result<(), Stop> {
        // One size at a time, so that no puzzle waits for a later one in the lanes.
        for alike in puzzles.chunk_by(|one, next| one.digits().len() == next.digits().len()) {
            let (results, outcome) = self.lanes.find(alike, limit, control);
            // One that the lanes handed back has waited all the same, so it still gets a turn.
            let control = if outcome.is_ok() { control.clone() } else { Control::new().timeout(LAST_TURN) };
            for (found, puzzle) in results.into_iter().zip(alike) {
                match found {
                    Some(found) => take(found),
                    None => take(self.search(puzzle, limit, &control).or_else(|stop| outcome.and(Err(stop)))?),
                }
            }
            outcome?;
        }
        Ok(())
    }

    /// On a large and open grid, one unlucky early choice can keep a search busy for ever. So short
    /// searches in other orders take turns with the complete one.
    fn search(&mut self, puzzle: &Grid, limit: u64, control: &Control) -> Result<Found, Stop> {
        let (problem, control) = (Sudoku::new(puzzle), control.child());
        let start = |problem| (Search::new(problem).control(&control).max_solutions(limit), None);
        let mut complete = start(problem.clone());
        for seed in 1.. {
            let mut fresh = start(problem.shuffled(seed));
            for (share, attempt) in [(seed.isqrt(), &mut complete), (1, &mut fresh)] {
                let (search, mut first) = std::mem::replace(attempt, start(problem.clone()));
                let mut search = search.max_nodes(share * START_NODES * puzzle.digits().len() as u64);
                let before = search.stats().nodes;
                let outcome = search.for_each(|solution| _ = first.get_or_insert_with(|| solution.grid()));
                self.nodes += search.stats().nodes - before;
                match outcome {
                    Ok(()) | Err(Stop::Solutions) => return Ok(Found { solutions: search.stats().solutions, first }),
                    Err(Stop::Nodes) => *attempt = (search, first),
                    Err(stop) => return Err(stop),
                }
            }
        }
        unreachable!("the complete search ends")
    }
}
