//! Branch and bound, with the same answer on any threads: the leftmost of the best solutions.
//!
//! A solution is *settled* once the calling thread has it, and so everything before it. It then
//! wins every tie. Until then other threads may be further left, so it only cuts what is worse.

use std::sync::Mutex;

use super::{Gather, Sink, Slice};
use crate::engine::optimise::{Bar, BestOf};
use crate::engine::threads::lock;
use crate::engine::walk::{Visitor, Walk};
use crate::{Best, Optimise, Stop};

/// The best solutions that a search has found. They outlast a stop.
pub struct Standings<P> {
    pub settled: Option<P>,
    ahead: Option<P>,
}

pub struct Scoreboard<P: Optimise>(Mutex<Scores<P>>);

struct Scores<P: Optimise> {
    settled: Option<BestOf<P>>,
    ahead: Option<BestOf<P>>,
}

/// Gathers each solution of a slice that was the best when it was found.
pub struct Improvements<'a, P: Optimise>(pub &'a Scoreboard<P>);

pub struct BestSink<'a, P: Optimise, W> {
    scoreboard: &'a Scoreboard<P>,
    bar: Bar<P::Cost>,
    watch: W,
}

struct Improving<'a, P: Optimise> {
    scoreboard: &'a Scoreboard<P>,
    bar: Bar<P::Cost>,
    found: Vec<BestOf<P>>,
}

impl<P> Standings<P> {
    pub fn new() -> Self {
        Self {
            settled: None,
            ahead: None,
        }
    }
}

impl<P: Optimise> Scoreboard<P> {
    pub fn new(standings: &Standings<P>) -> Self {
        Self(Mutex::new(Scores {
            settled: standings.settled.clone().map(Best::of),
            ahead: standings.ahead.clone().map(Best::of),
        }))
    }

    pub fn sink<W>(&self, watch: W) -> BestSink<'_, P, W> {
        BestSink {
            scoreboard: self,
            bar: Bar::None,
            watch,
        }
    }

    pub fn standings(&self) -> Standings<P> {
        let scores = lock(&self.0);
        Standings {
            settled: scores.settled.clone().map(|best| best.solution),
            ahead: scores.ahead.clone().map(|best| best.solution),
        }
    }

    /// The best so far, settled or not.
    pub fn best(&self) -> Option<BestOf<P>> {
        let scores = lock(&self.0);
        let is_better = |ahead: &&BestOf<P>| !scores.settled_bar().cuts(P::GOAL, || ahead.cost);
        let ahead = scores.ahead.as_ref().filter(is_better);
        ahead.or(scores.settled.as_ref()).cloned()
    }

    fn bar(&self) -> Bar<P::Cost> {
        let scores = lock(&self.0);
        let ahead = scores.ahead.as_ref().map(|best| Bar::Match(best.cost));
        scores
            .settled_bar()
            .and(P::GOAL, ahead.unwrap_or(Bar::None))
    }
}

impl<P: Optimise> Scores<P> {
    fn settled_bar(&self) -> Bar<P::Cost> {
        (self.settled.as_ref()).map_or(Bar::None, |best| Bar::Beat(best.cost))
    }
}

impl<P: Optimise, W: FnMut(&BestOf<P>)> BestSink<'_, P, W> {
    /// Inlined, its copy of the problem would take room in every frame of the search.
    #[cold]
    #[inline(never)]
    fn settle_copy(&mut self, solution: &P) {
        self.settle(Best::of(solution.clone()));
    }

    fn settle(&mut self, best: BestOf<P>) {
        let bar = lock(&self.scoreboard.0).settled_bar();
        if !bar.cuts(P::GOAL, || best.cost) {
            (self.watch)(&best);
            lock(&self.scoreboard.0).settled = Some(best);
        }
        self.resuming();
    }
}

impl<P: Optimise, W: FnMut(&BestOf<P>)> Visitor<P> for BestSink<'_, P, W> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        if !self.bar.cuts(P::GOAL, || solution.cost()) {
            self.settle_copy(solution);
        }
        false
    }

    #[inline(always)]
    fn prunes(&mut self, problem: &P) -> bool {
        self.bar.cuts(P::GOAL, || problem.bound())
    }

    fn resuming(&mut self) {
        self.bar = self.scoreboard.bar();
    }
}

impl<P: Optimise, W: FnMut(&BestOf<P>)> Sink<P> for BestSink<'_, P, W> {
    type Part = Vec<BestOf<P>>;
    type Error = Stop;

    fn accept(&mut self, improvements: Self::Part, _: &mut Walk<P>) -> Result<(), Stop> {
        improvements.into_iter().for_each(|best| self.settle(best));
        Ok(())
    }
}

impl<P: Optimise + Send> Gather<P> for Improvements<'_, P> {
    type Part = Vec<BestOf<P>>;

    fn gather(&self, slice: &mut Slice<P>) -> Self::Part
    where
        P::Choice: Clone,
    {
        let mut improving = Improving {
            scoreboard: self.0,
            bar: Bar::None,
            found: Vec::new(),
        };
        slice.walk(&mut improving);
        improving.found
    }
}

impl<P: Optimise> Improving<'_, P> {
    #[cold]
    #[inline(never)]
    fn improve(&mut self, solution: &P) {
        let best = Best::of(solution.clone());
        self.bar = Bar::Beat(best.cost);
        let ahead = &mut lock(&self.scoreboard.0).ahead;
        if (ahead.as_ref()).is_none_or(|other| P::GOAL.prefers(best.cost, other.cost)) {
            *ahead = Some(best.clone());
        }
        self.found.push(best);
    }
}

impl<P: Optimise> Visitor<P> for Improving<'_, P> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        if !self.bar.cuts(P::GOAL, || solution.cost()) {
            self.improve(solution);
        }
        false
    }

    #[inline(always)]
    fn prunes(&mut self, problem: &P) -> bool {
        self.bar.cuts(P::GOAL, || problem.bound())
    }

    fn resuming(&mut self) {
        self.bar = self.bar.and(P::GOAL, self.scoreboard.bar());
    }
}
