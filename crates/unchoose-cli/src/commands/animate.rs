//! `unchoose animate`

use std::io::{ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use unchoose::animation::{DEFAULT_STEPS, Page, is_page};
use unchoose::combinatorics::{self, Kind};
use unchoose::queens::{self, Board};
use unchoose::{Control, sudoku, words};

use super::queens::question::{BoardArgs, Question, only_board};
use super::selections::items::ItemArgs;
use super::sudoku::puzzles::Puzzles;
use super::words::GridArgs;
use crate::failure::Failure;
use crate::input::{self, InputOptions};
use crate::options::{RunOptions, whole_number};
use crate::output;
use crate::run::Run;

/// The page opens with the first.
const USUAL_SIZES: [usize; 6] = [6, 4, 5, 7, 8, 9];
const MOST_STEPS: usize = 20_000_000;
/// More than a page can show.
const PUZZLES_READ: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "\
The page is one file that needs no server and no network.

Examples:
  unchoose animate
  unchoose animate queens 8 --place 3,3 --block 0,0
  unchoose animate permutations 1 2 3 --out permutations.html
  unchoose animate sudoku puzzle.sdk
  unchoose animate words --grid ABCE/SFCS/ADEE ABCCED")]
pub struct Args {
    #[command(subcommand)]
    problem: Option<Problem>,

    /// Where to write the page
    #[arg(long, global = true, value_name = "FILE", default_value = "animation.html")]
    out: PathBuf,

    /// Overwrite the file even if it is not an animation
    #[arg(long, global = true)]
    force: bool,

    /// Don't open the page in a browser
    #[arg(long, global = true)]
    no_open: bool,

    /// Cut each trace after this many steps
    #[arg(long, global = true, value_name = "N", default_value_t = DEFAULT_STEPS)]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(1..=MOST_STEPS))]
    max_steps: usize,
}

#[derive(clap::Subcommand)]
enum Problem {
    /// N-Queens by three methods; without a board, the sizes 4 to 9 [default]
    Queens(BoardArgs),
    /// The orders of some items
    Permutations(ItemArgs),
    /// The ways to choose some items
    Combinations(ItemArgs),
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
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&RunOptions::default())?;
    let (path, to_stdout) = (args.out.as_path(), input::is_stdin(&args.out));
    let unwritable = |error| Failure::failed(format!("can't write {}: {error}", path.display()));
    if !to_stdout && !args.force && !is_free_or_ours(path).map_err(unwritable)? {
        return Err(Failure::failed(format!(
            "{} exists and is not an animation; choose another --out, or add --force",
            path.display()
        )));
    }
    if let Some(Problem::Permutations(items) | Problem::Combinations(items)) = &args.problem {
        items.hint().inspect(|hint| run.note(hint));
    }
    let page = record(args)?;
    if page.is_cut() {
        run.note(format!("note: a trace was cut at the limit of {} steps; --max-steps changes it", args.max_steps));
    }
    if to_stdout {
        return output::write(page.html().as_bytes());
    }
    let html = page.html();
    std::fs::File::create(path).and_then(|mut file| file.write_all(html.as_bytes())).map_err(unwritable)?;
    run.note(format!("wrote {}", path.display()));
    if !args.no_open
        && is_on_a_desktop()
        && let Err(error) = std::path::absolute(path).and_then(open::that_detached)
    {
        run.note(format!("open it in a browser; this program couldn't: {error}"));
    }
    Ok(())
}

fn record(args: &Args) -> Result<Page, Failure> {
    let steps = args.max_steps;
    let page = match args.problem.as_ref().unwrap_or(&Problem::Queens(BoardArgs::default())) {
        Problem::Queens(board) => queens::animate(&boards(board)?, steps),
        Problem::Permutations(items) => combinatorics::animate(&items.selections(Kind::Permutations)?, steps),
        Problem::Combinations(items) => combinatorics::animate(&items.selections(Kind::Combinations)?, steps),
        Problem::Sudoku { inputs, options } => sudoku::animate(&puzzles(inputs, options)?, steps),
        Problem::Words { grid, words } => {
            words::animate(&grid.read()?, grid.neighbours(), &Vec::from_iter(words.iter().map(String::as_str)), steps)
        }
    };
    page.map_err(Failure::usage)
}

fn boards(args: &BoardArgs) -> Result<Vec<Board>, Failure> {
    if *args == BoardArgs::default() {
        return Ok(USUAL_SIZES.into_iter().map(Board::new).collect::<Result<_, _>>()?);
    }
    Ok(vec![match args.question()? {
        Question::Empty(size) => Board::new(size)?,
        Question::Constrained(board) => board,
        Question::Full(boards) => only_board(&boards)?,
    }])
}

fn puzzles(inputs: &[PathBuf], options: &InputOptions) -> Result<Vec<sudoku::Grid>, Failure> {
    let (mut stream, mut puzzles) = (Puzzles::new(inputs, options, PUZZLES_READ as u64)?, Vec::new());
    while let Some(batch) = stream.next_batch(PUZZLES_READ, &Control::new())? {
        for entry in &batch.entries {
            puzzles.push(entry.puzzle.clone().map_err(|_| Failure::Usage(batch.fault(entry).unwrap_or_default()))?);
        }
    }
    Ok(puzzles)
}

fn is_free_or_ours(path: &Path) -> std::io::Result<bool> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        Ok(file) if !file.is_file() => Ok(false),
        _ => {
            let mut start = Vec::new();
            std::fs::File::open(path)?.take(200).read_to_end(&mut start)?;
            Ok(is_page(&start))
        }
    }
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
