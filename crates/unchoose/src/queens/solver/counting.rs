//! When a count goes to the colour split, and when to ordinary search.

use super::Solver;
use crate::queens::count::{Counter, MAX_COUNT_SIZE};
use crate::queens::question::Kind;
use crate::queens::{Board, Error, SizeError};

/// Weighing the split against a search this short would add to its time.
const FEWEST_SECONDS: f64 = 0.003;
/// Both costs are rough, and in doubt the search is the surer.
const MARGIN: f64 = 1.5;
/// A split is refused if it takes a minute, and so many times as long as ordinary search.
const HOPELESS_SECONDS: f64 = 60.0;
const HOPELESS_RATIO: f64 = 100.0;

impl Solver {
    /// The counter that [`count`](Self::count) uses, for a kernel, a GPU, a checkpoint or a shard.
    ///
    /// An empty board has one, and so has any other up to size 32 on which random probes say that
    /// it beats ordinary search. There is none with a method or a limit on solutions.
    ///
    /// # Errors
    /// If the board is empty, and too large to count.
    pub fn counter(&self) -> Result<Option<Counter>, SizeError> {
        Ok(match &self.question.0 {
            _ if self.must_search() => None,
            &Kind::Empty(size) => Some(self.set_up(Counter::new(size)?)),
            Kind::Constrained(board) if board.size() <= MAX_COUNT_SIZE && !self.is_unique => {
                let search = self.completer(board).rough_seconds();
                let counter = (search > FEWEST_SECONDS).then(|| Counter::for_board(board));
                let is_faster = |counter: &Counter| MARGIN * counter.rough_seconds() < search;
                counter
                    .transpose()?
                    .filter(is_faster)
                    .map(|it| self.set_up(it))
            }
            Kind::Constrained(_) | Kind::Full(_) => None,
        })
    }

    /// A counter even where ordinary search is faster, for what only a counter can do.
    ///
    /// # Errors
    /// If the board is too large or full, or there is a method or a limit on solutions. Also if the
    /// counter would take minutes, and ordinary search under a hundredth of that.
    pub fn require_counter(&self) -> Result<Counter, Error> {
        match &self.question.0 {
            Kind::Constrained(_) if self.is_unique => Err(Error::NotEmpty),
            Kind::Constrained(board) if !self.must_search() => self.counter_of(board),
            _ => self.counter()?.ok_or(Error::NoCounter),
        }
    }

    fn counter_of(&self, board: &Board) -> Result<Counter, Error> {
        let counter = Counter::for_board(board)?;
        let search = self.completer(board).rough_seconds();
        if counter.rough_seconds() > HOPELESS_SECONDS.max(HOPELESS_RATIO * search) {
            return Err(Error::BetterSearched);
        }
        Ok(self.set_up(counter))
    }

    fn must_search(&self) -> bool {
        self.method.is_some() || self.settings.max_solutions.is_some()
    }

    fn set_up(&self, mut counter: Counter) -> Counter {
        counter.settings = self.settings.clone();
        if self.is_unique {
            counter.unique()
        } else {
            counter
        }
    }
}
