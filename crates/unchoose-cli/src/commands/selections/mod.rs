//! `unchoose permutations`, `combinations` and `subsets`

mod items;
pub mod question;

use num_traits::CheckedSub;
use unchoose::combinatorics::{BigUint, Printer};

use crate::estimate::Report;
use crate::failure::{Failure, within_limit};
use crate::human;
use crate::options::{RunOptions, whole_number};
use crate::output::{self, List, ListFormat};
use crate::run::Run;
use question::Question;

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

pub const SUBSET_EXAMPLES: &str = "\
Order is lexicographic, with items ranked by where they first appear. The empty set is an empty line.

Examples:
  unchoose subsets a b c
  unchoose subsets --chars banana --min 1
  unchoose subsets --range 100 --min 2 --max 4 --count
  unchoose subsets --file toppings.txt --max 3 --sample 5 --without-replacement";

#[derive(clap::Args)]
pub struct Args<Q: clap::Args> {
    #[command(flatten)]
    question: Q,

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

    /// Draw no result twice
    #[arg(long, requires = "sample")]
    without_replacement: bool,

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

pub fn run(args: &Args<impl Question + clap::Args>) -> Result<(), Failure> {
    let run = Run::start(&args.options)?.on_one_thread();
    args.question.items().hint().inspect(|hint| run.note(hint));
    if args.estimate {
        args.estimate(&run)
    } else if args.count {
        args.count(&run)
    } else {
        args.list(&run)
    }
}

impl<Q: Question + clap::Args> Args<Q> {
    fn count(&self, run: &Run) -> Result<(), Failure> {
        let count = self.question.count()?;
        let left = count.checked_sub(&self.skip).unwrap_or_default();
        let limits = self.limit.into_iter().map(BigUint::from);
        output::answer(run, limits.fold(left, BigUint::min))?;
        run.stats(&[("kernel", &"formula")]);
        Ok(())
    }

    fn estimate(&self, run: &Run) -> Result<(), Failure> {
        let forecast = self.printer(run)?.estimate()?;
        let hardware = format!("{}, without the time to write them", human::threads(1));
        Report { forecast, hardware }.print(run, self.format.is_json())
    }

    fn list(&self, run: &Run) -> Result<(), Failure> {
        let printer = self.printer(run)?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut list = List::new(run, self.format.framing());
        within_limit(match self.sample {
            Some(draws) if self.without_replacement => {
                printer.write_samples_without_replacement(draws, seed, &mut list)
            }
            Some(draws) => printer.write_samples(draws, seed, &mut list),
            None => printer.write(&mut list),
        })?;
        list.close()?;
        let work = printer.work();
        run.work_stats(&work, &[("solutions", &work.solutions)]);
        Ok(())
    }

    fn printer(&self, run: &Run) -> Result<Printer, Failure> {
        let is_json = self.format.is_json();
        let printer = self.question.printer(is_json, self.estimate)?;
        let printer = if is_json {
            printer.brackets("[", "]").separator(",")
        } else {
            let usual = self.question.items().usual_separator();
            printer.separator(self.separator.as_deref().unwrap_or(usual))
        };
        Ok(printer
            .skip(self.skip.clone())
            .max_solutions(self.limit.unwrap_or(u64::MAX))
            .control(&run.control))
    }
}

fn big_number(text: &str) -> Result<BigUint, &'static str> {
    text.parse().or(Err("expected a whole number from 0 up"))
}
