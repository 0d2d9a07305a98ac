//! `unchoose slurm`: a count as job arrays, and a merge that waits for them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use unchoose::queens::count::{Counter, MAX_COUNT_SIZE, MAX_PIECES};

use super::merge::{Merged, ranges, unfinished_shards};
use crate::failure::Failure;
use crate::options::whole_number;
use crate::output;

/// By default Slurm refuses a task number above 1000.
const TASKS_IN_ARRAY: u32 = 1000;

#[derive(clap::Args)]
#[command(after_help = "\
The total arrives in DIR/total.txt. Run the same command again to submit only what is missing.
The folder and this program must be at the same paths on every node.

Examples:
  unchoose slurm 24 --shards 100 --dir q24 --dry-run
  unchoose slurm 27 --shards 1000 --dir q27 -- --partition=long --cpus-per-task=16 --time=2:00:00")]
pub struct Args {
    /// The size of the board
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = whole_number(0..=MAX_COUNT_SIZE))]
    size: usize,

    /// The number of tasks to split the count into
    #[arg(long, value_name = "K", default_value = "100", value_parser = whole_number(1..=MAX_PIECES))]
    shards: u32,

    /// The folder for checkpoints, logs and the total [default: queens-N]
    #[arg(long)]
    dir: Option<PathBuf>,

    /// Count on each task's GPU. Ask Slurm for one too, as with -- --gpus=1
    #[arg(long)]
    gpu: bool,

    /// Run at most this many tasks of an array at a time
    #[arg(long, value_name = "TASKS", value_parser = whole_number(1..=TASKS_IN_ARRAY))]
    max_running: Option<u32>,

    /// Print the sbatch commands with their scripts, and submit nothing
    #[arg(long)]
    dry_run: bool,

    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTIONS")]
    sbatch: Vec<String>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Args { size, shards, .. } = *args;
    if args.sbatch.iter().any(|option| option.starts_with("--array") || option.starts_with("-a")) {
        return Err(Failure::usage("this command chooses the array itself; see --shards and --max-running"));
    }
    let throttle = args.max_running.map_or(String::new(), |tasks| format!("%{tasks}"));
    let dir = args.dir.clone().unwrap_or_else(|| format!("queens-{size}").into());
    let dir = std::path::absolute(dir).map_err(Failure::usage)?;
    let missing = missing_shards(&dir, size, shards)?;
    let program = quote(text(&std::env::current_exe().map_err(Failure::failed)?)?)?;
    let (folder, gpu) = (quote(text(&dir)?)?, if args.gpu { " --gpu" } else { "" });
    if !args.dry_run {
        std::fs::create_dir_all(dir.join("logs"))
            .map_err(|error| Failure::failed(format!("{}: {error}", dir.display())))?;
    }

    let mut arrays = Vec::new();
    for array in missing.chunk_by(|one, other| one / TASKS_IN_ARRAY == other / TASKS_IN_ARRAY) {
        let first = array[0] - array[0] % TASKS_IN_ARRAY;
        let tasks: Vec<u32> = array.iter().map(|shard| shard - first).collect();
        // With `exec`, Slurm's SIGTERM reaches the count itself, which saves before it ends.
        let script = format!(
            "#!/bin/sh\n\
             #SBATCH --job-name=queens-{size} --requeue --open-mode=append --output=logs/%A_%a.log\n\
             shard=$(({first} + SLURM_ARRAY_TASK_ID))\n\
             exec {program} queens {size} --count{gpu} --threads \"${{SLURM_CPUS_ON_NODE:-1}}\" \\\n  \
             --shard \"$shard/{shards}\" --checkpoint {folder}/\"shard-$shard-of-{shards}.ckpt\"\n"
        );
        arrays.push(submit(args, &dir, Some(format!("--array={}{throttle}", ranges(&tasks))), &script)?);
    }

    // After a failed task, `afterok` would wait for ever. The merge runs anyway, and names what is missing.
    let after = (!arrays.is_empty()).then(|| format!("--dependency=afterany:{}", arrays.join(":")));
    let script = format!(
        "#!/bin/sh\n\
         #SBATCH --job-name=queens-{size}-merge --output=logs/merge-%j.log\n\
         total=$({program} merge {folder}) && echo \"$total\" | tee {folder}/total.txt\n"
    );
    let merge = submit(args, &dir, after, &script)?;
    if !args.dry_run {
        let (count, total) = (missing.len(), dir.join("total.txt"));
        let _ = writeln!(
            std::io::stderr(),
            "submitted {count} of {shards} shards; job {merge} will write {}",
            total.display()
        );
    }
    Ok(())
}

fn missing_shards(dir: &Path, size: usize, shards: u32) -> Result<Vec<u32>, Failure> {
    let merged = if dir.exists() { Merged::read(&[dir.into()])? } else { None };
    let Some(Merged { ledger, .. }) = merged else {
        // Even a count without any piece needs one checkpoint to merge.
        return Ok((0..shards.min(Counter::new(size)?.pieces().max(1))).collect());
    };
    if ledger.size() != size {
        return Err(Failure::usage(format!("{} holds the count of size {}", dir.display(), ledger.size())));
    }
    Ok(unfinished_shards(&ledger, shards))
}

/// Prints and returns the job's id.
fn submit(args: &Args, dir: &Path, option: Option<String>, script: &str) -> Result<String, Failure> {
    let own = ["--parsable".into(), format!("--chdir={}", text(dir)?)];
    let options: Vec<String> = args.sbatch.iter().cloned().chain(own).chain(option).collect();
    if args.dry_run {
        let options = options.iter().map(|option| quote(option)).collect::<Result<Vec<_>, _>>()?.join(" ");
        output::write(format!("sbatch {options} <<'END_OF_SCRIPT'\n{script}END_OF_SCRIPT\n").as_bytes())?;
        return Ok("ARRAY_JOB_ID".into());
    }
    let cannot_run = |error| Failure::failed(format!("can't run sbatch: {error}"));
    let sbatch = Command::new("sbatch").args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut sbatch = sbatch.map_err(cannot_run)?;
    let written = sbatch.stdin.take().map_or(Ok(()), |mut input| input.write_all(script.as_bytes()));
    let ended = sbatch.wait_with_output().map_err(cannot_run)?;
    if !ended.status.success() {
        return Err(Failure::failed("sbatch refused the job"));
    }
    written.map_err(cannot_run)?;
    // It prints the id, and on some clusters `;` and the cluster's name.
    let id = String::from_utf8_lossy(&ended.stdout).trim().split(';').next().unwrap_or_default().to_owned();
    // A later job may be refused, and the user must still learn of this one.
    output::write(format!("{id}\n").as_bytes())
        .or_else(|failure| if failure.code() == 0 { Ok(()) } else { Err(failure) })?;
    Ok(id)
}

fn text(path: &Path) -> Result<&str, Failure> {
    path.to_str().ok_or_else(|| Failure::usage(format!("the path {} is not UTF-8", path.display())))
}

fn quote(word: &str) -> Result<String, Failure> {
    shlex::try_quote(word).map(Into::into).map_err(Failure::usage)
}
