//! A search with one of the three teaching methods.

use unchoose::queens::count::MAX_COUNT_SIZE;
use unchoose::queens::{Bitmask, Board, Brute, Queens, Sets, SizeError, Unique};
use unchoose::{Estimate, Search};

use super::list::{ANY_HINT, Boards};
use super::{Args, PROBES};
use crate::estimate::Report;
use crate::failure::{Failure, finished};
use crate::output;
use crate::run::Run;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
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
    method: Method,
    board: &'a Board,
}

pub fn run(args: &Args, run: &Run, method: Method, board: &Board) -> Result<(), Failure> {
    if args.count && args.limit.is_none() && board.is_empty() && board.size() > MAX_COUNT_SIZE {
        return Err(SizeError { size: board.size(), max: MAX_COUNT_SIZE }.into());
    }
    let job = Job { args, run, method, board };
    match method {
        Method::Brute => job.with(|board| Ok(Brute::new(board))),
        Method::Sets => job.with(|board| Ok(Sets::new(board))),
        Method::Bitmask if board.size() <= 64 => job.with(Bitmask::<u64>::new),
        Method::Bitmask => job.with(Bitmask::<u128>::new),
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
        let Self { args, run, method, board } = *self;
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
        run.search_stats(&format!("{method:?}").to_lowercase(), search.stats(), search.depth());
        Ok(())
    }
}
