//! One search on many threads, with the results of a search on one.
//!
//! The unvisited nodes lie in a [`Queue`] of spans, in the order of a sequential search. A free
//! thread takes the leftmost span, and walks it for a short slice of time. What it found goes back
//! as a chunk, and what is left is cut in two, so that an idle thread can take the untried siblings
//! further up. The calling thread works too, and passes on the chunks that reach the front.
//!
//! So all threads stay close to the front: little is buffered, and little is lost on stopping.

mod queue;
mod span;
mod worker;

use std::convert::Infallible;
use std::thread;

use super::walk::{CHANGED_CHOICES, Walk};
use super::{Position, Problem, Search, Stop, threads};
use queue::{Queue, Task};
use span::Span;
use worker::Worker;

/// A [`Search`] on several threads, each with its own clone of the problem.
///
/// Solutions, their order, the stats, and the place where a limit on nodes or solutions stops it
/// are those of one thread. A panic on any thread is raised again on the calling one.
///
/// ```
/// use unchoose::Search;
///
#[doc = include_str!("../stairs.txt")]
/// let mut search = Search::new(Stairs { steps_left: 25 });
/// assert_eq!(search.threads(4).count(), Ok(121_393));
/// assert_eq!(search.stats().nodes, 317_810);
/// ```
pub struct Parallel<'a, P: Problem> {
    search: &'a mut Search<P>,
    threads: usize,
}

/// How the threads' share of a search ended.
enum End<E> {
    Finished,
    Stopped(Stop),
    Refused(E),
    /// The next chunk reaches a limit. One thread goes on alone, to stop at just the right node.
    NearLimit,
}

impl<P: Problem + Clone + Send> Search<P> {
    /// Runs on this many threads, the calling one included. 0 means one for each core, and 4,096 is
    /// the most.
    pub fn threads(&mut self, threads: usize) -> Parallel<'_, P> {
        Parallel {
            search: self,
            threads: threads::resolve(threads),
        }
    }
}

impl<P: Problem + Clone + Send> Parallel<'_, P> {
    /// Counts the remaining solutions.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn count(self) -> Result<u64, Stop> {
        let Self { search, threads } = self;
        if threads == 1 {
            return search.count();
        }
        let before = search.stats().solutions;
        Parallel { search, threads }
            .for_each_batch(|_, _: &mut Vec<()>| (), |_| Ok::<_, Stop>(()))?;
        Ok(search.stats().solutions - before)
    }

    /// What `read` makes of the next solution: the leftmost, whichever thread meets one first.
    ///
    /// # Errors
    /// If a limit was reached first.
    pub fn first<T>(mut self, read: impl FnOnce(&P) -> T) -> Result<Option<T>, Stop> {
        if self.threads == 1 {
            return self.search.first(read);
        }
        match self.share_out(
            1,
            &|_, _: &mut Vec<()>| (),
            &mut |_| Ok::<_, Infallible>(()),
        ) {
            End::Stopped(stop) => Err(stop),
            End::Finished | End::NearLimit => self.search.first(read),
        }
    }

    /// Has any thread `read` each remaining solution, and gives `visit` the results in order.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn for_each<T: Send>(
        self,
        read: impl Fn(&P) -> T + Sync,
        mut visit: impl FnMut(T),
    ) -> Result<(), Stop> {
        self.for_each_batch(
            |solution, batch| batch.push(read(solution)),
            |batch| {
                batch.into_iter().for_each(&mut visit);
                Ok(())
            },
        )
    }

    /// Has any thread `write` each remaining solution into a batch, of text for example, and gives
    /// `consume` the batches in order. A batch waits some milliseconds at most to be filled.
    ///
    /// # Errors
    /// If a limit was reached, or `consume` fails. The search then stands after that batch.
    pub fn for_each_batch<T: Send, E: From<Stop>>(
        mut self,
        write: impl Fn(&P, &mut Vec<T>) + Sync,
        mut consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.share_out(u64::MAX, &write, &mut consume) {
            End::Finished => Ok(()),
            End::Stopped(stop) => Err(stop.into()),
            End::Refused(error) => Err(error),
            End::NearLimit => {
                let mut batch = Vec::new();
                let outcome = self.search.for_each(|solution| write(solution, &mut batch));
                consume(batch)?;
                Ok(outcome?)
            }
        }
    }

    /// Runs the threads until the end, or until a limit or the `wanted`-th solution is near.
    fn share_out<T: Send, E>(
        &mut self,
        wanted: u64,
        write: &(impl Fn(&P, &mut Vec<T>) + Sync),
        consume: &mut impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> End<E> {
        let Search { walk, limits, .. } = &mut *self.search;
        if let Err(stop) = limits.left(walk.stats) {
            return End::Stopped(stop);
        }
        let mut reached = walk.path();
        walk.rewind();
        let queue = &Queue::new(Span::from(reached.clone()), self.threads);
        let end = thread::scope(|scope| {
            let closing = threads::OnDrop(|| queue.close());
            let helper = |problem| move || Worker::new(Walk::new(problem), queue, write).help();
            let helpers = threads::spawn(
                scope,
                (1..self.threads).map(|_| helper(walk.problem().clone())),
            );
            let mut worker = Worker::new(Walk::new(walk.problem().clone()), queue, write);
            let end = loop {
                let left = match limits.left(walk.stats) {
                    Ok(left) => left,
                    Err(stop) => break End::Stopped(stop),
                };
                match queue.next_for_caller() {
                    None => break End::Finished,
                    Some(Task::Walk(ticket, span)) => worker.walk(ticket, span),
                    Some(Task::PassOn(chunk)) => {
                        if chunk.stats.nodes >= left.nodes
                            || chunk.stats.solutions >= left.solutions.min(wanted)
                        {
                            break End::NearLimit;
                        }
                        walk.stats += chunk.stats;
                        reached = chunk.reached;
                        if let Err(error) = if chunk.batch.is_empty() {
                            Ok(())
                        } else {
                            consume(chunk.batch)
                        } {
                            break End::Refused(error);
                        }
                        if limits.is_report_due() {
                            let position =
                                Position::reach(walk, reached.clone()).expect(CHANGED_CHOICES);
                            limits.report(position.fraction(), walk.stats);
                        }
                    }
                }
            };
            drop(closing);
            threads::join(helpers);
            end
        });
        if matches!(end, End::Finished) {
            limits.report(1.0, walk.stats);
            reached = vec![usize::MAX];
        }
        walk.seek(&reached);
        end
    }
}
