//! The ways to run a search through its solutions.

use std::time::Duration;

use super::Search;
use crate::engine::collect::{Batches, Break, Count, Each, Folds, Next};
use crate::engine::mode::Mode;
use crate::{Observer, Problem, Stop};

impl<P: Problem, O: Observer<P>, M: Mode<P>> Search<P, O, M> {
    /// Goes to the next solution and lends it, or returns `None` if there is no other.
    ///
    /// # Errors
    /// If a limit was reached first.
    #[inline]
    pub fn next_solution(&mut self) -> Result<Option<&P>, Stop> {
        let Self { run, observer, .. } = self;
        let has_paused = self.mode.run(run, observer, &mut Next, &Next)?;
        Ok(has_paused.then(|| run.walk.problem()))
    }

    /// What `read` makes of the next solution, if there is one. It is the leftmost, whichever
    /// thread meets one first.
    ///
    /// # Errors
    /// If a limit was reached first.
    pub fn first<T>(&mut self, read: impl FnOnce(&P) -> T) -> Result<Option<T>, Stop> {
        Ok(self.next_solution()?.map(read))
    }

    /// Shows `visit` each remaining solution, in order and on the calling thread.
    ///
    /// # Errors
    /// If a limit was reached.
    #[inline]
    pub fn for_each(&mut self, visit: impl FnMut(&P)) -> Result<(), Stop> {
        self.visit_for(None, visit)
    }

    /// Counts the remaining solutions.
    ///
    /// # Errors
    /// If a limit was reached. The [`stats`](Self::stats) then hold the count so far.
    pub fn count(&mut self) -> Result<u64, Stop> {
        let before = self.stats().solutions;
        let Self { run, observer, .. } = self;
        self.mode.run(run, observer, &mut Count, &Count)?;
        Ok(self.stats().solutions - before)
    }

    /// Folds the remaining solutions into one value, on the threads that find them.
    ///
    /// As in rayon, each stretch of the tree is folded from an `identity` of its own, and `reduce`
    /// joins an earlier value with a later one. It must be associative, but needn't commute.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    /// let digits = |word: &[u32]| 0..3 - word.len() as u32;
    /// let words = Search::from_fn(digits, |word| word.len() == 3);
    /// let sum = words.threads(0).fold(|| 0, |sum, word| sum + word[0], |one, other| one + other);
    /// assert_eq!(sum, Ok(6));
    /// ```
    ///
    /// # Errors
    /// If a limit was reached. The value so far is lost, which a checkpoint prevents.
    pub fn fold<T: Send>(
        &mut self,
        identity: impl Fn() -> T + Sync,
        fold: impl Fn(T, &P) -> T + Sync,
        reduce: impl FnMut(T, T) -> T,
    ) -> Result<T, Stop> {
        let folds = Folds { identity, fold };
        let mut sink = folds.sink(reduce);
        let Self { run, observer, .. } = self;
        self.mode.run(run, observer, &mut sink, &folds)?;
        Ok(sink.into_value())
    }

    /// Has any thread `write` each remaining solution into a batch, of text for example, and gives
    /// `consume` the batches in order. A batch waits some milliseconds at most to be filled.
    ///
    /// # Errors
    /// If a limit was reached, or `consume` fails. The search then stands after that batch.
    pub fn for_each_batch<T: Send, E: From<Stop>>(
        &mut self,
        write: impl Fn(&P, &mut Vec<T>) + Sync,
        consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let batches = Batches::new(write);
        let Self { run, observer, .. } = self;
        self.mode
            .run(run, observer, &mut batches.sink(consume), &batches)
            .map(drop)
    }

    /// Runs with a way of collecting that a built-in problem brings.
    #[cfg(feature = "cover")]
    pub(crate) fn collect<T: Send, S: crate::engine::collect::Sink<P, Part = T>>(
        &mut self,
        sink: &mut S,
        gather: &impl crate::engine::collect::Gather<P, Part = T>,
    ) -> Result<(), S::Error> {
        let Self { run, observer, .. } = self;
        self.mode.run(run, observer, sink, gather).map(drop)
    }

    /// Visits solutions until `patience` has passed since the first.
    #[inline]
    pub(super) fn visit_for(
        &mut self,
        patience: Option<Duration>,
        visit: impl FnMut(&P),
    ) -> Result<(), Stop> {
        let Self { run, observer, .. } = self;
        let each = &mut Each::new(visit, patience);
        match self.mode.run_each(run, observer, each) {
            Ok(_) | Err(Break::OutOfPatience) => Ok(()),
            Err(Break::Stopped(stop)) => Err(stop),
        }
    }
}
