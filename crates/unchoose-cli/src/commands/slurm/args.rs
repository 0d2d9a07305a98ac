//! The flags of `unchoose slurm`.

use std::path::PathBuf;

use unchoose::queens::count::{MAX_COUNT_SIZE, MAX_PIECES, Shard};

use crate::commands::cover::problem::MemoryArg;
use crate::commands::queens::question::Marks;
use crate::options::whole_number;

#[derive(clap::Args)]
#[command(after_help = "\
The total arrives in DIR/total.txt. Run the same command again to submit only what is missing.
The folder and this program must be at the same paths on every node.

Examples:
  unchoose slurm 24 --shards 100 --dir q24 --dry-run
  unchoose slurm 27 --shards 1000 --dir q27 -- --partition=long --cpus-per-task=16 --time=2:00:00
  unchoose slurm 24 --block 0,0 --shards 100 --dir q24-corner
  unchoose slurm --cover tiling.dlx --shards 100 --dir tiling
  unchoose slurm --program './pentominoes 6 10' --shards 64 --dir pentominoes")]
#[command(mut_arg("memory", |arg| arg.requires("cover").conflicts_with_all(["size", "board", "program"])))]
#[command(group = clap::ArgGroup::new("work").args(["size", "board", "cover", "program"]).required(true).multiple(true))]
pub struct Args {
    /// The size of the board
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = whole_number(0..=MAX_COUNT_SIZE))]
    pub size: Option<usize>,

    #[command(flatten)]
    pub marks: Marks,

    /// Instead, count the solutions of this exact-cover problem. The folder gets a copy of it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "place", "block", "board", "gpu", "program"])]
    pub cover: Option<PathBuf>,

    #[command(flatten)]
    pub memory: MemoryArg,

    /// Instead, run this command with its arguments: a program that calls `Search::checkpoint`
    #[arg(long, value_name = "COMMAND", requires = "dir", conflicts_with_all = ["size", "place", "block", "board", "gpu", "task"])]
    pub program: Option<String>,

    /// The number of shards to split the count into. Each is a task, if the site allows so many
    #[arg(long, value_name = "K", default_value = "100", value_parser = whole_number(1..=MAX_PIECES))]
    pub shards: u32,

    /// The folder for checkpoints, logs and the total [default: queens-N, with a checksum unless the board is empty; or cover-CHECKSUM]
    #[arg(long)]
    pub dir: Option<PathBuf>,

    /// Count on each task's GPU. Ask Slurm for one too, as with -- --gpus=1
    #[arg(long)]
    pub gpu: bool,

    /// Run at most this many tasks at a time
    #[arg(long, value_name = "TASKS", value_parser = whole_number(1..=MAX_PIECES))]
    pub max_running: Option<u32>,

    /// Print the sbatch commands with their scripts, and submit nothing
    #[arg(long)]
    pub dry_run: bool,

    /// Do one task of the array. The submitted script gives this
    #[arg(long, hide = true, requires = "dir")]
    pub task: Option<Shard>,

    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTIONS")]
    pub sbatch: Vec<String>,
}
