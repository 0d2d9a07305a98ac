//! `unchoose permutations` and `unchoose combinations`

pub mod items;
mod lines;

use std::time::{Duration, Instant};

use num_traits::{CheckedSub, ToPrimitive};
use unchoose::combinatorics::{BigUint, Kind, Selections, Shape};
use unchoose::{Figure, Stop};

use crate::estimate::{self, Report};
use crate::failure::{Failure, finished};
use crate::options::{RunOptions, whole_number};
use crate::output::{self, List, ListFormat};
use crate::run::Run;
use items::ItemArgs;
use lines::{Layout, Lines};

const MOST_DIGITS: f64 = 1e7;
/// Up to this length, counting just to show progress takes no time.
const QUICKLY_COUNTED: usize = 200;
const TIME_TO_ESTIMATE: Duration = Duration::from_millis(100);

pub const PERMUTATION_EXAMPLES: &str = "\
Order is lexicographic, with items ranked by where they first appear.

Examples:
  unchoose permutations 1 2 3
  unchoose permutations --chars abc
  unchoose permutations --file items.txt -k 2
  unchoose permutations --range 25 --skip 1000000000000000000000 --limit 1";

pub const COMBINATION_EXAMPLES: &str = "\
Order is lexicographic, with items ranked by where they first appear.

Examples:
  unchoose combinations -k 2 1 2 3 4
  seq 5 | unchoose combinations -k 2
  unchoose combinations -k 50 --range 100 --count
  unchoose combinations -k 6 --range 49 --sample 3";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    items: ItemArgs,

    /// Print only the number of results, exactly
    #[arg(long)]
    count: bool,

    /// Leave out the first N results, without generating them
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = big_number)]
    skip: BigUint,

    /// Stop after K results
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    limit: Option<u64>,

    /// Print K results drawn at random, each from all of them
    #[arg(long, value_name = "K", conflicts_with_all = ["count", "skip", "limit", "estimate"])]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    sample: Option<usize>,

    /// The seed of the sample [default: a new one each time]
    #[arg(long, requires = "sample")]
    seed: Option<u64>,

    /// Put this between the items [default: a space, or nothing with --chars]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    separator: Option<String>,

    /// How to print the results
    #[arg(long, default_value = "line")]
    format: ListFormat,

    /// Say how many results there are and how long listing them takes
    #[arg(long)]
    estimate: bool,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(kind: Kind, args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?.on_one_thread();
    args.items.hint().inspect(|hint| run.note(hint));
    if args.count && !args.estimate {
        output::answer(&run, args.wanted(&args.items.shape(kind)?)?)?;
        run.stats(&[("kernel", &"formula")]);
        return Ok(());
    }
    let selections = args.items.selections(kind)?;
    if args.estimate {
        return print_estimate(args, &run, &selections);
    }
    let layout = args.layout();
    let mut list = List::new(&run, args.format.framing());
    let shape = selections.shape();
    let is_quickly_counted = args.sample.is_none() && shape.length <= QUICKLY_COUNTED;
    let expected = if is_quickly_counted { args.wanted(shape)?.to_u64() } else { args.sample.map(|it| it as u64) };
    let mut lines = Lines::new(&layout, |bytes, lines| {
        expected.or(args.limit).inspect(|&expected| run.control.report(lines as f64 / expected as f64));
        list.write(bytes)?;
        Ok(run.control.check()?)
    });
    let outcome = match args.sample {
        Some(draws) => lines.write_samples(&selections, draws, args.seed.unwrap_or_else(|| fastrand::u64(..))),
        None => lines.write_all(&selections, &args.skip, args.limit.unwrap_or(u64::MAX)),
    };
    let written = lines.written();
    finished(outcome)?;
    list.close()?;
    run.stats(&[("solutions", &written), ("kernel", &"generator")]);
    Ok(())
}

fn print_estimate(args: &Args, run: &Run, selections: &Selections<String>) -> Result<(), Failure> {
    let results = args.wanted(selections.shape())?.to_f64().unwrap_or(f64::INFINITY);
    let (layout, started) = (args.layout(), Instant::now());
    let until_timed =
        |_: &[u8], _| if started.elapsed() < TIME_TO_ESTIMATE { Ok(()) } else { Err(Stop::Solutions.into()) };
    let mut lines = Lines::new(&layout, until_timed);
    finished(lines.write_all(selections, &args.skip, u64::MAX))?;
    let seconds = Figure::exact(results * started.elapsed().as_secs_f64() / lines.written().max(1) as f64);
    let hardware = format!("{}, without the time to write them", estimate::threads(1));
    Report { solutions: Figure::exact(results), nodes: None, seconds, hardware }
        .print(run, args.format != ListFormat::Line)
}

impl Args {
    /// How many results are left after `--skip` and `--limit`.
    fn wanted(&self, shape: &Shape) -> Result<BigUint, Failure> {
        if shape.count_digits() > MOST_DIGITS {
            return Err(Failure::usage("the count is past the limit of about ten million digits"));
        }
        let left = shape.count().checked_sub(&self.skip).unwrap_or_default();
        Ok(self.limit.into_iter().fold(left, |left, limit| left.min(limit.into())))
    }

    fn layout(&self) -> Layout<'_> {
        let json = |open, close| Layout { open, separator: ",", close, quotes: true };
        match self.format {
            ListFormat::Json => json(",[", "]"),
            ListFormat::Jsonl => json("[", "]\n"),
            ListFormat::Line => {
                let separator = self.separator.as_deref().unwrap_or(self.items.usual_separator());
                Layout { open: "", separator, close: "\n", quotes: false }
            }
        }
    }
}

fn big_number(text: &str) -> Result<BigUint, &'static str> {
    text.parse().or(Err("expected a whole number from 0 up"))
}
