//! One thread's share of a parallel search: a slice of a span at a time.

use std::time::Duration;

use super::queue::{Chunk, Queue, Ticket};
use super::span::Span;
use crate::engine::collect::Gather;
use crate::engine::pace::Pace;
use crate::engine::slice::Slice;
use crate::engine::threads::OnDrop;
use crate::engine::walk::Walk;
use crate::engine::{Problem, Stats};

pub(in crate::engine) const SLICE: Duration = Duration::from_millis(2);

pub(super) struct Worker<'a, P: Problem, T> {
    pub queue: Queue<P::Choice, T>,
    pub gather: &'a dyn Gather<P, Part = T>,
}

impl<P: Problem<Choice: Clone>, T: Send> Worker<'_, P, T> {
    /// Works until the search is over.
    pub fn help(&self, problem: P) {
        let _closing = OnDrop(|| self.queue.close());
        let mut walk = Walk::new(problem);
        let mut pace = Pace::by_clock();
        while let Some((ticket, span)) = self.queue.next_for_helper() {
            self.walk(&mut walk, &mut pace, ticket, span);
        }
    }

    /// Walks `span` for one slice, and hands back what it found and what is left.
    pub fn walk(&self, walk: &mut Walk<P>, pace: &mut Pace, ticket: Ticket, span: Span<P::Choice>) {
        walk.seek(&span.start);
        walk.stats = Stats::default();
        let mut slice = Slice {
            walk,
            start: &span.start,
            fence: span.fence,
            turn: pace.turn(SLICE),
            hurry: &self.queue.hurry,
            most_bytes: self.queue.part_bytes(),
            is_exhausted: false,
        };
        let part = self.gather.gather(&mut slice);
        let is_exhausted = slice.is_exhausted;

        let is_listed = walk.list_upwards(pace.listing()).is_ok();
        let end = is_listed.then(|| walk.place());
        let unfinished = end.clone().filter(|_| !is_exhausted);
        let rest = |may_cut| match unfinished {
            None => Vec::new(),
            Some(place) if may_cut => span.cut(place, 4 * self.queue.threads).into(),
            Some(place) => vec![span.from(place)],
        };
        let stats = walk.stats;
        self.queue.finish(ticket, Chunk { part, stats, end }, rest);
    }
}
