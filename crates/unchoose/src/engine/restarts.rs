//! One unlucky early choice can keep a search busy for ever, even in a tree that is full of
//! solutions. So short searches in shuffled orders take turns with the complete one.
//!
//! Turns are measured in nodes, so the result is the same on any machine and any number of threads.

use std::ops::Range;

use super::{Control, Parallel, Problem, Search, Stop, jobs};

/// A problem whose choices can come in other orders.
pub(crate) trait Shuffle:
    Problem<Choice: Clone + Send + Sync> + Clone + Send + Sync
{
    /// The same problem, in the order that `seed` fixes.
    fn shuffled(&self, seed: u64) -> Self;
}

/// One turn of the complete search, and the restarts that follow it.
pub(crate) struct Round {
    pub complete_nodes: u64,
    pub seeds: Range<u64>,
    pub restart_nodes: u64,
}

pub(crate) struct Restarts<'a> {
    /// Gives each round from its number, counted from 0.
    pub schedule: &'a dyn Fn(u64) -> Round,
    pub threads: usize,
    pub control: &'a Control,
}

/// `None` if the nodes ran out first.
type Ending<T> = Option<Result<Option<T>, Stop>>;

impl Restarts<'_> {
    /// The result of the first search that finishes or has a solution. It adds to `nodes`.
    pub fn run<P: Shuffle, T: Send>(
        &self,
        problem: &P,
        read: fn(&P) -> T,
        nodes: &mut u64,
    ) -> Result<Option<T>, Stop> {
        let mut complete = search(problem.clone(), self.threads, self.control);
        let ended = (0..).map(self.schedule).find_map(|round| {
            let ending = take_turn(&mut complete, round.complete_nodes, read);
            ending.or_else(|| self.restart(problem, round, read, nodes))
        });
        *nodes += complete.stats().nodes;
        ended.expect("the rounds go on until a search ends")
    }

    fn restart<P: Shuffle, T: Send>(
        &self,
        problem: &P,
        round: Round,
        read: fn(&P) -> T,
        nodes: &mut u64,
    ) -> Ending<T> {
        let Round {
            seeds,
            restart_nodes,
            ..
        } = round;
        let run = |seed, control: &Control| {
            let mut attempt = search(problem.shuffled(seed), 1, control);
            let ending = take_turn(&mut attempt, restart_nodes, read);
            (ending, attempt.stats().nodes)
        };
        let unless_ended = |(ending, visited): (Ending<T>, u64)| {
            *nodes += visited;
            ending.map_or(Ok(()), Err)
        };
        jobs::in_order(self.threads, seeds, self.control, || run, unless_ended).err()
    }
}

fn search<P: Shuffle>(problem: P, threads: usize, control: &Control) -> Parallel<P> {
    Search::new(problem)
        .threads(threads)
        .max_solutions(1)
        .control(control)
}

fn take_turn<P: Shuffle, T>(search: &mut Parallel<P>, nodes: u64, read: fn(&P) -> T) -> Ending<T> {
    search.allow_nodes(nodes);
    match search.first(read) {
        Err(Stop::Nodes) => None,
        ending => Some(ending),
    }
}
