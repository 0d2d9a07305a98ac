//! Results as text, fast enough that a pipe is the limit.

mod buffer;
mod lines;
mod texts;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::{Selections, Subsets};
use crate::solving::{Quota, Settings, settings};
use crate::{Figure, Forecast, Stop};
use lines::{Flush, Layout};
use texts::Texts;

const KERNEL: &str = "generator";
const MOST_ITEMS: usize = 1_000_000;
/// Up to this length, counting just to show progress takes no time.
const QUICKLY_COUNTED: usize = 200;
const TIME_TO_ESTIMATE: Duration = Duration::from_millis(100);

/// Prints permutations, combinations or subsets, one a line. It works on one thread, since writing is the
/// limit.
///
/// ```
/// use unchoose::combinatorics::{Printer, permutations};
///
/// let printer = Printer::new(&permutations(1..=3)).brackets("(", ")").separator(", ");
/// let mut text = Vec::new();
/// printer.skip(4u8).write(&mut text)?;
/// assert_eq!(text, b"(3, 1, 2)\n(3, 2, 1)\n");
/// # Ok::<(), unchoose::combinatorics::PrintError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Printer {
    texts: Texts,
    layout: Layout,
    skip: BigUint,
    settings: Settings,
}

/// Why a [`Printer`] ended early.
///
/// ```
/// use unchoose::Stop;
/// use unchoose::combinatorics::{PrintError, Printer, permutations};
///
/// let outcome = Printer::new(&permutations(0..30)).max_solutions(10).write(std::io::sink());
/// assert!(matches!(outcome, Err(PrintError::Stopped(Stop::Solutions))));
/// ```
#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A line would have too many items.
    #[error("a result may have up to {MOST_ITEMS} items")]
    TooLong,
    /// More draws without replacement were asked for than this number of results.
    #[error("a sample without replacement can't be larger than the number of results, {0}")]
    TooFew(BigUint),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Printer {
    /// Prints the items with a space between them.
    pub fn new<T: Display, K>(selections: &Selections<T, K>) -> Self {
        Self::of(Texts::Selections(selections.map_as(T::to_string)))
    }

    /// The same for subsets. The empty one is an empty line.
    pub fn of_subsets<T: Display>(subsets: &Subsets<T>) -> Self {
        Self::of(Texts::Subsets(subsets.map(T::to_string)))
    }

    fn of(texts: Texts) -> Self {
        let layout = Layout {
            open: String::new(),
            separator: " ".into(),
            close: "\n".into(),
        };
        Self {
            texts,
            layout,
            skip: BigUint::ZERO,
            settings: Settings::default(),
        }
    }

    settings!(max_solutions, timeout, control, work);

    /// Puts this between the items.
    #[must_use]
    pub fn separator(mut self, separator: &str) -> Self {
        self.layout.separator = separator.into();
        self
    }

    /// Puts these around each result.
    #[must_use]
    pub fn brackets(mut self, open: &str, close: &str) -> Self {
        self.layout.open = open.into();
        self.layout.close = format!("{close}\n");
        self
    }

    /// Leaves out this many results at the start, without generating them.
    #[must_use]
    pub fn skip(self, results: impl Into<BigUint>) -> Self {
        Self {
            skip: results.into(),
            ..self
        }
    }

    /// Prints the results in order. `out` needs no buffer.
    ///
    /// # Errors
    /// If a result has over 1,000,000 items, writing fails, or a limit was reached.
    /// Only whole lines are written.
    pub fn write(&self, out: impl Write) -> Result<(), PrintError> {
        self.call(|| {
            let is_quickly_counted = self.texts.longest() <= QUICKLY_COUNTED;
            let results = is_quickly_counted
                .then(|| self.results().to_u64())
                .flatten();
            let mut flush = self.flushing(out, results.or(self.settings.max_solutions));
            self.write_lines(self.settings.most_solutions(), &mut flush)
        })
    }

    /// Prints so many [samples](Selections::samples).
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_samples(
        &self,
        draws: usize,
        seed: u64,
        out: impl Write,
    ) -> Result<(), PrintError> {
        self.call(|| self.write_draws(draws, seed, true, out))
    }

    /// Prints so many [samples that all differ](Selections::samples_without_replacement).
    ///
    /// # Errors
    /// As for [`write`](Self::write), or if there aren't so many results.
    pub fn write_samples_without_replacement(
        &self,
        draws: usize,
        seed: u64,
        out: impl Write,
    ) -> Result<(), PrintError> {
        self.call(|| match self.texts.has(draws) {
            true => self.write_draws(draws, seed, false, out),
            false => Err(PrintError::TooFew(self.texts.count())),
        })
    }

    /// The results that [`write`](Self::write) prints, and the time that it takes to make their
    /// text.
    ///
    /// # Errors
    /// If a result is too long, or it was stopped.
    pub fn estimate(&self) -> Result<Forecast, PrintError> {
        self.call(|| Ok(self.time_a_trial()?))
    }

    fn call<T>(&self, call: impl FnOnce() -> Result<T, PrintError>) -> Result<T, PrintError> {
        if self.texts.longest() > MOST_ITEMS {
            return Err(PrintError::TooLong);
        }
        self.settings.call(|_| call())
    }

    fn write_lines<E: From<Stop>>(&self, limit: u64, flush: Flush<E>) -> Result<(), E> {
        self.texts.write(&self.layout, &self.skip, limit, flush)
    }

    fn write_draws(
        &self,
        draws: usize,
        seed: u64,
        may_repeat: bool,
        out: impl Write,
    ) -> Result<(), PrintError> {
        let Layout {
            open,
            separator,
            close,
        } = &self.layout;
        let mut flush = self.flushing(out, Some(draws as u64));
        let mut quota = Quota::of(&self.settings)?;
        self.texts.draw(seed, may_repeat, |all| {
            all.take(draws).try_for_each(|items| {
                flush(
                    format!("{open}{}{close}", items.join(separator)).as_bytes(),
                    1,
                )?;
                Ok(quota.use_one()?)
            })
        })
    }

    fn time_a_trial(&self) -> Result<Forecast, Stop> {
        let results = self.results().to_f64().unwrap_or(f64::INFINITY);
        let started = Instant::now();
        let control = self.settings.control();
        let mut samples = 0;
        let mut until_timed = |_: &[u8], lines| {
            samples += lines;
            control.check()?;
            if started.elapsed() < TIME_TO_ESTIMATE {
                Ok(())
            } else {
                Err(Stop::Solutions)
            }
        };
        match self.write_lines(u64::MAX, &mut until_timed) {
            Ok(()) | Err(Stop::Solutions) => (),
            Err(stop) => return Err(stop),
        }
        let seconds = results * started.elapsed().as_secs_f64() / samples.max(1) as f64;
        Ok(Forecast {
            solutions: Figure::exact(results),
            nodes: None,
            seconds: Figure::exact(seconds),
            samples,
        })
    }

    fn results(&self) -> BigUint {
        let left = self
            .texts
            .count()
            .checked_sub(&self.skip)
            .unwrap_or_default();
        self.settings
            .max_solutions
            .into_iter()
            .fold(left, |left, most| left.min(most.into()))
    }

    /// A function that writes the text of so many results, out of those `expected`.
    fn flushing(
        &self,
        mut out: impl Write,
        expected: Option<u64>,
    ) -> impl FnMut(&[u8], u64) -> Result<(), PrintError> {
        let control = self.settings.control();
        let mut written = 0;
        self.settings.record_nodes(KERNEL, 0);
        move |text, solutions| {
            out.write_all(text)?;
            written += solutions;
            self.settings.record_solutions(KERNEL, solutions);
            if let Some(expected) = expected {
                control.report(written as f64 / expected as f64);
            }
            Ok(control.check()?)
        }
    }
}
