//! The one entry for any question about a problem.

use std::io::Write;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::explore::{Consume, Expedition, Harvest, Harvester, Memo, Wanted};
use super::matrix::Matrix;
use super::print::Printer;
use super::tuned::Tuned;
use super::{Cover, Format, Solution, WriteError, cheapest};
use crate::solving::{Quota, Settings, settings};
use crate::{Search, Stats, Stop, Verdict};

/// The bytes that a count may use to remember subproblems, unless it is given others.
pub const DEFAULT_MEMORY: usize = 400_000_000;
const KERNEL: &str = "bitsets";

/// Lists or counts the solutions of a [`Cover`], or finds the cheapest.
///
/// Solutions come in the order of [`AlgorithmX`](super::AlgorithmX), on any number of threads.
///
/// ```
/// use unchoose::cover::{Solver, read};
///
/// let file = read("a b\na |3\nb |3\na b |7")?;
/// let solver = Solver::new(file.cover());
/// assert_eq!(solver.count()?, 2u32.into());
/// assert_eq!(solver.first()?, Some(vec![0, 1]));
/// assert_eq!(solver.cheapest().proved()?.unwrap().cost, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solver {
    pub(super) matrix: Arc<Matrix>,
    pub(super) memory: usize,
    pub(super) settings: Settings,
}

impl Solver {
    /// The solver for `cover`. It runs on all cores.
    pub fn new<I, C>(cover: &Cover<I, C>) -> Self {
        Self {
            matrix: cover.matrix.clone(),
            memory: DEFAULT_MEMORY,
            settings: Settings::default(),
        }
    }

    settings!(threads, max_solutions, timeout, control, work);

    /// Lets a count remember subproblems in up to about so many bytes, which all threads share. No
    /// answer depends on it, but a count that needs more than it gets can take far longer.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// The number of solutions. It counts a subproblem that comes again only once, where that pays.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn count(&self) -> Result<BigUint, Stop> {
        let wanted = Wanted::Count(Memo::new(self.memory));
        self.run(&self.settings, wanted, &mut |_| Ok(()))
            .map_err(only_a_stop)
    }

    /// The options of the first solution, ascending, whatever the limit on solutions.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn first(&self) -> Result<Option<Vec<usize>>, Stop> {
        let mut first = None;
        let settings = self.settings.for_one_solution();
        match self.visit(&settings, |solution| first = Some(solution.to_vec())) {
            Ok(()) | Err(Stop::Solutions) => Ok(first),
            Err(stop) => Err(stop),
        }
    }

    /// Shows `visit` each solution, in order and on the calling thread.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn for_each(&self, visit: impl FnMut(Solution)) -> Result<(), Stop> {
        self.visit(&self.settings, visit)
    }

    /// Prints each solution, in the same order, while the search goes on. `out` needs no buffer.
    ///
    /// # Errors
    /// If writing fails, or a limit was reached. The text then ends with a whole solution.
    ///
    /// # Panics
    /// If [`Format::Options`] lacks the text of an option.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<(), WriteError> {
        let printer = Printer::new(format, self.matrix.options());
        let write = &mut |harvest: &Harvest| Ok(out.write_all(&harvest.text)?);
        self.run(&self.settings, Wanted::Text(&printer), write)
            .map(drop)
    }

    /// A solution of the least cost, as its options in ascending order. It is the same one on any
    /// number of threads. If it is stopped it gives the cheapest so far, unproved. The limit on
    /// solutions doesn't apply.
    pub fn cheapest(&self) -> Verdict<Vec<usize>, u128> {
        cheapest::search(&self.matrix, &self.settings)
    }

    pub(super) fn root(&self) -> Tuned {
        Tuned::new(self.matrix.clone())
    }

    pub(super) fn record(&self, nodes: u64, solutions: &BigUint) {
        let solutions = solutions.to_u64().unwrap_or(u64::MAX);
        self.settings.record(KERNEL, Stats { nodes, solutions });
    }

    fn visit(&self, settings: &Settings, mut visit: impl FnMut(Solution)) -> Result<(), Stop> {
        let control = settings.control();
        let visit_all = &mut |harvest: &Harvest| {
            for group in &harvest.groups {
                control.check()?;
                group.solutions().for_each(&mut visit);
            }
            Ok(())
        };
        let outcome = self.run(settings, Wanted::Solutions, visit_all);
        outcome.map(drop).map_err(only_a_stop)
    }

    /// Returns the number of solutions.
    fn run(
        &self,
        settings: &Settings,
        wanted: Wanted,
        consume: Consume,
    ) -> Result<BigUint, WriteError> {
        Quota::of(settings)?;
        let root = self.root();
        let expedition = Expedition::new(&root, wanted);
        let mut harvester = Harvester::new(expedition.explorer(), settings, consume);
        let outcome = settings.call(|control| {
            let search = Search::new(root).threads(settings.threads);
            search.control(control).collect(&mut harvester, &expedition)
        });
        self.record(harvester.nodes, &harvester.solutions);
        outcome.map(|()| harvester.solutions)
    }
}

fn only_a_stop(error: WriteError) -> Stop {
    match error {
        WriteError::Stopped(stop) => stop,
        WriteError::Io(_) => unreachable!("nothing was written"),
    }
}
