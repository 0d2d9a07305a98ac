//! What a solver asks of the search that it has picked.

use crate::Forecast;
use crate::queens::print::Printer;
use crate::queens::{Completer, Error};

pub(super) type Visit<'a> = &'a mut dyn FnMut(&[usize]) -> Result<(), Error>;

/// The methods are those of [`Solver`](super::Solver).
pub(super) trait Strategy {
    fn count(&self) -> Result<u64, Error>;

    fn estimate(&self, seed: u64) -> Result<Forecast, Error>;

    fn any(&self) -> Result<Option<Vec<usize>>, Error>;

    fn for_each(&self, visit: Visit) -> Result<(), Error>;

    fn print(&self, printer: &mut Printer) -> Result<(), Error> {
        self.for_each(&mut |columns| printer.add_columns(columns))
    }
}

impl Strategy for Completer<'_> {
    fn count(&self) -> Result<u64, Error> {
        Ok(Completer::count(self)?)
    }

    fn estimate(&self, seed: u64) -> Result<Forecast, Error> {
        Ok(Completer::estimate(self, seed)?)
    }

    fn any(&self) -> Result<Option<Vec<usize>>, Error> {
        Ok(Completer::any(self)?)
    }

    fn for_each(&self, visit: Visit) -> Result<(), Error> {
        Completer::for_each(self, visit)
    }
}
