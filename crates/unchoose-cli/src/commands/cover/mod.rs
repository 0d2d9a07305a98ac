//! `unchoose cover`

mod args;
pub mod problem;

use std::fmt::Display;
use std::path::Path;

use unchoose::checkpoint::{LongRunError, Merged, Outcome, Shard, Subject};
use unchoose::cover::{BigUint, File, Solver};
use unchoose::{Best, Verdict};

use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::input;
use crate::output::{self, List};
use crate::run::Run;
pub use args::Args;
use args::Format;

const TIME_NOTE: &str = "note: the time is that of visiting every solution; \
    --count is far faster where subproblems come again";
const ANY_HINT: &str = "hint: solutions come in order, and the first can take very long. \
    --any may find one much sooner.";

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    let text = args.problem.text()?;
    let file = text.problem(|note| run.note(note))?;
    let solver = Solver::new(file.cover())
        .threads(run.threads)
        .control(&run.control)
        .memory(args.memory.bytes())
        .max_solutions(args.limit.unwrap_or(u64::MAX));
    if args.estimate {
        let report = Report::on_threads(solver.estimate(args.seed)?, &run);
        report.print(&run, args.format().is_json())?;
        run.note(TIME_NOTE);
        return Ok(());
    }

    let solutions = if args.cheapest {
        cheapest(args, &run, &solver, &file).map(|()| None)?
    } else if args.any {
        any(args, &run, &solver, &file).map(|()| None)?
    } else if args.count {
        count(args, &run, &solver)?
    } else {
        list(args, &run, &solver, &file).map(|()| Some(solver.work().solutions.into()))?
    };
    let work = solver.work();
    let mut stats: Vec<(_, &dyn Display)> = vec![("nodes", &work.nodes)];
    if let Some(solutions) = &solutions {
        stats.insert(0, ("solutions", solutions));
    }
    run.work_stats(&work, &stats);
    Ok(())
}

fn list(args: &Args, run: &Run, solver: &Solver, file: &File) -> Result<(), Failure> {
    run.hint_if_fruitless(ANY_HINT);
    let format = args.format();
    let mut list = List::new(run, format.framing());
    let outcome = solver.write(format.of_library(file), &mut list);
    if within_limit(outcome)?.is_some() && solver.work().solutions == 0 {
        note_no_solution(run, file);
    }
    list.close()
}

fn any(args: &Args, run: &Run, solver: &Solver, file: &File) -> Result<(), Failure> {
    let format = args.format();
    let mut list = List::new(run, format.framing());
    match solver.any()? {
        Some(options) => list.add(format.of_library(file).text(&options))?,
        None => note_no_solution(run, file),
    }
    list.close()
}

/// A shard has no answer.
fn count(args: &Args, run: &Run, solver: &Solver) -> Result<Option<BigUint>, Failure> {
    let count = match &args.checkpoint {
        Some(path) => count_in(run, solver, path, args.shard.unwrap_or(Shard::WHOLE))?,
        None => within_limit(solver.count())?.or(args.limit.map(BigUint::from)),
    };
    if let Some(shard) = args.shard {
        run.note(format!(
            "shard {shard} is done; `unchoose merge` gives the total once all are"
        ));
        return Ok(None);
    }
    count.iter().try_for_each(|it| output::answer(run, it))?;
    Ok(count)
}

fn count_in(
    run: &Run,
    solver: &Solver,
    path: &Path,
    shard: Shard,
) -> Result<Option<BigUint>, Failure> {
    input::check_checkpoint(path)?;
    run.expect_saving();
    if has_work_of(solver, path) {
        run.note(format!("resuming from {}", path.display()));
    }
    let outcome = solver.count_in(path, shard).inspect_err(|error| {
        if matches!(error, LongRunError::Stopped(_)) && has_work_of(solver, path) {
            run.note(format!(
                "the work so far is saved in {}; the same command resumes it",
                path.display()
            ));
        }
    });
    Ok(outcome.map(Outcome::complete)?)
}

fn has_work_of(solver: &Solver, path: &Path) -> bool {
    let saved = path.is_file().then(|| Merged::read([path]).ok()).flatten();
    (saved.flatten()).is_some_and(|saved| is_count_of(solver, &saved.subject) && saved.done() > 0)
}

pub fn is_count_of(solver: &Solver, subject: &Subject) -> bool {
    matches!(subject, Subject::Search(search) if search.name == solver.name())
}

fn cheapest(args: &Args, run: &Run, solver: &Solver, file: &File) -> Result<(), Failure> {
    match solver.cheapest() {
        Verdict::Proved(Some(best)) => output::answer(run, best_text(&best, args.format(), file)),
        Verdict::Proved(None) => {
            note_no_solution(run, file);
            Ok(())
        }
        Verdict::Unproved(best, stop) => {
            if let Some(best) = best {
                let best = best_text(&best, Format::Line, file);
                run.note(format!("the cheapest so far, which is unproved: {best}"));
            }
            Err(stop.into())
        }
    }
}

fn best_text(
    Best { cost, solution }: &Best<Vec<usize>, u128>,
    format: Format,
    file: &File,
) -> String {
    let text = format.of_library(file).text(solution);
    if format.is_json() {
        format!(r#"{{"cost":{cost},"options":{}}}"#, text.trim())
    } else {
        format!("{cost}\t{}", text.trim().replace('\n', "\n\t"))
    }
}

/// Unless an item has been named as the reason.
fn note_no_solution(run: &Run, file: &File) {
    if file.cover().uncoverable().next().is_none() {
        run.note("no solution");
    }
}
