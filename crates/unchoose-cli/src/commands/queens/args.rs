//! The flags of `unchoose queens`, and which of them go together.

use std::path::PathBuf;

use unchoose::queens;
use unchoose::queens::count::{Kernel, Shard};

use super::question::BoardArgs;
use crate::options::{RunOptions, whole_number};
use crate::output::{self, Framing};

#[derive(clap::Args)]
#[command(after_help = "\
Rows and columns count from 0. Boards come in lexicographic order of their columns.

Examples:
  unchoose queens 8                                  all 92 boards
  unchoose queens 8 --unique --format pretty         one of each symmetry class
  unchoose queens 8 --place 3,3 --place 4,1          the boards with these queens
  unchoose queens --board puzzle.txt --any           one way to fill a board
  unchoose queens 1000000 --any --format columns     one huge board
  unchoose queens 18 --count                         666090624
  unchoose queens 27 --estimate                      what that count would cost
  unchoose queens 23 --count --checkpoint q23.ckpt   a count that can be resumed")]
pub struct Args {
    #[command(flatten)]
    pub board: BoardArgs,

    /// Print only the number of solutions
    #[arg(long)]
    pub count: bool,

    /// Find one solution, as fast as possible
    #[arg(long, conflicts_with_all = ["count", "unique", "estimate"])]
    pub any: bool,

    /// Keep only the smallest board of each class of turns and mirror images
    #[arg(long)]
    pub unique: bool,

    /// Stop after K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    pub limit: Option<u64>,

    /// How to print boards
    #[arg(long, default_value = "board")]
    pub format: Format,

    /// Search with one of the teaching methods [default: the fastest way]
    #[arg(long)]
    pub method: Option<Method>,

    /// Estimate the solutions and the time of a count, without running it
    #[arg(long, conflicts_with = "limit")]
    pub estimate: bool,

    /// The seed of the estimate's sample
    #[arg(long, default_value = "1", requires = "estimate")]
    pub seed: u64,

    #[command(flatten)]
    pub options: RunOptions,

    #[command(flatten)]
    pub counter: CounterArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Long counts")]
pub struct CounterArgs {
    /// Save the count here as it goes, and resume from it [default: the state folder, after a minute, unless the board is crowded]
    #[arg(long, value_name = "FILE", conflicts_with = "estimate")]
    pub checkpoint: Option<PathBuf>,

    /// Do only part I of K, counted from 0, for `unchoose merge` to add up
    #[arg(long, value_name = "I/K", requires = "checkpoint", conflicts_with_all = ["unique", "estimate"])]
    pub shard: Option<Shard>,

    /// Count with this kernel: avx512, avx2, neon, portable or plain [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = kernel)]
    pub kernel: Option<Kernel>,

    /// Count on a GPU; this needs a build with the gpu feature
    #[arg(long, conflicts_with = "kernel")]
    pub gpu: bool,

    /// Use this GPU: a number or name from `unchoose adapters`, or `software`
    #[arg(long, value_name = "NAME", conflicts_with = "kernel")]
    pub adapter: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Rows of Q and . with a blank line between boards
    Board,
    /// The column of each row's queen, one board a line
    Columns,
    /// An array of boards, each an array of rows
    Json,
    /// One array of rows a line
    Jsonl,
    /// A chessboard for a terminal
    Pretty,
    /// A picture of the board, or a sheet of them
    Svg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Method {
    /// Generate each permutation of the columns, then test the diagonals
    Brute,
    /// Place row by row, with sets of the used columns and diagonals
    Sets,
    /// The same with three bit masks
    Bitmask,
}

impl Format {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub fn framing(self) -> Framing {
        if self == Self::Json {
            Framing::JsonArray
        } else {
            Framing::Plain
        }
    }
}

impl From<Format> for queens::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Board => Self::Rows,
            Format::Columns => Self::Columns,
            Format::Json | Format::Jsonl => Self::JsonLines,
            Format::Pretty if output::has_colour() => Self::Coloured,
            Format::Pretty => Self::Pretty,
            Format::Svg => Self::Svg,
        }
    }
}

impl From<Method> for queens::Method {
    fn from(method: Method) -> Self {
        match method {
            Method::Brute => Self::Brute,
            Method::Sets => Self::Sets,
            Method::Bitmask => Self::Bitmask,
        }
    }
}

fn kernel(name: &str) -> Result<Kernel, String> {
    Kernel::available()
        .find(|kernel| kernel.to_string().eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let names: Vec<String> = Kernel::available()
                .map(|kernel| kernel.to_string())
                .collect();
            format!("this processor can run {}", names.join(", "))
        })
}
