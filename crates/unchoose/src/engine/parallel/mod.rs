//! One search on many threads, with the results of a search on one.
//!
//! The unvisited nodes lie in a [`Queue`] of spans, in the order of a sequential search. A free
//! thread takes the leftmost span, and walks it for a short slice of time. What it found goes back
//! as a chunk, and what is left is cut in two, so that an idle thread can take the untried siblings
//! further up. The calling thread works too, and passes on the chunks that reach the front.
//!
//! So all threads stay close to the front: little is buffered, and little is lost on stopping.
//!
//! A span holds the choices themselves, so no thread relies on getting the same ones again. Where
//! a node has too many to list, the threads share only a batch of them at a time.

mod queue;
mod span;
mod worker;

use std::thread;

use super::collect::Gather;
use super::limits::{self, Limits};
use super::pace::Pace;
use super::run::Run;
use super::walk::{Place, Walk};
use super::{Problem, Stats, Stop, threads};
use queue::{Chunk, Queue, Task};
use span::Span;
pub(super) use worker::SLICE;
use worker::Worker;

/// Takes in a part, and may move the walk. It returns whether to go on.
pub(super) type Accept<'a, P, T> = &'a mut dyn FnMut(T, &mut Walk<P>) -> bool;

/// One stretch of a search on threads. Its callers' types are erased, so that it is compiled less
/// often.
pub(super) struct Sharing<'a, P: Problem, T> {
    pub threads: usize,
    pub pace: &'a mut Pace,
    pub gather: &'a dyn Gather<P, Part = T>,
    pub accept: Accept<'a, P, T>,
    /// Whether the next solution ends it.
    pub wants_one: bool,
}

/// The calling thread's view of the chunks that it has passed on.
struct Front<'a, C> {
    limits: &'a mut Limits,
    stats: Stats,
    reached: Place<C>,
    /// The path to the node that the threads take for the root, with that node's width.
    above: Vec<(usize, usize)>,
}

impl<P: Problem<Choice: Clone + Send + Sync> + Clone + Send, T: Send> Sharing<'_, P, T> {
    /// Shares out as much of the rest of the tree as can be, and leaves the walk after what is
    /// done.
    ///
    /// It ends early at a chunk that reaches a limit, or a node with too many choices. The calling
    /// thread must walk that chunk again, to stop at just the right node. Returns its nodes, or 0.
    pub fn run(mut self, Run { walk, limits }: &mut Run<P>) -> Result<u64, Stop> {
        limits.left(walk.stats)?;
        let root = walk.list_upwards(self.pace.listing()).err().unwrap_or(0);
        let mut above = walk.widths();
        above.truncate(root + 1);
        let top = walk.take_top(root);
        let mut front = Front {
            limits,
            stats: walk.stats,
            reached: walk.place(),
            above,
        };
        let outcome = self.start_threads(walk, &mut front);
        walk.seek(&front.reached);
        walk.give_top(top);
        walk.stats = front.stats;
        outcome
    }

    fn start_threads(
        &mut self,
        walk: &mut Walk<P>,
        front: &mut Front<P::Choice>,
    ) -> Result<u64, Stop> {
        let worker = &Worker {
            queue: Queue::new(Span::whole(front.reached.clone()), self.threads),
            gather: self.gather,
        };
        let others = Vec::from_iter((1..self.threads).map(|_| walk.root().clone()));
        if let Pace::Seeded(_) = self.pace {
            // A seed can't steer real threads, so the calling one plays them all.
            let mut played = Vec::from_iter(others.into_iter().map(Walk::new));
            return self.lead(worker, walk, &mut played, front);
        }
        thread::scope(|scope| {
            let closing = threads::OnDrop(|| worker.queue.close());
            let helpers = threads::spawn(scope, others.into_iter().map(|own| || worker.help(own)));
            let outcome = self.lead(worker, walk, &mut [], front);
            drop(closing);
            threads::join(helpers);
            outcome
        })
    }

    fn lead(
        &mut self,
        worker: &Worker<P, T>,
        walk: &mut Walk<P>,
        played: &mut [Walk<P>],
        front: &mut Front<P::Choice>,
    ) -> Result<u64, Stop> {
        loop {
            let left = front.limits.left(front.stats)?;
            match worker.queue.next_for_caller(self.pace) {
                None => return Ok(0),
                Some(Task::Walk(ticket, span)) => {
                    let player = self.pace.pick(played.len() + 1);
                    let walk = played.get_mut(player).unwrap_or(walk);
                    worker.walk(walk, self.pace, ticket, span);
                }
                Some(Task::PassOn(Chunk { part, stats, end })) => {
                    let most_solutions = if self.wants_one { 1 } else { left.solutions };
                    let is_within = stats.nodes < left.nodes && stats.solutions < most_solutions;
                    let Some(end) = end.filter(|_| is_within) else {
                        return Ok(stats.nodes);
                    };
                    front.advance(stats, end);
                    if !(self.accept)(part, walk) {
                        return Ok(0);
                    }
                }
            }
        }
    }
}

impl<C> Front<'_, C> {
    fn advance(&mut self, stats: Stats, end: Place<C>) {
        self.stats += stats;
        self.reached = end;
        if self.limits.is_report_due() {
            let steps = self.reached.iter();
            let below = steps.map(|step| (step.number, step.choices.end()));
            let root = self.above.len() - 1;
            let mut path = Vec::from_iter(self.above[..root].iter().copied().chain(below));
            path[root].1 = self.above[root].1;
            self.limits.report(limits::fraction(&path), self.stats);
        }
    }
}
