//! `unchoose words`

pub mod inputs;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use unchoose::Square;
use unchoose::words::Finder;

use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::options::{RunOptions, whole_number};
use crate::output::{self, List, ListFormat, push_line};
use crate::run::Run;
use inputs::GridArgs;

#[derive(clap::Args)]
#[command(after_help = "\
A word is traced through cells that touch, and no cell is used twice. Rows and columns count from 0.

Examples:
  unchoose words --grid ABCE/SFCS/ADEE ABCCED ABCB
  unchoose words --grid AAA/AAA AAAA --count
  unchoose words --file grid.txt --dictionary words.txt --diagonal")]
pub struct Args {
    #[command(flatten)]
    grid: GridArgs,

    /// The words to look for
    #[arg(required_unless_present = "dictionary")]
    words: Vec<String>,

    /// Print every word of this list that the grid holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "all", "estimate"])]
    dictionary: Option<PathBuf>,

    /// Print every path of each word
    #[arg(long, conflicts_with = "count")]
    all: bool,

    /// Print the number of paths of each word, or of the dictionary's words that are found
    #[arg(long)]
    count: bool,

    /// Stop after K paths of each word, or K words of the dictionary
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    limit: Option<u64>,

    /// How to print the results
    #[arg(long, default_value = "line")]
    format: ListFormat,

    /// Estimate each word's paths, and the time to count them
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    match &args.dictionary {
        Some(path) => find_dictionary(args, &run, path),
        None => find_words(args, &run),
    }
}

fn find_dictionary(args: &Args, run: &Run, path: &Path) -> Result<(), Failure> {
    let (grid, dictionary) = args.grid.read_with_dictionary(path)?;
    let finder = Finder::new(&grid, args.grid.neighbours())
        .threads(run.threads)
        .control(&run.control);
    let mut found = finder.words(&dictionary)?;
    found.truncate(args.limit.map_or(usize::MAX, |limit| limit as usize));
    if args.count {
        output::answer(run, found.len())?;
    } else {
        let line = |&word: &&str| {
            if args.format.is_json() {
                format!("{}\n", json!(word))
            } else {
                format!("{word}\n")
            }
        };
        let mut list = List::new(run, args.format.framing());
        list.add(found.iter().map(line).collect::<String>())?;
        list.close()?;
    }
    run.work_stats(
        &finder.work(),
        &[
            ("words", &dictionary.words().len()),
            ("solutions", &found.len()),
        ],
    );
    Ok(())
}

fn find_words(args: &Args, run: &Run) -> Result<(), Failure> {
    if let Some(word) = args
        .words
        .iter()
        .find(|word| word.is_empty() || word.contains(['\t', '\n', '\r']))
    {
        return Err(Failure::usage(format!("{word:?} is not a word")));
    }
    if args.words.len() > 1 {
        run.show_only_the_time();
    }
    let grid = args.grid.read()?;
    let finder = Finder::new(&grid, args.grid.neighbours())
        .threads(run.threads)
        .control(&run.control);
    let finder = finder.max_solutions(args.most_paths());
    let mut list = List::new(run, args.format.framing());
    for word in &args.words {
        find_word(args, run, &finder, word, &mut list)
            .map_err(|failure| failure.at(format!("{word:?}")))?;
    }
    list.close()?;
    let work = finder.work();
    run.work_stats(
        &work,
        &[("solutions", &work.solutions), ("nodes", &work.nodes)],
    );
    Ok(())
}

fn find_word(
    args: &Args,
    run: &Run,
    finder: &Finder,
    word: &str,
    list: &mut List,
) -> Result<(), Failure> {
    let is_json = args.format.is_json();
    if args.estimate {
        return list.add(Report::on_threads(finder.estimate(word, 1)?, run).text(is_json) + "\n");
    }
    if args.count {
        let count = within_limit(finder.count(word))?.unwrap_or(args.most_paths());
        let count = if is_json {
            json!({ "word": word, "count": count })
        } else {
            json!(count)
        };
        return list.add(format!("{count}\n"));
    }

    let line = |path: Option<&[Square]>| {
        if is_json {
            path_json(word, path).to_string()
        } else {
            path_line(word, path)
        }
    };
    let paths_before = finder.work().solutions;
    let outcome = finder.for_each_batch(
        word,
        |path, text| push_line(text, line(Some(path))),
        |text| list.add(text),
    );
    let has_finished = within_limit(outcome)?.is_some();
    if has_finished && finder.work().solutions == paths_before {
        list.add(line(None) + "\n")
    } else {
        Ok(())
    }
}

fn path_line(word: &str, path: Option<&[Square]>) -> String {
    match path {
        Some(path) => format!(
            "{word}\ttrue\t{}",
            Vec::from_iter(path.iter().map(Square::to_string)).join(" ")
        ),
        None => format!("{word}\tfalse"),
    }
}

fn path_json(word: &str, path: Option<&[Square]>) -> Value {
    let path =
        path.map(|path| Vec::from_iter(path.iter().map(|square| [square.row, square.column])));
    json!({ "word": word, "found": path.is_some(), "path": path })
}

impl Args {
    fn most_paths(&self) -> u64 {
        let limit = self.limit.unwrap_or(u64::MAX);
        if self.all || self.count {
            limit
        } else {
            limit.min(1)
        }
    }
}
