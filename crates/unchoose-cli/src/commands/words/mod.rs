//! `unchoose words`

pub mod inputs;
mod results;

use std::path::{Path, PathBuf};

use serde_json::json;
use unchoose::Square;
use unchoose::words::{Finder, Grid};

use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::options::{RunOptions, whole_number};
use crate::output::{self, List, push_line};
use crate::run::Run;
use inputs::GridArgs;
use results::Format;

#[derive(clap::Args)]
#[command(after_help = "\
A word is traced through cells that touch, and no cell is used twice. For a printed word search,
give --straight. Rows and columns count from 0.

Examples:
  unchoose words --grid ABCE/SFCS/ADEE ABCCED ABCB
  unchoose words --grid AAA/AAA AAAA --count
  unchoose words --file grid.txt --dictionary words.txt --diagonal
  unchoose words --file grid.txt --straight CAT DOG --format grid
  unchoose words --file grid.txt --straight --dictionary words.txt --paths")]
pub struct Args {
    #[command(flatten)]
    grid: GridArgs,

    /// The words to look for
    #[arg(required_unless_present = "dictionary")]
    words: Vec<String>,

    /// Print every word of this list that the grid holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "all", "estimate"])]
    dictionary: Option<PathBuf>,

    /// Print the cells of each word that the dictionary finds
    #[arg(long, conflicts_with = "count")]
    paths: bool,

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
    format: Format,

    /// Estimate each word's paths, and the time to count them
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    if args.format == Format::Grid && (args.count || args.estimate || args.all) {
        return Err(Failure::usage(
            "--format grid marks one path of each word, so it can't go with --all, --count or --estimate",
        ));
    }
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
    let mut found = if args.paths || args.format == Format::Grid {
        finder.paths(&dictionary)?
    } else {
        let words = finder.words(&dictionary)?;
        words.into_iter().map(|word| (word, Vec::new())).collect()
    };
    found.truncate(args.limit.map_or(usize::MAX, |limit| limit as usize));
    if args.count {
        output::answer(run, found.len())?;
    } else {
        let line = |(word, path): &(&str, Vec<Square>)| {
            args.format.found_word(word, args.paths.then_some(path)) + "\n"
        };
        let mut list = List::new(run, args.format.framing());
        list.add(found.iter().map(line).collect::<String>())?;
        if args.format == Format::Grid {
            list.add(picture(&grid, found.iter().map(|(_, path)| path)))?;
        }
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
    let mut marked = Vec::new();
    for word in &args.words {
        let at_word = |failure: Failure| failure.at(format!("{word:?}"));
        if args.format == Format::Grid && args.most_paths() > 0 {
            let path = finder.find(word).map_err(|stop| at_word(stop.into()))?;
            list.add(args.format.verdict(word, path.as_deref()) + "\n")?;
            marked.extend(path);
        } else {
            find_word(args, run, &finder, word, &mut list).map_err(at_word)?;
        }
    }
    if args.format == Format::Grid {
        list.add(picture(&grid, marked))?;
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

    let paths_before = finder.work().solutions;
    let outcome = finder.for_each_batch(
        word,
        |path, text| push_line(text, args.format.verdict(word, Some(path))),
        |text| list.add(text),
    );
    let has_finished = within_limit(outcome)?.is_some();
    if has_finished && finder.work().solutions == paths_before {
        list.add(args.format.verdict(word, None) + "\n")
    } else {
        Ok(())
    }
}

fn picture(grid: &Grid, paths: impl IntoIterator<Item: AsRef<[Square]>>) -> String {
    format!("\n{}\n", grid.marked(paths, output::has_colour()))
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
