//! What one task of the array does on its node.

use std::path::{Path, PathBuf};

use unchoose::cover::Solver;
use unchoose::queens::count::{Counter, Shard};

use super::args::Args;
use crate::commands::cover::problem::Text;
use crate::commands::gpu;
use crate::commands::queens::checkpoint;
use crate::failure::Failure;
use crate::options::RunOptions;
use crate::run::Run;

/// Task `I/T` does the shards whose number leaves I when divided by T. As one process, it gets
/// Slurm's SIGTERM itself.
pub fn run(args: &Args, dir: &Path, task: Shard) -> Result<(), Failure> {
    let run = Run::start(&RunOptions::default())?;
    run.expect_saving();
    let threads = std::env::var("SLURM_CPUS_ON_NODE")
        .ok()
        .and_then(|cores| cores.parse().ok())
        .unwrap_or(1);
    let indices = (task.index()..args.shards).step_by(task.of() as usize);
    let shards = indices.filter_map(|index| Shard::new(index, args.shards).ok());
    let shards = shards.map(|shard| (shard, dir.join(shard.file_name())));
    match &args.cover {
        Some(path) => count_covers(args, &run, threads, path, shards),
        None => count_queens(args, &run, threads, shards),
    }
}

fn count_covers(
    args: &Args,
    run: &Run,
    threads: usize,
    path: &Path,
    shards: impl Iterator<Item = (Shard, PathBuf)>,
) -> Result<(), Failure> {
    let text = Text::read(path, args.marks.input.encoding)?;
    let solver = Solver::new(text.problem(drop)?.cover())
        .threads(threads)
        .control(&run.control)
        .memory(args.memory.bytes());
    solver.count_each_in(shards)?;
    run.note("this task's shards are done");
    Ok(())
}

fn count_queens(
    args: &Args,
    run: &Run,
    threads: usize,
    shards: impl Iterator<Item = (Shard, PathBuf)>,
) -> Result<(), Failure> {
    let board = args.marks.question(args.size)?.to_board()?;
    let counter = Counter::for_board(&board)?
        .threads(threads)
        .control(&run.control);
    let counter = if args.gpu {
        gpu::attach(counter, None)?.0
    } else {
        counter
    };
    for (shard, file) in shards {
        checkpoint::count(run, &counter, &file, shard)?;
        run.note(format!("shard {shard} is done"));
    }
    Ok(())
}
