//! Boards with placed queens and blocked squares: any one solution, the count, or the list.

mod lines;
mod narrow;
mod problem;
mod wide;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use problem::Completion;

use super::{Bitmask, Bits, Board, Queens};
use crate::{Control, Estimate, Problem, Search, Stop, map_in_order};

/// A fresh start gets this many nodes, and the complete search [`COMPLETE_SHARE`] times as many.
const START_NODES: u64 = 1000;
const COMPLETE_SHARE: u64 = 24;
/// Listing sorts the solutions of a subtree, if it has no more nodes than this.
const SORTED_NODES: u64 = 4000;
/// About how many nodes of [`Bitmask`] take as long as one of [`Completion`].
const NODE_COST: f64 = 25.0;
/// An estimate of more nodes than this is too rough to choose a search by.
const MOST_ROW_NODES: f64 = 1e13;
const PROBES: u64 = 200;

/// Answers questions about a [`Board`] with the search that suits it. No answer depends on the threads.
///
/// ```
/// use unchoose::queens::{Board, Completer};
///
/// // Nauck's puzzle of 1850.
/// let mut board = Board::new(8)?;
/// board.place((3, 3))?;
/// board.place((4, 1))?;
/// assert_eq!(Completer::new(&board).count(), Ok(2));
/// assert!(Completer::new(&board).any()?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Completer<'a> {
    board: &'a Board,
    threads: usize,
    control: Control,
    nodes: AtomicU64,
}

impl<'a> Completer<'a> {
    /// A completer on all cores.
    pub fn new(board: &'a Board) -> Self {
        Self { board, threads: 0, control: Control::new(), nodes: AtomicU64::new(0) }
    }

    /// Runs on this many threads. 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops when `control` says so, and reports progress to it.
    #[must_use]
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// The nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The columns of some solution. `None` is only ever the result of a complete search.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn any(&self) -> Result<Option<Vec<usize>>, Stop> {
        self.any_of(self.board, &self.control)
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn count(&self) -> Result<u64, Stop> {
        match row_by_row(self.board) {
            Some(rows) => self.run(rows, &self.control, |search| search.threads(self.threads).count()),
            None => self.run(Completion::new(self.board), &self.control, |search| search.threads(self.threads).count()),
        }
    }

    /// What [`count`](Self::count) would find and cost on one thread.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, probes: u64, seed: u64) -> Result<Estimate, Stop> {
        match row_by_row(self.board) {
            Some(rows) => Estimate::of(rows, probes, seed, &self.control),
            None => Estimate::of(Completion::new(self.board), probes, seed, &self.control),
        }
    }

    /// Shows `visit` the columns of each solution, in lexicographic order.
    ///
    /// # Errors
    /// If it was stopped, or `visit` fails.
    pub fn for_each<E: From<Stop>>(&self, mut visit: impl FnMut(&[usize]) -> Result<(), E>) -> Result<(), E> {
        self.list(self.board, 0.0, 1.0, &mut visit)
    }

    /// One unlucky early choice can keep a search busy for ever on a board that is full of
    /// solutions. So short searches in other orders take turns with the complete one.
    fn any_of(&self, board: &Board, control: &Control) -> Result<Option<Vec<usize>>, Stop> {
        let problem = Completion::new(board);
        let mut complete = Search::new(problem.clone()).control(control);
        let mut seeds = 1..2;
        let found = loop {
            complete = complete.max_nodes(seeds.start * START_NODES * COMPLETE_SHARE);
            match complete.threads(self.threads).first(Completion::columns) {
                Err(Stop::Nodes) => (),
                ended => break ended,
            }
            let starts = seeds.clone().map(|seed| Search::new(problem.shuffled(seed)).max_nodes(START_NODES));
            let run = |(): &mut (), start: Search<Completion>| {
                let mut start = start.control(&control.child());
                (start.first(Completion::columns), start.stats().nodes)
            };
            let unless_ended = |(outcome, nodes)| {
                self.nodes.fetch_add(nodes, Relaxed);
                if outcome == Err(Stop::Nodes) { Ok(()) } else { Err(outcome) }
            };
            if let Err(ended) = map_in_order(self.threads, starts, run, unless_ended) {
                break ended;
            }
            seeds = seeds.end..2 * seeds.end;
        };
        self.nodes.fetch_add(complete.stats().nodes, Relaxed);
        found
    }

    /// Lists a board that stands for `share` of the progress, after `done`.
    fn list<E: From<Stop>>(
        &self,
        board: &Board,
        done: f64,
        share: f64,
        visit: &mut impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.control.report(done);
        let stage = &self.control.child();
        let mut found = Vec::new();
        let mut search = Search::new(Completion::new(board)).control(stage).max_nodes(SORTED_NODES);
        let outcome = search.for_each(|solution| found.push(solution.columns()));
        self.nodes.fetch_add(search.stats().nodes, Relaxed);
        if outcome != Err(Stop::Nodes) {
            outcome?;
            found.sort_unstable();
            return found.iter().try_for_each(|columns| visit(columns));
        }
        if let Some(rows) = row_by_row(board) {
            let write = |solution: &Bitmask<u64>, batch: &mut Vec<usize>| batch.extend(solution.columns());
            return self.run(rows, stage, |search| {
                search.threads(self.threads).for_each_batch(write, |batch| {
                    self.control.report(done + share * stage.progress());
                    batch.chunks(board.size()).try_for_each(&mut *visit)
                })
            });
        }
        if found.is_empty() && self.any_of(board, stage)?.is_none() {
            return Ok(());
        }
        let undecided = board.allowed().into_iter().enumerate().find(|(_, open)| open.count_ones() > 1);
        let (row, open) = undecided.expect("a board with no choice has a small tree");
        let share = share / f64::from(open.count_ones());
        Bits(open).zip(0..).try_for_each(|(queen, number): (u128, u8)| {
            let mut board = board.clone();
            board.place((row, queen.trailing_zeros() as usize)).expect("the square is allowed");
            self.list(&board, done + share * f64::from(number), share, visit)
        })
    }

    fn run<P: Problem, T>(&self, problem: P, control: &Control, run: impl FnOnce(&mut Search<P>) -> T) -> T {
        let mut search = Search::new(problem).control(control);
        let result = run(&mut search);
        self.nodes.fetch_add(search.stats().nodes, Relaxed);
        result
    }
}

/// The search from the top row down, if random probes say that its cheaper nodes make it the faster.
fn row_by_row(board: &Board) -> Option<Bitmask<u64>> {
    let rows = Bitmask::new(board).ok()?;
    let row_nodes = Estimate::nodes(rows.clone(), PROBES);
    (row_nodes < MOST_ROW_NODES && row_nodes < NODE_COST * Estimate::nodes(Completion::new(board), PROBES))
        .then_some(rows)
}
