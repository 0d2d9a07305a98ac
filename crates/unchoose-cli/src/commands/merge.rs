//! `unchoose merge`

use std::path::PathBuf;

use unchoose::queens::count::{CountError, Counter, Kernel, Ledger, Merged, Shard};

use crate::failure::Failure;
use crate::options::{RunOptions, whole_number};
use crate::run::Run;
use crate::{human, input, output};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  unchoose queens 20 --count --shard 0/2 --checkpoint part0.ckpt
  unchoose queens 20 --count --shard 1/2 --checkpoint part1.ckpt
  unchoose merge part*.ckpt
  unchoose merge part*.ckpt --audit 100")]
pub struct Args {
    /// Checkpoints in any order, or folders of .ckpt files
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// First do K random pieces again with the plain reference kernel
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(1..=usize::MAX))]
    audit: Option<usize>,

    /// Choose the audit's pieces by this seed [default: a new one each time]
    #[arg(long, requires = "audit")]
    seed: Option<u64>,

    /// Print the number of symmetry classes
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    for path in &args.files {
        input::check_checkpoint(path)?;
    }
    let Some(merged) = Merged::read(&args.files)? else {
        return Err(Failure::failed(
            "the count has not begun: no checkpoint holds anything",
        ));
    };
    let counter = Counter::new(merged.ledger.size())?
        .threads(run.threads)
        .control(&run.control);
    if let Some(pieces) = args.audit {
        audit(
            &run,
            counter.clone(),
            &merged.ledger,
            pieces,
            args.seed.unwrap_or_else(|| fastrand::u64(..)),
        )?;
    }
    let counter = if args.unique {
        counter.unique()
    } else {
        counter
    };
    let total = counter
        .total(&merged.ledger)?
        .ok_or_else(|| Failure::failed(what_is_missing(&merged)))?;
    output::answer(&run, total)?;
    run.stats(&[("pieces", &counter.pieces())]);
    Ok(())
}

fn audit(
    run: &Run,
    counter: Counter,
    ledger: &Ledger,
    pieces: usize,
    seed: u64,
) -> Result<(), Failure> {
    let plain = counter.kernel(Kernel::Plain)?;
    let pieces = pieces.min(ledger.entries().count());
    let time = human::time(plain.estimate_audit(ledger, pieces)?);
    run.note(format!(
        "auditing {pieces} pieces (seed {seed}) will take about {time}"
    ));
    plain
        .audit(ledger, pieces, seed)
        .map_err(|error| match error {
            CountError::Ledger(cause) => Failure::failed(format!(
                "the audit failed: {cause}; the second is the plain kernel's"
            )),
            error => error.into(),
        })?;
    run.note(format!("the audit passed: all {pieces} sums are the same"));
    Ok(())
}

fn what_is_missing(
    Merged {
        ledger,
        shard_counts,
    }: &Merged,
) -> String {
    let all = ledger.pieces(Shard::WHOLE);
    let done = ledger.entries().count();
    let unfinished =
        |&of: &u32| format!("{} of {of}", human::ranges(&ledger.unfinished_shards(of)));
    format!(
        "the count of size {} is {} done ({done} of {all} pieces); missing or unfinished shards: {}",
        ledger.size(),
        human::percent(done, all),
        Vec::from_iter(shard_counts.iter().map(unfinished)).join(", or else "),
    )
}
