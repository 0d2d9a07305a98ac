//! The tuned count of an empty board, with its checkpoint, and its estimate.

use std::path::Path;
use std::time::Duration;

use unchoose::Figure;
use unchoose::queens::count::{Checkpoint, CountError, Counter, Kernel, Ledger, Shard};
use unchoose::queens::count_classes;

use super::{Args, autosave};
use crate::commands::gpu;
use crate::estimate::{self, Report};
use crate::failure::Failure;
use crate::output;
use crate::run::Run;

const TIME_TO_ESTIMATE: Duration = Duration::from_secs(18);

pub fn run(args: &Args, run: &Run, size: usize) -> Result<(), Failure> {
    let kernel = args.counter.kernel.unwrap_or_else(Kernel::fastest);
    let counter = Counter::new(size)?.kernel(kernel)?.threads(run.threads).control(&run.control);
    let (counter, kernel, hardware) = if args.counter.gpu || args.counter.adapter.is_some() {
        let (counter, name) = gpu::attach(counter, args.counter.adapter.as_deref())?;
        (counter, name.clone(), name)
    } else {
        (counter, kernel.to_string(), format!("{} ({kernel})", estimate::threads(run.threads)))
    };
    if args.estimate {
        return print_estimate(args, run, &counter, hardware);
    }
    run.expect_saving();
    let shard = args.counter.shard.unwrap_or(Shard::WHOLE);
    let print_total = |ledger: &Ledger| match ledger.total() {
        Some(total) if args.counter.shard.is_none() => {
            output::answer(run, if args.unique { count_classes(&counter, total)? } else { total })
        }
        _ => {
            run.note(format!("shard {shard} is done; `unchoose merge` gives the total once all are"));
            Ok(())
        }
    };
    match &args.counter.checkpoint {
        Some(path) => print_total(&with_checkpoint(run, &counter, path, shard)?)?,
        None => autosave::count(run, &counter, print_total)?,
    }
    run.stats(&[("pieces", &counter.pieces()), ("nodes", &counter.nodes()), ("kernel", &kernel)]);
    Ok(())
}

pub fn with_checkpoint(run: &Run, counter: &Counter, path: &Path, shard: Shard) -> Result<Ledger, Failure> {
    if crate::input::is_stdin(path) {
        return Err(Failure::usage("a checkpoint must be a file"));
    }
    let (mut file, mut ledger) =
        Checkpoint::open(path, counter.size(), shard).map_err(|it| in_file(run, path, it.into()))?;
    note_resuming(run, path, &ledger, shard);
    counter.resume(shard, &mut ledger, |entries| file.append(entries)).map_err(|error| in_file(run, path, error))?;
    Ok(ledger)
}

pub fn note_resuming(run: &Run, path: &Path, ledger: &Ledger, shard: Shard) {
    let (done, all) = (ledger.entries().count(), ledger.pieces(shard));
    if done > 0 {
        run.note(format!("resuming from {}, which is {}% done", path.display(), (1000 * done / all) as f64 / 10.0));
    }
}

/// The failure of a count that saves to `path`.
pub fn in_file(run: &Run, path: &Path, error: CountError) -> Failure {
    if let CountError::Checkpoint(cause) = error {
        return Failure::failed(format!("{}: {cause}", path.display()));
    }
    run.note(format!("the work so far is saved in {}; the same command resumes it", path.display()));
    error.into()
}

fn print_estimate(args: &Args, run: &Run, counter: &Counter, hardware: String) -> Result<(), Failure> {
    let estimate = counter.estimate(args.seed, TIME_TO_ESTIMATE)?;
    let solutions = match estimate.solutions {
        Figure { value, error: 0.0 } if args.unique => Figure::exact(count_classes(counter, value as u128)? as f64),
        solutions if args.unique => solutions.times(1.0 / 8.0),
        solutions => solutions,
    };
    Report { solutions, nodes: None, seconds: estimate.seconds, hardware }.print(run, args.wants_json())?;
    run.stats(&[("samples", &estimate.samples)]);
    Ok(())
}
