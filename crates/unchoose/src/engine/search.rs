//! A search of one problem, with its limits.

use std::time::{Duration, Instant};

use super::check_interval::CheckInterval;
use super::control::check_deadline;
use super::dive::Halt;
use super::walk::{CHANGED_CHOICES, Fence, Walk};
use super::{Control, Observer, Position, PositionError, Problem, Stats, Stop};

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// A depth-first search of a [`Problem`].
///
/// Every way to run it goes on from where the last one ended, and returns `Ok` only if it did all
/// that was asked. A limit gives `Err` with the [`Stop`], after which the search can be given a new
/// limit, or its [`position`](Self::position) saved.
///
/// ```
/// use unchoose::Search;
///
#[doc = include_str!("stairs.txt")]
/// let mut search = Search::new(Stairs { steps_left: 4 });
/// assert!(search.next_solution()?.is_some());
/// assert_eq!(search.depth(), 4);
/// assert_eq!(search.count(), Ok(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// With a [`Control`] or on [threads](Self::threads), if the problem gives other choices in the
/// same state.
pub struct Search<P: Problem, O = ()> {
    pub(super) walk: Walk<P>,
    observer: O,
    pub(super) limits: Limits,
}

pub(super) struct Limits {
    /// The search stops when its stats reach either of these.
    pub most: Stats,
    deadline: Option<Instant>,
    control: Option<Control>,
    interval: CheckInterval,
    next_report: Instant,
}

impl<P: Problem> Search<P> {
    /// A search that starts at `problem` as it is now, and has no limits.
    pub fn new(problem: P) -> Self {
        let most = Stats {
            nodes: u64::MAX,
            solutions: u64::MAX,
        };
        let next_report = Instant::now() + REPORT_EVERY;
        let limits = Limits {
            most,
            deadline: None,
            control: None,
            interval: CheckInterval::new(),
            next_report,
        };
        Self {
            walk: Walk::new(problem),
            observer: (),
            limits,
        }
    }

    /// Tells `observer` of every move from now on.
    pub fn observe<O: Observer<P>>(self, observer: O) -> Search<P, O> {
        Search {
            walk: self.walk,
            observer,
            limits: self.limits,
        }
    }
}

impl<P: Problem, O: Observer<P>> Search<P, O> {
    /// Stops after this many more solutions.
    #[must_use]
    pub fn max_solutions(mut self, solutions: u64) -> Self {
        self.limits.most.solutions = self.stats().solutions.saturating_add(solutions);
        self
    }

    /// Stops after this many more nodes.
    #[must_use]
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.allow_nodes(nodes);
        self
    }

    pub(crate) fn allow_nodes(&mut self, nodes: u64) {
        self.limits.most.nodes = self.stats().nodes.saturating_add(nodes);
    }

    /// Stops once this much time has passed, from now.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Stops when `control` says so, and reports progress to it.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.limits.control = Some(control.clone());
        self
    }

    /// Moves to a position that a search of the same problem gave. The stats stay as they are.
    ///
    /// # Errors
    /// If the problem has other choices along the position's path.
    pub fn resume(mut self, position: &Position) -> Result<Self, PositionError> {
        position.enter(&mut self.walk)?;
        Ok(self)
    }

    /// Goes to the next solution and lends it, or returns `None` if there is no other.
    ///
    /// # Errors
    /// If a limit was reached first.
    pub fn next_solution(&mut self) -> Result<Option<&P>, Stop> {
        Ok(self.run(|_| true)?.then(|| self.walk.problem()))
    }

    /// What `read` makes of the next solution, if there is one.
    ///
    /// # Errors
    /// If a limit was reached first.
    pub fn first<T>(&mut self, read: impl FnOnce(&P) -> T) -> Result<Option<T>, Stop> {
        Ok(self.next_solution()?.map(read))
    }

    /// Shows `visit` each remaining solution.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn for_each(&mut self, mut visit: impl FnMut(&P)) -> Result<(), Stop> {
        self.run(|solution| {
            visit(solution);
            false
        })?;
        Ok(())
    }

    /// Counts the remaining solutions.
    ///
    /// # Errors
    /// If a limit was reached. The [`stats`](Self::stats) then hold the count so far.
    pub fn count(&mut self) -> Result<u64, Stop> {
        let before = self.stats().solutions;
        self.for_each(|_| ())?;
        Ok(self.stats().solutions - before)
    }

    /// An ordinary iterator over what `read` makes of each solution.
    pub fn solutions<T, F: FnMut(&P) -> T>(self, read: F) -> Solutions<P, F, O> {
        Solutions {
            search: self,
            read,
            stopped: None,
        }
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.walk.stats
    }

    /// The number of choices that are made and not yet taken back.
    pub fn depth(&self) -> usize {
        self.walk.depth()
    }

    /// Where the search stands.
    ///
    /// # Panics
    /// If the problem doesn't give the same choices when its path is taken again.
    pub fn position(&mut self) -> Position {
        let path = self.walk.path();
        Position::reach(&mut self.walk, path).expect(CHANGED_CHOICES)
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
        self.walk.into_problem()
    }

    /// Runs until `visit` asks to pause on a solution, and returns whether it did.
    #[inline]
    pub(super) fn run(&mut self, mut visit: impl FnMut(&P) -> bool) -> Result<bool, Stop> {
        loop {
            let left = self.limits.left(self.stats())?;
            let until_check = if self.limits.is_timed() {
                self.limits.interval.nodes()
            } else {
                u64::MAX
            };
            let budget = Stats {
                nodes: left.nodes.min(until_check),
                ..left
            };
            let halt = self
                .walk
                .advance(Fence::WHOLE_TREE, budget, &mut self.observer, &mut visit);
            if halt == Halt::Exhausted {
                self.limits.report(1.0, self.stats());
                return Ok(false);
            }
            if self.limits.is_report_due() {
                let fraction = self.position().fraction();
                self.limits.report(fraction, self.stats());
            }
            if halt == Halt::Asked {
                return Ok(true);
            }
        }
    }
}

impl Limits {
    /// The work that may still be done after `done`, if there is any.
    pub fn left(&self, done: Stats) -> Result<Stats, Stop> {
        if done.solutions >= self.most.solutions {
            return Err(Stop::Solutions);
        }
        if done.nodes >= self.most.nodes {
            return Err(Stop::Nodes);
        }
        self.control.as_ref().map_or(Ok(()), Control::check)?;
        check_deadline(self.deadline)?;
        Ok(self.most - done)
    }

    fn is_timed(&self) -> bool {
        self.deadline.is_some() || self.control.is_some()
    }

    pub fn is_report_due(&mut self) -> bool {
        self.is_timed() && self.interval.read_clock() >= self.next_report && self.control.is_some()
    }

    /// A search may end at its limit on solutions long before it has done the whole tree.
    pub fn report(&mut self, fraction: f64, done: Stats) {
        if let Some(control) = &self.control {
            control.report(fraction.max(done.solutions as f64 / self.most.solutions as f64));
            self.next_report = Instant::now() + REPORT_EVERY;
        }
    }
}

/// The iterator that [`Search::solutions`] returns.
///
/// ```
/// use unchoose::{Search, Stop};
///
#[doc = include_str!("stairs.txt")]
/// let search = Search::new(Stairs { steps_left: 10 }).max_solutions(3);
/// let mut solutions = search.solutions(Stairs::clone);
/// assert_eq!(solutions.by_ref().count(), 3);
/// assert_eq!(solutions.stopped(), Some(Stop::Solutions));
/// ```
pub struct Solutions<P: Problem, F, O = ()> {
    search: Search<P, O>,
    read: F,
    stopped: Option<Stop>,
}

impl<P: Problem, F, O> Solutions<P, F, O> {
    /// The limit that ended the iteration, if it wasn't the end of the tree.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// The search, standing after the last solution given.
    pub fn into_search(self) -> Search<P, O> {
        self.search
    }
}

impl<P: Problem, O: Observer<P>, T, F: FnMut(&P) -> T> Iterator for Solutions<P, F, O> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.search.first(&mut self.read).unwrap_or_else(|stop| {
            self.stopped = Some(stop);
            None
        })
    }
}
