//! One thread's share of a parallel search: a slice of a span at a time.

use std::time::{Duration, Instant};

use super::queue::{Chunk, Queue, Ticket};
use super::span::Span;
use crate::engine::check_interval::CheckInterval;
use crate::engine::dive::Halt;
use crate::engine::threads::OnDrop;
use crate::engine::walk::Walk;
use crate::engine::{Problem, Stats};

const SLICE: Duration = Duration::from_millis(2);

pub(super) struct Worker<'a, P: Problem, T, W> {
    walk: Walk<P>,
    interval: CheckInterval,
    queue: &'a Queue<T>,
    write: &'a W,
}

impl<'a, P: Problem, T, W: Fn(&P, &mut Vec<T>)> Worker<'a, P, T, W> {
    pub fn new(walk: Walk<P>, queue: &'a Queue<T>, write: &'a W) -> Self {
        Self {
            walk,
            interval: CheckInterval::new(),
            queue,
            write,
        }
    }

    /// Works until the search is over.
    pub fn help(mut self) {
        let queue = self.queue;
        let _closing = OnDrop(|| queue.close());
        while let Some((ticket, span)) = queue.next_for_helper() {
            self.walk(ticket, span);
        }
    }

    /// Walks `span` for one slice, and hands back what it found and what is left.
    pub fn walk(&mut self, ticket: Ticket, span: Span) {
        let mut batch = Vec::new();
        self.walk.seek(&span.start);
        let halt = self.slice(&span, &mut batch);
        let reached = self.walk.path();
        let unfinished = (halt != Halt::Exhausted).then(|| reached.clone());
        let chunk = Chunk {
            batch,
            stats: std::mem::take(&mut self.walk.stats),
            reached,
        };
        self.queue.finish(ticket, chunk, |cut| match unfinished {
            None => Vec::new(),
            Some(path) if cut => span.cut(&self.walk, path, 4 * self.queue.threads).into(),
            Some(path) => vec![Span {
                start: path,
                fence: span.fence,
            }],
        });
    }

    fn slice(&mut self, span: &Span, batch: &mut Vec<T>) -> Halt {
        let deadline = Instant::now() + SLICE;
        let batch_bytes = self.queue.batch_bytes();
        loop {
            let halt = self.walk.advance(
                span.fence,
                Stats::of_nodes(self.interval.nodes()),
                &mut (),
                |solution| {
                    (self.write)(solution, batch);
                    size_of_val(batch.as_slice()) >= batch_bytes
                },
            );
            // Handing back copies the path, so an early end must have earned that much.
            let has_earned_it = self.walk.stats.nodes >= self.walk.depth() as u64;
            if halt != Halt::OutOfBudget
                || self.interval.read_clock() >= deadline
                || has_earned_it && self.queue.should_hurry()
            {
                return halt;
            }
        }
    }
}
