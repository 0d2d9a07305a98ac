//! A search as an iterator.

use std::collections::VecDeque;
use std::time::Duration;

use super::Search;
use crate::engine::mode::{Mode, OneThread};
use crate::{Observer, Problem, Stop};

/// Threads can't outlive a call, so they run in bursts. Those double in length, up to this.
const LONGEST_BURST: Duration = Duration::from_millis(100);
const FIRST_BURST: Duration = Duration::from_micros(250);

/// The iterator that [`Search::solutions`] returns.
///
/// ```
/// use unchoose::{Search, Stop};
///
#[doc = include_str!("../stairs.txt")]
/// let search = Search::new(Stairs { steps_left: 10 }).max_solutions(3);
/// let mut solutions = search.solutions(Stairs::clone);
/// assert_eq!(solutions.by_ref().count(), 3);
/// assert_eq!(solutions.stopped(), Some(Stop::Solutions));
/// ```
pub struct Solutions<P: Problem, F: Read<P>, O = (), M = OneThread> {
    search: Search<P, O, M>,
    read: F,
    read_ahead: VecDeque<F::Item>,
    burst: Duration,
    stopped: Option<Stop>,
}

/// Names what a function makes of a solution.
pub trait Read<P> {
    type Item;
}

impl<P, T, F: FnMut(&P) -> T> Read<P> for F {
    type Item = T;
}

impl<P: Problem, O: Observer<P>, M: Mode<P>> Search<P, O, M> {
    /// An ordinary iterator over what `read` makes of each solution. On threads it reads ahead, for
    /// up to about a tenth of a second.
    pub fn solutions<T, F: FnMut(&P) -> T>(self, read: F) -> Solutions<P, F, O, M> {
        Solutions {
            search: self,
            read,
            read_ahead: VecDeque::new(),
            burst: FIRST_BURST,
            stopped: None,
        }
    }
}

impl<P: Problem, F: Read<P>, O, M> Solutions<P, F, O, M> {
    /// The limit that ended the iteration, if it wasn't the end of the tree.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped.filter(|_| self.read_ahead.is_empty())
    }
}

impl<P: Problem, F: Read<P>, O> Solutions<P, F, O> {
    /// The search, standing after the last solution given. On threads it would be further.
    pub fn into_search(self) -> Search<P, O> {
        self.search
    }
}

impl<P: Problem, O: Observer<P>, M: Mode<P>, T, F: FnMut(&P) -> T> Solutions<P, F, O, M> {
    fn next_of_burst(&mut self) -> Option<T> {
        if self.read_ahead.is_empty() {
            let keep = |solution: &P| self.read_ahead.push_back((self.read)(solution));
            self.stopped = self.search.visit_for(Some(self.burst), keep).err();
            self.burst = LONGEST_BURST.min(2 * self.burst);
        }
        self.read_ahead.pop_front()
    }
}

impl<P: Problem, O: Observer<P>, M: Mode<P>, T, F> Iterator for Solutions<P, F, O, M>
where
    F: FnMut(&P) -> T,
{
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.search.mode.threads() > 1 {
            return self.next_of_burst();
        }
        self.search.first(&mut self.read).unwrap_or_else(|stop| {
            self.stopped = Some(stop);
            None
        })
    }
}
