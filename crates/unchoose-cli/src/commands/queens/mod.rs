//! `unchoose queens`

mod args;
mod autosave;
pub mod count;
mod format;
mod list;
mod method;
pub mod question;
mod svg;

pub use args::Args;
use unchoose::queens::count::CountError;
use unchoose::queens::{Board, Completer, MAX_CONSTRUCT_SIZE, SizeError, check, construct};

use crate::estimate::Report;
use crate::failure::Failure;
use crate::output;
use crate::run::Run;
use list::Boards;
use question::Question;

const PROBES: u64 = 50_000;

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    let question = args.board.question()?;
    args.check_fit(&question)?;
    match question {
        Question::Empty(size) if args.uses_counter() => count::run(args, &run, size),
        Question::Empty(size) if args.any && args.method.is_none() => constructed(args, &run, size),
        Question::Empty(size) => {
            let too_large = |cause| {
                Failure::usage(format!("{cause}; with --any and no --method it may be up to {MAX_CONSTRUCT_SIZE}"))
            };
            method::run(args, &run, &Board::new(size).map_err(too_large)?)
        }
        Question::Constrained(board) => {
            board.clash().inspect(|attack| run.note(format!("no solution: {attack}")));
            match args.method {
                Some(_) => method::run(args, &run, &board),
                None => complete(args, &run, &board),
            }
        }
        Question::Full(boards) => checked(args, &run, &boards),
    }
}

fn constructed(args: &Args, run: &Run, size: usize) -> Result<(), Failure> {
    let mut boards = Boards::new(args, run, size)?;
    let outcome = construct(size)?.into_iter().try_for_each(|columns| boards.add(columns));
    boards.close(outcome)?;
    run.stats(&[("kernel", &"construction")]);
    Ok(())
}

fn complete(args: &Args, run: &Run, board: &Board) -> Result<(), Failure> {
    let completer = Completer::new(board).threads(run.threads).control(&run.control);
    if args.estimate {
        return Report::of_search(completer.estimate(PROBES, args.seed)?, run).print(run, args.wants_json());
    }
    if args.count && args.limit.is_none() {
        output::answer(run, completer.count()?)?;
    } else {
        let mut boards = Boards::new(args, run, board.size())?.on(board);
        let outcome = if args.any {
            completer.any()?.into_iter().try_for_each(|columns| boards.add(columns))
        } else {
            run.hint_if_fruitless(list::ANY_HINT);
            boards.has_room().and_then(|()| completer.for_each(|columns| boards.add(columns.iter().copied())))
        };
        boards.close(outcome)?;
    }
    run.stats(&[("nodes", &completer.nodes()), ("kernel", &"completion")]);
    Ok(())
}

/// Full boards need no search: each is its own one solution, or has none.
fn checked(args: &Args, run: &Run, given: &[Vec<usize>]) -> Result<(), Failure> {
    let mut boards = Boards::new(args, run, given.iter().map(Vec::len).max().unwrap_or(0))?;
    let outcome = given.iter().zip(1..).try_for_each(|(columns, number)| {
        match check(columns) {
            Ok(()) => return boards.add(columns.iter().copied()),
            Err(flaw) if given.len() == 1 => run.note(format!("no solution: {flaw}")),
            Err(flaw) => run.note(format!("board {number} is no solution: {flaw}")),
        }
        Ok(())
    });
    boards.close(outcome)?;
    run.stats(&[("boards", &given.len()), ("kernel", &"checker")]);
    Ok(())
}

impl From<SizeError> for Failure {
    fn from(error: SizeError) -> Self {
        Self::usage(error)
    }
}

impl From<CountError> for Failure {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Stopped(stop) => stop.into(),
            CountError::Size(_) | CountError::Kernel(_) => Self::usage(error),
            _ => Self::failed(error),
        }
    }
}
