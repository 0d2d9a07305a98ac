//! `unchoose words`

use std::path::{Path, PathBuf};

use serde_json::json;
use unchoose::words::{Case, Dictionary, Finder, Grid, MAX_DICTIONARY_BYTES, Neighbours, Trace};
use unchoose::{Estimate, InputFormat, Search, Stats, Stop};

use crate::estimate::Report;
use crate::failure::{Failure, finished};
use crate::input::{self, InputOptions};
use crate::options::{RunOptions, whole_number};
use crate::output::{self, List, ListFormat};
use crate::run::Run;

const MOST_MEGABYTES: u64 = 100;
/// Most words are settled within this many nodes, before threads would pay.
const NODES_ALONE: u64 = 200_000;
const PROBES: u64 = 10_000;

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

#[derive(clap::Args)]
pub struct GridArgs {
    /// The grid, as rows joined by /
    #[arg(long, value_name = "ROWS", required_unless_present = "file", conflicts_with = "file")]
    grid: Option<String>,

    /// Read the grid: plain rows, letters apart by spaces, commas or tabs, JSON, or an array
    #[arg(long)]
    file: Option<PathBuf>,

    /// Let cells touch at their corners too
    #[arg(long)]
    diagonal: bool,

    /// Tell capital letters from small ones
    #[arg(long)]
    case_sensitive: bool,

    #[command(flatten)]
    input: InputOptions,
}

impl GridArgs {
    pub fn read(&self) -> Result<Grid, Failure> {
        self.read_as(self.input.format()?)
    }

    fn read_as(&self, format: InputFormat) -> Result<Grid, Failure> {
        let read = |text: &str| Grid::read_as(text, case(self.case_sensitive), format);
        match &self.file {
            Some(path) => read(&self.input.read(path, MOST_MEGABYTES)?).map_err(|cause| input::bad(path, cause)),
            None => read(self.grid.as_deref().unwrap_or_default()).map_err(Failure::usage),
        }
    }

    pub fn neighbours(&self) -> Neighbours {
        if self.diagonal { Neighbours::Eight } else { Neighbours::Four }
    }
}

pub fn case(is_sensitive: bool) -> Case {
    if is_sensitive { Case::Sensitive } else { Case::Ignored }
}

/// `beside` is the command's other file, which can't be standard input too.
pub fn read_dictionary(
    path: &Path,
    case: Case,
    options: &InputOptions,
    beside: Option<&Path>,
) -> Result<Dictionary, Failure> {
    if input::is_stdin(path) && beside.is_some_and(input::is_stdin) {
        return Err(Failure::usage("only one of --file and --dictionary can be standard input"));
    }
    let (_, format) = options.formats()?;
    let text = options.read(path, MAX_DICTIONARY_BYTES as u64 / 1_000_000)?;
    let dictionary = Dictionary::read_as(&text, case, format).map_err(|cause| input::bad(path, cause))?;
    if dictionary.words().len() == 0 { Err(input::bad(path, "the dictionary has no words")) } else { Ok(dictionary) }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    if let Some(path) = &args.dictionary {
        let GridArgs { file, case_sensitive, input, .. } = &args.grid;
        let dictionary = read_dictionary(path, case(*case_sensitive), input, file.as_deref())?;
        return find_dictionary(args, &run, &dictionary);
    }
    if let Some(word) = args.words.iter().find(|word| word.is_empty() || word.contains(['\t', '\n', '\r'])) {
        return Err(Failure::usage(format!("{word:?} is not a word")));
    }
    let grid = args.grid.read()?;
    let finder = Finder::new(&grid, args.grid.neighbours());
    let (mut list, mut stats) = (List::new(&run, args.format.framing()), Stats::default());
    for word in &args.words {
        stats += find_word(args, &run, word, finder.trace(word), &mut list).map_err(|it| it.at(format!("{word:?}")))?;
    }
    list.close()?;
    run.stats(&[("solutions", &stats.solutions), ("nodes", &stats.nodes), ("kernel", &"trace")]);
    Ok(())
}

fn find_dictionary(args: &Args, run: &Run, dictionary: &Dictionary) -> Result<(), Failure> {
    let (format, _) = args.grid.input.formats()?;
    let grid = args.grid.read_as(format)?;
    let mut found = dictionary.find_in(&grid, args.grid.neighbours(), run.threads, &run.control)?;
    found.truncate(args.limit.map_or(usize::MAX, |limit| limit as usize));
    if args.count {
        output::answer(run, found.len())?;
    } else {
        let mut list = List::new(run, args.format.framing());
        list.write(
            found.iter().map(|&word| args.format.entry(|| word.into(), || word.into())).collect::<String>().as_bytes(),
        )?;
        list.close()?;
    }
    run.stats(&[("words", &dictionary.words().len()), ("solutions", &found.len()), ("kernel", &"trie")]);
    Ok(())
}

fn find_word(args: &Args, run: &Run, word: &str, trace: Trace, list: &mut List) -> Result<Stats, Failure> {
    if args.estimate {
        let report = Report::of_search(Estimate::of(trace, PROBES, 1, &run.control)?, run);
        list.write(args.format.entry(|| report.text(), || report.json()).as_bytes())?;
        return Ok(Stats::default());
    }
    let entry = |path: Option<Vec<(usize, usize)>>| {
        let cells = |path: &Vec<(usize, usize)>| {
            path.iter().map(|(row, column)| format!("{row},{column}")).collect::<Vec<_>>().join(" ")
        };
        let line = || path.as_ref().map_or(format!("{word}\tfalse"), |path| format!("{word}\ttrue\t{}", cells(path)));
        args.format.entry(line, || json!({ "word": word, "found": path.is_some(), "path": path }))
    };
    let write = |found: &Trace, text: &mut Vec<u8>| {
        if !args.count {
            text.extend_from_slice(entry(Some(found.path())).as_bytes());
        }
    };
    let most = args.limit.unwrap_or(u64::MAX).min(if args.all || args.count { u64::MAX } else { 1 });
    let control = if args.words.len() == 1 { run.control.clone() } else { run.control.child() };
    let mut search = Search::new(trace).control(&control).max_solutions(most).max_nodes(NODES_ALONE);
    let mut text = Vec::new();
    let outcome = search.for_each(|found| write(found, &mut text));
    list.write(&text)?;
    let has_ended = if outcome == Err(Stop::Nodes) {
        search = search.max_nodes(u64::MAX);
        finished(search.threads(run.threads).for_each_batch(write, |text| list.write(&text)))?
    } else {
        finished(outcome.map_err(Failure::from))?
    };
    let paths = search.stats().solutions;
    if args.count {
        list.write(args.format.entry(|| paths.to_string(), || json!({ "word": word, "count": paths })).as_bytes())?;
    } else if paths == 0 && has_ended {
        list.write(entry(None).as_bytes())?;
    }
    Ok(search.stats())
}
