//! A search of one problem: how it is set up, and where it stands.

mod best;
mod solutions;
mod ways;

use std::fmt::Debug;
use std::time::{Duration, Instant};

use super::collect::Standings;
use super::limits::Limits;
use super::mode::{OneThread, Threads};
use super::pace::Pace;
use super::run::Run;
use super::walk::Walk;
use super::{Control, Observer, Position, PositionError, Problem, Random, Stats, threads};
pub use solutions::Solutions;

/// A depth-first search of a [`Problem`].
///
/// Every way to run it goes on from where the last one ended, and returns `Ok` only if it did all
/// that was asked. A limit gives `Err` with the [`Stop`](crate::Stop), after which the search can
/// be given a new limit, or its [`position`](Self::position) saved.
///
/// ```
/// use unchoose::Search;
///
#[doc = include_str!("../stairs.txt")]
/// let mut search = Search::new(Stairs { steps_left: 4 });
/// assert!(search.next_solution()?.is_some());
/// assert_eq!(search.depth(), 4);
/// assert_eq!(search.count(), Ok(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<P: Problem, O = (), M = OneThread> {
    run: Run<P>,
    observer: O,
    pub(crate) mode: M,
    standings: Standings<P>,
}

/// A [`Search`] on several threads, each with its own clone of the problem. It has the same
/// methods.
///
/// Solutions, their order, the stats, and the place where a limit on nodes or solutions stops it
/// are those of one thread. A panic on any thread is raised again on the calling one.
///
/// ```
/// use unchoose::{Parallel, Search};
///
#[doc = include_str!("../stairs.txt")]
/// let mut search: Parallel<Stairs> = Search::new(Stairs { steps_left: 25 }).threads(4);
/// assert_eq!(search.count(), Ok(121_393));
/// assert_eq!(search.stats().nodes, 317_810);
/// ```
pub type Parallel<P> = Search<P, (), Threads>;

impl<P: Problem> Search<P> {
    /// A search that starts at `problem` as it is now, and has no limits.
    pub fn new(problem: P) -> Self {
        let walk = Walk::new(problem);
        let limits = Limits::none();
        Self {
            run: Run { walk, limits },
            observer: (),
            mode: OneThread::NEW,
            standings: Standings::new(),
        }
    }

    /// Tells `observer` of every move from now on. Such a search keeps to one thread.
    pub fn observe<O: Observer<P>>(self, observer: O) -> Search<P, O> {
        Search {
            run: self.run,
            observer,
            mode: self.mode,
            standings: self.standings,
        }
    }
}

impl<P: Problem<Choice: Clone + Send + Sync> + Clone + Send, M> Search<P, (), M> {
    /// Runs on this many threads, the calling one included. 0 means one for each core, and 4,096 is
    /// the most.
    #[must_use]
    pub fn threads(self, threads: usize) -> Parallel<P> {
        let threads = threads::resolve(threads);
        let pace = Pace::by_clock();
        Search {
            run: self.run,
            observer: (),
            mode: Threads { threads, pace },
            standings: self.standings,
        }
    }
}

impl<P: Problem> Parallel<P> {
    /// For tests. The calling thread plays all threads in turn, and `seed` chooses where their work
    /// is cut and who goes next. So even a small tree is cut in many places, and a failure replays.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    #[doc = include_str!("../stairs.txt")]
    /// for seed in 0..20 {
    ///     let search = Search::new(Stairs { steps_left: 10 }).threads(3);
    ///     assert_eq!(search.cut_by_seed(seed).count(), Ok(89));
    /// }
    /// ```
    #[must_use]
    pub fn cut_by_seed(mut self, seed: u64) -> Self {
        self.mode.pace = Pace::Seeded(Random::new(seed));
        self
    }
}

impl<P: Problem, O, M> Search<P, O, M> {
    /// Stops after this many more solutions.
    #[must_use]
    pub fn max_solutions(mut self, solutions: u64) -> Self {
        self.run.limits.most.solutions = self.stats().solutions.saturating_add(solutions);
        self
    }

    /// Stops after this many more nodes.
    #[must_use]
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.allow_nodes(nodes);
        self
    }

    pub(crate) fn allow_nodes(&mut self, nodes: u64) {
        self.run.limits.most.nodes = self.stats().nodes.saturating_add(nodes);
    }

    /// Stops once this much time has passed, from now.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.run.limits.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Stops when `control` says so, and reports progress to it.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.run.limits.control = Some(control.clone());
        self
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.run.walk.stats
    }

    /// The number of choices that are made and not yet taken back.
    pub fn depth(&self) -> usize {
        self.run.walk.depth()
    }

    /// The observer.
    pub fn observer(&mut self) -> &mut O {
        &mut self.observer
    }

    /// The observer, once the search is no longer needed.
    pub fn into_observer(self) -> O {
        self.observer
    }

    /// The problem, with every choice taken back.
    pub fn into_problem(self) -> P {
        self.run.walk.into_problem()
    }

    /// The problem at its root, the limits on further work, and the best solution known.
    pub(crate) fn into_parts(self) -> (P, Limits, Option<P>) {
        let Run { walk, mut limits } = self.run;
        limits.most = limits.most - walk.stats;
        (walk.into_problem(), limits, self.standings.settled)
    }
}

impl<P: Problem<Choice: Debug> + Debug, O, M> Search<P, O, M> {
    /// Where the search stands. It tells problems and inputs apart by their `Debug` text.
    pub fn position(&mut self) -> Position {
        Position::of(&mut self.run.walk)
    }

    /// Moves to a position that a search of the same problem gave. The stats stay as they are.
    ///
    /// # Errors
    /// If the position is of another problem or input, or the choices come in no fixed order.
    pub fn resume(mut self, position: &Position) -> Result<Self, PositionError> {
        position.enter(&mut self.run.walk)?;
        Ok(self)
    }
}
