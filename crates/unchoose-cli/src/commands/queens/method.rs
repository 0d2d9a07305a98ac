//! A search from the top row down.

use unchoose::queens::count::MAX_COUNT_SIZE;
use unchoose::queens::{Bitmask, Board, Brute, Queens, Sets, SizeError, Sweep, Unique};
use unchoose::{Estimate, Search};

use super::list::{ANY_HINT, Boards};
use super::{Args, PROBES};
use crate::estimate::Report;
use crate::failure::{Failure, finished};
use crate::output;
use crate::run::Run;

/// Smaller boards take a millisecond either way.
const SMALLEST_SWEPT: usize = 12;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Method {
    /// Generate each permutation of the columns, then test the diagonals
    Brute,
    /// Place row by row, with sets of the used columns and diagonals
    Sets,
    /// The same with three bit masks
    Bitmask,
}

struct Job<'a> {
    args: &'a Args,
    run: &'a Run,
    kernel: &'a str,
    board: &'a Board,
}

pub fn run(args: &Args, run: &Run, board: &Board) -> Result<(), Failure> {
    if args.count && args.limit.is_none() && board.is_empty() && board.size() > MAX_COUNT_SIZE {
        return Err(SizeError { size: board.size(), max: MAX_COUNT_SIZE }.into());
    }
    let job = |kernel| Job { args, run, kernel, board };
    let is_worth_a_sweep = (SMALLEST_SWEPT..=Sweep::MAX_SIZE).contains(&board.size()) && !args.estimate;
    match args.method {
        Some(Method::Brute) => job("brute").with(|board| Ok(Brute::new(board))),
        Some(Method::Sets) => job("sets").with(|board| Ok(Sets::new(board))),
        None if is_worth_a_sweep => job("sweep").with(|board| Sweep::new(board.size())),
        _ if board.size() <= 64 => job("bitmask").with(Bitmask::<u64>::new),
        _ => job("bitmask").with(Bitmask::<u128>::new),
    }
}

impl Job<'_> {
    fn with<P: Queens + Clone + Send>(&self, method: fn(&Board) -> Result<P, SizeError>) -> Result<(), Failure> {
        if self.args.unique {
            self.search(Unique::new(self.board.size(), method)?)
        } else {
            self.search(method(self.board)?)
        }
    }

    fn search(&self, problem: impl Queens + Clone + Send) -> Result<(), Failure> {
        let Self { args, run, kernel, board } = *self;
        if args.estimate {
            // A probe's cost grows with the number of squares.
            let probes = PROBES / (board.size() as u64 / 16).pow(2).max(1);
            let estimate = Estimate::of(problem, probes, args.seed, &run.control)?;
            return Report::of_search(estimate, run).print(run, args.wants_json());
        }
        let mut search = Search::new(problem).control(&run.control).max_solutions(args.most());
        if args.count {
            finished(search.threads(run.threads).count().map(drop).map_err(Failure::from))?;
            output::answer(run, search.stats().solutions)?;
        } else {
            run.hint_if_fruitless(ANY_HINT);
            let mut boards = Boards::new(args, run, board.size())?.on(board);
            let outcome = boards.add_all(&mut search);
            boards.close(outcome)?;
        }
        run.search_stats(kernel, search.stats(), search.depth());
        Ok(())
    }
}
