//! A search from the top row down, by one of the methods.

use super::strategy::{Strategy, Visit};
use crate::queens::methods::RowSweep;
use crate::queens::print::Printer;
use crate::queens::{Bitmask, Board, Brute, Error, Queens, Sets, SizeError, Unique};
use crate::solving::Settings;
use crate::{Forecast, Parallel};

/// Smaller boards take a millisecond either way.
const SMALLEST_SWEPT: usize = 12;
/// For an estimate on a board of size 16. Their cost grows with the number of squares, so larger
/// ones get fewer.
const PROBES: u64 = 50_000;

/// The teaching methods, which give the same boards in the same order.
///
/// ```
/// use unchoose::queens::{Method, Solver};
///
/// assert_eq!(Solver::new(6).method(Method::Brute).count()?, 4);
/// # Ok::<(), unchoose::queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// See [`Brute`].
    Brute,
    /// See [`Sets`].
    Sets,
    /// See [`Bitmask`].
    Bitmask,
}

struct Request<'a, 'b> {
    board: &'b Board,
    is_unique: bool,
    settings: &'a Settings,
}

struct RowSearch<'a, P> {
    problem: P,
    kernel: &'static str,
    size: usize,
    settings: &'a Settings,
}

type Chosen<'a> = Result<Box<dyn Strategy + 'a>, SizeError>;

/// Without a method it takes the fastest. That, and `is_unique`, need an empty board.
pub(super) fn choose<'a>(
    board: &Board,
    method: Option<Method>,
    is_unique: bool,
    settings: &'a Settings,
) -> Chosen<'a> {
    let request = Request {
        board,
        is_unique,
        settings,
    };
    let is_worth_a_sweep = (SMALLEST_SWEPT..=RowSweep::MAX_SIZE).contains(&board.size());
    match method {
        Some(Method::Brute) => request.by("brute", |board| Ok(Brute::new(board))),
        Some(Method::Sets) => request.by("sets", |board| Ok(Sets::new(board))),
        None if is_worth_a_sweep => request.by("sweep", |board| RowSweep::new(board.size())),
        _ if board.size() <= 64 => request.by("bitmask", Bitmask::<u64>::new),
        _ => request.by("bitmask", Bitmask::<u128>::new),
    }
}

impl<'a> Request<'a, '_> {
    fn by<P: Queens<Choice: Clone + Send + Sync> + Clone + Send + 'a>(
        self,
        kernel: &'static str,
        method: fn(&Board) -> Result<P, SizeError>,
    ) -> Chosen<'a> {
        let Self {
            board,
            is_unique,
            settings,
        } = self;
        let size = board.size();
        Ok(if is_unique {
            Box::new(RowSearch {
                problem: Unique::new(size, method)?,
                kernel,
                size,
                settings,
            })
        } else {
            Box::new(RowSearch {
                problem: method(board)?,
                kernel,
                size,
                settings,
            })
        })
    }
}

impl<P: Queens<Choice: Clone + Send + Sync> + Clone + Send> RowSearch<'_, P> {
    fn run<T>(&self, settings: &Settings, run: impl FnOnce(&mut Parallel<P>) -> T) -> T {
        settings.search(self.kernel, self.problem.clone(), |search| {
            let outcome = run(search);
            let placements = search.stats().nodes.saturating_sub(1);
            settings.record_backtracks(placements - search.depth() as u64);
            outcome
        })
    }
}

impl<P: Queens<Choice: Clone + Send + Sync> + Clone + Send> Strategy for RowSearch<'_, P> {
    fn count(&self) -> Result<u64, Error> {
        Ok(self.run(self.settings, |search| search.count())?)
    }

    fn estimate(&self, seed: u64) -> Result<Forecast, Error> {
        let probes = PROBES / (self.size as u64 / 16).pow(2).max(1);
        Ok(self
            .settings
            .forecast(self.kernel, self.problem.clone(), probes, seed)?)
    }

    fn any(&self) -> Result<Option<Vec<usize>>, Error> {
        Ok(self.run(&self.settings.for_one_solution(), |search| {
            search.first(|found| found.columns().to_vec())
        })?)
    }

    fn for_each(&self, visit: Visit) -> Result<(), Error> {
        let read = |found: &P, batch: &mut Vec<_>| batch.push(found.columns().to_vec());
        let visit_all =
            |batch: Vec<Vec<usize>>| batch.iter().try_for_each(|columns| visit(columns));
        self.run(self.settings, |search| {
            search.for_each_batch(read, visit_all)
        })
    }

    /// The threads that find the boards also make their text.
    fn print(&self, printer: &mut Printer) -> Result<(), Error> {
        let Some(style) = printer.text_style() else {
            return self.for_each(&mut |columns| printer.add_columns(columns));
        };
        let write = |found: &P, text: &mut Vec<u8>| style.board(found.columns(), text);
        self.run(self.settings, |search| {
            search.for_each_batch(write, |text| printer.add_text(&text))
        })
    }
}
