//! A count by the colour split, with its hardware and its checkpoint, and its estimate.

use std::fmt::Display;

use unchoose::queens::count::{Counter, Kernel, Ledger, Shard};

use super::args::{Args, CounterArgs};
use super::{autosave, checkpoint};
use crate::commands::gpu;
use crate::estimate::Report;
use crate::failure::Failure;
use crate::run::Run;
use crate::{human, output};

pub fn run(args: &Args, run: &Run, counter: Counter) -> Result<(), Failure> {
    let (counter, hardware) = on_hardware(&args.counter, run, counter)?;
    if args.estimate {
        let forecast = counter.estimate(args.seed)?;
        return Report { forecast, hardware }.print(run, args.format.is_json());
    }

    run.expect_saving();
    let mut solutions = None;
    let mut print_total = |ledger: &Ledger| match args.counter.shard {
        Some(shard) => {
            run.note(format!(
                "shard {shard} is done; `unchoose merge` gives the total once all are"
            ));
            Ok(())
        }
        None => {
            let total = counter.total(ledger)?;
            output::answer(
                run,
                *solutions.insert(total.expect("a whole count has every piece")),
            )
        }
    };
    let shard = args.counter.shard.unwrap_or(Shard::WHOLE);
    match &args.counter.checkpoint {
        Some(path) => print_total(&checkpoint::count(run, &counter, path, shard)?)?,
        None => autosave::count(run, &counter, print_total)?,
    }
    let work = counter.work();
    let pieces = counter.pieces();
    let mut stats: Vec<(_, &dyn Display)> = vec![("pieces", &pieces), ("nodes", &work.nodes)];
    if let Some(solutions) = &solutions {
        stats.insert(0, ("solutions", solutions));
    }
    run.work_stats(&work, &stats);
    Ok(())
}

/// The counter, and the name of what it runs on.
fn on_hardware(
    args: &CounterArgs,
    run: &Run,
    counter: Counter,
) -> Result<(Counter, String), Failure> {
    if args.gpu || args.adapter.is_some() {
        return gpu::attach(counter, args.adapter.as_deref());
    }
    let kernel = args.kernel.unwrap_or_else(Kernel::fastest);
    Ok((
        counter.kernel(kernel)?,
        format!("{} ({kernel})", human::threads(run.threads)),
    ))
}
