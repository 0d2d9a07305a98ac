//! The flags of `unchoose cover`, and which of them go together.

use std::io::IsTerminal;
use std::path::PathBuf;

use unchoose::checkpoint::Shard;
use unchoose::cover::{self, File};

use super::problem::{MemoryArg, ProblemArgs};
use crate::options::{RunOptions, whole_number};
use crate::output::Framing;

#[derive(clap::Args)]
#[command(after_help = "\
A solution is a set of options that covers each primary item once, and each secondary item at most
once. The first line names the items, and each later line is an option:

  | A comment. After the next line's bar, the items are secondary.
  tea 2|cake 1:3|fruit | plate cup
  tea cup:red |5
  cake plate
  cake fruit cup:red

Here cake is covered twice, and fruit one to three times. Options that give cup the same colour may
share it. The first option costs 5. Options are numbered from 0.

Examples:
  unchoose cover tiling.dlx                                every solution
  unchoose cover tiling.dlx --any --format options         one, as its options are written
  unchoose cover tiling.dlx --count
  unchoose cover roster.dlx --cheapest
  unchoose cover tiling.dlx --estimate                     what a list would cost
  unchoose cover tiling.dlx --count --checkpoint t.ckpt    a count that can be resumed")]
#[command(mut_arg("memory", |arg| arg.requires("count").conflicts_with("cheapest")))]
pub struct Args {
    #[command(flatten)]
    pub problem: ProblemArgs,

    /// Print only the number of solutions
    #[arg(long)]
    pub count: bool,

    /// Find one solution, as fast as possible
    #[arg(long, conflicts_with_all = ["count", "cheapest", "estimate", "limit", "checkpoint", "shard", "memory"])]
    pub any: bool,

    /// Print the least cost, and one solution that has it
    #[arg(long, conflicts_with_all = ["count", "estimate", "limit"])]
    pub cheapest: bool,

    /// Stop after K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    pub limit: Option<u64>,

    /// How to print solutions [default: options on a terminal, otherwise line]
    #[arg(long)]
    format: Option<Format>,

    /// Estimate the solutions and the time to visit them all, without doing so
    #[arg(long, conflicts_with = "limit")]
    pub estimate: bool,

    /// The seed of the estimate's sample
    #[arg(long, default_value = "1", requires = "estimate")]
    pub seed: u64,

    #[command(flatten, next_help_heading = None)]
    pub memory: MemoryArg,

    #[command(flatten)]
    pub options: RunOptions,

    /// Save the count here as it goes, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    #[arg(requires = "count", conflicts_with_all = ["estimate", "limit", "cheapest"])]
    pub checkpoint: Option<PathBuf>,

    /// Do only part I of K, counted from 0, for `unchoose merge` to add up
    #[arg(long, value_name = "I/K", help_heading = "Long counts")]
    #[arg(requires = "checkpoint", conflicts_with_all = ["estimate", "limit", "cheapest"])]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The numbers of a solution's options, ascending, on one line
    #[value(alias = "numbers")]
    Line,
    /// The options as they are written, with a blank line between solutions
    Options,
    /// An array of solutions, each an array of numbers
    Json,
    /// One array of numbers a line
    Jsonl,
}

impl Args {
    pub fn format(&self) -> Format {
        match self.format {
            Some(format) => format,
            None if std::io::stdout().is_terminal() => Format::Options,
            None => Format::Line,
        }
    }
}

impl Format {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub fn framing(self) -> Framing {
        match self {
            Self::Line | Self::Jsonl => Framing::Plain,
            Self::Options => Framing::Paragraphs,
            Self::Json => Framing::JsonArray,
        }
    }

    pub fn of_library<'a>(self, file: &'a File) -> cover::Format<'a> {
        match self {
            Self::Line => cover::Format::Numbers,
            Self::Options => cover::Format::Options(file.options()),
            Self::Json | Self::Jsonl => cover::Format::Json,
        }
    }
}
