//! `unchoose animate`

use std::io::{ErrorKind, IsTerminal};
use std::path::PathBuf;

use unchoose::animation::{DEFAULT_STEPS, Page};
use unchoose::queens::{self, Board};
use unchoose::{combinatorics, cover, sudoku, words};

use super::cover::problem::ProblemArgs;
use super::queens::question::BoardArgs;
use super::selections::question::{CombinationArgs, PermutationArgs, Question, SubsetArgs};
use super::words::inputs::GridArgs;
use crate::failure::Failure;
use crate::input::{self, InputOptions};
use crate::options::{RunOptions, whole_number};
use crate::output;
use crate::run::Run;

const USUAL_SIZE: usize = 6;
const MOST_STEPS: usize = 20_000_000;
/// More than a page can show.
const PUZZLES_READ: u64 = 100;

#[derive(clap::Args)]
#[command(after_help = "\
The page is one file that needs no server and no network. Its reader can change the input, and try
the other problems.

Examples:
  unchoose animate
  unchoose animate queens 8 --place 3,3 --block 0,0
  unchoose animate permutations 1 2 3 --out permutations.html
  unchoose animate sudoku puzzle.sdk
  unchoose animate words --grid ABCE/SFCS/ADEE ABCCED
  unchoose animate cover tiling.dlx")]
pub struct Args {
    #[command(subcommand)]
    problem: Option<Problem>,

    /// Where to write the page
    #[arg(
        long,
        global = true,
        value_name = "FILE",
        default_value = "animation.html"
    )]
    out: PathBuf,

    /// Overwrite the file even if it is not an animation
    #[arg(long, global = true)]
    force: bool,

    /// Don't open the page in a browser
    #[arg(long, global = true)]
    no_open: bool,

    /// Cut each trace after this many steps [default: 3000000, and 12000000 for queens]
    #[arg(long, global = true, value_name = "N")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(1..=MOST_STEPS))]
    max_steps: Option<usize>,
}

impl Args {
    fn most_steps(&self) -> usize {
        self.max_steps.unwrap_or(match self.problem {
            None | Some(Problem::Queens(_)) => queens::ANIMATION_STEPS,
            Some(_) => DEFAULT_STEPS,
        })
    }
}

#[derive(clap::Subcommand)]
enum Problem {
    /// N-Queens by three methods; without a board, of size 6 [default]
    Queens(BoardArgs),
    /// The orders of some items
    Permutations(PermutationArgs),
    /// The ways to choose some items
    Combinations(CombinationArgs),
    /// The subsets of some items
    Subsets(SubsetArgs),
    /// Sudoku puzzles
    Sudoku {
        /// Files of puzzles, or a puzzle itself [default: standard input]
        #[arg(value_name = "FILE|PUZZLE")]
        inputs: Vec<PathBuf>,
        #[command(flatten)]
        options: InputOptions,
    },
    /// The search for words in a grid
    Words {
        #[command(flatten)]
        grid: GridArgs,
        /// The words to look for
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// An exact-cover problem
    Cover(ProblemArgs),
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&RunOptions::default())?;
    let page = record(args, &run)?;
    if page.is_cut() {
        run.note(format!(
            "note: a trace was cut at the limit of {} steps; --max-steps changes it",
            args.most_steps()
        ));
    }
    let path = &args.out;
    if input::is_stdin(path) {
        return output::write(page.html().as_bytes());
    }
    let saved = if args.force {
        std::fs::write(path, page.html())
    } else {
        page.save(path)
    };
    saved.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::failed(format!("{error}; choose another --out, or add --force"))
        }
        _ => Failure::failed(format!("can't write {}: {error}", path.display())),
    })?;
    run.note(format!("wrote {}", path.display()));
    if !args.no_open
        && is_on_a_desktop()
        && let Err(error) = std::path::absolute(path).and_then(open::that_detached)
    {
        run.note(format!(
            "open it in a browser; this program couldn't: {error}"
        ));
    }
    Ok(())
}

fn record(args: &Args, run: &Run) -> Result<Page, Failure> {
    let steps = args.most_steps();
    let page = match args
        .problem
        .as_ref()
        .unwrap_or(&Problem::Queens(BoardArgs::default()))
    {
        Problem::Queens(board) => queens::animate(&[board_of(board)?], steps),
        Problem::Permutations(it) => combinatorics::animate(&hinted(it, run).selections()?, steps),
        Problem::Combinations(it) => combinatorics::animate(&hinted(it, run).selections()?, steps),
        Problem::Subsets(it) => combinatorics::animate_subsets(&hinted(it, run).subsets()?, steps),
        Problem::Sudoku { inputs, options } => sudoku::animate(&puzzles(inputs, options)?, steps),
        Problem::Words { grid, words } => words::animate(
            &grid.read()?,
            grid.neighbours(),
            &Vec::from_iter(words.iter().map(String::as_str)),
            steps,
        ),
        Problem::Cover(problem) => {
            let text = problem.text()?;
            cover::animate(text.problem(|note| run.note(note))?.cover(), steps)
        }
    };
    page.map_err(Failure::usage)
}

fn hinted<'a, Q: Question>(question: &'a Q, run: &Run) -> &'a Q {
    question.items().hint().inspect(|hint| run.note(hint));
    question
}

fn board_of(args: &BoardArgs) -> Result<Board, Failure> {
    if *args == BoardArgs::default() {
        return Ok(Board::new(USUAL_SIZE)?);
    }
    Ok(args.question()?.to_board()?)
}

fn puzzles(arguments: &[PathBuf], options: &InputOptions) -> Result<Vec<sudoku::Grid>, Failure> {
    let inputs = super::sudoku::puzzles::inputs(arguments, options)?.max_entries(PUZZLES_READ);
    let mut puzzles = Vec::new();
    for named in sudoku::entries(inputs) {
        let (input, entry) = named?;
        puzzles.push(
            entry
                .puzzle
                .map_err(|fault| Failure::usage(format!("{input}: {fault}")))?,
        );
    }
    Ok(puzzles)
}

fn is_on_a_desktop() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_screen = if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    };
    has_screen && std::io::stderr().is_terminal()
}
