//! Answers for many puzzles, each from the solver that suits it.

use super::lanes::{Found, Lanes};
use super::{Grid, Sudoku};
use crate::{Control, Search, Stop};

/// A fresh start gets this many nodes for each cell.
const START_NODES: u64 = 4;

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
        let answer = |Found { solutions, first }| match first {
            None => Answer::None,
            Some(solution) if solutions == 1 => Answer::Unique(solution),
            Some(solution) => Answer::Multiple(solution),
        };
        Ok(self.find(puzzles, 2, control)?.into_iter().map(answer).collect())
    }

    /// The number of solutions of each puzzle, counted no further than `limit`.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn count(&mut self, puzzles: &[&Grid], limit: u64, control: &Control) -> Result<Vec<u64>, Stop> {
        Ok(self.find(puzzles, limit.max(1), control)?.into_iter().map(|found| found.solutions.min(limit)).collect())
    }

    fn find(&mut self, puzzles: &[&Grid], limit: u64, control: &Control) -> Result<Vec<Found>, Stop> {
        let found = self.lanes.find(puzzles, limit, control)?.into_iter().zip(puzzles);
        found.map(|(found, puzzle)| found.map_or_else(|| self.search(puzzle, limit, control), Ok)).collect()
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
