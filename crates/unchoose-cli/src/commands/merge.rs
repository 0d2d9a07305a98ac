//! `unchoose merge`

use std::collections::BTreeSet;
use std::path::PathBuf;

use unchoose::checkpoint::{self, Subject};
use unchoose::cover;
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
  unchoose merge part*.ckpt --audit 100
  unchoose merge pentominoes/     # the folder of a program's own long run")]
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

    /// Print no total, and only fail unless every piece is there
    #[arg(long, conflicts_with = "unique")]
    check: bool,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    for path in &args.files {
        input::check_checkpoint(path)?;
    }
    match Subject::read(&args.files)?.ok_or_else(has_not_begun)? {
        Subject::Board(_) => merge_queens(args, &run),
        _ => merge_search(args, &run),
    }
}

fn merge_search(args: &Args, run: &Run) -> Result<(), Failure> {
    let merged = checkpoint::Merged::read(&args.files)?.ok_or_else(has_not_begun)?;
    let subject = &merged.subject;
    if args.audit.is_some() || args.unique {
        return Err(Failure::usage(format!(
            "--audit and --unique are for N-Queens, and these files hold {subject}"
        )));
    }
    if merged.done() < merged.pieces() {
        let unfinished = shards_text(&merged.shard_counts, |of| merged.unfinished_shards(of));
        return Err(incomplete(
            subject,
            merged.done(),
            merged.pieces(),
            &unfinished,
        ));
    }
    let only_its_program = || {
        Failure::usage(format!(
            "{subject} has every piece, but only its own program can join them: run it on their folder"
        ))
    };
    if !args.check {
        let total = cover::total(&merged).or(merged.total().map(Into::into));
        output::answer(run, total.ok_or_else(only_its_program)?)?;
    }
    run.stats(&[("pieces", &merged.pieces())]);
    Ok(())
}

fn merge_queens(args: &Args, run: &Run) -> Result<(), Failure> {
    let merged = Merged::read(&args.files)?.ok_or_else(has_not_begun)?;
    let counter = Counter::for_board(merged.ledger.board())?
        .threads(run.threads)
        .control(&run.control);
    if let Some(pieces) = args.audit {
        audit(
            run,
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
        .ok_or_else(|| what_is_missing(&merged))?;
    if !args.check {
        output::answer(run, total)?;
    }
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

fn what_is_missing(merged: &Merged) -> Failure {
    let ledger = &merged.ledger;
    incomplete(
        &ledger.board().into(),
        ledger.entries().count(),
        ledger.pieces(Shard::WHOLE),
        &shards_text(&merged.shard_counts, |of| ledger.unfinished_shards(of)),
    )
}

fn incomplete(subject: &Subject, done: usize, all: usize, unfinished: &str) -> Failure {
    Failure::failed(format!(
        "{subject} is {} done ({done} of {all} pieces); missing or unfinished shards: {unfinished}",
        human::percent(done, all),
    ))
}

fn shards_text(shard_counts: &BTreeSet<u32>, shards: impl Fn(u32) -> Vec<u32>) -> String {
    let text = |&of: &u32| format!("{} of {of}", human::ranges(&shards(of)));
    Vec::from_iter(shard_counts.iter().map(text)).join(", or else ")
}

fn has_not_begun() -> Failure {
    Failure::failed("the count has not begun: no checkpoint holds anything")
}
