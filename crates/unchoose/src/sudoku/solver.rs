//! The one entry for any question about Sudoku puzzles.

use std::sync::Mutex;

use super::batch::BatchSolver;
use super::count::Counter;
use super::found::Found;
use super::learning::{LEARNING, Learner};
use super::{Grid, Reader, Sudoku};
use crate::solving::{Quota, Settings, settings};
use crate::stream::{Answerer, Batches, answer_slice, answer_stream};
use crate::{Answered, Forecast, InputError, Inputs, Stop};

/// The name of [`Sudoku`] among the kernels.
const READABLE: &str = "readable";
const PROBES: u64 = 2000;
/// On larger grids the readable solver can be lost for hours.
const LARGEST_READABLE_SIDE: usize = 9;

/// What a puzzle turns out to have.
///
/// ```
/// use unchoose::sudoku::{Answer, solve};
///
/// assert_eq!(solve(&"1..1 .... .... ....".parse()?), Answer::None);
/// assert!(matches!(solve(&"1... .... .... ....".parse()?), Answer::Multiple(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// No solution. [`Grid::clash`] says whether its givens already break the rules.
    None,
    /// This solution, and no other.
    Unique(Grid),
    /// This solution and others. The same puzzle always gives the same one.
    Multiple(Grid),
}

/// Solves one puzzle. For many, [`Solver::solve_all`] is far faster.
///
/// ```
/// use unchoose::sudoku::{Answer, solve};
///
/// let Answer::Unique(solution) = solve(&"1... ..2. .3.. ...4".parse()?) else { panic!() };
/// assert_eq!(solution.to_string(), "1243342143122134");
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[expect(
    clippy::missing_panics_doc,
    reason = "a solver without limits never stops"
)]
pub fn solve(puzzle: &Grid) -> Answer {
    Solver::new().solve(puzzle).expect("nothing stops it")
}

/// Solves puzzles, proves whether their solutions are unique, and counts or lists those.
///
/// Puzzles of 9×9 go side by side through vector lanes. Other sizes go to a solver that learns
/// from its dead ends.
///
/// ```
/// use std::time::Duration;
/// use unchoose::sudoku::{Answer, Grid, Solver};
///
/// let puzzles: [Grid; 2] = ["1.....2..3.....4".parse()?, "................".parse()?];
/// let solver = Solver::new().threads(2).timeout(Duration::from_secs(60));
/// assert!(matches!(solver.solve_all(&puzzles)?[..], [Answer::Unique(_), Answer::Multiple(_)]));
/// assert_eq!(solver.count(&puzzles[1]), Ok(288));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    /// A solver on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    settings!(threads, max_solutions, timeout, control, work);

    /// The answer for one puzzle.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn solve(&self, puzzle: &Grid) -> Result<Answer, Stop> {
        self.one(puzzle, self.solving())
    }

    /// The answer for each puzzle.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn solve_all(&self, puzzles: &[Grid]) -> Result<Vec<Answer>, Stop> {
        answer_slice(puzzles, &self.settings, || self.solving())
    }

    /// Solves the puzzles of files of any length, in bounded memory.
    ///
    /// Any thread may `write` an entry into the output of its batch. `consume` gets those in the
    /// files' order. See [`Answered`] for an example.
    ///
    /// # Errors
    /// If an input is unreadable or empty, it was stopped, or `consume` fails.
    pub fn solve_stream<T: Default + Send, E: From<InputError> + Send>(
        &self,
        inputs: Inputs,
        write: impl Fn(Answered<Grid, Answer>, &mut T) + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        answer_stream(
            Batches::new(inputs, Reader::with_format),
            &self.settings,
            || self.solving(),
            write,
            consume,
        )
    }

    /// The number of a puzzle's solutions. A long count takes all its threads.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn count(&self, puzzle: &Grid) -> Result<u64, Stop> {
        self.one(puzzle, self.counting(&Mutex::default()))?
    }

    /// As [`solve_stream`](Self::solve_stream), with each puzzle's [`count`](Self::count). The
    /// limit on solutions ends only that count.
    ///
    /// # Errors
    /// As for [`solve_stream`](Self::solve_stream).
    pub fn count_stream<T: Default + Send, E: From<InputError> + Send>(
        &self,
        inputs: Inputs,
        write: impl Fn(Answered<Grid, Result<u64, Stop>>, &mut T) + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let turn_to_spread = Mutex::default();
        answer_stream(
            Batches::new(inputs, Reader::with_format),
            &self.settings,
            || self.counting(&turn_to_spread),
            write,
            consume,
        )
    }

    /// Shows `visit` each solution of a puzzle, in the same order on any threads.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn for_each(&self, puzzle: &Grid, mut visit: impl FnMut(&Grid)) -> Result<(), Stop> {
        let visit_all = |batch: Vec<Grid>| {
            batch.iter().for_each(&mut visit);
            Ok(())
        };
        self.for_each_batch(
            puzzle,
            |solution, batch| batch.push(solution.clone()),
            visit_all,
        )
    }

    /// The same in the manner of [`Search::for_each_batch`](crate::Search::for_each_batch).
    ///
    /// # Errors
    /// If a limit was reached, or `consume` fails.
    pub fn for_each_batch<T: Send, E: From<Stop>>(
        &self,
        puzzle: &Grid,
        write: impl Fn(&Grid, &mut Vec<T>) + Sync,
        consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        if puzzle.side() > LARGEST_READABLE_SIDE {
            return self.list_by_learning(puzzle, write, consume);
        }
        self.settings
            .search(READABLE, Sudoku::new(puzzle), |search| {
                search.for_each_batch(|found, batch| write(&found.grid(), batch), consume)
            })
    }

    /// What the readable solver would find, and take to list it. The seed fixes the probes.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, puzzle: &Grid, seed: u64) -> Result<Forecast, Stop> {
        self.settings
            .forecast(READABLE, Sudoku::new(puzzle), PROBES, seed)
    }

    fn list_by_learning<T, E: From<Stop>>(
        &self,
        puzzle: &Grid,
        write: impl Fn(&Grid, &mut Vec<T>),
        consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut learner = Learner::new(puzzle);
        let outcome = self.settings.call(|control| {
            let mut quota = Quota::of(&self.settings)?;
            let solutions = std::iter::from_fn(|| {
                let has_more = learner.advance(control);
                has_more
                    .map(|it| it.then(|| learner.solution()))
                    .transpose()
            });
            let write = |solution, batch: &mut _| write(&solution, batch);
            quota.list(solutions, control, write, consume)
        });
        self.settings.record(LEARNING, learner.stats);
        outcome
    }

    fn one<A>(&self, puzzle: &Grid, mut answerer: impl Answerer<Grid, A>) -> Result<A, Stop> {
        let mut answers = Vec::new();
        self.settings
            .call(|control| answerer(&[puzzle], control, &mut answers))?;
        Ok(answers.swap_remove(0))
    }

    fn solving(&self) -> impl Answerer<Grid, Answer> {
        let mut solver = BatchSolver::new(&self.settings);
        move |puzzles, control, answers| {
            solver.find(puzzles, 2, control, |found| answers.push(Answer::of(found)))
        }
    }

    fn counting<'a>(
        &'a self,
        turn_to_spread: &'a Mutex<()>,
    ) -> impl Answerer<Grid, Result<u64, Stop>> {
        let mut counter = Counter::new(&self.settings, turn_to_spread);
        let limit = self.settings.most_solutions();
        let count = move |solutions| {
            if solutions < limit {
                Ok(solutions)
            } else {
                Err(Stop::Solutions)
            }
        };
        move |puzzles, control, counts| {
            counter.count(puzzles, limit.max(1), control, |solutions| {
                counts.push(count(solutions))
            })
        }
    }
}

impl Answer {
    fn of(Found { solutions, first }: Found) -> Self {
        match first {
            None => Self::None,
            Some(solution) if solutions == 1 => Self::Unique(solution),
            Some(solution) => Self::Multiple(solution),
        }
    }
}
