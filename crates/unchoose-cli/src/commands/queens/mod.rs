//! `unchoose queens`

mod args;
mod autosave;
pub mod checkpoint;
mod count;
pub mod question;

pub use args::Args;
use args::CounterArgs;
use unchoose::Work;
use unchoose::queens::count::Counter;
use unchoose::queens::{Error, MAX_CONSTRUCT_SIZE, MAX_SIZE, Question, SizeError, Solver};

use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::output::{self, List};
use crate::run::Run;

const NEEDS_COUNTER: &str = "--checkpoint, --shard, --kernel and --gpu need --count, \
    without --method or --limit, on a board that isn't full";
/// Up to here a counter takes a second at most, so the choice is not worth a word.
const LARGEST_QUICK_SIZE: usize = 18;
const ANY_HINT: &str = "hint: boards come in order, and the first can take very long. \
    --any, without --method, finds one much sooner.";

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    let question = args.board.question()?;
    let boards = question.boards();
    let flaws = flaws(&question);
    let solver = solver(args, &run, question);

    let counter = counter(args, &run, &solver)?;
    flaws.iter().for_each(|flaw| run.note(flaw));
    if let Some(counter) = counter {
        return count::run(args, &run, counter);
    }
    if args.estimate {
        let forecast = solver.estimate(args.seed).map_err(explain)?;
        return Report::on_threads(forecast, &run).print(&run, args.format.is_json());
    } else if args.count {
        let count = within_limit(solver.count().map_err(explain))?;
        output::answer(
            &run,
            count.or(args.limit.map(u128::from)).unwrap_or_default(),
        )?;
    } else {
        list(args, &run, &solver, !flaws.is_empty())?;
    }
    print_stats(&run, &solver.work(), boards);
    Ok(())
}

fn solver(args: &Args, run: &Run, question: Question) -> Solver {
    let mut solver = Solver::new(question)
        .threads(run.threads)
        .control(&run.control);
    if let Some(limit) = args.limit {
        solver = solver.max_solutions(limit);
    }
    if let Some(method) = args.method {
        solver = solver.method(method.into());
    }
    if args.unique { solver.unique() } else { solver }
}

fn counter(args: &Args, run: &Run, solver: &Solver) -> Result<Option<Counter>, Failure> {
    let is_required = args.counter != CounterArgs::default();
    match (args.count || args.estimate, is_required) {
        (true, true) => required_counter(solver, |note| run.note(note)).map(Some),
        (true, false) => Ok(solver.counter()?),
        (false, true) => Err(Failure::usage(NEEDS_COUNTER)),
        (false, false) => Ok(None),
    }
}

/// Tells the user if it is not the solver's own choice.
pub fn required_counter(solver: &Solver, note: impl Fn(&str)) -> Result<Counter, Failure> {
    let counter = solver.require_counter().map_err(|error| match error {
        Error::NoCounter => Failure::usage(NEEDS_COUNTER),
        error => error.into(),
    })?;
    if counter.size() > LARGEST_QUICK_SIZE && solver.counter()?.is_none() {
        note(
            "note: this board is probably counted sooner without a checkpoint, shards or a kernel",
        );
    }
    Ok(counter)
}

fn list(args: &Args, run: &Run, solver: &Solver, has_flaws: bool) -> Result<(), Failure> {
    if !args.any || args.method.is_some() {
        run.hint_if_fruitless(ANY_HINT);
    }
    let mut list = List::new(run, args.format.framing());
    let format = args.format.into();
    let outcome = if args.any {
        solver.write_any(format, &mut list)
    } else {
        solver.write(format, &mut list)
    };
    let has_finished = within_limit(outcome.map_err(explain))?.is_some();
    if has_finished && solver.work().solutions == 0 && !has_flaws {
        run.note("no solution");
    }
    list.close()
}

fn flaws(question: &Question) -> Vec<String> {
    let describe = |(board, flaw): (usize, _)| match question.boards() {
        1 => format!("no solution: {flaw}"),
        _ => format!("board {} is no solution: {flaw}", board + 1),
    };
    question.flaws().into_iter().map(describe).collect()
}

fn explain(error: Error) -> Failure {
    match error {
        Error::Size(SizeError { max: MAX_SIZE, .. }) => Failure::usage(format!(
            "{error}; with --any and no --method it may be up to {MAX_CONSTRUCT_SIZE}"
        )),
        error => error.into(),
    }
}

fn print_stats(run: &Run, work: &Work, boards: usize) {
    let Work {
        solutions,
        nodes,
        backtracks,
        ..
    } = work;
    match backtracks {
        Some(backtracks) => {
            let placements = &nodes.saturating_sub(1);
            run.work_stats(
                work,
                &[
                    ("solutions", solutions),
                    ("nodes", nodes),
                    ("placements", placements),
                    ("backtracks", backtracks),
                ],
            );
        }
        None => run.work_stats(
            work,
            &[
                ("boards", &boards),
                ("solutions", solutions),
                ("nodes", nodes),
            ],
        ),
    }
}
