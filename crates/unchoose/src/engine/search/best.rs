//! The search for the best solution.

use super::Search;
use crate::engine::collect::Scoreboard;
use crate::engine::mode::Mode;
use crate::{Best, Observer, Optimise, Verdict};

impl<P: Optimise, O: Observer<P>, M: Mode<P>> Search<P, O, M> {
    /// Takes a solution that is already known, from a heuristic say, as the best so far. It is the
    /// answer unless there is a better one.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    #[doc = include_str!("../change.txt")]
    /// let known = Change { owed: 0, coins: vec![3, 4, 3] };
    /// let best = Search::new(Change::of(10)).starting_from(known).best().proved()?.unwrap();
    /// assert_eq!(best.solution.coins, [3, 4, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If `known` is no solution.
    #[must_use]
    pub fn starting_from(mut self, known: P) -> Self {
        assert!(known.is_solution(), "`starting_from` takes a solution");
        let settled = &mut self.standings.settled;
        if (settled.as_ref()).is_none_or(|other| P::GOAL.prefers(known.cost(), other.cost())) {
            *settled = Some(known);
        }
        self
    }

    /// The best solution, by branch and bound.
    ///
    /// Of several with the same cost it is the leftmost, on any number of threads. The stats do
    /// depend on the threads, since a thread that learns of a solution late cuts less.
    ///
    /// At a limit it gives the best so far, which the search also keeps to go on with.
    ///
    /// # Panics
    /// If a solution's cost is NaN.
    pub fn best(&mut self) -> Verdict<P, P::Cost> {
        self.best_with(|_| ())
    }

    /// The same as [`best`](Self::best), and shows `watch` each improvement on the calling thread.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    #[doc = include_str!("../change.txt")]
    /// let mut costs = Vec::new();
    /// Search::new(Change::of(6)).best_with(|best| costs.push(best.cost)).proved()?;
    /// assert_eq!(costs, [3, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_with(&mut self, watch: impl FnMut(&Best<P, P::Cost>)) -> Verdict<P, P::Cost> {
        let scoreboard = Scoreboard::new(&self.standings);
        let Self { run, observer, .. } = self;
        let outcome = self.mode.run_best(run, observer, &scoreboard, watch);
        self.standings = scoreboard.standings();
        let best = scoreboard.best();
        match outcome {
            Ok(_) => Verdict::Proved(best),
            Err(stop) => Verdict::Unproved(best, stop),
        }
    }
}
