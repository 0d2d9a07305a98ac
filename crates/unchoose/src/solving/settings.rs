//! Threads, limits and a control, which every solver takes in the same way as a [`Search`].

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::{Forecast, Work};
use crate::engine::threads::{self, lock};
use crate::{Control, Estimate, Parallel, Problem, Search, Stats, Stop};

const LONGEST_BATCH: u64 = 256;

#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    /// 0 means one for each core.
    pub threads: usize,
    pub max_solutions: Option<u64>,
    pub deadline: Option<Instant>,
    pub control: Control,
    work: Arc<Mutex<Work>>,
}

/// Gives a solver, which has a field `settings`, the methods that are named.
///
/// They are no trait's, so that they need no import.
macro_rules! settings {
    (@threads) => {
        /// Runs on this many threads. The default, 0, is one for each core. No answer depends on
        /// it.
        #[must_use]
        pub fn threads(mut self, threads: usize) -> Self {
            self.settings.threads = threads;
            self
        }
    };
    (@max_solutions) => {
        /// Stops each count or list after this many solutions, with
        /// [`Stop::Solutions`](crate::Stop::Solutions). `u64::MAX` is no limit.
        #[must_use]
        pub fn max_solutions(mut self, solutions: u64) -> Self {
            self.settings.max_solutions = Some(solutions).filter(|&solutions| solutions < u64::MAX);
            self
        }
    };
    (@timeout) => {
        /// Stops once this much time has passed, from now. That one deadline holds for all later
        /// calls.
        #[must_use]
        pub fn timeout(mut self, limit: std::time::Duration) -> Self {
            self.settings.deadline = std::time::Instant::now().checked_add(limit);
            self
        }
    };
    (@control) => {
        /// Stops when `control` says so, and reports progress to it.
        #[must_use]
        pub fn control(mut self, control: &$crate::Control) -> Self {
            self.settings.control = control.clone();
            self
        }
    };
    (@work) => {
        /// What it has done so far.
        pub fn work(&self) -> $crate::Work {
            self.settings.work()
        }
    };
    ($($method:ident),+) => {
        $($crate::solving::settings!(@$method);)+
    };
}
pub(crate) use settings;

impl Settings {
    pub fn threads(&self) -> usize {
        threads::resolve(self.threads)
    }

    /// The user's control, with the timeout.
    pub fn control(&self) -> Control {
        self.control.until(self.deadline)
    }

    pub fn most_solutions(&self) -> u64 {
        self.max_solutions.unwrap_or(u64::MAX)
    }

    /// The same, for a question that its first solution answers.
    pub fn for_one_solution(&self) -> Self {
        Self {
            max_solutions: Some(1),
            ..self.clone()
        }
    }

    pub fn work(&self) -> Work {
        lock(&self.work).clone()
    }

    pub fn record(&self, kernel: &str, stats: Stats) {
        let mut work = lock(&self.work);
        if !work.kernels.contains(kernel) {
            work.kernels.insert(kernel.into());
        }
        work.nodes += u128::from(stats.nodes);
        work.solutions = work.solutions.saturating_add(stats.solutions);
    }

    pub fn record_nodes(&self, kernel: &str, nodes: u64) {
        self.record(
            kernel,
            Stats {
                nodes,
                solutions: 0,
            },
        );
    }

    pub fn record_solutions(&self, kernel: &str, solutions: u64) {
        self.record(
            kernel,
            Stats {
                nodes: 0,
                solutions,
            },
        );
    }

    pub fn record_backtracks(&self, backtracks: u64) {
        *lock(&self.work).backtracks.get_or_insert(0) += backtracks;
    }

    /// One call of a solver. It doesn't start if it is stopped already, and ends with full
    /// progress.
    pub fn call<T, E: From<Stop>>(
        &self,
        call: impl FnOnce(&Control) -> Result<T, E>,
    ) -> Result<T, E> {
        let control = self.control();
        control.check()?;
        call(&control).inspect(|_| control.report(1.0))
    }

    /// Has `run` run a search on these threads and within these limits, and records its work.
    pub fn search<P: Problem<Choice: Clone + Send + Sync> + Clone + Send, T>(
        &self,
        kernel: &str,
        problem: P,
        run: impl FnOnce(&mut Parallel<P>) -> T,
    ) -> T {
        let mut search = Search::new(problem)
            .threads(self.threads)
            .control(&self.control())
            .max_solutions(self.most_solutions());
        let outcome = run(&mut search);
        self.record(kernel, search.stats());
        outcome
    }

    /// What a search would cost on these threads.
    pub fn forecast(
        &self,
        kernel: &str,
        problem: impl Problem,
        probes: u64,
        seed: u64,
    ) -> Result<Forecast, Stop> {
        self.record(kernel, Stats::default());
        let estimate = Estimate::of(problem, probes, seed, &self.control())?;
        Ok(self.forecast_from(estimate, probes))
    }

    pub fn forecast_from(&self, estimate: Estimate, probes: u64) -> Forecast {
        let cores = self.threads().min(threads::all_cores());
        Forecast {
            solutions: estimate.solutions,
            nodes: Some(estimate.nodes),
            seconds: estimate.seconds.times(1.0 / cores as f64),
            samples: probes,
        }
    }
}

/// The limit on solutions, for a list that no one [`Search`] makes.
pub(crate) struct Quota {
    most: u64,
    pub used: u64,
}

impl Quota {
    pub fn of(settings: &Settings) -> Result<Self, Stop> {
        let quota = Self {
            most: settings.most_solutions(),
            used: 0,
        };
        quota.check().and(Ok(quota))
    }

    /// Counts one solution, and fails if that was the last.
    pub fn use_one(&mut self) -> Result<(), Stop> {
        self.used += 1;
        self.check()
    }

    /// Writes solutions into batches for `consume`. Those start short, so that the first come at once.
    pub fn list<S, T, E: From<Stop>>(
        &mut self,
        mut solutions: impl Iterator<Item = Result<S, Stop>>,
        control: &Control,
        write: impl Fn(S, &mut Vec<T>),
        mut consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            control.check()?;
            let before = self.used;
            let wanted = before.clamp(1, LONGEST_BATCH);
            let mut batch = Vec::new();
            let outcome = solutions
                .by_ref()
                .take(wanted as usize)
                .try_for_each(|solution| {
                    write(solution?, &mut batch);
                    self.use_one()
                });
            if !batch.is_empty() {
                consume(batch)?;
            }
            outcome?;
            if self.used - before < wanted {
                return Ok(());
            }
        }
    }

    fn check(&self) -> Result<(), Stop> {
        if self.used < self.most {
            Ok(())
        } else {
            Err(Stop::Solutions)
        }
    }
}
