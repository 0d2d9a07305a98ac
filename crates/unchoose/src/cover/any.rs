//! Any one solution, by restarts with the options in other orders.

use std::ops::Range;

use super::Solver;
use super::reordered::Reordered;
use super::tuned::Undo;
use crate::engine::Random;
use crate::engine::restarts::{Restarts, Round, Shuffle};
use crate::{Problem, Stop};

const KERNEL: &str = "restarts";
/// Rounds grow no more after this one.
const LARGEST_ROUND: u64 = 16;

impl Solver {
    /// The options of some solution, ascending. It is the same on every run, whatever the limit on
    /// solutions.
    ///
    /// It may find one in a moment where the [`first`](Self::first) is out of reach. It is slower
    /// to show that there is none.
    ///
    /// ```
    /// let file = unchoose::cover::read("a b\na\nb a")?;
    /// assert_eq!(unchoose::cover::Solver::new(file.cover()).any()?, Some(vec![1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it was stopped.
    pub fn any(&self) -> Result<Option<Vec<usize>>, Stop> {
        // That is enough to reach any solution, and about pays for the shuffle.
        let nodes = self.matrix.entries.len() as u64 + 1;
        let schedule = |round: u64| {
            let growth = round.min(LARGEST_ROUND);
            let first_seed = round << LARGEST_ROUND;
            let restart_nodes = nodes << (growth / 3);
            Round {
                complete_nodes: restart_nodes << growth,
                seeds: first_seed..first_seed + (1 << growth),
                restart_nodes,
            }
        };
        self.settings.call(|control| {
            let restarts = Restarts {
                schedule: &schedule,
                threads: self.settings.threads(),
                control: &control.child(),
            };
            let root = Reordered::new(&self.matrix, (0..self.matrix.options()).collect());
            let mut nodes = 0;
            let found = restarts.run(&root, Reordered::options, &mut nodes);
            self.settings.record_nodes(KERNEL, nodes);
            found
        })
    }
}

impl Problem for Reordered {
    type Choice = u32;
    type Choices = Range<u32>;
    type Undo = Undo;

    fn is_solution(&self) -> bool {
        self.tuned.is_solution()
    }

    fn choices(&self) -> Range<u32> {
        self.tuned.choices()
    }

    fn choose(&mut self, rank: u32) -> Undo {
        self.tuned.choose(rank)
    }

    fn unchoose(&mut self, undo: Undo) {
        self.tuned.unchoose(undo);
    }
}

/// Only the problem in the user's own order is ever shuffled.
impl Shuffle for Reordered {
    fn shuffled(&self, seed: u64) -> Self {
        let matrix = &self.tuned.matrix;
        let mut numbers = Vec::from_iter(0..matrix.options());
        Random::new(seed).shuffle(&mut numbers);
        Self::new(matrix, numbers)
    }
}
