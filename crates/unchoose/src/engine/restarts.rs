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

/// What a search found before it ended.
#[derive(Debug)]
pub(crate) struct Found<T> {
    pub solutions: u64,
    pub first: Option<T>,
}

pub(crate) struct Restarts<'a> {
    /// Gives each round from its number, counted from 0.
    pub schedule: &'a dyn Fn(u64) -> Round,
    pub max_solutions: u64,
    pub threads: usize,
    pub control: &'a Control,
}

struct Attempt<P: Problem, T> {
    search: Parallel<P>,
    first: Option<T>,
}

/// `None` if the nodes ran out first.
type Ending<T> = Option<Result<Found<T>, Stop>>;

impl Restarts<'_> {
    /// The result of the first search that finishes or has `max_solutions`. It adds to `nodes`.
    pub fn run<P: Shuffle, T: Send>(
        &self,
        problem: &P,
        read: fn(&P) -> T,
        nodes: &mut u64,
    ) -> Result<Found<T>, Stop> {
        let mut complete = Attempt::new(
            problem.clone(),
            self.max_solutions,
            self.threads,
            self.control,
        );
        let ended = (0..).map(self.schedule).find_map(|round| {
            let ending = complete.run(round.complete_nodes, read);
            ending.or_else(|| self.restart(problem, round, read, nodes))
        });
        *nodes += complete.search.stats().nodes;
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
        let max_solutions = self.max_solutions;
        let run = |seed, control: &Control| {
            let mut attempt = Attempt::new(problem.shuffled(seed), max_solutions, 1, control);
            let ending = attempt.run(restart_nodes, read);
            (ending, attempt.search.stats().nodes)
        };
        let unless_ended = |(ending, visited): (Ending<T>, u64)| {
            *nodes += visited;
            ending.map_or(Ok(()), Err)
        };
        jobs::in_order(self.threads, seeds, self.control, || run, unless_ended).err()
    }
}

impl<P: Shuffle, T> Attempt<P, T> {
    fn new(problem: P, max_solutions: u64, threads: usize, control: &Control) -> Self {
        Self {
            search: Search::new(problem)
                .threads(threads)
                .max_solutions(max_solutions)
                .control(control),
            first: None,
        }
    }

    fn run(&mut self, nodes: u64, read: fn(&P) -> T) -> Ending<T> {
        self.search.allow_nodes(nodes);
        match self.go_on(read) {
            Err(Stop::Nodes) => None,
            Ok(()) | Err(Stop::Solutions) => Some(Ok(Found {
                solutions: self.search.stats().solutions,
                first: self.first.take(),
            })),
            Err(stop) => Some(Err(stop)),
        }
    }

    fn go_on(&mut self, read: fn(&P) -> T) -> Result<(), Stop> {
        if self.first.is_none() {
            let Some(first) = self.search.first(read)? else {
                return Ok(());
            };
            self.first = Some(first);
        }
        self.search.count().map(drop)
    }
}

impl<T> Default for Found<T> {
    fn default() -> Self {
        Self {
            solutions: 0,
            first: None,
        }
    }
}
