//! A search runs on one thread or on several. Its methods are written once, over this difference.

use std::time::Duration;

use super::collect::{Break, Each, Gather, Improvements, Scoreboard, Sink};
use super::optimise::BestOf;
use super::pace::{Pace, Turn};
use super::parallel::{SLICE, Sharing};
use super::run::Run;
use super::walk::{Walk, keep_copy, keep_none};
use super::{Observer, Optimise, Problem, Stop};

/// So short a search is over before other threads would have started.
const TIME_ALONE: Duration = Duration::from_micros(500);

/// What a search's methods need of [`OneThread`] and [`Threads`]. It is not for others to call.
pub trait Mode<P: Problem> {
    fn threads(&self) -> usize;

    /// Returns whether the walk has paused on a solution.
    fn run<T: Send, S: Sink<P, Part = T>>(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        sink: &mut S,
        gather: &impl Gather<P, Part = T>,
    ) -> Result<bool, S::Error>;

    /// These two have parts that not every problem can send.
    fn run_each(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        each: &mut Each<impl FnMut(&P)>,
    ) -> Result<bool, Break>;

    fn run_best(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        scoreboard: &Scoreboard<P>,
        watch: impl FnMut(&BestOf<P>),
    ) -> Result<bool, Stop>
    where
        P: Optimise;
}

/// A [`Search`](crate::Search) that keeps to the calling thread, and so takes any problem.
///
/// ```
/// use unchoose::{OneThread, Search};
///
#[doc = include_str!("stairs.txt")]
/// let mut search: Search<Stairs, (), OneThread> = Search::new(Stairs { steps_left: 4 });
/// assert_eq!(search.count(), Ok(5));
/// ```
pub struct OneThread(());

/// A [`Search`](crate::Search) that has been given [`threads`](crate::Search::threads).
///
/// ```
/// use unchoose::{Search, Threads};
///
#[doc = include_str!("stairs.txt")]
/// let mut search: Search<Stairs, (), Threads> = Search::new(Stairs { steps_left: 4 }).threads(2);
/// assert_eq!(search.count(), Ok(5));
/// ```
pub struct Threads {
    pub(super) threads: usize,
    pub(super) pace: Pace,
}

impl OneThread {
    pub(super) const NEW: Self = Self(());

    #[inline]
    fn drive<P: Problem, S: Sink<P>>(
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        sink: &mut S,
    ) -> Result<bool, S::Error> {
        let mut pace = Pace::by_clock();
        loop {
            let turn = if S::HOLDS_BACK {
                pace.turn(SLICE)
            } else {
                Turn::Endless
            };
            if let Some(has_paused) = run.take_turn(turn, observer, sink, keep_none)? {
                return Ok(has_paused);
            }
        }
    }
}

impl<P: Problem> Mode<P> for OneThread {
    fn threads(&self) -> usize {
        1
    }

    #[inline]
    fn run<T: Send, S: Sink<P, Part = T>>(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        sink: &mut S,
        _: &impl Gather<P, Part = T>,
    ) -> Result<bool, S::Error> {
        Self::drive(run, observer, sink)
    }

    #[inline]
    fn run_each(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        each: &mut Each<impl FnMut(&P)>,
    ) -> Result<bool, Break> {
        Self::drive(run, observer, each)
    }

    fn run_best(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        scoreboard: &Scoreboard<P>,
        watch: impl FnMut(&BestOf<P>),
    ) -> Result<bool, Stop>
    where
        P: Optimise,
    {
        Self::drive(run, observer, &mut scoreboard.sink(watch))
    }
}

impl Threads {
    /// Returns the nodes that the calling thread must now walk alone.
    fn share<
        P: Problem<Choice: Clone + Send + Sync> + Clone + Send,
        T: Send,
        S: Sink<P, Part = T>,
    >(
        &mut self,
        run: &mut Run<P>,
        sink: &mut S,
        gather: &dyn Gather<P, Part = T>,
    ) -> Result<u64, S::Error> {
        run.walk.leave_if_pruned(sink);
        let mut refusal = None;
        let accept = &mut |part, walk: &mut Walk<P>| {
            refusal = sink.accept(part, walk).err();
            refusal.is_none()
        };
        let sharing = Sharing {
            threads: self.threads,
            pace: &mut self.pace,
            gather,
            accept,
            wants_one: S::WANTS_ONE,
        };
        let nodes_owed = sharing.run(run)?;
        refusal.map_or(Ok(nodes_owed), Err)
    }
}

impl<P: Problem<Choice: Clone + Send + Sync> + Clone + Send> Mode<P> for Threads {
    fn threads(&self) -> usize {
        self.threads
    }

    /// The calling thread starts alone, and also goes alone wherever the threads can't.
    fn run<T: Send, S: Sink<P, Part = T>>(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        sink: &mut S,
        gather: &impl Gather<P, Part = T>,
    ) -> Result<bool, S::Error> {
        let mut nodes_owed = 0;
        loop {
            let turn = match nodes_owed {
                0 if self.threads > 1 => self.pace.turn(TIME_ALONE),
                0 if S::HOLDS_BACK => self.pace.turn(SLICE),
                0 => Turn::Endless,
                nodes => Turn::Nodes(nodes),
            };
            if let Some(has_paused) = run.take_turn(turn, observer, sink, keep_copy)? {
                return Ok(has_paused);
            }
            if self.threads > 1 {
                nodes_owed = self.share(run, sink, gather)?;
            }
        }
    }

    fn run_each(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        each: &mut Each<impl FnMut(&P)>,
    ) -> Result<bool, Break> {
        let trails = each.trails();
        self.run(run, observer, each, &trails)
    }

    fn run_best(
        &mut self,
        run: &mut Run<P>,
        observer: &mut impl Observer<P>,
        scoreboard: &Scoreboard<P>,
        watch: impl FnMut(&BestOf<P>),
    ) -> Result<bool, Stop>
    where
        P: Optimise,
    {
        let sink = &mut scoreboard.sink(watch);
        self.run(run, observer, sink, &Improvements(scoreboard))
    }
}
