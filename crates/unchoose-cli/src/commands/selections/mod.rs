//! `unchoose permutations` and `unchoose combinations`

pub mod items;

use num_traits::CheckedSub;
use unchoose::combinatorics::{BigUint, Kind, Printer, Selections, Shape};

use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::human;
use crate::options::{RunOptions, whole_number};
use crate::output::{self, List, ListFormat};
use crate::run::Run;
use items::ItemArgs;

const MOST_DIGITS: f64 = 1e7;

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
    if args.estimate {
        estimate(args, &run, &args.items.selections(kind)?)
    } else if args.count {
        count(args, &run, &args.items.shape(kind)?)
    } else {
        list(
            args,
            &run,
            &printer(args, &run, &args.items.selections(kind)?),
        )
    }
}

fn count(args: &Args, run: &Run, shape: &Shape) -> Result<(), Failure> {
    check_digits(shape)?;
    let left = shape.count().checked_sub(&args.skip).unwrap_or_default();
    output::answer(
        run,
        args.limit
            .into_iter()
            .fold(left, |left, limit| left.min(limit.into())),
    )?;
    run.stats(&[("kernel", &"formula")]);
    Ok(())
}

fn estimate(args: &Args, run: &Run, selections: &Selections<String>) -> Result<(), Failure> {
    check_digits(selections.shape())?;
    let forecast = printer(args, run, selections).estimate()?;
    let hardware = format!("{}, without the time to write them", human::threads(1));
    Report { forecast, hardware }.print(run, args.format.is_json())
}

fn list(args: &Args, run: &Run, printer: &Printer) -> Result<(), Failure> {
    let mut list = List::new(run, args.format.framing());
    within_limit(match args.sample {
        Some(draws) => printer.write_samples(
            draws,
            args.seed.unwrap_or_else(|| fastrand::u64(..)),
            &mut list,
        ),
        None => printer.write(&mut list),
    })?;
    list.close()?;
    let work = printer.work();
    run.work_stats(&work, &[("solutions", &work.solutions)]);
    Ok(())
}

fn printer(args: &Args, run: &Run, selections: &Selections<String>) -> Printer {
    let printer = if args.format.is_json() {
        Printer::new(&selections.map(|item| serde_json::Value::from(item.as_str())))
            .brackets("[", "]")
            .separator(",")
    } else {
        Printer::new(selections).separator(
            args.separator
                .as_deref()
                .unwrap_or(args.items.usual_separator()),
        )
    };
    printer
        .skip(args.skip.clone())
        .max_solutions(args.limit.unwrap_or(u64::MAX))
        .control(&run.control)
}

fn check_digits(shape: &Shape) -> Result<(), Failure> {
    if shape.count_digits() > MOST_DIGITS {
        return Err(Failure::usage(
            "the count is past the limit of about ten million digits",
        ));
    }
    Ok(())
}

fn big_number(text: &str) -> Result<BigUint, &'static str> {
    text.parse().or(Err("expected a whole number from 0 up"))
}
