//! One thread's share of the work: it gives each puzzle of a batch to the solver that suits it.

use std::time::Duration;

use super::lanes::VectorSolver;
use super::{Grid, Sudoku};
use crate::engine::restarts::{Found, Restarts, Round};
use crate::solving::Settings;
use crate::{Control, Stats, Stop, processor};

/// The name of [`Sudoku`] among the kernels.
pub(super) const READABLE: &str = "readable";
/// A restart gets this many nodes for each cell.
const RESTART_NODES: u64 = 4;
const LAST_TURN: Duration = Duration::from_millis(50);

pub(super) struct BatchSolver<'a> {
    vectors: VectorSolver,
    settings: &'a Settings,
}

impl<'a> BatchSolver<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            vectors: VectorSolver::default(),
            settings,
        }
    }

    /// Gives `take` up to `limit` solutions of each puzzle, in order. After a stop it has had all
    /// those before the first puzzle that is unfinished.
    pub fn find(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        mut take: impl FnMut(Found<Grid>),
    ) -> Result<(), Stop> {
        // One size at a time, so that no puzzle waits for a later one in the lanes.
        for alike in puzzles.chunk_by(|one, next| one.digits().len() == next.digits().len()) {
            if alike[0].side() == 9 {
                self.in_lanes(alike, limit, control, &mut take)?;
            } else {
                alike
                    .iter()
                    .try_for_each(|puzzle| self.readably(puzzle, limit, control).map(&mut take))?;
            }
        }
        Ok(())
    }

    fn in_lanes(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        take: &mut impl FnMut(Found<Grid>),
    ) -> Result<(), Stop> {
        let (results, outcome) = self.vectors.find(puzzles, limit, control);
        let nodes = std::mem::take(&mut self.vectors.guesses);
        let solutions = results
            .iter()
            .flatten()
            .map(|found| found.solutions.min(limit))
            .sum();
        self.settings
            .record(processor::name_up_to_avx512(), Stats { nodes, solutions });

        // One that the lanes handed back has waited all the same, so it still gets a turn.
        let control = if outcome.is_ok() {
            control.clone()
        } else {
            Control::new().timeout(LAST_TURN)
        };
        for (found, puzzle) in results.into_iter().zip(puzzles) {
            match found {
                Some(found) => take(found),
                None => take(
                    self.readably(puzzle, limit, &control)
                        .or_else(|stop| outcome.and(Err(stop)))?,
                ),
            }
        }
        outcome
    }

    fn readably(&self, puzzle: &Grid, limit: u64, control: &Control) -> Result<Found<Grid>, Stop> {
        let restart_nodes = RESTART_NODES * puzzle.digits().len() as u64;
        let schedule = |round: u64| {
            let seed = round + 1;
            Round {
                complete_nodes: seed.isqrt() * restart_nodes,
                seeds: seed..seed + 1,
                restart_nodes,
            }
        };
        let restarts = Restarts {
            schedule: &schedule,
            max_solutions: limit,
            threads: 1,
            control: &control.child(),
        };
        let mut nodes = 0;
        let found = restarts.run(&Sudoku::new(puzzle), Sudoku::grid, &mut nodes);
        let solutions = found.as_ref().map_or(0, |found| found.solutions);
        self.settings.record(READABLE, Stats { nodes, solutions });
        found
    }
}
