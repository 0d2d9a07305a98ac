//! `unchoose merge`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use unchoose::queens::count::{CountError, Counter, Kernel, Ledger, Saved, Shard};
use unchoose::queens::count_classes;

use crate::failure::Failure;
use crate::options::{RunOptions, whole_number};
use crate::run::Run;
use crate::{estimate, input, output};

const TIME_TO_ESTIMATE: Duration = Duration::from_secs(2);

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
    let Some(Merged { ledger, shard_counts }) = Merged::read(&args.files)? else {
        return Err(Failure::failed("the count has not begun: no checkpoint holds anything"));
    };
    let counter = Counter::new(ledger.size()).map_err(Failure::usage)?.threads(run.threads).control(&run.control);
    if let Some(pieces) = args.audit {
        audit(&run, &counter, &ledger, pieces, args.seed.unwrap_or_else(|| fastrand::u64(..)))?;
    }
    let total = ledger.total().ok_or_else(|| Failure::failed(what_is_missing(&ledger, &shard_counts)))?;
    output::answer(&run, if args.unique { count_classes(&counter, total)? } else { total })?;
    run.stats(&[("pieces", &counter.pieces())]);
    Ok(())
}

/// What some checkpoints of one count hold together.
pub struct Merged {
    pub ledger: Ledger,
    /// The K of each file's `I/K`.
    shard_counts: BTreeSet<u32>,
}

impl Merged {
    pub fn read(paths: &[PathBuf]) -> Result<Option<Self>, Failure> {
        let mut merged: Option<Self> = None;
        for path in paths.iter().map(|path| checkpoints_at(path)).collect::<Result<Vec<_>, _>>()?.concat() {
            let refused = |cause: String| Failure::failed(format!("{}: {cause}", path.display()));
            let Some(saved) = Saved::read(&path).map_err(|cause| refused(cause.to_string()))? else { continue };
            let Self { ledger, shard_counts } = match &mut merged {
                Some(merged) => merged,
                None => merged.insert(Self { ledger: Ledger::new(saved.size)?, shard_counts: BTreeSet::new() }),
            };
            if saved.size != ledger.size() {
                return Err(refused(format!(
                    "it counts size {}, and the files before it {}",
                    saved.size,
                    ledger.size()
                )));
            }
            ledger.enter(&saved.entries).map_err(|cause| refused(cause.to_string()))?;
            shard_counts.insert(saved.shard.of());
        }
        Ok(merged)
    }
}

fn checkpoints_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if input::is_stdin(path) {
        return Err(Failure::usage("a checkpoint must be a file"));
    } else if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let files = path.read_dir().and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let files: BTreeSet<PathBuf> = files.map_err(input::unreadable(path))?;
    Ok(files.into_iter().filter(|file| file.extension().is_some_and(|extension| extension == "ckpt")).collect())
}

fn audit(run: &Run, counter: &Counter, ledger: &Ledger, pieces: usize, seed: u64) -> Result<(), Failure> {
    let plain = counter.clone().kernel(Kernel::Plain)?;
    let pieces = pieces.min(ledger.entries().count());
    let whole = plain.clone().control(&run.control.child()).estimate(seed, TIME_TO_ESTIMATE)?.seconds.value;
    let share = pieces.next_multiple_of(run.threads) as f64 / f64::from(counter.pieces().max(1));
    run.note(format!("auditing {pieces} pieces (seed {seed}) will take about {}", estimate::time(whole * share)));
    plain.audit(ledger, pieces, seed).map_err(|error| match error {
        CountError::Ledger(cause) => {
            Failure::failed(format!("the audit failed: {cause}; the second is the plain kernel's"))
        }
        error => error.into(),
    })?;
    run.note(format!("the audit passed: all {pieces} sums are the same"));
    Ok(())
}

fn what_is_missing(ledger: &Ledger, shard_counts: &BTreeSet<u32>) -> String {
    let (all, done) = (ledger.pieces(Shard::WHOLE), ledger.entries().count());
    let percent = (1000 * done / all) as f64 / 10.0;
    let lists = shard_counts.iter().map(|&of| format!("{} of {of}", ranges(&unfinished_shards(ledger, of))));
    format!(
        "the count of size {} is {percent}% done ({done} of {all} pieces); missing or unfinished shards: {}",
        ledger.size(),
        lists.collect::<Vec<_>>().join(", or else "),
    )
}

/// The numbers of the shards, out of so many, that `ledger` doesn't cover.
pub fn unfinished_shards(ledger: &Ledger, of: u32) -> Vec<u32> {
    (0..of).filter(|&index| Shard::new(index, of).is_ok_and(|shard| ledger.missing(shard).next().is_some())).collect()
}

/// Ascending numbers as `0-3,7`, which is also how Slurm takes them.
pub fn ranges(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
