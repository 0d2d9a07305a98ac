//! `unchoose sudoku`

mod format;
pub mod puzzles;

use std::io::IsTerminal;
use std::path::PathBuf;

use unchoose::sudoku::{Answer, Grid, Solver, Sudoku};
use unchoose::{Estimate, Search, map_in_order};

use crate::batches::BatchSize;
use crate::estimate::Report;
use crate::failure::{Failure, finished};
use crate::input::InputOptions;
use crate::options::{RunOptions, whole_number};
use crate::output::List;
use crate::run::Run;
use format::{Format, Verdict};
use puzzles::{Batch, Puzzles};

const PROBES: u64 = 2000;

#[derive(clap::Args)]
#[command(after_help = "\
It reads one puzzle a line, grids with or without frames, pencilmarks, CSV, JSON, arrays from code
and OpenSudoku XML, in sizes from 4×4 to 25×25. Rows and columns in messages count from 0.

Examples:
  unchoose sudoku 1.....2..3.....4
  unchoose sudoku puzzles.txt > solutions.txt
  unchoose sudoku puzzle.sdk --count --limit 1000
  unchoose sudoku puzzle.sdk --all --format line")]
pub struct Args {
    /// Files of puzzles, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE|PUZZLE")]
    inputs: Vec<PathBuf>,

    /// Print the number of solutions of each puzzle
    #[arg(long)]
    count: bool,

    /// Print every solution
    #[arg(long, conflicts_with = "count")]
    all: bool,

    /// Stop at K solutions of each puzzle with --count or --all, and otherwise after K puzzles
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    limit: Option<u64>,

    /// How to print the results [default: grid on a terminal, otherwise line]
    #[arg(long)]
    format: Option<Format>,

    /// Estimate each puzzle's solutions, and the time to list them all
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    options: RunOptions,
}

/// What a batch of puzzles comes to.
#[derive(Default)]
struct Results {
    text: Vec<u8>,
    notes: Vec<String>,
    tally: Tally,
    /// Why the batch's other puzzles have no answer.
    stop: Option<Failure>,
}

#[derive(Default)]
struct Tally {
    puzzles: usize,
    invalid: usize,
    nodes: u64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    let format = args.format.unwrap_or(if std::io::stdout().is_terminal() { Format::Grid } else { Format::Line });
    let most_puzzles = args.limit.filter(|_| !args.count && !args.all).unwrap_or(u64::MAX);
    let mut puzzles = Puzzles::new(&args.inputs, &args.input, most_puzzles)?;
    let (tally, kernel) = if args.all || args.estimate {
        (one_by_one(args, &run, format, &mut puzzles)?, "readable")
    } else {
        (in_batches(args, &run, format, &mut puzzles)?, Solver::kernel())
    };
    run.stats(&[("puzzles", &tally.puzzles), ("nodes", &tally.nodes), ("kernel", &kernel)]);
    match tally.invalid {
        0 => Ok(()),
        invalid => Err(Failure::usage(format!("{invalid} of {} entries could not be read", tally.puzzles))),
    }
}

fn in_batches(args: &Args, run: &Run, format: Format, puzzles: &mut Puzzles) -> Result<Tally, Failure> {
    let (size, mut tally) = (BatchSize::new(run.threads), Tally::default());
    let mut list = List::new(run, format.framing(args.count));
    let batches = std::iter::from_fn(|| puzzles.next_batch(size.get(), &run.control).transpose());
    let work = |solver: &mut Solver, batch: Result<Batch, Failure>| {
        batch.map(|batch| size.timing(batch.entries.len(), || answer(args, run, format, solver, &batch)))
    };
    map_in_order(run.threads, batches, work, |results| {
        let Results { text, notes, stop, tally: Tally { puzzles, invalid, nodes } } = results?;
        tally =
            Tally { puzzles: tally.puzzles + puzzles, invalid: tally.invalid + invalid, nodes: tally.nodes + nodes };
        notes.iter().for_each(|note| run.note(note));
        list.write(&text)?;
        stop.map_or(Ok(()), Err)
    })?;
    list.close()?;
    Ok(tally)
}

fn answer(args: &Args, run: &Run, format: Format, solver: &mut Solver, batch: &Batch) -> Results {
    let puzzles: Vec<&Grid> = batch.entries.iter().filter_map(|entry| entry.puzzle.as_ref().ok()).collect();
    let nodes_before = solver.nodes();
    let (mut counts, mut answers) = (Vec::new(), Vec::with_capacity(puzzles.len()));
    let outcome = match args.count {
        true => solver.count_each(&puzzles, args.limit.unwrap_or(u64::MAX), &run.control, |count| counts.push(count)),
        false => solver.solve_each(&puzzles, &run.control, |answer| answers.push(answer)),
    };
    let mut verdicts = counts.into_iter().map(Verdict::Count).chain(answers.iter().map(Verdict::Answer));
    let mut results = Results { text: Vec::with_capacity(96 * puzzles.len()), ..Results::default() };
    for entry in &batch.entries {
        let Some(verdict) = entry.puzzle.as_ref().err().map(Verdict::Invalid).or_else(|| verdicts.next()) else {
            results.stop = outcome.err().map(|stop| Failure::from(stop).at(batch.place(entry)));
            break;
        };
        if matches!(verdict, Verdict::Invalid(_) | Verdict::Count(0) | Verdict::Answer(Answer::None)) {
            results.notes.extend(batch.fault(entry));
        }
        format.write(entry.line, &verdict, args.count, &mut results.text);
    }
    let invalid = batch.entries.len() - puzzles.len();
    results.tally = Tally { puzzles: batch.entries.len(), invalid, nodes: solver.nodes() - nodes_before };
    results
}

/// Each puzzle gets a search on the engine, with all the threads.
fn one_by_one(args: &Args, run: &Run, format: Format, puzzles: &mut Puzzles) -> Result<Tally, Failure> {
    let (mut tally, mut list) = (Tally::default(), List::new(run, format.framing(false)));
    while let Some(batch) = puzzles.next_batch(1, &run.control.child())? {
        let entry = &batch.entries[0];
        batch.fault(entry).inspect(|fault| run.note(fault));
        tally.puzzles += 1;
        if tally.puzzles > 1 && format == Format::Line {
            list.write(b"\n")?;
        }
        let at_entry = |failure: Failure| failure.at(batch.place(entry));
        let problem = match &entry.puzzle {
            Ok(puzzle) => Sudoku::new(puzzle),
            Err(fault) => {
                let mut text = Vec::new();
                format.write(entry.line, &Verdict::Invalid(fault), false, &mut text);
                list.write(&text)?;
                tally.invalid += 1;
                continue;
            }
        };
        if args.estimate {
            let estimate = Estimate::of(problem, PROBES, 1, &run.control).map_err(|stop| at_entry(stop.into()))?;
            let report = Report::of_search(estimate, run);
            list.write(
                format.framed(&if format.is_json() { report.json().to_string() } else { report.text() }).as_bytes(),
            )?;
            continue;
        }
        let mut search = Search::new(problem).control(&run.control).max_solutions(args.limit.unwrap_or(u64::MAX));
        let write = |found: &Sudoku, text: &mut Vec<u8>| {
            format.write(entry.line, &Verdict::Solution(&found.grid()), false, text)
        };
        finished(search.threads(run.threads).for_each_batch(write, |text| list.write(&text))).map_err(at_entry)?;
        tally.nodes += search.stats().nodes;
    }
    list.close()?;
    Ok(tally)
}
