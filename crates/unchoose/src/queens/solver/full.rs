//! Full boards need no search: those without a flaw are the solutions.

use super::strategy::{Strategy, Visit};
use crate::Forecast;
use crate::queens::Error;
use crate::queens::question::FullBoard;
use crate::solving::{Quota, Settings};

pub(super) struct Checked<'a> {
    pub boards: &'a [FullBoard],
    pub settings: &'a Settings,
}

impl Checked<'_> {
    fn solutions(&self) -> impl Iterator<Item = &[usize]> {
        let record = |solutions| self.settings.record_solutions("checker", solutions);
        record(0);
        let sound = self.boards.iter().filter(|board| board.flaw.is_none());
        sound
            .map(|board| &board.columns[..])
            .inspect(move |_| record(1))
    }

    /// Gives the number of solutions that it visited.
    fn visit_all(&self, visit: Visit) -> Result<u64, Error> {
        let mut quota = Quota::of(self.settings)?;
        let control = self.settings.control();
        for columns in self.solutions() {
            control.check()?;
            visit(columns)?;
            quota.use_one()?;
        }
        Ok(quota.used)
    }
}

impl Strategy for Checked<'_> {
    fn count(&self) -> Result<u64, Error> {
        self.visit_all(&mut |_| Ok(()))
    }

    fn estimate(&self, _: u64) -> Result<Forecast, Error> {
        Err(Error::NoSearch)
    }

    fn any(&self) -> Result<Option<Vec<usize>>, Error> {
        Ok(self.solutions().next().map(Vec::from))
    }

    fn for_each(&self, visit: Visit) -> Result<(), Error> {
        self.visit_all(visit).map(drop)
    }
}
