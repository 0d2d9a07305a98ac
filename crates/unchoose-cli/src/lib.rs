//! The `unchoose` command, as a function, so that the Python package can hold it too.

mod commands;
mod entries;
mod estimate;
mod failure;
mod human;
mod input;
mod options;
mod output;
mod run;
mod signals;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use commands::selections::question::{CombinationArgs, PermutationArgs, SubsetArgs};
use failure::Failure;

/// A backtracking toolkit: choose, explore, un-choose
#[derive(Parser)]
#[command(name = "unchoose", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  unchoose queens 8
  unchoose queens 18 --count
  unchoose permutations --chars abc
  unchoose combinations -k 50 --range 100 --count
  unchoose subsets a b c
  unchoose sudoku puzzles.txt
  unchoose words --grid ABCE/SFCS/ADEE ABCCED
  unchoose cover tiling.dlx --count
  unchoose animate

Exit codes: 0 answered, 1 failed, 2 bad arguments or input, 3 timed out, 128 + signal interrupted.";

#[derive(Subcommand)]
enum Command {
    /// List or count the ways to place N queens so that none attacks another
    Queens(commands::queens::Args),
    /// List, count or sample the orders of some items
    #[command(after_help = commands::selections::PERMUTATION_EXAMPLES)]
    Permutations(commands::selections::Args<PermutationArgs>),
    /// List, count or sample the ways to choose some items
    #[command(after_help = commands::selections::COMBINATION_EXAMPLES)]
    Combinations(commands::selections::Args<CombinationArgs>),
    /// List, count or sample the subsets of some items
    #[command(after_help = commands::selections::SUBSET_EXAMPLES)]
    Subsets(commands::selections::Args<SubsetArgs>),
    /// Solve Sudoku puzzles and prove whether each solution is unique, or make new ones
    Sudoku(commands::sudoku::Args),
    /// Trace words through a grid of letters
    Words(commands::words::Args),
    /// Score Boggle boards
    Boggle(commands::boggle::Args),
    /// Solve a problem of your own, stated as exact cover
    Cover(commands::cover::Args),
    /// Write a web page that shows a search step by step
    Animate(commands::animate::Args),
    /// Add up the shards of a count: of N-Queens, exact covers, or your own program
    Merge(commands::merge::Args),
    /// Submit a count of N-Queens or exact covers, or your own program, to a Slurm cluster
    Slurm(commands::slurm::Args),
    /// List the GPUs that can count N-Queens
    #[command(after_help = commands::gpu::EXAMPLES)]
    Adapters,
    /// Print completions for a shell
    Completions(commands::completions::Args),
}

/// Runs a command line, and ends the process.
///
/// `launcher` has the words by which a batch job starts the command again, if this process's
/// executable is not it.
pub fn main(launcher: Option<Vec<PathBuf>>, arguments: Vec<OsString>) -> ! {
    let outcome = parse(arguments).and_then(|cli| match cli.command {
        Command::Queens(args) => commands::queens::run(&args),
        Command::Permutations(args) => commands::selections::run(&args),
        Command::Combinations(args) => commands::selections::run(&args),
        Command::Subsets(args) => commands::selections::run(&args),
        Command::Sudoku(args) => commands::sudoku::run(&args),
        Command::Words(args) => commands::words::run(&args),
        Command::Boggle(args) => commands::boggle::run(&args),
        Command::Cover(args) => commands::cover::run(&args),
        Command::Animate(args) => commands::animate::run(&args),
        Command::Merge(args) => commands::merge::run(&args),
        Command::Slurm(args) => commands::slurm::run(&args, launcher),
        Command::Adapters => commands::gpu::list(),
        Command::Completions(args) => commands::completions::run(&args, Cli::command()),
    });
    signals::exit(
        outcome
            .inspect_err(Failure::report)
            .map_or_else(|failure| failure.code(), |()| 0),
    )
}

fn parse(arguments: Vec<OsString>) -> Result<Cli, Failure> {
    Cli::try_parse_from(arguments).map_err(|error| {
        if error.kind() != ErrorKind::ValueValidation {
            error.exit();
        }
        // Its first line says it all: the value, and what is allowed.
        let message = error.to_string();
        Failure::usage(
            message
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: "),
        )
    })
}
