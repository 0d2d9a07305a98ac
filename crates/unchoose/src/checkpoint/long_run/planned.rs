//! Doing this process's share of a long run, in its folder.

use std::fmt::Debug;

use super::folder::Folder;
use super::pieces::{Pieces, Work};
use super::share::{self, Share};
use super::{LongRunError, Outcome};
use crate::Problem;
use crate::checkpoint::{Shard, Sums};

/// A long run whose pieces are known.
pub(super) struct Planned<'a, P: Problem> {
    pub pieces: Pieces<'a, P>,
    pub folder: Folder,
    pub share: Share,
}

impl<P> Planned<'_, P>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// Does what is missing of its share. `resuming` is shown what is saved.
    pub fn finish(
        &self,
        resuming: impl Fn(&Sums) -> Result<(), LongRunError>,
        work: Work<P>,
    ) -> Result<Outcome<Sums>, LongRunError> {
        let finish = |shard, sums| {
            (self.pieces).finish(&self.folder.file_of(shard), shard, sums, &resuming, work)
        };
        let outcome = match self.share {
            Share::Whole => {
                let mut sums = self.folder.read()?;
                if sums.missing(Shard::WHOLE).next().is_some() {
                    sums = finish(Shard::WHOLE, sums)?;
                } else {
                    resuming(&sums)?;
                }
                Outcome::Complete(sums)
            }
            Share::Shards { first, step } => {
                self.folder.check_owner()?;
                for shard in share::shards(first, step) {
                    finish(shard, Sums::of_search(&self.pieces.search))?;
                }
                Outcome::ShardDone(first)
            }
        };
        self.pieces.job.limits.control().report(1.0);
        Ok(outcome)
    }
}
