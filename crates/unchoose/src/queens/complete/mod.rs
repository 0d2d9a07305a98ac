//! Boards with placed queens and blocked squares: any one solution, the count, or the list.

mod open_squares;
mod packed;
mod plain;
mod problem;
mod survey;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use problem::Completion;
pub(super) use survey::Survey;

use super::bits::Bits;
use super::{Bitmask, Board, Queens};
use crate::engine::restarts::{Restarts, Round};
use crate::solving::{Quota, Settings, settings};
use crate::{Control, Forecast, Problem, Search, Stop};

/// The names of the two searches among the kernels.
const COMPLETION: &str = "completion";
const BITMASK: &str = "bitmask";
/// A restart gets this many nodes, and the complete search [`COMPLETE_SHARE`] times as many.
const RESTART_NODES: u64 = 1000;
const COMPLETE_SHARE: u64 = 24;
/// Listing sorts the solutions of a subtree, if it has no more nodes than this.
const SORTED_NODES: u64 = 4000;
const PROBES_TO_ESTIMATE: u64 = 50_000;

/// Answers questions about a [`Board`] with the search that suits it.
///
/// A [`Solver`](super::Solver) uses it for boards with placed queens or blocked squares, except
/// to count those for which a [`Counter`](super::count::Counter) is faster.
///
/// ```
/// use unchoose::queens::{Board, Completer};
///
/// // Nauck's puzzle of 1850.
/// let mut board = Board::new(8)?;
/// board.place((3, 3))?;
/// board.place((4, 1))?;
/// assert_eq!(Completer::new(&board).count(), Ok(2));
/// assert!(Completer::new(&board).any()?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Completer<'a> {
    board: &'a Board,
    settings: Settings,
    survey: Arc<OnceLock<Survey>>,
}

impl<'a> Completer<'a> {
    /// A completer on all cores.
    pub fn new(board: &'a Board) -> Self {
        Self::with(board, Settings::default(), Arc::default())
    }

    pub(super) fn with(
        board: &'a Board,
        settings: Settings,
        survey: Arc<OnceLock<Survey>>,
    ) -> Self {
        Self {
            board,
            settings,
            survey,
        }
    }

    settings!(threads, max_solutions, timeout, control, work);

    /// The columns of some solution. `None` is only ever the result of a complete search.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn any(&self) -> Result<Option<Vec<usize>>, Stop> {
        let found = self
            .settings
            .call(|control| self.any_of(self.board, control))?;
        self.settings
            .record_solutions(COMPLETION, found.is_some().into());
        Ok(found)
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn count(&self) -> Result<u64, Stop> {
        // Only a list, with its restarts, is sure to reach a limit soon on a board that is full of
        // solutions.
        if self.settings.max_solutions.is_some() {
            return self.list_within_limit(|_| Ok(()));
        }
        let settings = &self.settings;
        match self.survey().row_by_row.clone() {
            Some(rows) => settings.search(BITMASK, rows, |search| search.count()),
            None => {
                let problem = Completion::new(self.board);
                settings.search(COMPLETION, problem, |search| search.count())
            }
        }
    }

    /// What [`count`](Self::count) would find and cost. The seed fixes the probes.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, seed: u64) -> Result<Forecast, Stop> {
        let settings = &self.settings;
        match self.survey().row_by_row.clone() {
            Some(rows) => settings.forecast(BITMASK, rows, PROBES_TO_ESTIMATE, seed),
            None => {
                let problem = Completion::new(self.board);
                settings.forecast(COMPLETION, problem, PROBES_TO_ESTIMATE, seed)
            }
        }
    }

    /// Shows `visit` the columns of each solution, in lexicographic order.
    ///
    /// # Errors
    /// If it was stopped, or `visit` fails.
    pub fn for_each<E: From<Stop>>(
        &self,
        visit: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.list_within_limit(visit).map(drop)
    }

    /// What [`count`](Self::count) takes on one core.
    pub(super) fn rough_seconds(&self) -> f64 {
        self.survey().seconds(self.board)
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self.board))
    }

    /// Returns the number of solutions.
    fn list_within_limit<E: From<Stop>>(
        &self,
        mut visit: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut quota = Quota::of(&self.settings)?;
        let mut visit = |columns: &[usize]| -> Result<(), E> {
            visit(columns)?;
            Ok(quota.use_one()?)
        };
        let outcome = self
            .settings
            .call(|_| self.list(self.board, 0.0..1.0, &mut visit));
        self.settings.record_solutions(COMPLETION, quota.used);
        outcome.and(Ok(quota.used))
    }

    fn any_of(&self, board: &Board, control: &Control) -> Result<Option<Vec<usize>>, Stop> {
        let schedule = |round: u64| {
            let restarts = 1 << round;
            let complete_nodes = restarts * RESTART_NODES * COMPLETE_SHARE;
            Round {
                complete_nodes,
                seeds: restarts..2 * restarts,
                restart_nodes: RESTART_NODES,
            }
        };
        let restarts = Restarts {
            schedule: &schedule,
            threads: self.settings.threads(),
            control,
        };
        let mut nodes = 0;
        let found = restarts.run(&Completion::new(board), Completion::columns, &mut nodes);
        self.settings.record_nodes(COMPLETION, nodes);
        found
    }

    /// Lists a board that stands for a `part` of the progress.
    fn list<E: From<Stop>>(
        &self,
        board: &Board,
        part: Range<f64>,
        visit: &mut impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let progress_at = |share: f64| part.start + share * (part.end - part.start);
        let control = self.settings.control();
        control.report(part.start);
        let stage = &control.child();

        let mut found = Vec::new();
        let small = Search::new(Completion::new(board))
            .control(stage)
            .max_nodes(SORTED_NODES);
        let outcome = self.run(COMPLETION, small, |search| {
            search.for_each(|solution| found.push(solution.columns()))
        });
        if outcome != Err(Stop::Nodes) {
            outcome?;
            found.sort_unstable();
            return found.iter().try_for_each(|columns| visit(columns));
        }

        if let Some(rows) = Survey::of(board).row_by_row {
            let write =
                |solution: &Bitmask<u64>, batch: &mut Vec<usize>| batch.extend(solution.columns());
            let search = Search::new(rows).threads(self.settings.threads);
            return self.run(BITMASK, search.control(stage), |search| {
                search.for_each_batch(write, |batch| {
                    control.report(progress_at(stage.progress()));
                    batch.chunks(board.size()).try_for_each(&mut *visit)
                })
            });
        }

        if found.is_empty() && self.any_of(board, stage)?.is_none() {
            return Ok(());
        }
        let boards = split(board);
        let before = |number: usize| progress_at(number as f64 / boards.len() as f64);
        for (number, board) in boards.iter().enumerate() {
            self.list(board, before(number)..before(number + 1), visit)?;
        }
        Ok(())
    }

    /// Runs one stage, whose solutions may never be visited.
    fn run<P: Problem, M, T>(
        &self,
        kernel: &str,
        mut search: Search<P, (), M>,
        run: impl FnOnce(&mut Search<P, (), M>) -> T,
    ) -> T {
        let outcome = run(&mut search);
        self.settings.record_nodes(kernel, search.stats().nodes);
        outcome
    }
}

/// The boards with a queen on each open square of the first row that has a choice.
fn split(board: &Board) -> Vec<Board> {
    let undecided = board
        .allowed()
        .into_iter()
        .enumerate()
        .find(|(_, open)| open.count_ones() > 1);
    let (row, open) = undecided.expect("a board with no choice has a small tree");
    let with_queen = |queen: u128| {
        let mut board = board.clone();
        board
            .place((row, queen.trailing_zeros() as usize))
            .expect("the square is allowed");
        board
    };
    Bits(open).map(with_queen).collect()
}
