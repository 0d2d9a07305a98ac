//! What one task of the array does on its node.

use std::path::Path;

use unchoose::queens::count::{Counter, Shard};

use super::args::Args;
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
    let board = args.marks.question(args.size)?.to_board()?;
    let counter = Counter::for_board(&board)?
        .threads(threads)
        .control(&run.control);
    let counter = if args.gpu {
        gpu::attach(counter, None)?.0
    } else {
        counter
    };
    for index in (task.index()..args.shards).step_by(task.of() as usize) {
        let shard = Shard::new(index, args.shards).map_err(Failure::usage)?;
        checkpoint::count(&run, &counter, &dir.join(shard.file_name()), shard)?;
        run.note(format!("shard {shard} is done"));
    }
    Ok(())
}
