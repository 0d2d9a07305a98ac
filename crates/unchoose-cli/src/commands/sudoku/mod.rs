//! `unchoose sudoku`

mod format;
mod generate;
pub mod puzzles;

use std::io::IsTerminal;
use std::path::PathBuf;

use unchoose::sudoku::{self, Answer, Grid, Solver};
use unchoose::{Answered, Entry, Inputs};

use crate::entries::{Batch, Entries};
use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::input::InputOptions;
use crate::options::{RunOptions, whole_number};
use crate::output::List;
use crate::run::Run;
use format::{Format, Verdict};
use generate::GenerateArgs;

#[derive(clap::Args)]
#[command(after_help = "\
It reads one puzzle a line, grids with or without frames, pencilmarks, CSV, JSON, arrays from code
and OpenSudoku XML, with 4, 6, 8, 9, 12, 16 or 25 cells in a row. Rows and columns in messages count
from 0.

Examples:
  unchoose sudoku 1.....2..3.....4
  unchoose sudoku puzzles.txt > solutions.txt
  unchoose sudoku puzzle.sdk --count --limit 1000
  unchoose sudoku puzzle.sdk --all --format line
  unchoose sudoku --generate 1000 --seed 1 > puzzles.txt")]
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
    generate: GenerateArgs,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    options: RunOptions,
}

struct Command<'a> {
    args: &'a Args,
    run: &'a Run,
    format: Format,
    solver: Solver,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    if let Some(count) = args.generate.count {
        return args.generate.run(count, args.format(), &run);
    }
    let limit = args.limit.unwrap_or(u64::MAX);
    let solver = Solver::new()
        .threads(run.threads)
        .control(&run.control)
        .max_solutions(limit);
    let command = Command {
        args,
        run: &run,
        format: args.format(),
        solver,
    };
    let inputs = puzzles::inputs(&args.inputs, &args.input)?;
    let mut entries = Entries::new(&run, command.format.framing());

    if args.all || args.estimate {
        for named in sudoku::entries(inputs) {
            let (input, entry) = named?;
            command.search(&input, &entry, &mut entries)?;
        }
    } else if args.count {
        command.count(inputs, &mut entries)?;
    } else {
        command.solve(inputs.max_entries(limit), &mut entries)?;
    }

    let work = command.solver.work();
    entries.close("entries", |puzzles| {
        run.work_stats(&work, &[("puzzles", &puzzles), ("nodes", &work.nodes)])
    })
}

impl Args {
    fn format(&self) -> Format {
        let usual = if std::io::stdout().is_terminal() {
            Format::Grid
        } else {
            Format::Line
        };
        match self.format.unwrap_or(usual) {
            Format::Grid if self.count && !self.estimate => Format::Line,
            format => format,
        }
    }
}

impl Command<'_> {
    fn solve(&self, inputs: Inputs, entries: &mut Entries) -> Result<(), Failure> {
        let write = |it: Answered<_, Answer>, batch: &mut Batch| {
            let verdict = it.answer.as_ref().map(Verdict::Answer);
            self.push(it.input, it.entry, verdict, batch);
        };
        self.solver
            .solve_stream(inputs, write, |batch| entries.print(batch))
    }

    fn count(&self, inputs: Inputs, entries: &mut Entries) -> Result<(), Failure> {
        let limit = self.args.limit.unwrap_or(u64::MAX);
        let write = |it: Answered<_, Result<u64, _>>, batch: &mut Batch| {
            let count = it.answer.map(|count| count.unwrap_or(limit));
            self.push(it.input, it.entry, count.map(Verdict::Count), batch);
        };
        self.solver
            .count_stream(inputs, write, |batch| entries.print(batch))
    }

    /// Adds an entry with its verdict, if it has one yet, and with what plainly keeps it from a
    /// solution.
    #[inline]
    fn push(&self, input: &str, entry: &Entry<Grid>, verdict: Option<Verdict>, batch: &mut Batch) {
        batch.entries += 1;
        let verdict = entry
            .puzzle
            .as_ref()
            .err()
            .map(Verdict::Invalid)
            .or(verdict);
        match (&entry.puzzle, verdict) {
            (Err(fault), _) => batch.note_unreadable(input, fault),
            (Ok(puzzle), None | Some(Verdict::Count(0) | Verdict::Answer(Answer::None))) => {
                let note = |clash| format!("{input}: line {}: no solution: {clash}", entry.line);
                batch.notes.extend(puzzle.clash().map(note));
            }
            _ => (),
        }
        if let Some(verdict) = verdict {
            self.format.push(entry.line, verdict, &mut batch.text);
        }
    }

    /// Lists or estimates the solutions of one entry, on all threads.
    fn search(
        &self,
        input: &str,
        entry: &Entry<Grid>,
        entries: &mut Entries,
    ) -> Result<(), Failure> {
        if entries.count > 0 && self.format == Format::Line {
            entries.list.add("\n")?;
        }
        let mut batch = Batch::default();
        self.push(input, entry, None, &mut batch);
        entries.print(batch)?;

        let Ok(puzzle) = &entry.puzzle else {
            return Ok(());
        };
        let list = &mut entries.list;
        let outcome = if self.args.estimate {
            self.estimate(puzzle, list)
        } else {
            self.list(puzzle, entry.line, list)
        };
        outcome.map_err(|failure| failure.at(format!("{input}: line {}", entry.line)))
    }

    fn estimate(&self, puzzle: &Grid, list: &mut List) -> Result<(), Failure> {
        let report = Report::on_threads(self.solver.estimate(puzzle, 1)?, self.run);
        let mut text = Vec::new();
        self.format
            .push_text(&report.text(self.format.is_json()), &mut text);
        list.add(text)
    }

    fn list(&self, puzzle: &Grid, line: usize, list: &mut List) -> Result<(), Failure> {
        let write = |solution: &Grid, text: &mut Vec<u8>| {
            self.format.push(line, Verdict::Solution(solution), text)
        };
        within_limit(
            self.solver
                .for_each_batch(puzzle, write, |text| list.add(text)),
        )
        .map(drop)
    }
}
